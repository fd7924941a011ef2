//! Tests that checkers and interactors written like those in real contest packages give the same
//! verdicts here as in the contest.

use crate::prelude::*;
use crate::screen::BACKSLASH;

/// Returns the source of a helper program whose `main` has this body. The body can call `hear` to
/// read a line of stdin, `read` to read the file that an argument names, and `leave` to write a
/// file into the feedback folder.
fn helper(body: &str) -> String {
    format!(
        r#"#![allow(unused)]
        use std::process::exit;
        fn hear() -> String {{ std::io::stdin().lines().next().map_or(String::new(), Result::unwrap) }}
        fn main() {{
            let paths: Vec<String> = std::env::args().collect();
            let read = |at: usize| std::fs::read_to_string(&paths[at]).unwrap();
            let leave = |name: &str, text: &str| std::fs::write(paths[3].clone() + name, text).unwrap();
            {body}
        }}"#
    )
}

#[test]
fn what_an_interactor_writes_down_is_compared_with_the_answer() {
    let scratch = Scratch::with("", &printing("3\n"));
    scratch.write(
        "p/judge/interact.rs",
        helper("std::fs::write(&paths[2], hear()).unwrap();"),
    );
    scratch
        .case("p.1", "", "3")
        .case("p.2", "", "4")
        .write("cases/p.3.in", "");
    assert_eq!(scratch.verdicts(""), "1: p.1 AC, p.2 WA, p.3 AC");
}

#[test]
fn every_pass_is_run_and_the_failing_one_is_shown() {
    // This helper counts down from the number in the input, and expects the solution to repeat each
    // number.
    let count_down = r#"let n: i32 = read(1).trim().parse().unwrap();
        if IS_INTERACTOR { println!("{n}"); }
        if hear() != n.to_string() { exit(43) }
        if n != 0 { leave("nextpass.in", &format!("{}\n", n - 1)); } else { leave("score.txt", "17.5"); }
        exit(42)"#;
    let solution = r#"fn main() { match &std::io::stdin().lines().next().unwrap().unwrap()[..] {
        "5" => println!("wrong"), "15" => loop {}, n => println!("{n}") } }"#;
    let mut screen = String::new();
    for (role, is_interactor) in [("check", "false"), ("interact", "true")] {
        let scratch = Scratch::with("protocol = 'kattis'\ntime-limit-ms = 200", solution);
        scratch.write(
            &format!("p/judge/{role}.rs"),
            helper(&count_down.replace("IS_INTERACTOR", is_interactor)),
        );
        scratch
            .case("p.1", "2\n", "")
            .case("p.2", "7\n", "")
            .case("p.3", "16\n", "");
        assert_eq!(scratch.verdicts(""), "1: p.1 AC, p.2 WA, p.3 TLE");
        screen += &scratch.screen("test", 1);

        scratch.judge("accept p.1").success();
        assert!(!scratch.has("cases/p.1.snap"));
        if !cfg!(windows) {
            scratch
                .case("p.4", "-1\n", "")
                .judge("test p.4")
                .code(2)
                .stdout(contains("more than 100 passes"));
        }
    }
    assert_screen!(screen);
}

#[test]
fn testlibs_partial_score_is_wa_whatever_its_exit_code() {
    let scratch = Scratch::with("", ECHO);
    let checker =
        r#"eprint!("partially correct ({}) half", read(1)); exit(read(1).parse().unwrap())"#;
    scratch
        .write("p/judge/check.rs", helper(checker))
        .case("p.0", "0", "")
        .case("p.50", "50", "");
    assert_eq!(scratch.verdicts(""), "1: p.0 WA, p.50 WA");
}

#[test]
fn testlibs_partial_score_may_follow_other_text() {
    let scratch = Scratch::with("", ECHO);
    let checker = r#"eprint!("{}", read(1)); exit((read(2) != read(1)).into())"#;
    scratch
        .write("p/judge/check.rs", helper(checker))
        .case("p.1", "read 1 number\npartially correct (0) long", "")
        .case("p.2", "reading...partially correct (0) long", "")
        .case("p.3", "ok the text is `partially correct (0)`", "");

    assert_eq!(scratch.verdicts(""), "1: p.1 WA, p.2 WA, p.3 AC");
    assert_eq!(
        scratch.json("p.1").1[0]["message"],
        "checker: a partial score: partially correct (0) long"
    );
}

#[test]
fn helpers_get_the_arguments_from_the_settings() {
    let arguments = "checker-arguments = ['slack', '2 3']\nvalidator-arguments = ['--max=9']";

    for (protocol, role, [yes, no]) in [
        ("testlib", "check", [0, 1]),
        ("kattis", "check", [42, 43]),
        ("kattis", "interact", [42, 43]),
    ] {
        let output = if protocol == "kattis" {
            "hear()"
        } else {
            "read(2)"
        };
        let checker = format!(
            r#"exit(if paths[4..] == ["slack", "2 3"] && {output} == "3" {{ {yes} }} else {{ {no} }})"#
        );
        let validator = format!(
            r#"exit(if paths[1..] == ["--max=9"] && hear() == "1" {{ {yes} }} else {{ {no} }})"#
        );
        let settings = format!("protocol = '{protocol}'\n{arguments}");
        let scratch = with_sum_case(&settings, &printing("3"));
        scratch
            .write(&format!("p/judge/{role}.rs"), helper(&checker))
            .write("p/judge/validate.rs", helper(&validator));
        assert_eq!(scratch.verdicts(""), "0: p.x AC");

        for (old, new, verdicts) in [("slack", "other", "1: p.x WA"), ("=9", "=8", "2: p.x FAIL")] {
            scratch.settings("p", &settings.replace(old, new));
            assert_eq!(scratch.verdicts(""), verdicts);
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Python")]
fn an_interactor_may_close_its_output() {
    let scratch = Scratch::with("", SUM);
    let interactor = "import os\nos.write(1, b'1 2')\nos.close(1)\nos._exit(input() != '3')";
    assert_eq!(
        scratch
            .write("p/judge/interact.py", interactor)
            .write("cases/p.x.in", "")
            .verdicts(""),
        "0: p.x AC"
    );
}

#[test]
fn a_flood_late_in_an_interaction_is_the_solutions() {
    let solution = r#"fn main() {
        for line in std::io::stdin().lines().take(3000) { println!("{}", line.unwrap()); }
        loop { print!("{:1000}", 1); }
    }"#;
    let scratch = Scratch::with("output-limit-kib = 100", solution);
    let interactor = r#"for n in 0.. { println!("{n}"); assert_eq!(hear(), n.to_string()); }"#;
    assert_eq!(
        scratch
            .write("p/judge/interact.rs", helper(interactor))
            .write("cases/p.x.in", "")
            .verdicts(""),
        "1: p.x OLE"
    );
}

#[test]
fn a_packages_ans_comes_before_its_out() {
    let scratch = Scratch::with("", &printing("5"));
    scratch
        .write("d/1.in", "1")
        .write("d/1.ans", "5")
        .write("d/1.out", "6");
    scratch
        .write("d/2.in", "2")
        .write("d/2.ans", "5")
        .write("d/2.OUT", "6");

    assert_screen!(scratch.screen("add p --from d", 0), BACKSLASH);
    assert_eq!(scratch.read("cases/p.1.out").trim(), "5");
    assert_eq!(scratch.read("cases/p.2.out").trim(), "5");
}

#[test]
fn a_brute_forces_output_is_cleaned_as_a_stored_answer_is() {
    let scratch = Scratch::with("", &printing("1 2"));
    scratch.write("p/judge/brute.rs", printing("\u{feff}1\u{a0}2"));
    scratch.write(
        "p/judge/generate.rs",
        r#"fn generate(_: &mut Source) { println!("1"); }"#,
    );
    scratch.judge("stress p --rounds 2").success();
}

#[test]
#[cfg_attr(windows, ignore = "needs a C++ compiler")]
fn the_cache_notices_a_header_that_changes_or_is_shadowed() {
    let scratch = Scratch::with("", ECHO);
    scratch.case("p.x", "", "").write(
        "p/judge/check.cpp",
        "#include <cstdio>\n#include \"code.h\"\n\
         int main(int, char **paths) { return getc(fopen(paths[2], \"r\")) == EOF ? CODE : 1; }",
    );
    for (header, code) in [("far/code.h", 0), ("far/code.h", 1), ("p/judge/code.h", 0)] {
        scratch.write(header, format!("#define CODE {code}"));
        scratch
            .command("test")
            .env("CPLUS_INCLUDE_PATH", scratch.root.join("far"))
            .assert()
            .code(code);
    }
}

#[test]
fn a_score_multiplier_must_be_a_number_from_0_to_1() {
    let body = r#"if !hear().is_empty() { exit(43) }
        leave("score_multiplier.txt", &read(1)); exit(read(2).trim().parse().unwrap())"#;

    let mut screen = String::new();
    for role in ["check", "interact"] {
        let scratch = Scratch::with("protocol = 'kattis'", &printing(""));
        scratch.write(&format!("p/judge/{role}.rs"), helper(body));

        for (share, exit_code, verdicts) in [
            ("1", "42", "0: p.x AC"),
            ("1.00\n", "42", "0: p.x AC"),
            ("0", "42", "1: p.x WA"),
            ("5e-1", "42", "1: p.x WA"),
            ("1", "43", "1: p.x WA"),
            ("nan", "42", "2: p.x FAIL"),
            ("inf", "42", "2: p.x FAIL"),
            ("1.5", "42", "2: p.x FAIL"),
            ("-1", "42", "2: p.x FAIL"),
            ("", "42", "2: p.x FAIL"),
            ("half", "43", "2: p.x FAIL"),
            ("0,5", "42", "2: p.x FAIL"),
        ] {
            scratch.case("p.x", share, exit_code);
            assert_eq!(scratch.verdicts(""), verdicts, "{role} {share:?}");
        }
        screen += &scratch.screen("test", 2);
    }
    assert_screen!(screen);
}

#[test]
fn a_checker_that_cannot_follow_the_interactor_is_an_error() {
    let mut screen = String::new();
    for (settings, interactor) in [
        (
            "",
            "fn interact(_: &mut Io, io: &mut Io) { assert_eq!(io.read::<i64>(), 3); }",
        ),
        (
            "protocol = 'kattis'",
            &helper(r#"exit(if hear() == "3" { 42 } else { 43 })"#),
        ),
    ] {
        let scratch = Scratch::with(settings, &printing("3\n"));
        scratch
            .write("p/judge/interact.rs", interactor)
            .write("cases/p.x.in", "");
        assert_eq!(scratch.verdicts(""), "0: p.x AC");

        scratch.write("p/judge/check.rs", ANY_ORDER);
        screen += &scratch.screen("test", 2);
        screen += &scratch.screen("submit p", 2);
    }
    assert_screen!(screen);
}
