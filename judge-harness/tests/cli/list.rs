//! Tests of `judge list`, which shows the state of each problem.

use crate::prelude::*;

/// Runs `list --json`, and returns the problems' states joined by spaces, such as "passing
/// failing".
fn states(scratch: &Scratch, filter: &str) -> String {
    let mut list = scratch.command(&format!("list --json {filter}"));
    let list = stdout(
        &list
            .env("RUSTC", "no-compiler-is-needed")
            .assert()
            .success(),
    );
    let list: serde_json::Value = serde_json::from_str(&list).unwrap();
    let states = list["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["state"].as_str().unwrap());
    states.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_problem_without_a_verdict_for_its_current_files_is_not_tested() {
    let scratch = with_sum_case("", SUM);
    let mut screen = scratch.screen("list", 0);
    assert_eq!(states(&scratch, "p"), "changed");

    scratch.judge("test").success();
    screen += &scratch.screen("list", 0);
    assert_eq!(states(&scratch, "p"), "passing");

    scratch.write("p/src/main.rs", ECHO);
    screen += &scratch.screen("list", 0);
    assert_eq!(states(&scratch, "p"), "changed");
    assert_screen!(screen);
}

#[test]
fn list_never_says_passing_of_files_that_have_changed() {
    let scratch = two_rounds();
    scratch.judge("new r1/c --site kattis").success();
    assert_eq!(states(&scratch, "r1"), "changed changed not-started");
    scratch
        .case("b_old.2", "", "other")
        .judge("test a b_old")
        .code(1);
    scratch.judge("test b_old.1").success();
    assert_eq!(states(&scratch, "r1"), "passing failing not-started");
    assert_screen!(scratch.screen("list r1", 0));
    let object = r#"{"cases":1,"folder":"r1/a","name":"a","site":"other","state":"passing"}"#;
    scratch
        .judge("list a --json")
        .stdout(format!("{{\"problems\":[{object}]}}\n"));

    let manifest = scratch.read("r1/a/Cargo.toml") + "ignore-case = true\n";
    let checker = "fn check(_: &mut Io, output: &mut Io, _: &mut Io) { output.read::<char>(); }";
    for (path, content) in [
        ("r1/a/src/main.rs", &printing("a ")[..]),
        ("r1/a/Cargo.toml", &manifest),
        ("cases/a.1.out", "A"),
        ("r1/a/judge/check.rs", checker),
    ] {
        assert_eq!(
            states(scratch.write(path, content), "a"),
            "changed",
            "{path}"
        );
        scratch.judge("submit a").success();
        assert_eq!(states(&scratch, "a"), "passing");
    }
    scratch
        .case("a.2", "", "a")
        .write("r1/a/other.rs", printing("a"))
        .judge("test a.2")
        .success();
    scratch.judge("test r1/a/other.rs").success();
    assert_eq!(states(&scratch, "a"), "changed");
}
