// Source:
// Idea:
// Complexity:

use std::io::{self, BufWriter, Read, Write};
use std::str::{FromStr, SplitAsciiWhitespace};

fn solve(input: &mut Input, output: &mut impl Write) -> io::Result<()> {
    // Replace this echo. `let n: usize = input.read();` reads one token of any type.
    while let Some(word) = input.try_read::<String>() {
        writeln!(output, "{}", word)?;
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text)?;
    let tokens = text.trim_start_matches('\u{feff}').split_ascii_whitespace();
    let stdout = io::stdout();
    let mut output = BufWriter::new(stdout.lock());
    solve(&mut Input(tokens), &mut output)?;
    output.flush()
}

struct Input<'a>(SplitAsciiWhitespace<'a>);

#[allow(dead_code)]
impl Input<'_> {
    /// The next token, or `None` at the end of the input.
    fn try_read<T: FromStr>(&mut self) -> Option<T> {
        self.0.next().map(|token| match token.parse() {
            Ok(value) => value,
            Err(_) => panic!("cannot parse the token {:?}", token),
        })
    }

    fn read<T: FromStr>(&mut self) -> T {
        self.try_read().expect("the input ended early")
    }
}
