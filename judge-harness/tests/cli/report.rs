//! What `judge test` prints, and what filters select.

use crate::prelude::*;

#[test]
fn a_failure_shows_the_input_both_sides_and_the_rerun() {
    let scratch = Scratch::with("", ECHO);
    scratch.case("p.two words", "1 2\n3 5 6\n", "1 2\n3 4 6\n");
    let expected = "
WA p.two words: line 2, token 2: expected `4`, got `5`
  input (cases/p.two words.in)
      1 | 1 2
      2 | 3 5 6
  expected (cases/p.two words.out)
      1 | 1 2
      2 | 3 4 6
        |   ^
  actual
      1 | 1 2
      2 | 3 5 6
        |   ^
  rerun: judge test 'p.two words'

0 passed, 1 failed (1 WA)
";
    scratch.judge("test").code(1).stdout(predicate::str::ends_with(expected));
    scratch.case("p.other", "1", "1");
    assert_eq!(scratch.verdicts("'p.two words'"), "1: p.two words WA");
}

#[test]
fn a_huge_failure_fits_a_screen() {
    let scratch = Scratch::with("", ECHO);
    let (lines, half) = ("7\n".repeat(100_000), "123456 ".repeat(200_000));
    scratch.case(
        "p.x",
        format!("{lines}{half}1 {half}\n{lines}"),
        format!("{lines}{half}2 {half}\n{lines}"),
    );
    let report =
        stdout(&scratch.judge("test").code(1).stdout(contains("line 100001, token 200001")));
    assert!(report.lines().count() <= 24, "{report}");
    assert!(report.lines().all(|line| line.chars().count() <= 80), "{report}");
}

#[test]
fn escapes_and_raw_bytes_never_reach_the_terminal() {
    let source = r#"use std::io::Write;
        fn main() { eprint!("\x1b[1m"); std::io::stdout().write_all(b"\x1b[2J\xff").unwrap(); }"#;
    let scratch = Scratch::with("", source);
    scratch.case("p.\x1b[5m", "\x1b[7m", "1");
    let assert = scratch.command("test").env("CLICOLOR_FORCE", "1").assert();
    let assert = assert.stdout(contains(r"got `\u{1b}[2J\xff`").and(contains("\x1b[31m")));
    for sequence in ["\x1b[2J", "\x1b[5m", "\x1b[7m"] {
        assert!(!stdout(&assert).contains(sequence), "{sequence:?}");
    }
    scratch.judge("test").stdout(contains("\x1b").not()).stderr("");
}

#[test]
fn many_passes_fold_and_every_failure_stays() {
    let scratch = Scratch::with("", ECHO);
    for number in 1..=40 {
        scratch.case(&format!("p.{number}"), "1", if number % 8 == 0 { "2" } else { "1" });
    }
    let report =
        stdout(&scratch.judge("test").code(1).stdout(contains("35 passed, 5 failed (5 WA)")));
    let rows: Vec<_> =
        report.lines().take(6).map(|row| row.split("  ").nth(1).unwrap().trim()).collect();
    assert_eq!(rows, ["p (35 cases)", "p.8", "p.16", "p.24", "p.32", "p.40"]);
    assert_eq!(scratch.verdicts("-j 1"), scratch.verdicts("-j 7"));
}

#[test]
fn json_has_the_promised_fields() {
    let scratch = Scratch::with("", ECHO);
    let (_, cases) = scratch.case("p.x", "1", "1").json("");
    let fields: Vec<_> = cases[0].as_object().unwrap().keys().collect();
    assert_eq!(fields, ["case", "cpu_ms", "memory_kib", "message", "problem", "verdict"]);
    assert!(cases[0]["cpu_ms"].is_u64() && cases[0]["memory_kib"].as_u64() > Some(100));
}

#[test]
fn a_filter_is_a_problem_a_case_or_a_path() {
    let scratch = Scratch::with("", ECHO);
    scratch
        .problem("pq", "", ECHO)
        .case("p.a", "1", "1")
        .case("p.ab", "1", "1")
        .case("pq_a", "1", "1");
    for (filters, expected) in [
        ("p", "0: p.a AC, p.ab AC"),
        ("p.a", "0: p.a AC"),
        ("pq.a p.a p.a", "0: p.a AC, pq.a AC"),
        ("./cases/p.ab.in", "0: p.ab AC"),
        ("cases/pq_a.out", "0: pq.a AC"),
        ("pq/src/main.rs", "0: pq.a AC"),
        ("cases/", "0: p.a AC, p.ab AC, pq.a AC"),
    ] {
        assert_eq!(scratch.verdicts(filters), expected, "{filters}");
    }
    let mut in_subfolder = scratch.command("test ../../cases/p.a.in cases/p.ab.in");
    in_subfolder
        .current_dir(scratch.root.join("p/src"))
        .assert()
        .success()
        .stdout(contains("2 passed"));
    scratch
        .judge("test p p.abb")
        .code(2)
        .stderr(contains("`p.abb` matches no problem or case; did you mean `p.ab`?"));
    scratch.judge("test ''").code(2);
}
