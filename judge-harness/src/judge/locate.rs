//! Finds the lines of an input that caused a wrong line of output or a crash.
//!
//! An input often contains thousands of tests, and this tool does not know the input's format. But
//! a solution usually prints the answer to each test before it reads the next test. So the solution
//! is run on *prefixes*, which are the first lines of the input, to see when it prints the wrong
//! answer. These runs never change a verdict.
//!
//! For example, this input has three tests of two lines each. The solution should print the sum of
//! each list, and its second answer, `19`, is wrong.
//!
//! ```text
//! line   input     output if the input ends after this line
//!    1   3
//!    2   2
//!    3   1 2       3
//!    4   3         3
//!    5   8 -4 7    3 19
//!    6   1         3 19
//!    7   9         3 19 9
//! ```
//!
//! 1. The shortest prefix that prints the wrong answer has 5 lines. So the failing test ends with
//!    line 5.
//! 2. With one line less, the solution prints only `3`. The shortest prefix that prints `3` has 3
//!    lines. So the previous test ends with line 3.
//! 3. The *failing part* of the input is lines 4 to 5. The run on 5 lines writes more to stderr
//!    than the run on 3 lines, and the extra text is the debug output for the failing part.
//!
//! Steps 1 and 2 are binary searches. For a crash, step 1 looks for the shortest prefix that
//! crashes in the same way.
//!
//! A search takes about 25 runs, so it is skipped for a slow solution. That decision uses CPU time
//! and not real time, so that a busy machine gives the same report as an idle machine.

use super::prefixes::{self, Prefixes};
use super::{Trial, multi_pass};
use crate::model::{Cause, Evaluation, ExcerptKind, GaveUp, Note, Outcome, Verdict};
use crate::text::{self, excerpt};
use crate::workspace::template;
use std::ops::RangeInclusive;

/// The search is skipped if the failed run took more CPU time than this.
const SLOWEST_RUN_MS: u64 = 250;
/// The approximate time to start a process. The measured CPU time of a run does not include it.
const START_MS: u64 = 5;
/// The size of the [`TimeBudget`] of one report. The budget is enough for this many searches at
/// [`SLOWEST_RUN_MS`] per run, or for more searches if the runs are faster.
const SLOWEST_SEARCHES_PER_REPORT: u64 = 3;

/// The input lines that made the solution fail. Lines are counted from 1.
struct FailingPart {
    lines: RangeInclusive<usize>,
    /// What the solution wrote to stderr while it worked on these lines.
    stderr: String,
}

/// The remaining time that one command may spend on finding failing input lines. All searches need
/// a similar number of runs, so each search is counted as the time of a single run.
pub(super) struct TimeBudget {
    ms_left: u64,
}

impl TimeBudget {
    pub fn for_one_report() -> TimeBudget {
        TimeBudget {
            ms_left: SLOWEST_SEARCHES_PER_REPORT * (SLOWEST_RUN_MS + START_MS),
        }
    }

    /// Subtracts the cost of the search for `outcome` from the budget. Returns false, and subtracts
    /// nothing, if not enough time is left. A search that will be skipped anyway costs nothing.
    pub fn reserve(&mut self, trial: Trial, outcome: &Outcome) -> bool {
        if !is_locatable(trial, outcome) || is_too_slow(outcome) {
            return true;
        }

        let cost = outcome.usage.unwrap_or_default().cpu_ms + START_MS;
        let Some(ms_left) = self.ms_left.checked_sub(cost) else {
            return false;
        };
        self.ms_left = ms_left;
        true
    }
}

/// Adds to `outcome` the input lines that caused the failure, and what the solution wrote to stderr
/// for them. If the search fails, adds a note with the reason.
pub fn locate(trial: Trial, outcome: &mut Outcome) {
    if !is_locatable(trial, outcome) {
        return;
    }
    let Ok(input) = trial.subject.input() else {
        return;
    };

    match find_failing_part(trial.that_produced(outcome), &input, outcome) {
        Ok(Some(part)) => show_only_failing_part(&part, &input, outcome),
        Ok(None) => {}
        // No note is needed for a small input, because the report shows the whole input anyway.
        Err(GaveUp::Unclear) if excerpt::is_small(&input) => {}
        Err(reason) => outcome.notes.push(Note::InputLinesNotFound(reason)),
    }
}

fn is_too_slow(outcome: &Outcome) -> bool {
    outcome.usage.unwrap_or_default().cpu_ms > SLOWEST_RUN_MS
}

/// Returns whether runs on prefixes of the input can find the failing lines. The failure must be a
/// wrong line of output or a crash. Also, the solution's input must come from the case's file, and
/// not from an interactor or a checker.
fn is_locatable(trial: Trial, outcome: &Outcome) -> bool {
    let is_wrong_line = matches!(outcome.cause, Cause::Differs { .. });
    let is_crash = outcome.verdict() == Verdict::RuntimeError;
    let is_fed_by_helper =
        trial.judge.interactor.is_some() || multi_pass::had_several_passes(outcome);

    (is_wrong_line || is_crash) && !is_fed_by_helper
}

/// Returns `None` if the failing lines are the whole input.
fn find_failing_part(
    trial: Trial,
    input: &[u8],
    outcome: &Outcome,
) -> Result<Option<FailingPart>, GaveUp> {
    let prefixes = Prefixes::new(trial, input);
    let line_count = prefixes.line_count();
    if line_count <= 1 {
        return Ok(None);
    }
    if is_too_slow(outcome) {
        return Err(GaveUp::TooSlow);
    }

    let code = String::from_utf8_lossy(&trial.judge.solution.source.code);
    let search = Search {
        whole: prefixes.run(line_count)?,
        prefixes,
        has_io_block: !template::io_block(&code).is_empty(),
    };

    match search.find_part(&outcome.cause) {
        // The search found nothing, and the output is a single line. So the input is probably a
        // single test, and there are no lines to highlight.
        Err(GaveUp::Unclear) if search.prints_one_line() => Ok(None),
        Err(reason) => Err(reason),
        Ok(lines) if lines == (1..=line_count) => Ok(None),
        Ok(lines) => Ok(Some(FailingPart {
            stderr: search.stderr_between(lines.start() - 1, *lines.end(), outcome.verdict())?,
            lines,
        })),
    }
}

fn show_only_failing_part(part: &FailingPart, input: &[u8], outcome: &mut Outcome) {
    outcome.notes.push(Note::InputLines {
        first: *part.lines.start(),
        last: *part.lines.end(),
    });
    outcome
        .excerpts
        .retain(|excerpt| excerpt.kind != ExcerptKind::Stderr);

    // The first excerpt of a failed outcome is the input.
    if let Some(input_excerpt) = outcome.excerpts.first_mut() {
        input_excerpt.rows = excerpt::part(input, part.lines.clone());
    }

    let mut excerpts = outcome.excerpts.iter();
    let shows_all_stderr = excerpts.any(|excerpt| excerpt.kind == ExcerptKind::AllOfStderr);
    if !shows_all_stderr && !part.stderr.trim().is_empty() {
        let rows = excerpt::both_ends(&part.stderr);
        outcome.add_excerpt(ExcerptKind::StderrOfPart, rows);
    }
}

struct Search<'a> {
    prefixes: Prefixes<'a>,
    /// The run on the whole input. Each run on a prefix is compared with this run.
    whole: Evaluation,
    /// Whether the solution has the template's I/O block. That block parses only the values that
    /// the solution asks for, and not the whole input.
    has_io_block: bool,
}

impl Search<'_> {
    fn find_part(&self, cause: &Cause) -> Result<RangeInclusive<usize>, GaveUp> {
        let failing_line = self.find_failing_line(cause)?;

        // Without the failing line, the solution prints only the answers to the earlier tests. The
        // shortest prefix that gives those answers ends where the failing test starts.
        let before_failure = self.run(failing_line - 1)?;
        if self.may_read_everything_first(&before_failure) && !self.has_io_block {
            return Err(GaveUp::Unclear);
        }
        let lines_before_part =
            self.shortest_prefix_with_same_output(failing_line - 1, &before_failure)?;

        // `failing_line` is past the last line if the solution ran out of input.
        let lines = lines_before_part + 1..=failing_line.min(self.prefixes.line_count());
        if lines.is_empty() {
            return Err(GaveUp::Unclear);
        }
        Ok(lines)
    }

    fn prints_one_line(&self) -> bool {
        self.whole.outcome.passed() && text::lines(self.whole.output.trim_ascii()).count() == 1
    }

    /// Finds the last input line that the solution read before it failed with `cause`. If the
    /// solution tried to read past the end of the input, returns the number of lines plus one.
    fn find_failing_line(&self, cause: &Cause) -> Result<usize, GaveUp> {
        let whole_cause = &self.whole.outcome.cause;
        match *cause {
            // A run on a prefix does not compare its output, so "passed" means a normal exit.
            Cause::Differs {
                blamed_offset: Some(offset),
                ..
            } if self.whole.outcome.passed() => self.shortest_prefix_that_prints(offset),
            Cause::Failed(_) if prefixes::ran_out_of_input(whole_cause) => {
                Ok(self.prefixes.line_count() + 1)
            }
            Cause::Failed(_) if matches!(whole_cause, Cause::Failed(_)) => {
                self.shortest_prefix_that_fails_alike()
            }
            _ => Err(GaveUp::Unclear),
        }
    }

    /// Finds the smallest number of input lines with which the solution prints the byte at `offset`
    /// of its output.
    fn shortest_prefix_that_prints(&self, offset: usize) -> Result<usize, GaveUp> {
        if offset >= self.whole.output.len() {
            return Err(GaveUp::Unclear);
        }
        binary_search(0, self.prefixes.line_count(), |line_count| {
            self.prints_at_least(line_count, offset + 1)
        })
    }

    /// Finds the smallest number of input lines with which the solution has the same output and the
    /// same failure as on the whole input.
    fn shortest_prefix_that_fails_alike(&self) -> Result<usize, GaveUp> {
        binary_search(0, self.prefixes.line_count(), |line_count| {
            let run = self.run(line_count)?;
            Ok(run.outcome.cause == self.whole.outcome.cause && run.output == self.whole.output)
        })
    }

    /// Returns whether the solution may read its whole input before it solves any test. Runs on
    /// prefixes could then point to the wrong lines.
    ///
    /// `prefix_run` is a run on a prefix that ends inside the failing test. A solution that reads
    /// test by test must fail there with a new error, because input is missing. So this function
    /// returns true if that run succeeded, or failed exactly like the run on the whole input.
    fn may_read_everything_first(&self, prefix_run: &Evaluation) -> bool {
        prefix_run.outcome.passed() || prefix_run.outcome.cause == self.whole.outcome.cause
    }

    /// Finds the smallest number of input lines with which the solution prints as much as in `run`.
    /// `run` is the run on the first `line_count` lines. This is step 2 of the example at the top
    /// of this file, where `line_count` is 4 and the returned number is 3.
    fn shortest_prefix_with_same_output(
        &self,
        line_count: usize,
        run: &Evaluation,
    ) -> Result<usize, GaveUp> {
        let printed_bytes = run.output.len();

        // One test is usually short, so the wanted prefix is only a little shorter than
        // `line_count`. Going back by 1, 2, 4, ... lines gives a small range for the binary search.
        let mut enough = line_count;
        let mut step = 1;
        while step < enough && self.prints_at_least(enough - step, printed_bytes)? {
            enough -= step;
            step *= 2;
        }

        if printed_bytes == 0 {
            return Ok(0);
        }
        binary_search(enough.saturating_sub(step), enough, |line_count| {
            self.prints_at_least(line_count, printed_bytes)
        })
    }

    /// Runs the solution on the first `shorter_line_count` and on the first `longer_line_count`
    /// lines of the input. Returns the extra text that the second run writes to stderr. `verdict`
    /// is the verdict on the whole input.
    fn stderr_between(
        &self,
        shorter_line_count: usize,
        longer_line_count: usize,
        verdict: Verdict,
    ) -> Result<String, GaveUp> {
        let shorter = self.run(shorter_line_count)?;
        let longer = self.run(longer_line_count)?;

        // If the solution also crashed on the whole input, keep the crash message. Otherwise remove
        // the message, because the solution crashed only on reaching the end of the prefix.
        let end = if verdict == Verdict::RuntimeError {
            longer.stderr.len()
        } else {
            prefixes::end_of_debug_prints(&longer)
        };
        Ok(prefixes::added_stderr(&shorter, &longer, end))
    }

    fn prints_at_least(&self, line_count: usize, bytes: usize) -> Result<bool, GaveUp> {
        Ok(self.run(line_count)?.output.len() >= bytes)
    }

    /// Runs the solution on the first `line_count` lines of the input. Fails if the output differs
    /// from the start of the output for the whole input, because the two runs then cannot be
    /// compared.
    fn run(&self, line_count: usize) -> Result<Evaluation, GaveUp> {
        let run = self.prefixes.run(line_count)?;

        let shared_length = run.output.len().min(self.whole.output.len());
        if run.output[..shared_length] != self.whole.output[..shared_length] {
            return Err(GaveUp::Unclear);
        }
        Ok(run)
    }
}

/// Finds the smallest number in `too_few + 1..=enough` for which `is_enough` returns true.
/// `is_enough(enough)` must be true. An error from `is_enough` is returned at once.
fn binary_search(
    mut too_few: usize,
    mut enough: usize,
    is_enough: impl Fn(usize) -> Result<bool, GaveUp>,
) -> Result<usize, GaveUp> {
    while enough - too_few > 1 {
        let middle = (too_few + enough) / 2;
        if is_enough(middle)? {
            enough = middle;
        } else {
            too_few = middle;
        }
    }
    Ok(enough)
}
