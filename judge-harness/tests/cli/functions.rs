//! Tests checkers and other helper programs that are written as one Rust function, without `main`.

use crate::prelude::*;

#[test]
fn a_checker_rejects_what_is_the_solutions_fault_and_fails_on_the_rest() {
    let checker = "fn check(input: &mut Io, output: &mut Io, answer: &mut Io) {
        let first: u8 = input.read();
        let got: Vec<u8> = output.list(answer.read());
        assert!(got[0] == first, \"it starts with {}\", got[0]);
    }";
    // The `protocol` setting must have no effect on a checker that is one function. The solution
    // prints its input without the first token.
    let solution =
        r#"fn main() { print!("{}", &std::io::read_to_string(std::io::stdin()).unwrap()[2..]); }"#;
    let scratch = Scratch::with("protocol = 'kattis'", solution);
    scratch
        .write("p/judge/check.rs", checker)
        .case("p.right", "1 1 5", "2")
        .case("p.wrong", "1 2 5", "2")
        .case("p.word", "1 1 x", "2")
        .case("p.short", "1 1", "2")
        .case("p.long", "1 1 5 6", "2")
        .case("p.bad_input", "x 1", "1")
        .case("p.bad_answer", "1 1", "x");

    assert_eq!(
        scratch.verdicts(""),
        "2: p.bad_answer FAIL, p.bad_input FAIL, p.long WA, p.right AC, p.short WA, p.word WA, \
         p.wrong WA"
    );
    assert_screen!(scratch.screen("test", 2));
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
    assert_screen!(scratch.screen("test", 2));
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

/// A solution that prints the second line of its input. The first line is read only by the helper
/// program under test.
const SECOND_LINE: &str =
    r#"fn main() { println!("{}", std::io::stdin().lines().nth(1).unwrap().unwrap()); }"#;

/// The source of a function that reads one value from `io`. Its argument `how` selects the reading
/// method.
const READ_AS: &str = r#"
fn read_as(how: &str, io: &mut Io) {
    match how {
        "integer" => { io.read::<i64>(); }
        "real" => { io.read::<f64>(); }
        "text" => { io.read::<(String, char, Vec<u8>, Vec<char>)>(); io.read_line(); }
        "try_read" => { io.try_read::<u128>(); }
        "tuple" => { io.read::<(char, (i8, f64))>(); }
        "list" => { io.list::<i32>(2); }
        "index" => assert_eq!(io.index(), 2),
        "indices" => assert_eq!(io.indices(2), [0, 2]),
        _ => assert_eq!(io.edges(1), [(0, 2)]),
    }
}"#;

/// Each reading method of `READ_AS`, with texts that the C++ library testlib accepts for it, and
/// texts that testlib rejects.
const NUMBERS: [(&str, &[&str], &[&str]); 9] = [
    (
        "integer",
        &["0", "-10", "-9223372036854775808"],
        &["003", "+3", "-0", "00", "-03", "3.0"],
    ),
    (
        "real",
        &["+3", "003", "-0", "-0.0", ".5", "5.", "1E-9"],
        &["inf", "-Infinity", "nan", "NaN", "0x1"],
    ),
    ("text", &["003 0 +3 inf -0 nan"], &[]),
    ("try_read", &["3"], &["+3"]),
    ("tuple", &["? 3 +3"], &["? +3 3", "? 3 inf"]),
    ("list", &["1 3"], &["1 03"]),
    ("index", &["3"], &["03", "0"]),
    ("indices", &["1 3"], &["1 +3"]),
    ("edges", &["1 3"], &["01 3", "1 03"]),
];

#[test]
fn numbers_from_the_solution_are_read_as_testlib_reads_them() {
    let checker = "fn check(input: &mut Io, output: &mut Io, _: &mut Io) {
        read_as(&input.read_line(), output);
    }";
    let interactor = "fn interact(input: &mut Io, io: &mut Io) {
        let how = input.read_line();
        io.lines([&how, &input.read_line()]);
        read_as(&how, io);
    }";

    for (role, helper) in [("check", checker), ("interact", interactor)] {
        let scratch = Scratch::with("", SECOND_LINE);
        scratch.write(&format!("p/judge/{role}.rs"), format!("{helper}{READ_AS}"));

        let mut expected = Vec::new();
        for (how, accepted, rejected) in NUMBERS {
            for output in [accepted, rejected].concat() {
                let id = format!("p.{:02}", expected.len());
                let verdict = if accepted.contains(&output) {
                    "AC"
                } else {
                    "WA"
                };
                scratch.case(&id, format!("{how}\n{output}\n"), "");
                expected.push(format!("{id} {verdict}"));
            }
        }
        assert_eq!(scratch.verdicts(""), format!("1: {}", expected.join(", ")));
    }
}

#[test]
fn only_the_solutions_numbers_are_read_strictly() {
    let checker = "fn check(input: &mut Io, output: &mut Io, answer: &mut Io) {
        assert_eq!(input.read::<u8>(), answer.read());
        output.read::<u8>();
    }";
    let scratch = Scratch::with("", SECOND_LINE);
    scratch
        .write("p/judge/check.rs", checker)
        .case("p.1", "007\n7\n", "+7")
        .case("p.2", "7\n007\n", "7");

    assert_eq!(scratch.verdicts(""), "1: p.1 AC, p.2 WA");
    assert_screen!(scratch.screen("test", 1));
}
