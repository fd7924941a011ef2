//! The two shipped solutions, built alone as a judge builds them, against naive models.

mod support;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::process::Stdio;
use support::{Scratch, shipped};

const BOTH: [&str; 2] = ["donation", "jar_of_candies"];
const BUFFER: usize = 1 << 16;

struct Solution(Scratch);

impl Solution {
    /// Without `-O`, an overflow would panic.
    fn build(name: &str, flags: &[&str]) -> Solution {
        let scratch = Scratch::empty();
        scratch.write("main.rs", shipped(&format!("{name}/src/main.rs")));
        let mut rustc = Command::from_std(scratch.process("rustc"));
        rustc
            .args(flags)
            .args(["-Funsafe-code", "main.rs"])
            .assert()
            .success()
            .stderr("");
        Solution(scratch)
    }

    fn run(&self, input: impl AsRef<[u8]>) -> Assert {
        // From a file, every read fills the whole buffer, so the boundaries are known.
        self.0.write("input", input);
        let mut command = self.0.process(self.0.root.join("main"));
        let input = std::fs::File::open(self.0.root.join("input")).unwrap();
        Assert::new(command.stdin(input).output().unwrap())
    }

    fn refuses(&self, input: &str, cause: &str) {
        let one_line = predicate::function(|text: &str| text.lines().count() == 1);
        self.run(input)
            .append_context("input", input.to_owned())
            .code(1)
            .stderr(contains(cause).and(one_line));
    }
}

fn donation_model(amounts: &[i128]) -> String {
    // The highest earlier offer is among the first offers to set a record.
    let mut records: Vec<i128> = Vec::new();
    let (mut top_ups, mut total) = (Vec::new(), 0);
    for &amount in amounts {
        if records.iter().all(|&record| record < amount) {
            records.push(amount);
        }
        let top_up = records.iter().max().unwrap() - amount;
        top_ups.push(top_up.to_string());
        total += amount + top_up;
    }
    format!("{}\n{total}\n", top_ups.join(" "))
}

fn jar_model(counts: &[i128]) -> String {
    counts
        .windows(2)
        .map(|pair| format!("{}\n", pair[0] - pair[1]))
        .collect()
}

/// Lists of up to `bits` bits, some longer than both buffers, with every kind of blank.
fn check_against(solution: &Solution, bits: u32, counted: bool, model: fn(&[i128]) -> String) {
    let config = Config {
        cases: 60,
        rng_seed: RngSeed::Fixed(76),
        failure_persistence: None,
        ..Config::default()
    };
    let lengths = prop_oneof![4 => 1..10usize, 1 => 10_000..20_000usize];
    let result = TestRunner::new(config).run(
        &(lengths, 1..=bits, any::<u64>()),
        |(length, bits, seed)| {
            let mut random = fastrand::Rng::with_seed(seed);
            let lowest = if seed % 4 == 0 { -(1 << bits) } else { 0 };
            let values: Vec<i128> = (0..length)
                .map(|_| random.i128(lowest..1 << bits) >> random.u32(0..bits))
                .collect();
            let mut input = random.choice(["", "\u{feff}"]).unwrap().to_owned();
            for value in counted.then_some(length as i128).iter().chain(&values) {
                input += &format!(
                    "{value}{}",
                    random
                        .choice([" ", " ", "\n", "\r\n", "\t", "\n\n  "])
                        .unwrap()
                );
            }
            solution
                .run(if random.bool() {
                    input.trim_end()
                } else {
                    &input
                })
                .success()
                .stdout(model(&values))
                .stderr("");
            Ok(())
        },
    );
    result.unwrap();
}

#[test]
fn both_compile_alone_without_warnings_in_every_edition() {
    for edition in ["2015", "2018", "2021", "2024"] {
        let flags = ["--edition", edition];
        Solution::build("donation", &flags)
            .run("7\n10 20 30 40 30 20 10\n")
            .stdout("0 0 0 0 10 20 30\n220\n");
        Solution::build("jar_of_candies", &flags)
            .run("20\n17 12 11 0\n")
            .stdout("3\n5\n1\n11\n");
    }
}

#[test]
fn donation_agrees_with_its_model() {
    check_against(&Solution::build("donation", &[]), 48, true, donation_model);
}

#[test]
fn jar_agrees_with_its_model() {
    check_against(
        &Solution::build("jar_of_candies", &[]),
        63,
        false,
        jar_model,
    );
}

#[test]
fn a_buffer_may_end_at_any_byte() {
    let text = "\u{feff}2\r\n12345 -678\r\n";
    for (name, expected) in BOTH
        .into_iter()
        .zip(["0 13023\n24690\n", "-12343\n13023\n"])
    {
        let solution = Solution::build(name, &[]);
        for inside in 0..=text.len() {
            solution
                .run(" ".repeat(BUFFER - inside) + text)
                .success()
                .stdout(expected);
        }
    }
}

#[test]
fn values_may_use_all_64_bits() {
    let donation = Solution::build("donation", &[]);
    donation
        .run("1 18446744073709551615")
        .success()
        .stdout("0\n18446744073709551615\n");
    donation
        .run("1 -9223372036854775808")
        .success()
        .stdout("0\n-9223372036854775808\n");
    donation
        .run("1 000000000000000000000000007")
        .success()
        .stdout("0\n7\n");
    donation.run("0").success().stdout("\n0\n");
    let jar = Solution::build("jar_of_candies", &[]);
    jar.run("18446744073709551615 0 5 5")
        .success()
        .stdout("18446744073709551615\n-5\n0\n");
}

#[test]
fn an_answer_beyond_64_bits_is_right_or_refused() {
    let [donation, jar] = BOTH.map(|name| Solution::build(name, &["-O"]));
    let (most, least) = (i128::MAX, i128::MIN);
    donation
        .run("2 18446744073709551615 0")
        .success()
        .stdout("0 18446744073709551615\n36893488147419103230\n");
    jar.run("18446744073709551615 -1")
        .success()
        .stdout("18446744073709551616\n");
    donation
        .run(format!("2 {most} {most}"))
        .failure()
        .stderr(contains("the total overflows"));
    donation
        .run(format!("2 1 {least}"))
        .failure()
        .stderr(contains("the top-up overflows"));
    jar.run(format!("{most} -1"))
        .failure()
        .stderr(contains("the theft overflows"));
}

#[test]
fn bad_input_gets_one_line_and_exit_1() {
    let [donation, jar] = BOTH.map(|name| Solution::build(name, &["-O"]));
    for solution in [&donation, &jar] {
        for empty in ["", " \r\n", "\u{feff}"] {
            solution.refuses(empty, "got the end of the input");
        }
        for word in [
            "x",
            "1x",
            "1.5",
            "-",
            "--1",
            "1-2",
            "1\0",
            "é1",
            &"9".repeat(100),
        ] {
            solution.refuses(
                &format!("2 5 {word}"),
                &format!("expected i128, got {word:?}"),
            );
        }
    }
    donation.refuses("3 1 2", "expected i128, got the end of the input");
    donation.refuses("18446744073709551615 1", "the end of the input");
    donation.refuses("-1", "expected usize, got \"-1\"");
}

#[test]
fn both_end_with_the_templates_block() {
    let block = |path: &str| {
        let source = shipped(path);
        source[source.find("\n// ---- ").unwrap()..].to_owned()
    };
    for name in BOTH {
        let same =
            block(&format!("{name}/src/main.rs")) == block("judge-harness/assets/solution.rs");
        assert!(
            same,
            "{name}/src/main.rs differs from the template below the divider"
        );
    }
}

#[test]
fn donation_ignores_extra_amounts() {
    Solution::build("donation", &[])
        .run("2\n3 1 9\n")
        .success()
        .stdout("0 2\n6\n")
        .stderr("");
}

#[test]
fn a_closed_output_pipe_is_no_panic() {
    for name in BOTH {
        let Solution(scratch) = Solution::build(name, &[]);
        // More than a pipe holds, so the write fails whenever the reader closes.
        scratch.write("input", format!("100000 {}", "1 ".repeat(100_000)));
        let input = std::fs::File::open(scratch.root.join("input")).unwrap();
        let mut command = scratch.process(scratch.root.join("main"));
        let mut child = command
            .stdin(input)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        drop(child.stdout.take());
        let message = predicate::str::starts_with("error: cannot write");
        Assert::new(child.wait_with_output().unwrap())
            .code(1)
            .stderr(message);
    }
}
