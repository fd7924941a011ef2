//! `input` is the case's .in file, and `io` is the solution: `io.line(x)` tells it something, and
//! `io.read()` hears it. Returning accepts, and a failed `assert!` or a malformed reply rejects.

// Replace this game: the case holds n and a secret from 1 to n. The solution is told n, may ask
// `? x` thirty times to hear `<`, `=` or `>`, and ends with `! x`.
fn interact(input: &mut Io, io: &mut Io) {
    let (n, secret): (i64, i64) = input.read();
    io.line(n);
    for _ in 0..=30 {
        match io.read::<(char, i64)>() {
            ('!', x) => return assert!(x == secret, "the secret is {secret}, not {x}"),
            ('?', x) if secret < x => io.line('<'),
            ('?', x) if secret > x => io.line('>'),
            ('?', _) => io.line('='),
            (other, _) => panic!("`{other}` is no question and no answer"),
        }
    }
    panic!("too many questions");
}
