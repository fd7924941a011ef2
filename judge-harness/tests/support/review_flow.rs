//! Tests of `tests/cases.rs` itself. These tests are part of that file's binary, so that they can
//! run the binary again in a scratch workspace.

use crate::support::{ANY_ORDER, ECHO, SUM, Scratch, printing};
use assert_cmd::Command;
use assert_cmd::assert::Assert;
use libtest_mimic::Trial;
use predicates::prelude::*;
use predicates::str::contains;
use std::{env, fs};

/// The start of the name of each test in this file.
const PREFIX: &str = "review_flow::";

/// Makes a test that is named after the given function.
macro_rules! trial {
    ($function:ident) => {
        Trial::test(format!("{PREFIX}{}", stringify!($function)), || {
            $function();
            Ok(())
        })
    };
}

/// Lists the tests of this file. `#[test]` has no effect in a binary that has its own `main`.
pub fn trials() -> Vec<Trial> {
    vec![
        trial!(a_pending_snapshot_can_be_reviewed),
        trial!(no_insta_setting_gets_past_an_answer),
        trial!(the_brute_force_can_veto_a_snapshot),
        trial!(a_checker_that_accepts_everything_fails),
        trial!(an_answer_from_stress_follows_its_brute_force),
        trial!(verdicts_are_those_of_judge_test),
        trial!(a_stray_file_fails),
        trial!(the_library_is_never_copied),
        trial!(a_problem_that_is_not_started_fails_and_says_so),
    ]
}

/// Runs the cases of a scratch workspace as `cargo test` would, with these environment variables.
fn cargo_test(scratch: &Scratch, variables: &[(&str, &str)]) -> Assert {
    let mut command = Command::from_std(scratch.process(env::current_exe().unwrap()));
    command
        .args(["--skip", PREFIX])
        .envs(variables.iter().copied())
        .assert()
}

/// Accepts the pending snapshot of the case `p.x`, as `cargo insta accept` would.
fn accept_pending_snapshot(scratch: &Scratch) {
    let pending = scratch.root.join("cases/p.x.snap.new");
    let accepted = scratch.root.join("cases/p.x.snap");
    fs::rename(pending, accepted).unwrap();
}

fn a_pending_snapshot_can_be_reviewed() {
    let scratch = Scratch::with("", SUM);
    scratch.write("cases/p.x.in", "1 2");
    cargo_test(&scratch, &[])
        .failure()
        .stdout(contains("NEW p.x"));
    assert!(scratch.read("cases/p.x.snap.new").ends_with("---\n3\n"));

    accept_pending_snapshot(&scratch);
    cargo_test(&scratch, &[])
        .success()
        .stdout(contains("1 passed"));
    assert_eq!(scratch.verdicts(""), "0: p.x AC");

    // A changed output fails even when insta is told to pass it, and is offered for review.
    scratch.write("p/src/main.rs", printing("4"));
    cargo_test(&scratch, &[("INSTA_FORCE_PASS", "1")])
        .failure()
        .stdout(contains("expected `3`, got `4`"));
    assert!(scratch.read("cases/p.x.snap.new").ends_with("---\n4\n"));

    // insta has kept the input's digest in the snapshot, so a changed input is noticed.
    scratch.write("cases/p.x.in", "2 2");
    assert_eq!(scratch.verdicts(""), "1: p.x NEW");

    // The snapshot needs a new review, although the output is the recorded one again.
    scratch.write("p/src/main.rs", printing("3"));
    cargo_test(&scratch, &[])
        .failure()
        .stdout(contains("outdated"));

    accept_pending_snapshot(&scratch);
    assert_eq!(scratch.verdicts(""), "0: p.x AC");
}

fn no_insta_setting_gets_past_an_answer() {
    let scratch = Scratch::with("", SUM);
    scratch.case("p.x", "1 2", "4");

    let settings = [
        ("INSTA_UPDATE", "always"),
        ("INSTA_FORCE_PASS", "1"),
        ("INSTA_CARGO_INSTA", "1"),
    ];
    cargo_test(&scratch, &settings)
        .failure()
        .stdout(contains("WA p.x"));
    assert_eq!(scratch.list("cases"), ["p.x.in", "p.x.out"]);
}

fn the_brute_force_can_veto_a_snapshot() {
    let scratch = Scratch::with("", ECHO);
    scratch
        .write("cases/p.x.in", "1 2")
        .write("p/judge/brute.rs", SUM);

    cargo_test(&scratch, &[("INSTA_UPDATE", "always")])
        .failure()
        .stdout(contains("the brute force disagrees"));
    assert_eq!(scratch.list("cases"), ["p.x.in"]);
}

fn a_checker_that_accepts_everything_fails() {
    let scratch = Scratch::with("", ECHO);
    scratch
        .case("p.x", "1", "2")
        .write("p/judge/check.rs", "fn main() {}");

    cargo_test(&scratch, &[])
        .failure()
        .stdout(contains("accepts every output"));
}

fn an_answer_from_stress_follows_its_brute_force() {
    let generator = r#"fn generate(_: &mut Source) { println!("1 2"); }"#;
    let scratch = Scratch::with("", SUM);
    scratch
        .write("p/judge/generate.rs", generator)
        .write("p/judge/brute.rs", printing("4"))
        .judge("stress p")
        .code(1);
    cargo_test(&scratch, &[]).failure();

    scratch.write("p/judge/brute.rs", printing("3"));
    cargo_test(&scratch, &[]).success();
}

fn verdicts_are_those_of_judge_test() {
    let scratch = Scratch::with("compare = 'lines'", ECHO);
    scratch
        .problem("q", "", ECHO)
        .write("q/judge/check.rs", ANY_ORDER);
    scratch.case("p.answer_only", "1", "1");

    scratch
        .problem("talk", "", include_str!("../fixtures/guess.rs"))
        .write("cases/talk.x.in", "9 4");
    scratch.judge("helper talk interact").success();

    // insta by itself would wrongly fail the first two cases, and wrongly pass the last two.
    for (id, input, snapshot) in [
        ("p.blanks", "1 \n2", "1\n2"),
        ("q.reordered", "2 1", "1 2"),
        ("p.gap", "\n1", "1"),
        ("p.rule", "---\n1", "1"),
    ] {
        scratch.write(&format!("cases/{id}.in"), input);
        scratch.write(
            &format!("cases/{id}.snap"),
            format!("---\nsource: x\n---\n{snapshot}\n"),
        );
    }

    assert_eq!(
        scratch.verdicts(""),
        "1: p.answer_only AC, p.blanks AC, p.gap WA, p.rule WA, q.reordered AC, talk.x AC"
    );

    let failures = contains("WA p.gap").and(contains("WA p.rule"));
    cargo_test(&scratch, &[])
        .failure()
        .stdout(failures.and(contains("4 passed; 2 failed")));
}

fn the_library_is_never_copied() {
    let source = "fn main() { println!(\"{}\", library::SEVEN); }";
    let scratch = Scratch::with("", source);
    scratch
        .case("p.x", "", "7")
        .write("library/Cargo.toml", "[package]\nname = 'library'\n")
        .write("library/src/lib.rs", "pub const SEVEN: u8 = 7;");

    cargo_test(&scratch, &[])
        .failure()
        .stdout(contains("CE p").and(contains("test p` copies that code")));
    assert_eq!(scratch.read("p/src/main.rs"), source);
}

fn a_stray_file_fails() {
    let scratch = Scratch::with("", ECHO);
    scratch.case("p.x", "1", "1").write("cases/nobody.in", "1");

    cargo_test(&scratch, &[])
        .failure()
        .stdout(contains("cases/nobody.in belongs to no problem"));
}

fn a_problem_that_is_not_started_fails_and_says_so() {
    let scratch = Scratch::with("", ECHO);
    scratch.judge("new q").success();
    scratch.case("q.x", "1 2", "3");

    cargo_test(&scratch, &[])
        .failure()
        .stdout(contains("not started q.x").and(contains("WA q.x").not()));
}
