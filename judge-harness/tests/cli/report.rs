//! Tests what `judge test` prints, and which cases its filter arguments select.

use crate::prelude::*;
use crate::screen::RUSTC_ERROR;

#[test]
fn a_failure_shows_the_input_both_sides_and_the_rerun() {
    let scratch = Scratch::with("", ECHO);
    scratch.case("p.two words", "1 2\n3 5 6\n", "1 2\n3 4 6\n");
    assert_screen!(scratch.screen("test", 1));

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
    let screen = scratch.screen("test", 1);
    assert!(screen.contains("line 100001, token 200001"), "{screen}");
    assert!(screen.lines().count() <= 26, "{screen}");
    assert!(screen.lines().all(|line| line.chars().count() <= 80));

    // The CPU time of the run decides why the failing input lines are not found.
    assert_screen!(screen, r"(input lines): .*" => "$1: [reason]");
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
    assert_screen!(scratch.screen("test", 1));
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
    assert_screen!(scratch.screen("test p p.abb", 2) + &scratch.screen("test ''", 2));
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
    let mut screen = String::new();
    for lines in [100, 1] {
        scratch.write("cases/p.x.in", "1\n".repeat(lines));
        assert_eq!(scratch.verdicts(""), "1: p.x NEW");
        screen += &scratch.screen("test", 1);
    }
    assert_screen!(screen);
}

#[test]
fn a_near_miss_is_wa_with_its_remedy() {
    let scratch = Scratch::with("", ECHO);
    let mut screen = String::new();
    for (output, answer, remedy) in [
        ("0.3333334", "0.333333333", "float-tolerance = 1e-7"),
        ("Yes", "YES", "ignore-case = true"),
    ] {
        scratch.settings("p", "").case("p.x", output, answer);
        assert_eq!(scratch.verdicts(""), "1: p.x WA");
        screen += &scratch.screen("test", 1);
        assert_eq!(scratch.settings("p", remedy).verdicts(""), "0: p.x AC");
    }
    screen += &scratch.case("p.x", "2 1", "1 2").screen("test", 1);
    assert_screen!(screen);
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
    assert_screen!(scratch.screen("test", 1));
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
    assert_eq!(scratch.case("p.1", "", "").verdicts(""), "1: p.1 CE");
    assert_screen!(scratch.screen("test", 1), RUSTC_ERROR);
}

#[test]
fn a_problem_that_is_not_started_is_no_wrong_answer_in_the_text() {
    let scratch = Scratch::empty();
    scratch.judge("new p").success();
    scratch.case("p.1", "1", "2").case("p.2", "2", "3");

    assert_eq!(scratch.verdicts(""), "1: p.1 WA, p.2 WA");
    let not_started = scratch.screen("test", 1);

    scratch.write("p/src/main.rs", ECHO);
    assert_screen!(not_started + &scratch.screen("test", 1));
}

#[test]
fn verbose_details_say_not_started_until_the_solution_is_edited() {
    let scratch = Scratch::empty();
    scratch.judge("new p").success();
    scratch.case("p.1", "1", "2");

    let not_started = scratch.screen("test -v", 1);
    scratch.write("p/src/main.rs", ECHO);
    assert_screen!(not_started + &scratch.screen("test -v", 1));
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

    scratch.write("p/judge/validate.rs", validator);
    assert_eq!(scratch.verdicts(""), "2: p.1 WA, p.2 FAIL");
    assert_screen!(scratch.screen("test", 2));
}
