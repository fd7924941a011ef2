//! A slow, obviously right solution, with the solution's `Io`:
//! `io.read()`, `io.list(n)`, `io.edges(m)`; `io.line(x)`, `io.row(&list)`.

fn solve(io: &mut Io) {
    let n: usize = io.read();
    let mut total: i64 = 0;
    for _ in 0..n {
        total += io.read::<i64>();
    }
    io.line(total);
}
