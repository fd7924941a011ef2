//! Tests what `test`, `watch` and `submit` report when the copy of the library in a solution is out
//! of date.

use crate::prelude::*;

const OUT_OF_DATE: &str = "is out of date; `judge use p` refreshes it";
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

fn assert_fails_without_note(scratch: &Scratch) {
    scratch
        .judge("test")
        .code(1)
        .stdout(contains("WA p.x"))
        .stderr(contains("library").not());
}

#[test]
fn a_change_of_used_code_is_noted_until_the_copy_is_refreshed() {
    for (old, new) in [
        ("best(6, 7)", "best(5, 7)"),
        ("min as", "max as"),
        (
            "pub fn unused",
            "impl Drop for Six { fn drop(&mut self) {} } pub fn unused",
        ),
    ] {
        let scratch = failing_with_copy("", "");
        scratch.case("p.x", "", "8").case("p.y", "", "8");
        edit_library(&scratch, old, new);

        let source = scratch.read("p/src/main.rs");
        scratch
            .judge("test")
            .code(1)
            .stderr(contains(OUT_OF_DATE).count(1));
        assert_eq!(scratch.verdicts(""), "1: p.x WA, p.y WA");
        assert_eq!(scratch.read("p/src/main.rs"), source);

        scratch.judge("use p").success();
        assert_fails_without_note(&scratch);
    }
}

#[test]
fn a_change_of_unused_code_is_not_noted_in_any_kind_of_copy() {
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
        assert_fails_without_note(&scratch);

        edit_library(&scratch, "best(6,7)", "7");
        scratch.judge("test").code(1).stderr(contains(OUT_OF_DATE));
    }
}

#[test]
fn a_copy_of_the_whole_library_is_compared_only_where_it_is_used() {
    let scratch = failing_with_copy("", "");
    let hidden = "macro_rules! add { () => { impl crate::math::Six { pub fn made(&self) -> u8 { 6 } } } } add!();";
    scratch
        .write("library/src/lib.rs", "pub mod math; mod hidden;")
        .write("library/src/hidden.rs", hidden)
        .write(
            "p/src/main.rs",
            "fn main() { print!(\"{}\", library::math::Six.made()); }",
        )
        .judge("use p")
        .stderr(contains("the whole library was copied"));

    edit_library(&scratch, "best(6, 7)", "7");
    assert_fails_without_note(&scratch);

    scratch.write("library/src/hidden.rs", hidden.replace('6', "7"));
    scratch.judge("test").code(1).stderr(contains(OUT_OF_DATE));
}

#[test]
fn a_compile_error_that_a_new_impl_would_mend_is_noted() {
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

    scratch
        .judge("test")
        .code(1)
        .stdout(contains("CE p"))
        .stderr(contains(OUT_OF_DATE));
}

#[test]
fn submit_warns_and_no_exit_code_changes() {
    let scratch = failing_with_copy("", "");
    scratch.case("p.x", "", "6");

    for (old, new, warning) in [
        ("best(6, 7)", "best(5, 7)", OUT_OF_DATE),
        (
            "best(5, 7)",
            "nonsense",
            "cannot be copied into p/src/main.rs; `judge use p` says why",
        ),
        ("nonsense", "(", "could not be compared with the library"),
    ] {
        edit_library(&scratch, old, new);
        scratch.judge("test").success().stderr("");
        scratch
            .judge("submit p")
            .success()
            .stderr(contains(warning).and(contains("ready: paste")));
    }

    scratch.case("p.x", "", "7");
    assert_fails_without_note(&scratch);
}

#[test]
fn an_edited_copy_is_the_users_own_code() {
    let scratch = failing_with_copy("", "");
    let source = scratch.read("p/src/main.rs");
    scratch.write("p/src/main.rs", source.replace("best(6, 7)", "5"));
    assert_fails_without_note(&scratch);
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
        assert_fails_without_note(&scratch);

        let module = format!("library/src/{module}.rs");
        scratch.write(&module, scratch.read(&module).replace(old, new));
        scratch.judge("test").code(1).stderr(contains(OUT_OF_DATE));
    }
}

#[test]
fn watch_notices_a_save_in_the_library() {
    let scratch = failing_with_copy("", "");
    let watch = Background::start(scratch.judge_process("watch"));
    assert!(watch.until(DONE).contains("WA p.x"));

    edit_library(&scratch, "best(6, 7)", "7");
    watch.until(OUT_OF_DATE);
}

#[test]
#[cfg(target_os = "linux")] // It needs a pseudo-terminal.
fn the_note_is_on_the_screen_of_watch_even_if_the_report_is_cut() {
    let scratch = failing_with_copy("", "");
    edit_library(&scratch, "best(6, 7)", "7");

    let size = terminal::TerminalSize {
        rows: 6,
        columns: 100,
    };
    let shown = terminal::watch_on_terminal(&scratch, size, DONE);

    assert!(shown.contains("the rest is cut"), "{shown}");
    assert!(shown.contains(OUT_OF_DATE), "{shown}");
}
