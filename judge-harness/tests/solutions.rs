//! Tests the two shipped solutions against naive models. Each solution is built alone, as a site
//! builds it.

mod support;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::fs::File;
use std::process::{self, Stdio};
use support::{Scratch, shipped};

const PROBLEMS: [&str; 2] = ["donation", "jar_of_candies"];

/// The size in bytes of the I/O block's input buffer.
const BUFFER_SIZE: usize = 64 * 1024;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A compiled solution in a folder of its own.
struct Solution {
    scratch: Scratch,
}

impl Solution {
    /// Compiles a problem's solution, and asserts that the compiler gives no warning.
    /// An overflow panics unless `flags` has `-O`.
    fn build(problem: &str, flags: &[&str]) -> Solution {
        let scratch = Scratch::empty();
        scratch.write("main.rs", shipped(&format!("{problem}/src/main.rs")));

        let mut rustc = Command::from_std(scratch.process("rustc"));
        rustc.args(flags).args(["-Funsafe-code", "main.rs"]);
        rustc.assert().success().stderr("");

        Solution { scratch }
    }

    /// Prepares a run that reads `input` from a file. Every read from a file fills the whole
    /// buffer, so a test knows at which byte the buffer ends.
    fn command(&self, input: impl AsRef<[u8]>) -> process::Command {
        self.scratch.write("input", input);
        let input_file = File::open(self.scratch.root.join("input")).unwrap();

        let mut command = self.scratch.process(self.scratch.root.join("main"));
        command.stdin(input_file);
        command
    }

    fn run(&self, input: impl AsRef<[u8]>) -> Assert {
        Assert::new(self.command(input).output().unwrap())
    }

    /// Asserts that the solution exits with 1, and with a one-line message that contains `cause`.
    fn assert_refuses(&self, input: &str, cause: &str) {
        let one_line = predicate::function(|text: &str| text.lines().count() == 1);
        self.run(input)
            .append_context("input", input.to_owned())
            .code(1)
            .stderr(contains(cause).and(one_line));
    }
}

/// Works out the answer to Donation, where each person tops up to the highest offer so far.
fn donation_model(amounts: &[i128]) -> String {
    // A record is an offer that beat all earlier offers. The highest offer is always a record.
    let mut records = Vec::new();
    let mut top_ups = Vec::new();
    let mut total = 0;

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

/// Works out the answer to Jar of Candies, where each theft is the drop between two counts.
fn jar_model(counts: &[i128]) -> String {
    counts
        .windows(2)
        .map(|pair| format!("{}\n", pair[0] - pair[1]))
        .collect()
}

/// What a problem's input looks like. The input of both problems is a list of numbers.
struct InputFormat {
    /// The most bits that a value may have, without its sign.
    max_bits: u32,
    starts_with_length: bool,
}

/// Asserts that the solution prints what `model` gives, for many random lists.
fn assert_agrees(solution: &Solution, format: InputFormat, model: fn(&[i128]) -> String) {
    let config = Config {
        cases: 60,
        rng_seed: RngSeed::Fixed(76),
        failure_persistence: None,
        ..Config::default()
    };
    // One list in five is long, to exceed both the input buffer and the output buffer.
    let lengths = prop_oneof![4 => 1..10usize, 1 => 10_000..20_000usize];
    let parameters = (lengths, 1..=format.max_bits, any::<u64>());

    let result = TestRunner::new(config).run(&parameters, |(length, bits, seed)| {
        let mut random = fastrand::Rng::with_seed(seed);

        // One list in four may have negative values. The shift gives values of every size.
        let limit = 1 << bits;
        let lowest = if seed % 4 == 0 { -limit } else { 0 };
        let values: Vec<i128> = (0..length)
            .map(|_| random.i128(lowest..limit) >> random.u32(0..bits))
            .collect();

        let input = untidy_input(&values, &format, &mut random);
        solution
            .run(input)
            .success()
            .stdout(model(&values))
            .stderr("");
        Ok(())
    });
    result.unwrap();
}

/// Writes `values` as an input with every kind of blank. The input may start with a byte order
/// mark, and may end directly after its last digit.
fn untidy_input(values: &[i128], format: &InputFormat, random: &mut fastrand::Rng) -> String {
    let mut numbers = values.to_vec();
    if format.starts_with_length {
        numbers.insert(0, values.len() as i128);
    }

    let mut input = random.choice(["", BYTE_ORDER_MARK]).unwrap().to_owned();
    for number in numbers {
        input += &number.to_string();
        input += random
            .choice([" ", " ", "\n", "\r\n", "\t", "\n\n  "])
            .unwrap();
    }

    if random.bool() {
        input.truncate(input.trim_end().len());
    }
    input
}

/// Returns the part of a shipped file that starts at the divider above the I/O block.
fn io_block_of(path: &str) -> String {
    let source = shipped(path);
    let divider = source.find("\n// ---- ").unwrap();
    source[divider..].to_owned()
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
    let format = InputFormat {
        max_bits: 48,
        starts_with_length: true,
    };
    assert_agrees(&Solution::build("donation", &[]), format, donation_model);
}

#[test]
fn jar_agrees_with_its_model() {
    let format = InputFormat {
        max_bits: 63,
        starts_with_length: false,
    };
    assert_agrees(&Solution::build("jar_of_candies", &[]), format, jar_model);
}

#[test]
fn a_buffer_may_end_at_any_byte() {
    let text = "2\r\n12345 -678\r\n";
    for (problem, expected) in [
        ("donation", "0 13023\n24690\n"),
        ("jar_of_candies", "-12343\n13023\n"),
    ] {
        let solution = Solution::build(problem, &[]);
        for bytes_in_first_buffer in 0..=text.len() {
            let padding = " ".repeat(BUFFER_SIZE - bytes_in_first_buffer);
            solution.run(padding + text).success().stdout(expected);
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
    let donation = Solution::build("donation", &["-O"]);
    let jar = Solution::build("jar_of_candies", &["-O"]);

    donation
        .run("2 18446744073709551615 0")
        .success()
        .stdout("0 18446744073709551615\n36893488147419103230\n");
    jar.run("18446744073709551615 -1")
        .success()
        .stdout("18446744073709551616\n");

    let most = i128::MAX;
    let least = i128::MIN;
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
    let donation = Solution::build("donation", &["-O"]);
    let jar = Solution::build("jar_of_candies", &["-O"]);

    for solution in [&donation, &jar] {
        for empty in ["", " \r\n", BYTE_ORDER_MARK] {
            solution.assert_refuses(empty, "got the end of the input");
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
            solution.assert_refuses(
                &format!("2 5 {word}"),
                &format!("expected i128, got {word:?}"),
            );
        }
    }

    donation.assert_refuses("3 1 2", "expected i128, got the end of the input");
    donation.assert_refuses("18446744073709551615 1", "the end of the input");
    donation.assert_refuses("-1", "expected usize, got \"-1\"");
}

#[test]
fn both_end_with_the_templates_block() {
    let template_block = io_block_of("judge-harness/assets/solution.rs");
    for problem in PROBLEMS {
        let path = format!("{problem}/src/main.rs");
        assert!(
            io_block_of(&path) == template_block,
            "{path} differs from the template below the divider"
        );
    }
}

#[test]
fn donation_ignores_extra_amounts() {
    Solution::build("donation", &["-O"])
        .run("2\n3 1 9\n")
        .success()
        .stdout("0 2\n6\n")
        .stderr("");
}

#[test]
fn a_closed_output_pipe_is_no_panic() {
    for problem in PROBLEMS {
        let solution = Solution::build(problem, &[]);
        // The output is more than a pipe holds, so a write fails however late the pipe is closed.
        let input = format!("100000 {}", "1 ".repeat(100_000));
        let mut child = solution
            .command(input)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();

        // Dropping the reading end closes the pipe.
        child.stdout = None;

        Assert::new(child.wait_with_output().unwrap())
            .code(1)
            .stderr(predicate::str::starts_with("error: cannot write"));
    }
}
