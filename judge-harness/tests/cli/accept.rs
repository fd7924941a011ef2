//! Tests `judge accept`, which records a solution's outputs as snapshots.

use crate::prelude::*;

#[test]
fn a_new_case_shows_its_output_and_passes_once_accepted() {
    let scratch = Scratch::with("", SUM);
    scratch.write("cases/p.x.in", "20 22");
    let new = scratch.screen("test", 1);
    assert_eq!(scratch.list("cases"), ["p.x.in"]);
    assert_screen!(new + &scratch.screen("accept", 0));
    let snapshot = insta::Snapshot::from_file(&scratch.root.join("cases/p.x.snap")).unwrap();
    assert_eq!(snapshot.as_text().unwrap().to_string(), "42");
    assert_eq!(scratch.verdicts(""), "0: p.x AC");
}

#[test]
fn an_existing_snapshot_changes_only_with_update() {
    let scratch = Scratch::with("", SUM);
    scratch.write("cases/p.x.in", "1 2");
    let mut screen = String::new();
    for (old, code) in [("---\n---\n7\n", 1), ("<<<<<<< HEAD\n", 2)] {
        screen += &scratch.write("cases/p.x.snap", old).screen("accept", code);
        assert_eq!(scratch.read("cases/p.x.snap"), old);
        screen += &scratch.screen("accept --update", 0);
        assert!(scratch.read("cases/p.x.snap").ends_with("---\n3\n"));
    }
    assert_screen!(screen);
}

#[test]
fn a_crash_a_broken_limit_or_a_wrong_answer_is_never_recorded() {
    let scratch = Scratch::with("", SUM);
    scratch
        .problem("q", "time-limit-ms = 50", "fn main() { loop {} }")
        .write("cases/q.slow.in", "");
    scratch
        .write("cases/p.crash.in", "x")
        .case("p.wrong", "1 2", "4");
    let before = scratch.list("cases");
    scratch
        .judge("accept --update")
        .code(1)
        .stdout(contains("(1 WA, 1 TLE, 1 RE)"));
    assert_eq!(scratch.list("cases"), before);
}

#[test]
fn an_exact_snapshot_notices_a_final_blank() {
    let scratch = Scratch::with("compare = 'exact'", ECHO);
    scratch
        .write("cases/p.x.in", "1 \n\n")
        .judge("accept")
        .success();
    assert_eq!(scratch.verdicts(""), "0: p.x AC");
    assert_eq!(
        scratch.write("p/src/main.rs", printing("1\n")).verdicts(""),
        "1: p.x WA"
    );
}

#[test]
fn the_brute_force_confirms_or_vetoes_a_snapshot() {
    let scratch = Scratch::with("", &printing("3"));
    scratch
        .write("p/judge/brute.rs", SUM)
        .write("cases/p.right.in", "1 2")
        .write("cases/p.wrong.in", "2 2");
    let mut screen = scratch.screen("accept", 1);
    for (name, input, code) in [("veto", "5", 1), ("fine", "3", 0), ("crash", "x", 2)] {
        let add = format!("add p {name}");
        screen += &scratch.screen_of(scratch.judge_process(&add), &add, input, code);
    }
    assert_screen!(screen, r"called `Result::unwrap.*" => "[message of std]");

    let snapshots: Vec<_> = scratch
        .list("cases")
        .into_iter()
        .filter(|name| name.ends_with(".snap"))
        .collect();
    assert_eq!(snapshots, ["p.fine.snap", "p.right.snap"]);
}

#[test]
fn a_slow_brute_force_leaves_the_snapshot_unverified() {
    let scratch = Scratch::with("", SUM);
    scratch.write("p/judge/brute.rs", fixture("sleeps"));
    let add = scratch.judge_process("add p x");
    assert_screen!(scratch.screen_of(add, "add p x", "1", 0));
    assert!(scratch.has("cases/p.x.snap"));
}

#[test]
fn a_snapshot_binds_only_the_case_it_was_made_from() {
    let scratch = Scratch::with("", SUM);
    scratch
        .case("p.answered", "1\n", "1\n")
        .write("cases/p.bare.in", "2\n")
        .judge("accept")
        .success();
    scratch.write("cases/p.bare.in", "\u{feff}2\r\n");
    let mut screen = scratch.screen("test", 0);

    scratch
        .case("p.answered", "7\n", "7\n")
        .write("cases/p.bare.in", "1 1\n");
    assert_eq!(scratch.verdicts(""), "1: p.answered AC, p.bare NEW");
    for (command, code) in [("test", 1), ("accept", 0), ("test", 0)] {
        screen += &scratch.screen(command, code);
    }

    scratch
        .write("cases/p.bare.out", "3\n")
        .write("p/src/main.rs", printing("3"));
    assert_screen!(screen + &scratch.screen("test p.bare", 0));
}

#[test]
fn a_snapshot_without_a_digest_still_binds() {
    let scratch = Scratch::with("", SUM);
    scratch
        .case("p.x", "9", "9")
        .write("cases/p.x.snap", "---\n---\n4\n");
    assert_screen!(scratch.screen("test", 1));
}

#[test]
fn what_a_checker_rejects_is_never_recorded() {
    let scratch = Scratch::with("", &printing("5"));
    let only_three = r#"fn main() {
        let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
        std::process::exit((output.trim() != "3") as i32)
    }"#;
    scratch
        .write("p/judge/check.rs", only_three)
        .write("cases/p.x.in", "12");
    assert_screen!(scratch.screen("accept", 1));
    assert!(!scratch.has("cases/p.x.snap"));
    scratch
        .write("p/src/main.rs", printing("3"))
        .judge("accept")
        .success();
    scratch
        .write("p/src/main.rs", printing("5"))
        .judge("accept --update")
        .code(1);
    assert!(scratch.read("cases/p.x.snap").ends_with("---\n3\n"));
}

#[test]
fn an_output_that_matches_the_answer_needs_only_a_new_snapshot() {
    // Both outputs are within the tolerance of the answer, but not of each other.
    let scratch = Scratch::with("float-tolerance = 1e-6", &printing("0.4999992"));
    scratch.case("p.x", "", "0.5").judge("accept").success();

    let test = |output| {
        scratch
            .write("p/src/main.rs", printing(output))
            .screen("test", 1)
    };
    assert_screen!(test("0.5000008") + &test("0.500003"));
}

#[test]
fn a_brute_force_that_runs_out_of_memory_is_not_called_slow() {
    let scratch = Scratch::with("", ECHO);
    scratch
        .write("p/judge/brute.rs", fixture("asks_for_too_much"))
        .write("cases/p.x.in", "1");
    assert_screen!(scratch.screen("accept", 0));
}

#[test]
fn an_edited_example_case_is_not_compared_with_its_shipped_snapshot() {
    let scratch = Scratch::with("", ECHO);
    // The user may have removed an example, so this case keeps the workspace from being empty.
    scratch.case("p.own", "1", "1");

    for (file, content) in files_in(&repository().join("cases")) {
        let is_example = file.starts_with("donation.") || file.starts_with("jar_of_candies.");
        if is_example && let Some(id) = file.strip_suffix(".snap") {
            let id = format!("p.{}", id.replace('.', "_"));
            scratch
                .write(&format!("cases/{id}.snap"), content)
                .case(&id, "edited", "edited");
        }
    }
    scratch.judge("test").success();
}
