//! A small random Donation input, about the size of `judge stress`'s in its first rounds.

use std::hash::{BuildHasher, RandomState};

fn main() {
    let random = RandomState::new();
    let n = 1 + random.hash_one(0) % 30;
    let amounts = (1..=n).map(|index| (random.hash_one(index) % 100_001).to_string());
    println!("{n}\n{}", amounts.collect::<Vec<String>>().join(" "));
}
