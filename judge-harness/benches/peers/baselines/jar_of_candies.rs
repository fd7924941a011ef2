//! Jar of Candies in the plain style: `read_to_string`, `parse` and `write!`.

use std::io::{self, BufWriter, Read, Write};

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut words = text.split_ascii_whitespace();
    let mut output = BufWriter::new(io::stdout().lock());
    let mut before: i64 = words.next().unwrap().parse().unwrap();
    for word in words {
        let left: i64 = word.parse().unwrap();
        writeln!(output, "{}", before - left).unwrap();
        before = left;
    }
}
