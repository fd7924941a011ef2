//! Tests what `judge test` prints, and which cases its filter arguments select.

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
    scratch
        .judge("test")
        .code(1)
        .stdout(predicate::str::ends_with(expected));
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
    let report = stdout(
        &scratch
            .judge("test")
            .code(1)
            .stdout(contains("line 100001, token 200001")),
    );
    assert!(report.lines().count() <= 24, "{report}");
    assert!(
        report.lines().all(|line| line.chars().count() <= 80),
        "{report}"
    );
}

#[test]
fn escapes_and_raw_bytes_never_reach_the_terminal() {
    let source = r#"use std::io::Write;
        fn main() { eprint!("\x1b[1m"); std::io::stdout().write_all(b"\x1b[2J\xff").unwrap(); }"#;
    let scratch = Scratch::with("", source);
    // Windows does not allow an escape character in a file name.
    scratch.case(
        if cfg!(windows) { "p.x" } else { "p.\x1b[5m" },
        "\x1b[7m",
        "1",
    );
    let assert = scratch.command("test").env("CLICOLOR_FORCE", "1").assert();
    let assert = assert.stdout(contains(r"got `\u{1b}[2J\xff`").and(contains("\x1b[31m")));
    for sequence in ["\x1b[2J", "\x1b[5m", "\x1b[7m"] {
        assert!(!stdout(&assert).contains(sequence), "{sequence:?}");
    }
    scratch
        .judge("test")
        .stdout(contains(" passed, ").and(contains("\x1b").not()))
        .stderr("");
}

#[test]
fn many_passes_fold_and_every_failure_stays() {
    let scratch = Scratch::with("", ECHO);
    for number in 1..=40 {
        scratch.case(
            &format!("p.{number}"),
            "1",
            if number % 8 == 0 { "2" } else { "1" },
        );
    }
    let report = stdout(
        &scratch
            .judge("test")
            .code(1)
            .stdout(contains("35 passed, 5 failed (5 WA)")),
    );
    let rows: Vec<_> = report
        .lines()
        .take(6)
        .map(|row| row.split("  ").nth(1).unwrap().trim())
        .collect();
    assert_eq!(
        rows,
        ["p (35 cases)", "p.8", "p.16", "p.24", "p.32", "p.40"]
    );
    assert_eq!(scratch.verdicts("-j 1"), scratch.verdicts("-j 7"));
}

#[test]
fn json_has_the_promised_fields() {
    let scratch = Scratch::with("", ECHO);
    let (_, cases) = scratch.case("p.x", "1", "1").json("");
    let fields: Vec<_> = cases[0].as_object().unwrap().keys().collect();
    assert_eq!(
        fields,
        [
            "case",
            "cpu_ms",
            "memory_kib",
            "message",
            "problem",
            "verdict"
        ]
    );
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
    let native = |path: &str| format!("'{}'", path.replace('/', std::path::MAIN_SEPARATOR_STR));
    assert_eq!(
        scratch.verdicts(&format!(
            "{} {}",
            native("./cases/p.a.in"),
            native("pq/src/")
        )),
        "0: p.a AC, pq.a AC"
    );
    let mut in_subfolder = scratch.command("test ../../cases/p.a.in cases/p.ab.in");
    in_subfolder
        .current_dir(scratch.root.join("p/src"))
        .assert()
        .success()
        .stdout(contains("2 passed"));
    scratch.judge("test p p.abb").code(2).stderr(contains(
        "`p.abb` matches no problem or case; did you mean `p.ab`?",
    ));
    scratch.judge("test ''").code(2);
}

#[test]
fn every_verdict_shows_a_sample_and_its_debug_prints_whole() {
    let numbered = |word: &str| {
        (1..=30)
            .map(|line| format!("{word}{line}\n"))
            .collect::<String>()
    };
    let prints = r#"for line in 1..=30 { println!("out{line}"); eprintln!("debug{line}"); }"#;
    let scratch = Scratch::with("time-limit-ms = 200", "");
    scratch.case("p.x", numbered("in"), numbered("answer"));
    for ending in ["", "panic!()", "loop {}"] {
        scratch.write(
            "p/src/main.rs",
            format!("fn main() {{ {prints} {ending} }}"),
        );
        let report = stdout(&scratch.judge("test").code(1));
        for text in ["in", "answer", "out", "debug"].map(numbered) {
            assert!(
                text.lines()
                    .all(|line| report.contains(&format!("| {line}\n"))),
                "{report}"
            );
        }
    }
    scratch
        .write("p/src/main.rs", format!("fn main() {{ {prints} }}"))
        .write("cases/p.x.out", numbered("out"));
    scratch
        .judge("test")
        .success()
        .stdout(contains("debug").not());
    scratch.judge("test -v").success().stdout(
        contains("| in30")
            .and(contains("| out30").count(2))
            .and(contains("| debug1\n")),
    );
}

#[test]
fn a_new_case_that_is_cut_says_how_to_see_the_rest() {
    let scratch = Scratch::with("", ECHO);
    scratch
        .write("cases/p.x.in", "1\n".repeat(100))
        .judge("test")
        .stdout(contains("`judge run p.x` prints all"));
    scratch
        .write("cases/p.x.in", "1\n")
        .judge("test")
        .code(1)
        .stdout(
            contains("NEW p.x")
                .and(contains("  output\n      1 | 1\n"))
                .and(contains("judge run").not()),
        );
}

#[test]
fn a_near_miss_is_wa_with_its_remedy() {
    let scratch = Scratch::with("", ECHO);
    for (output, answer, remedy) in [
        ("0.3333334", "0.333333333", "float-tolerance = 1e-7"),
        ("Yes", "YES", "ignore-case = true"),
    ] {
        scratch
            .settings("p", "")
            .case("p.x", output, answer)
            .judge("test")
            .code(1)
            .stdout(contains(format!("`{remedy}`")));
        scratch.settings("p", remedy).judge("test").success();
    }
    scratch
        .case("p.x", "2 1", "1 2")
        .judge("test")
        .code(1)
        .stdout(contains("`judge helper p check`"));
}

#[test]
fn many_problems_get_a_line_each_and_few_get_details() {
    let scratch = Scratch::empty();
    for name in ["a", "b", "c", "d", "e", "f"] {
        scratch.judge(&format!("new {name}")).success();
        scratch.case(&format!("{name}.1"), "1", "1").case(
            &format!("{name}.2"),
            "2",
            if name == "f" { "2" } else { "3" },
        );
        if name != "a" {
            scratch.write(&format!("{name}/src/main.rs"), ECHO);
        }
    }
    let report = stdout(&scratch.judge("test").code(1));
    let rows: Vec<&str> = report.lines().take_while(|line| !line.is_empty()).collect();
    assert_eq!(rows.len(), 6, "{report}");
    assert!(
        rows[0].ends_with("not started") && rows[4].ends_with("expected `3`, got `2`"),
        "{report}"
    );
    assert!(
        rows[1].starts_with("WA   b (1 of 2 cases)") && rows[5].starts_with("AC   f (2 cases)"),
        "{report}"
    );
    let detailed: Vec<&str> = report
        .lines()
        .filter_map(|line| line.strip_prefix("  rerun: judge test "))
        .collect();
    assert_eq!(detailed, ["b.2", "c.2", "d.2"]);
}

#[test]
fn a_template_that_does_not_compile_is_not_called_unstarted() {
    let scratch = Scratch::empty();
    scratch.write(
        "Cargo.toml",
        "[workspace.metadata.judge]\ntemplate = 'mine.rs'\n",
    );
    scratch
        .write("mine.rs", "fn main() { nothing() }")
        .judge("new p")
        .success();
    scratch
        .case("p.1", "", "")
        .judge("test")
        .code(1)
        .stdout(contains("E0425").and(contains("not started").not()));
}

#[test]
fn a_problem_that_is_not_started_is_no_wrong_answer_in_the_text() {
    let scratch = Scratch::empty();
    scratch.judge("new p").success();
    scratch.case("p.1", "1", "2").case("p.2", "2", "3");

    scratch
        .judge("test")
        .code(1)
        .stdout("-    p (2 cases)  not started\n\n0 passed, 0 failed, 1 problem not started\n");
    assert_eq!(scratch.verdicts(""), "1: p.1 WA, p.2 WA");

    scratch
        .write("p/src/main.rs", ECHO)
        .judge("test")
        .code(1)
        .stdout(contains("2 failed (2 WA)").and(contains("not started").not()));
}

#[test]
fn verbose_details_say_not_started_until_the_solution_is_edited() {
    let scratch = Scratch::empty();
    scratch.judge("new p").success();
    scratch.case("p.1", "1", "2");

    let not_started = contains("\nnot started p.1: ")
        .and(contains("input (cases/p.1.in)"))
        .and(contains("rerun: judge test p.1"))
        .and(contains("WA").not());
    scratch.judge("test -v").code(1).stdout(not_started);

    scratch
        .write("p/src/main.rs", ECHO)
        .judge("test -v")
        .code(1)
        .stdout(contains("\nWA p.1: ").and(contains("not started").not()));
}

#[test]
fn a_helpers_failure_shows_its_reason_on_a_problem_that_is_not_started() {
    let validator = r#"fn main() {
        let input = std::io::read_to_string(std::io::stdin()).unwrap();
        if input.trim() != "1" { eprint!("two is too large"); std::process::exit(3) }
    }"#;
    let scratch = Scratch::empty();
    scratch.judge("new p").success();
    scratch.case("p.1", "1", "2").case("p.2", "2", "3");

    let report = contains("two is too large")
        .and(contains("1 failed (1 FAIL), 1 problem not started"))
        .and(contains("WA").not());
    scratch
        .write("p/judge/validate.rs", validator)
        .judge("test")
        .code(2)
        .stdout(report);
}
