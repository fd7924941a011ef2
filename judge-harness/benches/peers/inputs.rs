//! Seeded inputs with their answers, and the programs that read them.

use crate::support::{Scratch, shipped};

pub struct Work {
    pub input: String,
    pub answer: String,
}

fn joined(numbers: impl Iterator<Item = u64>, separator: &str) -> String {
    numbers
        .map(|number| number.to_string())
        .collect::<Vec<String>>()
        .join(separator)
}

pub fn donation(n: usize) -> Work {
    let mut random = fastrand::Rng::with_seed(n as u64);
    let amounts: Vec<u64> = (0..n).map(|_| random.u64(..=100_000)).collect();
    let mut paid = amounts.clone();
    for person in 1..n {
        paid[person] = paid[person].max(paid[person - 1]);
    }
    let top_ups = paid
        .iter()
        .zip(&amounts)
        .map(|(paid, amount)| paid - amount);
    Work {
        input: format!("{n}\n{}\n", joined(amounts.iter().copied(), " ")),
        answer: format!("{}\n{}\n", joined(top_ups, " "), paid.iter().sum::<u64>()),
    }
}

/// A counted list, to be written back.
pub fn list(n: usize) -> Work {
    let mut random = fastrand::Rng::with_seed(n as u64);
    let answer = joined((0..n).map(|_| random.u64(..=1_000_000_000)), " ") + "\n";
    Work {
        input: format!("{n}\n{answer}"),
        answer,
    }
}

/// Each day up to 1000 candies go.
pub fn jar(days: usize) -> Work {
    let mut random = fastrand::Rng::with_seed(days as u64);
    let thefts: Vec<u64> = (0..days).map(|_| random.u64(1..=1000)).collect();
    let start: u64 = thefts.iter().sum();
    let counts = thefts.iter().scan(start, |left, theft| {
        *left -= theft;
        Some(*left)
    });
    Work {
        input: format!("{start}\n{}\n", joined(counts, " ")),
        answer: joined(thefts.iter().copied(), "\n") + "\n",
    }
}

pub fn baseline(file: &str) -> String {
    shipped(&format!("judge-harness/benches/peers/baselines/{file}"))
}

/// Compiles `source` to `program` in the scratch folder, and returns that path.
pub fn rustc(scratch: &Scratch, source: &str, program: &str) -> String {
    let mut rustc = scratch.write("source.rs", source).process("rustc");
    rustc.args(["--edition=2021", "source.rs", "-O", "-o", program]);
    assert!(rustc.status().unwrap().success());
    format!("./{program}")
}
