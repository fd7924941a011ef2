//! Tests of `tests/cases.rs` itself. They live in its binary, to run it again in a scratch
//! workspace.

use crate::support::{ANY_ORDER, ECHO, SUM, Scratch};
use assert_cmd::Command;
use assert_cmd::assert::Assert;
use libtest_mimic::Trial;
use predicates::prelude::*;
use predicates::str::contains;
use std::{env, fs};

pub fn trials() -> impl Iterator<Item = Trial> {
    let tests: [(&str, fn()); 5] = [
        (
            "a_pending_snapshot_can_be_reviewed",
            a_pending_snapshot_can_be_reviewed,
        ),
        (
            "no_insta_setting_gets_past_an_answer",
            no_insta_setting_gets_past_an_answer,
        ),
        (
            "the_brute_force_can_veto_a_snapshot",
            the_brute_force_can_veto_a_snapshot,
        ),
        (
            "verdicts_are_those_of_judge_test",
            verdicts_are_those_of_judge_test,
        ),
        ("a_stray_file_fails", a_stray_file_fails),
    ];
    tests.into_iter().map(|(name, test)| {
        Trial::test(format!("review_flow::{name}"), move || {
            test();
            Ok(())
        })
    })
}

fn cargo_test(scratch: &Scratch, settings: &[(&str, &str)]) -> Assert {
    let mut command = Command::from_std(scratch.process(env::current_exe().unwrap()));
    command
        .args(["--skip", "review_flow::"])
        .envs(settings.iter().copied())
        .assert()
}

fn a_pending_snapshot_can_be_reviewed() {
    let scratch = Scratch::with("", SUM);
    scratch.write("cases/p.x.in", "1 2");
    cargo_test(&scratch, &[])
        .failure()
        .stdout(contains("NEW p.x"));
    assert!(scratch.read("cases/p.x.snap.new").ends_with("---\n3\n"));
    fs::rename(
        scratch.root.join("cases/p.x.snap.new"),
        scratch.root.join("cases/p.x.snap"),
    )
    .unwrap();
    cargo_test(&scratch, &[])
        .success()
        .stdout(contains("1 passed"));
    assert_eq!(scratch.verdicts(""), "0: p.x AC");

    scratch.write("p/src/main.rs", crate::support::printing("4"));
    cargo_test(&scratch, &[("INSTA_FORCE_PASS", "1")])
        .failure()
        .stdout(contains("expected `3`, got `4`"));
    assert!(scratch.read("cases/p.x.snap.new").ends_with("---\n4\n"));

    // insta has kept the digest.
    assert_eq!(
        scratch.write("cases/p.x.in", "2 2").verdicts(""),
        "1: p.x NEW"
    );
    scratch.write("p/src/main.rs", crate::support::printing("3"));
    cargo_test(&scratch, &[])
        .failure()
        .stdout(contains("outdated"));
    fs::rename(
        scratch.root.join("cases/p.x.snap.new"),
        scratch.root.join("cases/p.x.snap"),
    )
    .unwrap();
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
    // insta by itself would pass the last two, and fail the others.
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

fn a_stray_file_fails() {
    let scratch = Scratch::with("", ECHO);
    scratch.case("p.x", "1", "1").write("cases/nobody.in", "1");
    cargo_test(&scratch, &[])
        .failure()
        .stdout(contains("cases/nobody.in belongs to no problem"));
}
