//! The interactor is the program that your solution talks to in an interactive problem.
//!
//! `input` reads the case's .in file. `io.line(x)` sends a line to the solution, and `io.read()`
//! reads what the solution printed.
//!
//! To accept the solution, return normally. To reject it, use `assert!` or `panic!`.
//! The solution is also rejected if `io.read()` fails.
//! As on a real site, `io.read()` fails on an integer such as `+3` or `003`, and on `inf` or `nan`.

// Replace this example, which is a guessing game.
// The .in file contains n and a secret number from 1 to n. The interactor sends n to the solution.
// The solution may ask `? x` up to 30 times. The reply is `<` if secret < x, `>` if secret > x, and
// `=` if they are equal. Finally, the solution prints `! x`, where x must be the secret.
fn interact(input: &mut Io, io: &mut Io) {
    let (n, secret): (i64, i64) = input.read();
    io.line(n);

    // The solution may print at most 31 lines: 30 questions, and then its answer.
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
            _ => panic!("expected `?` or `!`, got `{kind}`"),
        }
    }
    panic!("too many questions");
}
