//! Tests problems with a checker, a program that judges the output in place of a direct comparison.

mod trust;

use crate::prelude::*;
use crate::screen::RUSTC_ERROR;

/// Creates a problem with this checker. Its solution prints the answer's tokens in another order.
fn with_checker(checker: &str) -> Scratch {
    let scratch = Scratch::with("", ECHO);
    scratch
        .write("p/judge/check.rs", checker)
        .case("p.x", "2 1", "1 2");
    scratch
}

#[test]
fn another_right_answer_passes_everywhere() {
    let scratch = with_checker(ANY_ORDER);
    scratch
        .write("cases/p.snap.in", "3 4")
        .write("cases/p.snap.snap", "---\n---\n4 3\n");
    assert_screen!(scratch.screen("test", 0));
    scratch.judge("submit p").success().stdout(ECHO);
    scratch.write("p/judge/brute.rs", printing("1 2"));
    scratch.write(
        "p/judge/generate.rs",
        r#"fn generate(s: &mut Source) { print!("{}", s.pick(&["1 2", "2 1"])); }"#,
    );
    scratch.judge("stress p --seed 1 --rounds 20").success();
    scratch.write("p/src/main.rs", printing("1 3"));
    scratch
        .judge("stress p --seed 1")
        .code(1)
        .stdout(contains("checker: not the same tokens"));
}

#[test]
fn it_gets_the_input_the_output_and_the_answer_and_decides_by_exit_code() {
    let scratch = with_checker(
        r#"fn main() {
            let texts: Vec<_> = std::env::args().skip(1).map(|path| std::fs::read_to_string(path).unwrap()).collect();
            eprint!("{}", texts.join(",").replace("\n", "$"));
            std::process::exit(texts[0].trim().parse().unwrap());
        }"#,
    );
    scratch.write("p/src/main.rs", printing("out"));
    for code in ["0", "1", "2", "3", "4", "5", "7", "8"] {
        scratch.case(&format!("p.{code}"), code, "ans");
    }
    assert_eq!(
        scratch.verdicts(""),
        "2: p.0 AC, p.1 WA, p.2 WA, p.3 FAIL, p.4 WA, p.5 FAIL, p.7 WA, p.8 WA, p.x FAIL"
    );
    assert_screen!(scratch.screen("test p.1 p.3 p.7", 2));
}

#[test]
fn a_checker_that_hangs_or_does_not_compile_is_fail() {
    let mut screen = String::new();
    for name in ["sleeps", "does_not_compile"] {
        let scratch = with_checker(&fixture(name));
        screen += &scratch.screen("accept", 2);
        assert!(!scratch.has("cases/p.x.snap"));
    }
    assert_screen!(screen, RUSTC_ERROR);
}

#[test]
fn a_starting_checker_passes_only_the_answer_and_is_never_replaced() {
    let scratch = Scratch::with("", ECHO);
    scratch
        .case("p.right", "1 2", "1 2")
        .case("p.wrong", "2 1", "1 2");
    let mut screen = scratch.screen("helper p check", 0);
    assert_eq!(scratch.verdicts(""), "1: p.right AC, p.wrong WA");
    screen += &scratch.screen("test", 1);

    scratch.write("p/judge/check.rs", ANY_ORDER);
    screen += &scratch.screen("helper p check", 0);
    assert_eq!(scratch.read("p/judge/check.rs"), ANY_ORDER);
    assert_eq!(scratch.verdicts(""), "0: p.right AC, p.wrong AC");
    assert_screen!(screen);
}

#[test]
fn a_checker_that_also_rejects_the_answer_gets_a_note() {
    let broken = with_checker("fn main() { std::process::exit(1) }");
    let right = with_checker(ANY_ORDER);
    right.case("p.x", "2 3", "1 2");

    assert_eq!(broken.verdicts(""), "1: p.x WA");
    assert_eq!(right.verdicts(""), "1: p.x WA");
    assert_screen!(broken.screen("test", 1) + &right.screen("test", 1));
}

#[test]
fn the_answer_of_a_multi_pass_problem_is_not_checked_as_an_output() {
    // The solution runs twice. Its first run must print `encoded`, and the answer file is for its
    // second run.
    let checker = r#"fn main() {
        let feedback = std::env::args().nth(3).unwrap();
        if std::io::read_to_string(std::io::stdin()).unwrap().trim() != "encoded" {
            std::process::exit(43);
        }
        std::fs::write(format!("{feedback}/nextpass.in"), "decode").unwrap();
        std::process::exit(42);
    }"#;
    with_checker(checker)
        .settings("p", "protocol = 'kattis'")
        .judge("test")
        .code(1)
        .stdout(contains("WA p.x").and(contains("also rejects").not()));
}

#[test]
fn a_case_without_an_answer_says_whether_the_checker_accepts_it() {
    let mut screen = String::new();
    for checker in [ANY_ORDER, "fn main() { std::process::exit(1) }"] {
        let scratch = with_checker(checker);
        scratch.write("cases/p.new.in", "1 2");
        assert_eq!(scratch.verdicts("p.new"), "1: p.new NEW");
        screen += &scratch.screen("test p.new", 1);
    }
    assert_screen!(screen);
}

#[test]
fn a_partial_score_needs_no_message() {
    let (_, cases) = with_checker("fn main() { std::process::exit(7) }").json("");
    assert_eq!(cases[0]["message"], "checker: a partial score");
}
