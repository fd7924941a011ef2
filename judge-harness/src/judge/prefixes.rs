//! Runs a solution on only the first lines of an input, and reads what such runs wrote to stderr.

use super::Trial;
use crate::language::{Crash, crash};
use crate::model::{Cause, Evaluation, Failure, GaveUp, Verdict};
use crate::process::Limits;
use crate::text;
use std::time::{Duration, Instant};

/// The most CPU time and the most sleep of one run. A solution may never end on a cut input.
const MOST_MS_PER_RUN: u64 = 1000;
/// No run starts later than this. The bound is for a solution that sleeps, or for a huge input, and
/// is far above what a search needs on a busy machine.
const MOST_TIME: Duration = Duration::from_secs(20);

/// How the I/O block ends its message when the solution reads past the end of the input.
const IO_END_OF_INPUT: &str = "got the end of the input";
/// How the I/O block starts its message when a read fails and it exits without a panic.
const IO_ERROR_START: &str = "error: expected";
/// How Rust starts the message of a panic.
const PANIC_START: &str = "\nthread '";

/// An input that can be cut after any line. Its first lines are called a prefix.
pub(super) struct Prefixes<'a> {
    trial: Trial<'a>,
    input: &'a [u8],
    /// `lengths[k]` is the number of bytes in the first `k` lines.
    lengths: Vec<usize>,
    /// The time after which no run starts.
    deadline: Instant,
}

impl<'a> Prefixes<'a> {
    /// Finds the lines of an input.
    pub fn new(trial: Trial<'a>, input: &'a [u8]) -> Prefixes<'a> {
        let mut lengths = vec![0];
        let mut length = 0;
        for line in text::lines(input.trim_ascii_end()) {
            length += line.len();
            lengths.push(length);
        }

        // Blank space at the end of the input counts as part of the last line.
        let line_count = lengths.len() - 1;
        lengths[line_count] = input.len();

        Prefixes {
            trial,
            input,
            lengths,
            deadline: Instant::now() + MOST_TIME,
        }
    }

    /// The number of lines in the whole input.
    pub fn line_count(&self) -> usize {
        self.lengths.len() - 1
    }

    /// Runs the solution on the first `line_count` lines, and does not compare its output.
    pub fn run(&self, line_count: usize) -> Result<Evaluation, GaveUp> {
        if Instant::now() > self.deadline {
            return Err(GaveUp::TooSlow);
        }
        let trial = self.trial.with_limits(Limits {
            cpu_ms: MOST_MS_PER_RUN,
            idle_ms: MOST_MS_PER_RUN,
            ..self.trial.limits
        });

        let prefix = &self.input[..self.lengths[line_count]];
        let run = trial.run_solution(prefix.into()).or(Err(GaveUp::Unclear))?;

        match run.outcome.verdict() {
            Verdict::TimeLimit if line_count == self.line_count() => Err(GaveUp::TooSlow),
            Verdict::TimeLimit => Err(GaveUp::Unclear),
            _ => Ok(run),
        }
    }
}

/// Whether the I/O block stopped the solution because the solution read past the end of its input.
pub(super) fn ran_out_of_input(cause: &Cause) -> bool {
    let message = match cause {
        Cause::Failed(Failure::Crashed {
            crash: Crash::Panic { message, .. },
            ..
        }) => message,
        Cause::Failed(Failure::Exit { last_words, .. }) => last_words,
        _ => return false,
    };
    message.ends_with(IO_END_OF_INPUT)
}

/// The place in a run's stderr where the solution's own debug prints end. A run on a prefix usually
/// fails when the prefix ends, and the message of that failure follows the prints.
pub(super) fn end_of_debug_prints(run: &Evaluation) -> usize {
    if run.outcome.passed() {
        return run.stderr.len();
    }
    run.stderr
        .rfind(PANIC_START)
        .or_else(|| run.stderr.rfind(IO_ERROR_START))
        .unwrap_or(run.stderr.len())
}

/// What the run on a longer prefix wrote to stderr after the debug prints of the run on a shorter
/// prefix. The text ends at byte `end` of the longer run's stderr.
pub(super) fn added_stderr(shorter: &Evaluation, longer: &Evaluation, end: usize) -> String {
    // A long stderr is kept without its middle, and the two runs may have lost different amounts.
    let start_if_uncut = shorter.stderr_cut_bytes + end_of_debug_prints(shorter);
    let start = start_if_uncut.saturating_sub(longer.stderr_cut_bytes);

    let added = longer.stderr.get(start..end).unwrap_or("");
    crash::without_boilerplate(added.trim_start_matches('\n'))
}
