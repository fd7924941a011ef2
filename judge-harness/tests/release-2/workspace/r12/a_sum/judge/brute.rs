//! A slow, obviously right solution. It is built as edition 2021 and never submitted.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let words = text.split_whitespace();
    let numbers: Vec<i64> = words.map(|word| word.parse().unwrap()).collect();
    println!("{}", numbers[1..].iter().sum::<i64>());
}
