//! Donation in the plain style: `read_to_string`, `parse` and `write!`.

use std::io::{self, BufWriter, Read, Write};

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut words = text.split_ascii_whitespace();
    let mut output = BufWriter::new(io::stdout().lock());
    let n: usize = words.next().unwrap().parse().unwrap();
    let (mut highest, mut total) = (0, 0);
    for person in 1..=n {
        let amount: i64 = words.next().unwrap().parse().unwrap();
        highest = amount.max(highest);
        total += highest;
        if person < n {
            write!(output, "{} ", highest - amount).unwrap();
        } else {
            writeln!(output, "{}\n{total}", highest - amount).unwrap();
        }
    }
}
