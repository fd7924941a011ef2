//! Tests when a copy of the library counts as out of date, and what the commands then do.

use crate::library::{assert_library_screen, exclude_library};
use crate::prelude::*;

const REFRESHED: &str = "note: refreshed the copy of the library in p/src/main.rs\n";
const DONE: &str = "watching for changes";

const MATH: &str = "use std::cmp::min as best;
    pub struct Six;
    impl Six { pub fn get(&self) -> u8 { best(6, 7) } pub fn spare(&self) -> u8 { 1 } }
    pub fn unused() -> u8 { 2 }";

/// Creates a problem whose solution fails. It prints 6, using code copied from the library, but the
/// expected output is 7.
fn failing_with_copy(settings: &str, more_library: &str) -> Scratch {
    let solution = "fn main() { print!(\"{}\", library::math::Six.get()); }\n";
    let scratch = Scratch::with(settings, solution);
    exclude_library(&scratch);
    scratch
        .case("p.x", "", "7")
        .write("library/Cargo.toml", "[package]\nname = 'library'\n")
        .write("library/src/lib.rs", "pub mod math;")
        .write("library/src/math.rs", format!("{MATH}\n{more_library}"));
    scratch.judge("use p").success();
    scratch
}

fn edit_library(scratch: &Scratch, old: &str, new: &str) {
    let text = scratch.read("library/src/math.rs");
    assert!(text.contains(old));
    scratch.write("library/src/math.rs", text.replace(old, new));
}

fn assert_fails_and_stays(scratch: &Scratch) {
    let source = scratch.read("p/src/main.rs");
    scratch
        .judge("test")
        .code(1)
        .stdout(contains("WA p.x"))
        .stderr("");
    assert_eq!(scratch.read("p/src/main.rs"), source);
}

#[test]
fn a_failing_solution_gets_the_change_and_is_judged_again() {
    let prints_on_drop = "impl Drop for Six { fn drop(&mut self) { print!(\"!\") } } pub fn unused";
    for (old, new, answer) in [
        ("best(6, 7)", "best(5, 7)", "5"),
        ("min as", "max as", "7"),
        ("pub fn unused", prints_on_drop, "6!"),
    ] {
        let scratch = failing_with_copy("", "");
        scratch.case("p.x", "", answer).case("p.y", "", answer);
        assert_fails_and_stays(&scratch);

        edit_library(&scratch, old, new);
        assert_eq!(scratch.verdicts(""), "0: p.x AC, p.y AC");
        scratch.judge("list").stdout(contains("passing"));
    }
}

#[test]
fn each_command_says_in_one_line_that_it_refreshed_the_copy() {
    let scratch = failing_with_copy("", "");
    let old_source = scratch.read("p/src/main.rs");
    edit_library(&scratch, "best(6, 7)", "7");

    let mut screen = String::new();
    for command in ["test", "run p.x", "accept"] {
        screen += &scratch
            .write("p/src/main.rs", &old_source)
            .screen(command, 0);
        assert_ne!(scratch.read("p/src/main.rs"), old_source, "{command}");
    }
    assert_library_screen!(screen);
}

#[test]
fn an_edit_of_the_solution_can_reach_a_change_that_was_unused() {
    let scratch = failing_with_copy("", "");
    edit_library(&scratch, "{ 1 }", "{ 7 }");
    assert_fails_and_stays(&scratch);

    let source = scratch.read("p/src/main.rs");
    scratch.write("p/src/main.rs", source.replace("Six.get()", "Six.spare()"));
    scratch.judge("test").success().stderr(REFRESHED);
}

#[test]
fn a_new_call_gets_a_method_that_the_compiler_does_not_miss() {
    let deref =
        "impl std::ops::Deref for Six { type Target = str; fn deref(&self) -> &str { \"\" } }";
    let scratch = failing_with_copy("", deref);
    scratch
        .write("library/src/lib.rs", "pub mod math; mod more;")
        .write(
            "library/src/more.rs",
            "impl crate::math::Six { pub fn len(&self) -> usize { 7 } }",
        );
    scratch.judge("test").code(1);

    let source = scratch.read("p/src/main.rs");
    scratch.write("p/src/main.rs", source.replace("Six.get()", "Six.len()"));
    scratch.judge("test").success();
}

#[test]
fn a_new_name_gets_a_constant_that_the_compiler_does_not_miss() {
    let scratch = failing_with_copy("", "");
    let root = "pub mod math; mod limits { pub const MOST: u8 = 9; } pub use limits::*;";
    let source = format!("use library::*;\n{}", scratch.read("p/src/main.rs"));
    scratch
        .write("library/src/lib.rs", root)
        .write("p/src/main.rs", &source);
    assert_fails_and_stays(&scratch);

    // Without the constant, `MOST` is a variable that matches every value.
    let pattern = "match library::math::Six.get() { MOST => 1, _ => 7 }";
    let edited = source.replace("library::math::Six.get()", pattern);
    scratch.write("p/src/main.rs", edited);
    assert_eq!(scratch.verdicts(""), "0: p.x AC");
}

#[test]
fn a_change_of_an_included_file_outside_src_is_a_change() {
    let scratch = failing_with_copy("", "");
    scratch.write("library/value.txt", "5");
    edit_library(&scratch, "best(6, 7)", "include!(\"../value.txt\")");
    scratch.judge("test").code(1).stderr(REFRESHED);

    scratch.write("library/value.txt", "7");
    scratch.judge("test").success().stderr(REFRESHED);
}

#[test]
fn a_passing_solution_is_refreshed_only_by_run_stress_and_submit() {
    let scratch = failing_with_copy("", "");
    scratch
        .case("p.x", "", "6")
        .write(
            "p/judge/generate.rs",
            "fn generate(_: &mut Source) { println!(\"1\"); }",
        )
        .write("p/judge/brute.rs", "fn main() { println!(\"6\"); }");
    scratch.judge("accept").success();
    let old_source = scratch.read("p/src/main.rs");
    edit_library(&scratch, "best(6, 7)", "best(6, 8)");

    for command in ["test", "accept"] {
        scratch.judge(command).success().stderr("");
        assert_eq!(scratch.read("p/src/main.rs"), old_source);
    }
    for command in ["run p.x", "stress p --rounds 1", "submit p"] {
        scratch
            .write("p/src/main.rs", &old_source)
            .judge(command)
            .success()
            .stderr(contains(REFRESHED));
        assert!(scratch.read("p/src/main.rs").contains("best(6, 8)"));
    }
}

#[test]
fn a_new_snapshot_comes_from_the_current_library() {
    let scratch = failing_with_copy("", "");
    scratch.write("cases/p.y.in", "1");
    edit_library(&scratch, "best(6, 7)", "41");

    scratch.judge("accept p.y").success().stderr(REFRESHED);
    assert!(scratch.read("cases/p.y.snap").ends_with("\n41\n"));
}

#[test]
fn a_change_of_unused_code_refreshes_no_kind_of_copy() {
    let too_large = format!("pub const TEXT: &str = \"{}\";", "a".repeat(70_000));
    for more_library in ["", &too_large] {
        let scratch = failing_with_copy("site = 'codeforces'", more_library);
        edit_library(&scratch, "{ 1 }", "{ 3 }");
        edit_library(
            &scratch,
            "{ 2 }",
            "{ 4 } use std::fmt::Write; pub fn new() {}",
        );
        edit_library(&scratch, "best(6, 7)", "\n// A comment.\nbest(6,7)");
        assert_fails_and_stays(&scratch);

        edit_library(&scratch, "best(6,7)", "7");
        scratch.judge("test").success().stderr(REFRESHED);
    }
}

#[test]
fn a_copy_of_the_whole_library_is_compared_as_a_whole() {
    let scratch = failing_with_copy("", "");
    // `judge use` does not see that a module inside a function changes what `super` means.
    let hidden = "fn six() -> u8 { 6 } impl crate::math::Six { pub fn made(&self) -> u8 {
        mod inner { pub fn call() -> u8 { super::six() } } inner::call() } }";
    scratch
        .write("library/src/lib.rs", "pub mod math; mod hidden;")
        .write("library/src/hidden.rs", hidden)
        .write(
            "p/src/main.rs",
            "fn main() { print!(\"{}\", library::math::Six.made()); }",
        );
    assert_library_screen!(scratch.screen("use p", 0));

    edit_library(&scratch, "best(6, 7)", "best(6,7)");
    assert_fails_and_stays(&scratch);

    scratch.write("library/src/hidden.rs", hidden.replace('6', "7"));
    scratch.judge("test").success().stderr(REFRESHED);
}

#[test]
fn a_compile_error_that_a_new_impl_mends_refreshes_the_copy() {
    let scratch = failing_with_copy("", "");
    let source = scratch.read("p/src/main.rs");
    scratch.write(
        "p/src/main.rs",
        source.replace("library::math::Six.get()", "-library::math::Six"),
    );
    edit_library(
        &scratch,
        "pub fn unused",
        "impl std::ops::Neg for Six { type Output = u8; fn neg(self) -> u8 { 7 } } pub fn unused",
    );

    scratch.judge("test").success().stderr(REFRESHED);
}

#[test]
fn submit_checks_and_prints_the_refreshed_file() {
    let scratch = failing_with_copy("", "");
    scratch.case("p.x", "", "6");
    edit_library(&scratch, "best(6, 7)", "best(5, 7)");
    scratch.judge("submit p").code(1).stdout("");

    edit_library(&scratch, "best(5, 7)", "best(6, 9)");
    let printed = stdout(&scratch.judge("submit p").success());
    assert!(printed.contains("best(6, 9)"));
    assert_eq!(printed, scratch.read("p/src/main.rs"));
}

#[test]
fn a_broken_library_is_reported_and_changes_nothing() {
    let mut screen = String::new();
    for broken_code in ["nonsense", "("] {
        let scratch = failing_with_copy("", "");
        let source = scratch.read("p/src/main.rs");
        edit_library(&scratch, "best(6, 7)", broken_code);

        screen += &scratch.screen("test", 2);
        assert_eq!(scratch.verdicts(""), "2: p.x WA");

        scratch.case("p.x", "", "6");
        scratch.judge("test").success().stderr("");
        screen += &scratch.screen("run p.x", 0);
        screen += &scratch.screen("submit p", 2);
        scratch
            .judge("submit p --force")
            .code(1)
            .stdout(source.clone());
        assert_eq!(scratch.read("p/src/main.rs"), source);
    }
    assert_library_screen!(screen);
}

#[test]
fn a_copy_works_without_the_library() {
    let scratch = failing_with_copy("", "");
    fs::remove_dir_all(scratch.root.join("library")).unwrap();
    assert_fails_and_stays(&scratch);

    scratch.case("p.x", "", "6").judge("submit p").success();
}

#[test]
fn submit_shrinks_the_copy_when_the_solution_outgrows_the_limit() {
    let table = format!("pub const TEXT: &str = \"{}\";", "a".repeat(40_000));
    let scratch = failing_with_copy("site = 'codeforces'", &table);
    let comment = format!("// {}\n", "b".repeat(40_000));
    scratch
        .case("p.x", "", "6")
        .write("p/src/main.rs", comment + &scratch.read("p/src/main.rs"))
        .judge("submit p")
        .success()
        .stderr(contains(REFRESHED));
}

#[test]
fn an_edited_copy_is_the_users_own_code() {
    let scratch = failing_with_copy("", "");
    let source = scratch.read("p/src/main.rs");
    scratch.write("p/src/main.rs", source.replace("best(6, 7)", "5"));
    edit_library(&scratch, "best(6, 7)", "7");
    assert_fails_and_stays(&scratch);

    scratch
        .case("p.x", "", "5")
        .judge("submit p")
        .success()
        .stderr(contains("changes in the library do not reach it"))
        .stdout(scratch.read("p/src/main.rs"));

    // The library now has the same code as the edited copy.
    edit_library(&scratch, "{ 7 }", "{ 5 }");
    let submitted = scratch.judge("submit p").success();
    submitted.stderr(contains("do not reach it").not());
}

#[test]
fn a_copy_of_a_release_is_out_of_date_only_when_the_library_changes() {
    for (release, problem, module, old, new) in [
        ("release-2", "r12/c_roads", "dsu", "a != b", "b != a"),
        ("release-3", "r13/c_gcd", "math", "b == 0", "b < 1"),
        ("release-3", "r13/d_square", "tables", "x * x", "x.pow(2)"),
    ] {
        let stored = repository().join(format!("judge-harness/tests/{release}/workspace"));
        let solution = fs::read_to_string(stored.join(problem).join("src/main.rs")).unwrap();
        let scratch = Scratch::with("site = 'codeforces'", &solution);
        scratch.case("p.x", "1 0", "wrong");
        for (path, content) in files_in(&stored.join("library")) {
            scratch.write(&format!("library/{path}"), content);
        }
        assert_fails_and_stays(&scratch);

        let module = format!("library/src/{module}.rs");
        scratch.write(&module, scratch.read(&module).replace(old, new));
        scratch.judge("test").code(1).stderr(REFRESHED);
    }
}

#[test]
fn watch_notices_a_save_in_the_library() {
    let scratch = failing_with_copy("", "");
    let watch = Background::start(scratch.judge_process("watch"));
    assert!(watch.until(DONE).contains("WA p.x"));

    edit_library(&scratch, "best(6, 7)", "7");
    let report = watch.until(DONE);
    assert!(
        report.contains("AC   p.x") && report.contains(REFRESHED),
        "{report}"
    );
}

#[test]
#[cfg(target_os = "linux")] // It needs a pseudo-terminal.
fn the_note_is_on_the_screen_of_watch_even_if_the_report_is_cut() {
    let scratch = failing_with_copy("", "");
    edit_library(&scratch, "best(6, 7)", "5");

    let size = terminal::TerminalSize {
        rows: 6,
        columns: 100,
    };
    let shown = terminal::watch_on_terminal(&scratch, size, DONE);

    assert!(shown.contains("the rest is cut"), "{shown}");
    assert!(
        shown.contains(REFRESHED.trim_start_matches("note:").trim()),
        "{shown}"
    );
}
