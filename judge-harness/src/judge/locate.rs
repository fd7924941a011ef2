//! Finds the lines of input that a solution read for a wrong line of output, or for a crash.
//!
//! An input often holds thousands of tests, and the harness does not know its format. But a
//! solution that is given only the first lines prints what it had printed by then. So a few runs on
//! such prefixes find the failing test. These runs never change a verdict.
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
//! 1. The shortest prefix that prints the wrong answer has 5 lines. So the part ends with line 5.
//! 2. With one line less, the solution prints only `3`. The shortest prefix that prints that much
//!    has 3 lines. So the part starts after line 3.
//! 3. The failing part is lines 4 to 5. Its debug prints are what the run on 5 lines wrote to
//!    stderr beyond the run on 3 lines.
//!
//! Steps 1 and 2 are binary searches. For a crash, step 1 looks for the shortest prefix that
//! crashes in the same way.
//!
//! A search takes about 25 runs. Whether it starts depends on the CPU time of the run that failed,
//! so a busy machine finds the same lines as an idle one.

use super::prefixes::{self, Prefixes};
use super::{Trial, multi_pass};
use crate::model::{Cause, Evaluation, ExcerptKind, GaveUp, Note, Outcome, Verdict};
use crate::text::{self, excerpt};
use crate::workspace::template;
use std::ops::RangeInclusive;

/// There is no search if the run that failed took more CPU time than this.
const SLOWEST_RUN_MS: u64 = 250;
/// About how long it takes to start a run, which the run's own CPU time does not show.
const START_MS: u64 = 5;
/// One report has time for this many searches with the slowest solution, or for more fast ones.
const SLOWEST_SEARCHES_PER_REPORT: u64 = 3;
/// How many rows of the failing part's debug prints are shown.
const DEBUG_PRINT_ROWS: usize = 10;

/// The lines of an input that the solution failed on. Lines are counted from 1.
struct FailingPart {
    lines: RangeInclusive<usize>,
    /// What the solution wrote to stderr while it worked on these lines.
    stderr: String,
}

/// The time that is left for the searches of one report. A search costs the time of one of its runs.
pub(super) struct Allowance {
    ms_left: u64,
}

impl Allowance {
    pub fn for_one_report() -> Allowance {
        Allowance {
            ms_left: SLOWEST_SEARCHES_PER_REPORT * (SLOWEST_RUN_MS + START_MS),
        }
    }

    /// Sets time aside for the search that an outcome needs. Returns false if too little is left.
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

/// Makes a failed outcome name and show the failing lines of its input, with their debug prints.
/// If the search gives up, the outcome gets a note that says so.
pub fn locate(trial: Trial, outcome: &mut Outcome) {
    if !is_locatable(trial, outcome) {
        return;
    }
    let Ok(input) = trial.subject.input() else {
        return;
    };

    match search(trial.behind(outcome), &input, outcome) {
        Ok(Some(part)) => show_part(&part, &input, outcome),
        Ok(None) => {}
        // The report shows all of a small input, so the user misses nothing.
        Err(GaveUp::Unclear) if excerpt::is_small(&input) => {}
        Err(reason) => outcome.notes.push(Note::InputLinesNotFound(reason)),
    }
}

fn is_too_slow(outcome: &Outcome) -> bool {
    outcome.usage.unwrap_or_default().cpu_ms > SLOWEST_RUN_MS
}

/// Whether runs on prefixes can explain this outcome. Prefixes are of no use if a helper feeds the
/// solution, as in an interaction or in a later pass.
fn is_locatable(trial: Trial, outcome: &Outcome) -> bool {
    let is_wrong_line = matches!(outcome.cause, Cause::Differs { .. });
    let is_crash = outcome.verdict() == Verdict::RuntimeError;
    let is_fed_by_helper =
        trial.judge.interactor.is_some() || multi_pass::had_several_passes(outcome);

    (is_wrong_line || is_crash) && !is_fed_by_helper
}

/// Takes the three steps that the top of this file describes. Returns `None` if the failing part is
/// the whole input, so that there is nothing to mark.
fn search(trial: Trial, input: &[u8], outcome: &Outcome) -> Result<Option<FailingPart>, GaveUp> {
    let prefixes = Prefixes::new(trial, input);
    let line_count = prefixes.line_count();
    if line_count <= 1 {
        return Ok(None);
    }
    if is_too_slow(outcome) {
        return Err(GaveUp::TooSlow);
    }

    let whole = prefixes.run(line_count)?;
    let search = Search {
        prefixes,
        whole,
        has_io_block: has_io_block(trial),
    };

    match search.find_part(&outcome.cause) {
        // An output of one line is the answer to the whole input, unless the runs show otherwise.
        Err(GaveUp::Unclear) if search.prints_one_line() => Ok(None),
        Err(reason) => Err(reason),
        Ok(lines) if lines == (1..=line_count) => Ok(None),
        Ok(lines) => Ok(Some(FailingPart {
            stderr: search.stderr_between(lines.start() - 1, *lines.end(), outcome.verdict())?,
            lines,
        })),
    }
}

/// Whether the solution has the I/O block, which is known to read only as far as it is asked to.
fn has_io_block(trial: Trial) -> bool {
    let code = String::from_utf8_lossy(&trial.judge.solution.source.code);
    !template::io_block(&code).is_empty()
}

/// Replaces the outcome's excerpts of the whole input and the whole stderr with those of the part.
fn show_part(part: &FailingPart, input: &[u8], outcome: &mut Outcome) {
    outcome.notes.push(Note::InputLines {
        first: *part.lines.start(),
        last: *part.lines.end(),
    });
    outcome
        .excerpts
        .retain(|excerpt| excerpt.kind != ExcerptKind::Stderr);

    if let Some(input_excerpt) = outcome.excerpts.first_mut() {
        input_excerpt.rows = excerpt::part(input, part.lines.clone());
    }

    if !part.stderr.trim().is_empty() {
        let rows = excerpt::tail(&part.stderr, DEBUG_PRINT_ROWS);
        outcome.add_excerpt(ExcerptKind::StderrOfPart, rows);
    }
}

/// What the steps of one search share.
struct Search<'a> {
    prefixes: Prefixes<'a>,
    /// The run on the whole input, with which the runs on prefixes are compared.
    whole: Evaluation,
    has_io_block: bool,
}

impl Search<'_> {
    /// Takes steps 1 and 2, and returns the lines of the failing part.
    fn find_part(&self, cause: &Cause) -> Result<RangeInclusive<usize>, GaveUp> {
        let failing_line = self.find_failing_line(cause)?;

        let before_failure = self.run(failing_line - 1)?;
        if self.may_read_everything_first(&before_failure) && !self.has_io_block {
            return Err(GaveUp::Unclear);
        }
        let lines_before_part = self.find_last_print(failing_line - 1, &before_failure)?;

        let lines = lines_before_part + 1..=failing_line.min(self.prefixes.line_count());
        if lines.is_empty() {
            return Err(GaveUp::Unclear);
        }
        Ok(lines)
    }

    /// Whether the solution ends well on the whole input, and prints a single line.
    fn prints_one_line(&self) -> bool {
        self.whole.outcome.passed() && text::lines(self.whole.output.trim_ascii()).count() == 1
    }

    /// Step 1: finds the last line that the solution read before it failed with `cause`. If the
    /// solution wanted more input than there is, the result is one past the last line.
    fn find_failing_line(&self, cause: &Cause) -> Result<usize, GaveUp> {
        let whole_cause = &self.whole.outcome.cause;
        match *cause {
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

    /// Finds how many lines the solution needs before it prints the byte at `offset` of its output.
    fn shortest_prefix_that_prints(&self, offset: usize) -> Result<usize, GaveUp> {
        if offset >= self.whole.output.len() {
            return Err(GaveUp::Unclear);
        }
        binary_search(0, self.prefixes.line_count(), |line_count| {
            self.prints_at_least(line_count, offset + 1)
        })
    }

    /// Finds how many lines the solution needs to print and to fail as it does on the whole input.
    fn shortest_prefix_that_fails_alike(&self) -> Result<usize, GaveUp> {
        binary_search(0, self.prefixes.line_count(), |line_count| {
            let run = self.run(line_count)?;
            Ok(run.outcome.cause == self.whole.outcome.cause && run.output == self.whole.output)
        })
    }

    /// Whether the solution may read all of its input before it starts to work, so that prefixes
    /// would mislead. The sign is that a run on a cut input does not fail at the cut.
    fn may_read_everything_first(&self, cut_run: &Evaluation) -> bool {
        cut_run.outcome.passed() || cut_run.outcome.cause == self.whole.outcome.cause
    }

    /// Step 2: finds the shortest prefix that prints as much as `run` did, which was the run on
    /// `line_count` lines. The failing part starts after that prefix.
    fn find_last_print(&self, line_count: usize, run: &Evaluation) -> Result<usize, GaveUp> {
        let printed_bytes = run.output.len();

        // The last print is most likely near, so the search first goes back in steps that double.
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

    /// Step 3: finds what the solution writes to stderr for the lines between two prefixes.
    fn stderr_between(
        &self,
        shorter_line_count: usize,
        longer_line_count: usize,
        verdict: Verdict,
    ) -> Result<String, GaveUp> {
        let shorter = self.run(shorter_line_count)?;
        let longer = self.run(longer_line_count)?;

        // The message of a real crash is shown. Any other failure is caused only by the cut.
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

    /// Runs the solution on a prefix. Gives up if the solution prints other things than it
    /// does for the whole input, because such a run tells nothing about the failure.
    fn run(&self, line_count: usize) -> Result<Evaluation, GaveUp> {
        let run = self.prefixes.run(line_count)?;

        let shared_length = run.output.len().min(self.whole.output.len());
        if run.output[..shared_length] != self.whole.output[..shared_length] {
            return Err(GaveUp::Unclear);
        }
        Ok(run)
    }
}

/// Finds the least number above `too_few` for which `is_enough` is true. The caller knows that
/// `is_enough(enough)` is true. Gives up as soon as `is_enough` does.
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
