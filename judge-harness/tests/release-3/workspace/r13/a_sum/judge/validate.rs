//! The input is invalid if an `assert!` fails, or if it is malformed or left unread.
//! It has the solution's reads: `read()`, `try_read()`, `list(n)`, `edges(m)`.

// Replace this with the statement's bounds.
fn validate(input: &mut Io) {
    let n: usize = input.read();
    assert!((1..=100_000).contains(&n), "n is {n}");
    for value in input.list::<i64>(n) {
        assert!((0..=1_000_000_000).contains(&value), "a value is {value}");
    }
}
