//! Tests that the commands copy missing library code by themselves, and lose nothing of the user's.

use crate::library::assert_library_screen;
use crate::prelude::*;

const COPIED: &str = "note: copied library code into p/src/main.rs\n";
const DONE: &str = "watching for changes";

const SOLUTION: &str = "fn main() { println!(\"{}\", library::three::get() + 4); }\n";

/// Creates a problem whose solution uses the library, has no copy yet, and should print 7.
fn without_copy() -> Scratch {
    let scratch = Scratch::with("", SOLUTION);
    scratch
        .case("p.x", "", "7")
        .write("library/Cargo.toml", "[package]\nname = 'library'\n")
        .write(
            "library/src/lib.rs",
            "pub mod three; pub mod four; pub mod io;",
        )
        .write("library/src/three.rs", "pub fn get() -> u8 { 3 }")
        .write("library/src/four.rs", "pub fn get() -> u8 { 4 }")
        .write("library/src/io.rs", "pub fn read() {}");
    scratch
}

#[test]
fn each_command_copies_what_is_missing_once() {
    let scratch = without_copy();
    scratch
        .write(
            "p/judge/generate.rs",
            "fn generate(_: &mut Source) { println!(\"1\"); }",
        )
        .write("p/judge/brute.rs", "fn main() { println!(\"7\"); }")
        .write("input", "1");

    for command in [
        "test",
        "test --json",
        "run p.x",
        "stress p --rounds 1",
        "add p --input input",
        "accept",
        "submit p",
    ] {
        scratch.write("p/src/main.rs", SOLUTION);
        scratch
            .judge(command)
            .success()
            .stderr(contains(COPIED).count(1));
        assert!(scratch.read("p/src/main.rs").starts_with(SOLUTION));

        let written = || fs::metadata(scratch.root.join("p/src/main.rs"))?.modified();
        let first_write = written().unwrap();
        scratch
            .judge(command)
            .success()
            .stderr(contains("library").not());
        assert_eq!(written().unwrap(), first_write, "{command}");
    }
}

#[test]
fn a_further_module_is_added_unless_the_copy_was_edited() {
    let scratch = without_copy();
    assert_eq!(scratch.verdicts(""), "0: p.x AC");
    let source = scratch
        .read("p/src/main.rs")
        .replace("+ 4", "+ library::four::get()");

    let edited = source.replace("{ 3 }", "{ 1 + 2 }");
    let screen = scratch.write("p/src/main.rs", &edited).screen("test", 2);
    assert_eq!(scratch.read("p/src/main.rs"), edited);

    scratch.write("p/src/main.rs", source);
    assert_library_screen!(screen + &scratch.screen("test", 0));
}

#[test]
fn an_unfinished_solution_gets_its_copy_and_shows_its_own_error() {
    let scratch = without_copy();
    scratch.write("p/src/main.rs", SOLUTION.replace("+ 4", "+ fuor"));

    let screen = scratch.screen("test", 1);
    assert!(
        screen.contains("`fuor`") && !screen.contains("`library`"),
        "{screen}"
    );
    // The filter takes this note for a part of the error.
    assert!(screen.contains(COPIED), "{screen}");
    assert!(scratch.read("p/src/main.rs").contains("pub mod three"));
    assert_library_screen!(screen);
}

#[test]
fn a_mod_line_for_a_module_of_the_library_is_explained() {
    let scratch = without_copy();
    scratch.write("p/src/main.rs", "mod three; fn main() {}");

    let screen = scratch.screen("test", 1);
    assert!(!screen.contains("target"), "{screen}");
    assert_library_screen!(screen);
}

#[test]
fn a_name_that_the_library_has_by_chance_copies_nothing() {
    let scratch = without_copy();
    for source in [
        "fn main() { io::stdin(); }",
        "fn main() { let three = 3; three.get(); }",
    ] {
        scratch.write("p/src/main.rs", source);
        scratch.judge("test").code(1).stderr("");
        assert_eq!(scratch.read("p/src/main.rs"), source);
    }
}

#[test]
fn a_broken_library_is_reported_only_if_the_solution_needs_it() {
    let scratch = without_copy();
    let mut screen = String::new();
    for broken in ["pub fn get() -> u8 { true }", "pub fn get() -> u8 {"] {
        scratch
            .write("library/src/three.rs", broken)
            .write("p/src/main.rs", SOLUTION);
        screen += &scratch.screen("test", 2);
        assert_eq!(scratch.read("p/src/main.rs"), SOLUTION);

        scratch.write("p/src/main.rs", "fn main() { typo(); }");
        scratch.judge("test").code(1).stderr("");
    }
    assert_library_screen!(screen);
}

#[test]
#[cfg(unix)] // It needs a shell script in place of the compiler.
fn a_save_while_the_copy_is_checked_is_kept() {
    let scratch = without_copy();
    let saved = SOLUTION.replace("+ 4", "+ library::four::get()");
    scratch.write("saved.rs", &saved);

    // Only the check of a new copy asks the compiler for metadata.
    let root = scratch.root.display();
    let script = format!(
        "case \"$*\" in *--emit=metadata*) mv '{root}/saved.rs' '{root}/p/src/main.rs' 2>&-;; esac
        PATH='{}' exec rustc \"$@\"",
        std::env::var("PATH").unwrap()
    );
    scratch.tool("saving_rustc", &script);

    let mut test = scratch.command("test");
    test.env("RUSTC", scratch.root.join("bin/saving_rustc"));
    test.assert().success().stderr(COPIED);
    assert!(scratch.read("p/src/main.rs").starts_with(&saved));
}

#[test]
fn the_copy_is_hidden_from_an_editor_that_has_the_library() {
    let scratch = without_copy();
    let run = |program: &str, arguments: &str| {
        let mut command = assert_cmd::Command::from_std(scratch.process(program));
        command.args(arguments.split(' ')).assert()
    };
    // This compiles the solution with the conditions that rust-analyzer sets, after the user has
    // typed the name of a module that is not in the copy.
    let as_the_editor = || {
        let source = scratch.read("p/src/main.rs");
        scratch.write("typed.rs", source.replace("+ 4", "+ library::four::get()"));
        run(
            "rustc",
            "--crate-type=lib --crate-name=library library/src/lib.rs",
        )
        .success();
        run(
            "rustc",
            "--edition=2021 --cfg=miri --cfg=rust_analyzer --emit=metadata -L. typed.rs",
        )
    };

    scratch.judge("test").success();
    as_the_editor().failure().stderr(contains("`four`"));

    let dependency = "[dependencies]\nlibrary = { path = '../library' }";
    scratch.settings("p", dependency).judge("use p").success();
    as_the_editor().success();

    run("rustc", "--check-cfg=cfg() --emit=metadata p/src/main.rs")
        .success()
        .stderr("");
    scratch.judge("submit p").success();
}

#[test]
fn watch_does_not_start_again_after_its_own_write() {
    let scratch = without_copy();
    scratch.problem("q", "", ECHO).case("q.x", "1", "1");
    let watch = Background::start(scratch.judge_process("watch"));
    let report = watch.until(DONE);
    assert!(
        report.contains(COPIED) && report.contains("2 passed"),
        "{report}"
    );

    // If the write counted as a save, the next report would include `p`.
    scratch.write("q/src/main.rs", SUM);
    let report = watch.until(DONE);
    assert!(
        report.contains("q.x") && !report.contains("p.x"),
        "{report}"
    );
}

#[test]
fn watch_notices_when_a_missing_file_of_the_library_appears() {
    let scratch = without_copy();
    fs::remove_file(scratch.root.join("library/src/three.rs")).unwrap();
    let watch = Background::start(scratch.judge_process("watch"));
    assert!(watch.until(DONE).contains("three.rs is missing"));

    scratch.write("library/src/three.rs", "pub fn get() -> u8 { 3 }");
    watch.until("AC   p.x");
}
