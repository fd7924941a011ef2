//! The interactor talks with the solution, in place of the site's judge.
//!
//! `input` is the case's .in file. `io.line(x)` sends a line to the solution, and `io.read()` reads
//! what the solution printed.
//!
//! Return to accept the solution. Fail an `assert!` to reject it.
//! The solution is also rejected if `io.read()` fails.
//! As on a site, a read fails on an integer such as `+3` or `003`, and on `inf` or `nan`.

// Replace this example game. The case holds n and a secret from 1 to n, and the solution is told n.
// The solution may ask `? x` thirty times, and is told whether the secret is `<`, `=` or `>` x.
// The solution ends with `! x`, where x must be the secret.
fn interact(input: &mut Io, io: &mut Io) {
    let (n, secret): (i64, i64) = input.read();
    io.line(n);

    // The solution gets 31 lines: thirty questions, and then its answer.
    for _ in 0..31 {
        let (kind, x): (char, i64) = io.read();
        match kind {
            '?' if secret < x => io.line('<'),
            '?' if secret > x => io.line('>'),
            '?' => io.line('='),
            '!' => {
                assert!(x == secret, "the secret is {secret}, not {x}");
                return;
            }
            _ => panic!("`{kind}` is no question and no answer"),
        }
    }
    panic!("too many questions");
}
