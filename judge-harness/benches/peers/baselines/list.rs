//! Reads a list and writes it back, in the plain style: `read_to_string`, `parse` and `write!`.

use std::io::{self, BufWriter, Write};

fn main() {
    let text = io::read_to_string(io::stdin()).unwrap();
    let mut words = text.split_ascii_whitespace();
    let n: usize = words.next().unwrap().parse().unwrap();
    let list: Vec<i64> = words.take(n).map(|word| word.parse().unwrap()).collect();
    let mut output = BufWriter::new(io::stdout().lock());
    for (count, value) in (1..).zip(&list) {
        write!(output, "{value}{}", if count < n { ' ' } else { '\n' }).unwrap();
    }
}
