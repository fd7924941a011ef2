//! Rust helpers that are one function.

use crate::prelude::*;

/// The verdict and the message of each case.
fn messages(scratch: &Scratch) -> Vec<String> {
    let line = |case: &serde_json::Value| {
        format!(
            "{} {}",
            case["verdict"].as_str().unwrap(),
            case["message"].as_str().unwrap()
        )
    };
    scratch.json("").1.iter().map(line).collect()
}

#[test]
fn a_checker_rejects_what_is_the_solutions_fault_and_fails_on_the_rest() {
    let checker = "fn check(input: &mut Io, output: &mut Io, answer: &mut Io) {
        let first: u8 = input.read();
        let got: Vec<u8> = output.list(answer.read());
        assert!(got[0] == first, \"it starts with {}\", got[0]);
    }";
    // The setting does not concern it. The solution prints its input without the first token.
    let solution =
        r#"fn main() { print!("{}", &std::io::read_to_string(std::io::stdin()).unwrap()[2..]); }"#;
    let scratch = Scratch::with("protocol = 'kattis'", solution);
    let cases = [
        ("1 1 5", "2", "AC "),
        (
            "1 2 5",
            "2",
            "WA checker: it starts with 2 (p/judge/check.rs:4)",
        ),
        (
            "1 1 x",
            "2",
            "WA checker: in the output, expected u8, got \"x\" (p/judge/check.rs:3)",
        ),
        (
            "1 1",
            "2",
            "WA checker: in the output, expected u8, got the end of the input (p/judge/check.rs:3)",
        ),
        (
            "1 1 5 6",
            "2",
            "WA checker: the output goes on after its end, with `6`",
        ),
        (
            "x 1",
            "1",
            "FAIL the checker p/judge/check.rs exited with code 3: in the input,",
        ),
        (
            "1 1",
            "x",
            "FAIL the checker p/judge/check.rs exited with code 3: in the answer,",
        ),
    ];
    for (number, (input, answer, _)) in cases.iter().enumerate() {
        scratch.case(&format!("p.{number}"), input, answer);
    }
    let messages = messages(scratch.write("p/judge/check.rs", checker));
    assert_eq!(messages.len(), cases.len());
    for (message, (.., wanted)) in messages.iter().zip(cases) {
        assert!(message.starts_with(wanted), "{message}");
    }
}

#[test]
fn the_starting_interactor_and_validator_work_as_they_are() {
    let scratch = Scratch::with("protocol = 'kattis'", &GUESS.replace("! {low}", "! 9"));
    scratch.judge("helper p interact").success();
    scratch
        .write("cases/p.1.in", "9 9")
        .write("cases/p.2.in", "9 4")
        .write("cases/p.3.in", "9");
    assert_eq!(scratch.verdicts(""), "2: p.1 AC, p.2 WA, p.3 FAIL");
    assert_eq!(
        scratch
            .write("p/src/main.rs", printing("? x\n"))
            .verdicts("p.1"),
        "1: p.1 WA"
    );

    let scratch = Scratch::with("", SUM);
    scratch.judge("helper p validate").success();
    scratch
        .case("p.1", "1 5", "6")
        .case("p.2", "2 5", "7")
        .case("p.3", "1 5 5", "11")
        .case("p.4", "0", "0");
    assert_eq!(
        scratch.verdicts(""),
        "2: p.1 AC, p.2 FAIL, p.3 FAIL, p.4 FAIL"
    );
    let messages = messages(&scratch);
    let reasons = ["the end of the input", "goes on", "n is 0"];
    assert_eq!(messages.len(), 1 + reasons.len());
    for (message, reason) in messages[1..].iter().zip(reasons) {
        assert!(
            message.contains("invalid") && message.contains(reason),
            "{message}"
        );
    }
}

#[test]
fn a_compile_error_names_the_helpers_own_line() {
    let scratch = Scratch::with("", SUM);
    scratch.write("cases/p.x.in", "1");
    for brute in [
        "\nfn solve(io: &mut Io) { io.nope(); }",
        "\nfn solve() {}",
        "\nfn solve(io: &mut Io) {",
    ] {
        scratch
            .write("p/judge/brute.rs", brute)
            .judge("accept")
            .code(2)
            .stdout(contains("--> p/judge/brute.rs:2:"));
    }
    scratch.write(
        "p/judge/brute.rs",
        "//! Slow.\nfn solve(io: &mut Io) { let n: u8 = io.read(); io.line(n); }",
    );
    scratch
        .judge("accept")
        .success()
        .stdout(contains("the brute force agrees"));
}
