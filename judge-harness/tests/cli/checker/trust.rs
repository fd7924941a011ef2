//! Tests that a checker or a validator counts only after it has shown that it can say no.

use crate::prelude::*;

const ACCEPTS_EVERY_OUTPUT: &str = "accepts every output, even nonsense or an empty text";
const GENERATOR: &str = r#"fn generate(s: &mut Source) { println!("{}", s.int(1, 9)); }"#;

/// The start of a Python checker, which gets the three texts.
const READ_FILES: &str =
    "import sys\ngiven, output, answer = (open(f).read() for f in sys.argv[1:4])\n";

#[test]
fn a_helper_that_accepts_everything_fails_every_command() {
    let mut screen = String::new();
    for role in ["check", "validate"] {
        let scratch = passing_sum();
        scratch
            .write(&format!("p/judge/{role}.rs"), "fn main() {}")
            .write("p/judge/generate.rs", GENERATOR)
            .write("p/judge/brute.rs", SUM)
            .write("in.txt", "5");

        for command in [
            "test",
            "accept",
            "submit p",
            "stress p --seed 1 --rounds 3",
            "add p --input in.txt --answer in.txt",
        ] {
            screen += &scratch.screen(command, 2);
        }
        let is_snapshot = |name: &String| name.ends_with(".snap");
        assert!(!scratch.list("cases").iter().any(is_snapshot));
    }
    assert_screen!(screen);
}

#[test]
#[cfg_attr(windows, ignore = "needs Python")]
fn each_kind_of_helper_is_told_how_to_say_no() {
    let prints_no = format!("{READ_FILES}print('YES' if int(output) == int(answer) else 'NO')");
    let reads_all = "fn validate(io: &mut Io) { while io.try_read::<String>().is_some() {} }";

    let mut screen = String::new();
    for (settings, file, source) in [
        ("", "check.py", ""),
        ("", "check.py", "def check(): exit(1)"),
        ("", "check.py", &prints_no),
        ("", "validate.py", "def f(): exit(1)"),
        ("", "validate.rs", reads_all),
        ("protocol = 'kattis'", "check.py", "exit(42)"),
        ("protocol = 'kattis'", "validate.py", "exit(42)"),
    ] {
        let scratch = with_sum_case(settings, SUM);
        scratch.write(&format!("p/judge/{file}"), source);
        screen += &scratch.screen("test", 2);
    }
    assert_screen!(screen);
}

#[test]
fn a_checker_that_prints_wa_and_accepts_gives_no_verdict() {
    let checker = r#"fn check(_: &mut Io, output: &mut Io, answer: &mut Io) {
        let sum: i64 = output.read();
        assert!(sum >= 0);
        if sum != answer.read::<i64>() { println!("WA"); }
    }"#;
    let scratch = passing_sum();
    scratch
        .case("p.y", "1 2", "4")
        .write("p/judge/check.rs", checker);

    assert_eq!(scratch.verdicts(""), "2: p.x AC, p.y FAIL");
    assert_screen!(scratch.screen("test", 2));
}

#[test]
fn a_validator_that_prints_invalid_and_accepts_gives_no_verdict() {
    let validator = r#"fn validate(input: &mut Io) {
        let n: i64 = input.read();
        assert!(n >= 0);
        if n > 5 { println!("Invalid n") } else { println!("invalid_count=0\nwait") }
    }"#;
    let scratch = Scratch::with("", SUM);
    scratch
        .case("p.1", "1", "1")
        .case("p.9", "9", "9")
        .write("p/judge/validate.rs", validator);
    assert_eq!(scratch.verdicts(""), "2: p.1 AC, p.9 FAIL");
    assert_screen!(scratch.screen("test", 2));
}

#[test]
#[cfg_attr(windows, ignore = "needs Python")]
fn right_checkers_stay_green() {
    for (rule, output) in [
        ("exit(output.strip() != '')", ""),
        ("assert output.strip() == ''", ""),
        ("exit(int(output) != int(answer))", "3"),
        ("assert int(output) == int(answer)", "3"),
        ("exit(0 if output == answer else 3)", "3"),
        ("exit(int(output) < 0)", "3"),
        ("exit(int(output) % 2)", "4"),
        ("print(output)\nexit(output != answer)", "WA"),
    ] {
        let scratch = Scratch::with("", &printing(output));
        scratch
            .case("p.x", "1", output)
            .write("p/judge/check.py", format!("{READ_FILES}{rule}"));
        assert_eq!(scratch.verdicts(""), "0: p.x AC", "{rule}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Python")]
fn a_checker_may_ignore_the_output_of_a_trivial_case() {
    let rule = "exit(any(output.split()[i:i + 1] != [a] for i, a in enumerate(answer.split())))";
    let scratch = Scratch::with("", ECHO);
    scratch
        .case("p.empty", "", "")
        .case("p.full", "1 2", "1 2")
        .write("p/judge/check.py", format!("{READ_FILES}{rule}"));
    assert_eq!(scratch.verdicts("p.empty"), "0: p.empty AC");
}

#[test]
#[cfg_attr(windows, ignore = "needs Python")]
fn right_validators_stay_green() {
    for rule in [
        "[int(word) for word in text.split()]",
        "assert len(text) <= 200_000",
        "assert all(int(word) < 9 for word in text.split() if len(word) < 11 and word.isdigit())",
    ] {
        let scratch = passing_sum();
        let validator = format!("import sys\ntext = sys.stdin.read()\n{rule}");
        scratch.write("p/judge/validate.py", validator);
        assert_eq!(scratch.verdicts(""), "0: p.x AC", "{rule}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Python")]
fn a_multi_pass_checker_may_say_no_in_a_later_pass() {
    let first_pass = "import sys\n\
        if open(sys.argv[1]).read() == '1\\n':\n\
        \x20   open(sys.argv[3] + 'nextpass.in', 'w').write('2\\n')\n\
        \x20   exit(42)\n";
    let scratch = Scratch::with("protocol = 'kattis'", ECHO);
    scratch.case("p.x", "1", "2");

    let right = format!("{first_pass}exit(42 if sys.stdin.read() == '2\\n' else 43)");
    scratch
        .write("p/judge/check.py", right)
        .judge("test")
        .success();
    scratch
        .write("p/judge/check.py", format!("{first_pass}exit(42)"))
        .judge("test")
        .code(2)
        .stdout(contains(ACCEPTS_EVERY_OUTPUT));
}

#[test]
#[cfg_attr(windows, ignore = "needs Python")]
fn a_checker_behind_an_interactor_must_reject_only_if_it_gets_something() {
    let writes_down = "import sys\nopen(sys.argv[2], 'w').write(input())";
    let reads_a_score = "import sys\nint(open(sys.argv[2]).read())";

    for (interactor, checker, verdicts) in [
        ("exit(input() != '3')", "", "0: p.x AC"),
        (writes_down, reads_a_score, "0: p.x AC"),
        (writes_down, "", "2: p.x FAIL"),
    ] {
        let scratch = with_sum_case("", &printing("3\n"));
        scratch
            .write("p/judge/interact.py", interactor)
            .write("p/judge/check.py", checker);
        assert_eq!(scratch.verdicts(""), verdicts);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Python")]
fn each_version_of_a_checker_is_tried_once() {
    let scratch = passing_sum();
    let log = scratch.root.join("log");
    let checker = format!(
        "{READ_FILES}import rule\nopen({log:?}, 'a').write('.')\nexit(rule.code(output, answer))"
    );
    scratch
        .case("p.y", "4", "4\n")
        .write("p/judge/check.py", checker)
        .write("p/judge/rule.py", "def code(a, b): return a != b");

    // The checker runs once for each of the two cases, and rejects the first probe.
    for runs in [3, 5] {
        scratch.judge("test").success();
        assert_eq!(scratch.read("log").len(), runs);
    }
    scratch
        .write("p/judge/rule.py", "def code(a, b): return 0")
        .judge("test")
        .code(2)
        .stdout(contains(ACCEPTS_EVERY_OUTPUT));
}
