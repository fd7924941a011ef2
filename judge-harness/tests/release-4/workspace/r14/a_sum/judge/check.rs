//! The checker decides whether the solution's output is right.
//!
//! `input` is the case's input, `output` is what the solution printed, and `answer` is the expected
//! answer. Read them with `read()`, `try_read()`, `list(n)` or `edges(m)`, as in a solution.
//!
//! To accept the output, return normally. To reject it, use `assert!` or `panic!`.
//! The output is also rejected if reading it fails, or if you do not read all of it.
//! As on a real site, `output.read()` fails on `inf`, `nan` and integers such as `+3` or `003`.

// This example accepts only the expected answer. Replace it with the rules of your problem.
fn check(_input: &mut Io, output: &mut Io, answer: &mut Io) {
    while let Some(expected) = answer.try_read::<String>() {
        let got: String = output.read();
        assert!(got == expected, "expected {expected}, got {got}");
    }
}
