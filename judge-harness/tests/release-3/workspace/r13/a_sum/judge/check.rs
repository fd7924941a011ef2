//! Returning accepts, and a failed `assert!` rejects. So does output that is malformed or left
//! unread. All three have the solution's reads: `read()`, `try_read()`, `list(n)`, `edges(m)`.

// Replace this with the statement's rule. As it is, only the answer itself passes.
fn check(_input: &mut Io, output: &mut Io, answer: &mut Io) {
    while let Some(expected) = answer.try_read::<String>() {
        let got: String = output.read();
        assert!(got == expected, "expected {expected}, got {got}");
    }
}
