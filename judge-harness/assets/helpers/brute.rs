//! A slow, obviously right solution, with the solution's `Io`:
//! `io.read()`, `io.list(n)`, `io.edges(m)`; `io.line(x)`, `io.row(&list)`.

fn solve(io: &mut Io) {
    let n: usize = io.read();
    todo!("print the answer for n = {n}");
}
