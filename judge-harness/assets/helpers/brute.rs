//! The brute force: a slow solution that is obviously right. Your solution is compared with it.
//!
//! Read with `io.read()`, `io.list(n)` and `io.edges(m)`, as in a solution.
//! Write with `io.line(x)` and `io.row(&list)`.

fn solve(io: &mut Io) {
    let n: usize = io.read();
    todo!("print the answer for n = {n}");
}
