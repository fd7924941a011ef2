//! Makes the inputs of the benchmark. Each random input is seeded with its size, so every run of
//! the benchmark gets the same data.

use serde_json::{Value, json};

pub struct Case {
    pub input: String,
    pub answer: String,
}

/// Makes a case of Donation, where each person tops up to the highest amount offered so far.
pub fn donation(people: usize) -> Case {
    let mut random = fastrand::Rng::with_seed(people as u64);
    let amounts: Vec<u64> = (0..people).map(|_| random.u64(..=100_000)).collect();

    let mut top_ups = Vec::new();
    let mut highest = 0;
    let mut total = 0;
    for &amount in &amounts {
        highest = amount.max(highest);
        top_ups.push(highest - amount);
        total += highest;
    }

    Case {
        input: format!("{people}\n{}\n", join(&amounts, " ")),
        answer: format!("{}\n{total}\n", join(&top_ups, " ")),
    }
}

/// Makes a case for `baselines/echo.rs`, whose answer repeats the lines of its input.
pub fn echo(kind: &str, lines: usize, make_line: fn(&mut fastrand::Rng) -> String) -> Case {
    let mut random = fastrand::Rng::with_seed(lines as u64);
    let answer: String = (0..lines).map(|_| make_line(&mut random) + "\n").collect();
    Case {
        input: format!("{kind} {lines}\n{answer}"),
        answer,
    }
}

pub fn word(random: &mut fastrand::Rng, longest: usize) -> String {
    let length = random.usize(1..=longest);
    (0..length).map(|_| random.lowercase()).collect()
}

/// Makes a case of Jar of Candies, where up to 1000 candies are stolen each day.
pub fn jar(days: usize) -> Case {
    let mut random = fastrand::Rng::with_seed(days as u64);
    let thefts: Vec<u64> = (0..days).map(|_| random.u64(1..=1000)).collect();
    let first_count: u64 = thefts.iter().sum();

    let mut counts = Vec::new();
    let mut candies_left = first_count;
    for theft in &thefts {
        candies_left -= theft;
        counts.push(candies_left);
    }

    Case {
        input: format!("{first_count}\n{}\n", join(&counts, " ")),
        answer: join(&thefts, "\n") + "\n",
    }
}

/// Makes a JSON list of problem pages in the format of Competitive Companion.
pub fn companion_pages(count: usize) -> String {
    Value::from_iter((1..=count).map(companion_page)).to_string()
}

fn companion_page(number: usize) -> Value {
    json!({
        "name": format!("Problem {number}"),
        "url": format!("https://x.test/{number}"),
        "timeLimit": 1000,
        "memoryLimit": 256,
        "tests": [{"input": "1", "output": "1"}, {"input": "2", "output": "2"}],
    })
}

fn join(numbers: &[u64], separator: &str) -> String {
    let words: Vec<String> = numbers.iter().map(u64::to_string).collect();
    words.join(separator)
}
