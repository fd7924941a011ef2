//! Reads values and writes them back, in the plain style: `read_to_string`, `parse` and `writeln!`.
//! The first line of the input has the kind of the values, and their number.

use std::fmt::{Debug, Display};
use std::io::{self, BufWriter, Write};
use std::str::{FromStr, SplitAsciiWhitespace};

fn main() -> io::Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let mut words = text.split_ascii_whitespace();
    let kind: String = next(&mut words);
    let n: usize = next(&mut words);
    let mut output = BufWriter::new(io::stdout().lock());

    match kind.as_str() {
        "integers" => echo::<i64>(words, &mut output)?,
        "words" => echo::<String>(words, &mut output)?,
        "grid" => {
            let grid: Vec<Vec<u8>> = words.map(|row| row.as_bytes().to_vec()).collect();
            for row in &grid {
                output.write_all(row)?;
                writeln!(output)?;
            }
        }
        "reals" => {
            let values: Vec<f64> = (0..n).map(|_| next(&mut words)).collect();
            for value in values {
                writeln!(output, "{value:.6}")?;
            }
        }
        "pairs" => {
            let pairs: Vec<(usize, i64)> = (0..n)
                .map(|_| (next(&mut words), next(&mut words)))
                .collect();
            for (first, second) in pairs {
                writeln!(output, "{first} {second}")?;
            }
        }
        _ => {
            for line in text.lines().skip(1) {
                writeln!(output, "{line}")?;
            }
        }
    }
    Ok(())
}

fn next<T: FromStr<Err: Debug>>(words: &mut SplitAsciiWhitespace) -> T {
    words.next().unwrap().parse().unwrap()
}

fn echo<T: FromStr<Err: Debug> + Display>(
    words: SplitAsciiWhitespace,
    output: &mut impl Write,
) -> io::Result<()> {
    let values: Vec<T> = words.map(|word| word.parse().unwrap()).collect();
    for value in &values {
        writeln!(output, "{value}")?;
    }
    Ok(())
}
