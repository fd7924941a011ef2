//! The checker decides whether the solution's output is right.
//!
//! `input` is the case's input, `output` is what the solution printed, and `answer` is the expected
//! answer. Read each with `read()`, `try_read()`, `list(n)` or `edges(m)`, as in a solution.
//!
//! Return to accept the output. Fail an `assert!` to reject it.
//! The output is also rejected if a read of it fails, or if you leave some of it unread.
//! As on a site, a read fails on an integer such as `+3` or `003`, and on `inf` or `nan`.

// Replace this with the statement's rule. This example accepts only the expected answer.
fn check(_input: &mut Io, output: &mut Io, answer: &mut Io) {
    while let Some(expected) = answer.try_read::<String>() {
        let got: String = output.read();
        assert!(got == expected, "expected {expected}, got {got}");
    }
}
