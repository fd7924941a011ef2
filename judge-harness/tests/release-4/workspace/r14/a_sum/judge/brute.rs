//! The brute force is a slow solution that is simple enough to be surely correct. `judge stress`
//! compares the output of your real solution with the output of this one.
//!
//! Read with `io.read()`, `io.list(n)` and `io.edges(m)`, as in a solution.
//! Write with `io.line(x)` and `io.row(&list)`.

fn solve(io: &mut Io) {
    let n: usize = io.read();
    let values: Vec<i64> = io.list(n);
    io.line(values.iter().sum::<i64>());
}
