//! Runs a solution on only the first lines of an input, and reads what such runs wrote to stderr.

use super::Trial;
use crate::language::{Crash, crash};
use crate::model::{Cause, Evaluation, Failure, GaveUp, Verdict};
use crate::process::Limits;
use crate::text;
use std::time::{Duration, Instant};

/// The limit on CPU time, and also on waiting time, for one run on a prefix. A solution may loop
/// forever when part of its input is missing.
const MAX_MS_PER_RUN: u64 = 1000;
/// The maximum real time for one search for the failing input lines. Only a solution that sleeps,
/// or a huge input, should reach it. A normal search needs far less, even on a busy machine.
const MAX_SEARCH_TIME: Duration = Duration::from_secs(20);

/// The I/O block's message ends like this when the solution reads past the end of the input.
const IO_END_OF_INPUT: &str = "got the end of the input";
/// The I/O block's message starts like this when a read fails and it exits without a panic.
const IO_ERROR_START: &str = "error: expected";
const PANIC_START: &str = "\nthread '";

/// A *prefix* is the first `k` lines of an input.
pub(super) struct Prefixes<'a> {
    trial: Trial<'a>,
    input: &'a [u8],
    /// `lengths[k]` is the number of bytes in the first `k` lines.
    lengths: Vec<usize>,
    /// After this time, [`Prefixes::run`] fails instead of running the solution.
    deadline: Instant,
}

impl<'a> Prefixes<'a> {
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
            deadline: Instant::now() + MAX_SEARCH_TIME,
        }
    }

    pub fn line_count(&self) -> usize {
        self.lengths.len() - 1
    }

    /// Runs the solution on the first `line_count` lines, and does not compare its output. Fails if
    /// the run, or the search as a whole, takes too long.
    pub fn run(&self, line_count: usize) -> Result<Evaluation, GaveUp> {
        if Instant::now() > self.deadline {
            return Err(GaveUp::TooSlow);
        }
        let trial = self.trial.with_limits(Limits {
            cpu_ms: MAX_MS_PER_RUN,
            idle_ms: MAX_MS_PER_RUN,
            ..self.trial.limits
        });

        let prefix = &self.input[..self.lengths[line_count]];
        let run = trial.run_solution(prefix.into()).or(Err(GaveUp::Unclear))?;

        // On a shorter prefix, a timeout does not show that the solution is slow. The solution may
        // be waiting in a loop for the missing input.
        match run.outcome.verdict() {
            Verdict::TimeLimit if line_count == self.line_count() => Err(GaveUp::TooSlow),
            Verdict::TimeLimit => Err(GaveUp::Unclear),
            _ => Ok(run),
        }
    }
}

/// Returns whether the solution read past the end of its input. This can be detected only if the
/// solution uses the I/O block.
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

/// Returns the byte offset in `run.stderr` where the solution's own debug output ends. A run on a
/// prefix usually fails when the input ends, and the error message then follows the debug output.
pub(super) fn end_of_debug_prints(run: &Evaluation) -> usize {
    if run.outcome.passed() {
        return run.stderr.len();
    }
    run.stderr
        .rfind(PANIC_START)
        .or_else(|| run.stderr.rfind(IO_ERROR_START))
        .unwrap_or(run.stderr.len())
}

/// Returns the stderr that the run `longer` wrote beyond the debug output of the run `shorter`.
/// Both runs got a prefix of one input, and `longer` got more lines. The returned text stops at the
/// byte offset `end` of `longer.stderr`.
pub(super) fn added_stderr(shorter: &Evaluation, longer: &Evaluation, end: usize) -> String {
    // When stderr is very long, its middle is discarded, and the two runs may lose different
    // numbers of bytes. Suppose that the debug output of `shorter` ends at offset 900 after losing
    // 100 bytes, so it had 1000 bytes. If `longer` lost 300 bytes, its new text starts at offset
    // 700.
    let start_if_uncut = shorter.stderr_cut_bytes + end_of_debug_prints(shorter);
    let start = start_if_uncut.saturating_sub(longer.stderr_cut_bytes);

    let added = longer.stderr.get(start..end).unwrap_or("");
    crash::without_boilerplate(added.trim_start_matches('\n'))
}
