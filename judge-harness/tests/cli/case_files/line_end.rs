//! Every program gets a line end after the last line of an input.

use crate::prelude::*;

/// A program that fails unless its input is `21` with a line end, and then prints 42. It reads the
/// file in its first argument if it has one, as an interactor does.
const WANTS_LINE_END: &str = r#"fn main() {
    let input = match std::env::args_os().nth(1) {
        Some(path) => std::fs::read_to_string(path),
        None => std::io::read_to_string(std::io::stdin()),
    };
    assert_eq!(input.unwrap(), "21\n");
    println!("42");
}"#;

#[test]
fn the_solution_and_each_helper_get_the_line_end_of_a_case_or_a_generator() {
    let checker = r#"fn main() {
        let read = |at| std::fs::read_to_string(std::env::args_os().nth(at).unwrap()).unwrap();
        assert_eq!(read(1), "21\n");
        std::process::exit((read(2) != "42\n").into());
    }"#;
    let scratch = Scratch::with("", WANTS_LINE_END);
    scratch.write("p/judge/check.rs", checker);
    for helper in ["validate", "brute"] {
        scratch.write(&format!("p/judge/{helper}.rs"), WANTS_LINE_END);
    }

    // The brute force is asked about a case from stress that has no answer.
    scratch.write("cases/p.stress-1.in", "21");
    assert_eq!(scratch.verdicts(""), "0: p.stress-1 AC");
    assert_eq!(scratch.read("cases/p.stress-1.in"), "21");

    let generator = "fn generate(_: &mut Source) { print!(\"21\"); }";
    scratch
        .write("p/judge/generate.rs", generator)
        .judge("stress p --seed 1 --rounds 2")
        .success();
}

#[test]
fn an_interactor_gets_the_line_end() {
    let interactor = r#"fn main() {
        let input = std::fs::read_to_string(std::env::args_os().nth(1).unwrap()).unwrap();
        let output = std::io::read_to_string(std::io::stdin()).unwrap();
        assert_eq!((input.as_str(), output.as_str()), ("21\n", "42"));
    }"#;
    let scratch = Scratch::with("", &printing("42"));
    scratch
        .write("p/judge/interact.rs", interactor)
        .write("cases/p.x.in", "21");

    assert_eq!(scratch.verdicts(""), "0: p.x AC");
}

#[test]
fn a_snapshot_may_lack_the_line_end_only_if_its_input_file_does() {
    let echo =
        "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";
    let scratch = Scratch::with("compare = 'exact'", echo);
    let snapshot = "---\n---\n[judge: escaped output]\n7$\n";
    scratch
        .case("p.answer", "7", "7")
        .write("cases/p.ended.in", "7\n")
        .write("cases/p.ended.snap", snapshot)
        .write("cases/p.open.in", "7")
        .write("cases/p.open.snap", snapshot);

    assert_eq!(
        scratch.verdicts(""),
        "1: p.answer WA, p.ended WA, p.open AC"
    );
}
