//! The validator checks that an input satisfies the constraints in the problem statement.
//!
//! Read the input with `read()`, `try_read()`, `list(n)` or `edges(m)`, as in a solution.
//! The input is invalid if an `assert!` fails, if a read fails, or if you do not read all of it.

// Replace this example with the input format and the constraints of your problem.
fn validate(input: &mut Io) {
    let n: usize = input.read();
    assert!((1..=100_000).contains(&n), "n is {n}");

    for value in input.list::<i64>(n) {
        assert!((0..=1_000_000_000).contains(&value), "a value is {value}");
    }
}
