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

use super::prefixes::{self, Prefixes};
use super::{Trial, multi_pass};
use crate::model::{Cause, Evaluation, ExcerptKind, Note, Outcome, Verdict};
use crate::text::excerpt;
use crate::workspace::template;
use std::time::Duration;

/// How long the runs of one search may take together.
pub(super) const SEARCH_TIME: Duration = Duration::from_secs(1);
/// How many rows of the failing part's debug prints are shown.
const DEBUG_PRINT_ROWS: usize = 10;

/// The lines of an input that the solution failed on. Lines are counted from 1.
struct FailingPart {
    first_line: usize,
    last_line: usize,
    /// What the solution wrote to stderr while it worked on these lines.
    stderr: String,
}

/// Makes a failed outcome name and show the failing lines of its input, with their debug prints.
/// Returns `None` if the lines cannot be found or shown.
pub fn locate(trial: Trial, outcome: &mut Outcome) -> Option<()> {
    if !is_locatable(trial, outcome) {
        return None;
    }

    let input = trial.subject.input().ok()?;
    let part = search(trial, &input, outcome)?;
    show_part(&part, &input, outcome)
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

/// Takes the three steps that the top of this file describes. Returns `None` if the time runs out,
/// or if the runs do not point to a part that is smaller than the whole input.
fn search(trial: Trial, input: &[u8], outcome: &Outcome) -> Option<FailingPart> {
    let search = Search::start(trial, input)?;
    let line_count = search.prefixes.line_count();

    let failing_line = search.find_failing_line(&outcome.cause)?;

    let before_failure = search.run(failing_line - 1)?;
    if search.may_read_everything_first(&before_failure) && !has_io_block(trial) {
        return None;
    }
    let lines_before_part = search.find_last_print(failing_line - 1, &before_failure)?;

    let first_line = lines_before_part + 1;
    let last_line = failing_line.min(line_count);
    let is_whole_input = first_line == 1 && last_line == line_count;
    if first_line > last_line || is_whole_input {
        return None;
    }

    Some(FailingPart {
        first_line,
        last_line,
        stderr: search.stderr_between(lines_before_part, last_line, outcome.verdict())?,
    })
}

/// Whether the solution has the I/O block, which is known to read only as far as it is asked to.
fn has_io_block(trial: Trial) -> bool {
    let code = String::from_utf8_lossy(&trial.judge.solution.source.code);
    !template::io_block(&code).is_empty()
}

/// Replaces the outcome's excerpts of the whole input and the whole stderr with those of the part.
fn show_part(part: &FailingPart, input: &[u8], outcome: &mut Outcome) -> Option<()> {
    outcome.notes.push(Note::InputLines {
        first: part.first_line,
        last: part.last_line,
    });
    outcome
        .excerpts
        .retain(|excerpt| excerpt.kind != ExcerptKind::Stderr);

    let input_excerpt = outcome.excerpts.first_mut()?;
    input_excerpt.rows = excerpt::part(input, part.first_line..=part.last_line);

    if !part.stderr.trim().is_empty() {
        let rows = excerpt::tail(&part.stderr, DEBUG_PRINT_ROWS);
        outcome.add_excerpt(ExcerptKind::StderrOfPart, rows);
    }
    Some(())
}

/// What the steps of one search share. A step returns `None` when the search must be given up.
struct Search<'a> {
    prefixes: Prefixes<'a>,
    /// The run on the whole input, with which the runs on prefixes are compared.
    whole: Evaluation,
}

impl<'a> Search<'a> {
    /// Runs the solution on the whole input. An input of one line has no smaller part to find.
    fn start(trial: Trial<'a>, input: &'a [u8]) -> Option<Search<'a>> {
        let prefixes = Prefixes::new(trial, input, SEARCH_TIME);
        if prefixes.line_count() <= 1 {
            return None;
        }

        let whole = prefixes.run(prefixes.line_count())?;
        Some(Search { prefixes, whole })
    }

    /// Step 1: finds the last line that the solution read before it failed with `cause`. If the
    /// solution wanted more input than there is, the result is one past the last line.
    fn find_failing_line(&self, cause: &Cause) -> Option<usize> {
        let whole_cause = &self.whole.outcome.cause;
        match *cause {
            Cause::Differs { offset, .. } if self.whole.outcome.passed() => {
                self.shortest_prefix_that_prints(offset)
            }
            Cause::Failed(_) if prefixes::ran_out_of_input(whole_cause) => {
                Some(self.prefixes.line_count() + 1)
            }
            Cause::Failed(_) if matches!(whole_cause, Cause::Failed(_)) => {
                self.shortest_prefix_that_fails_alike()
            }
            _ => None,
        }
    }

    /// Finds how many lines the solution needs before it prints the byte at `offset` of its output.
    fn shortest_prefix_that_prints(&self, offset: usize) -> Option<usize> {
        if offset >= self.whole.output.len() {
            return None;
        }
        binary_search(0, self.prefixes.line_count(), |line_count| {
            self.prints_at_least(line_count, offset + 1)
        })
    }

    /// Finds how many lines the solution needs to print and to fail as it does on the whole input.
    fn shortest_prefix_that_fails_alike(&self) -> Option<usize> {
        binary_search(0, self.prefixes.line_count(), |line_count| {
            let run = self.run(line_count)?;
            Some(run.outcome.cause == self.whole.outcome.cause && run.output == self.whole.output)
        })
    }

    /// Whether the solution may read all of its input before it starts to work, so that prefixes
    /// would mislead. The sign is that a run on a cut input does not fail at the cut.
    fn may_read_everything_first(&self, cut_run: &Evaluation) -> bool {
        cut_run.outcome.passed() || cut_run.outcome.cause == self.whole.outcome.cause
    }

    /// Step 2: finds the shortest prefix that prints as much as `run` did, which was the run on
    /// `line_count` lines. The failing part starts after that prefix.
    fn find_last_print(&self, line_count: usize, run: &Evaluation) -> Option<usize> {
        let printed_bytes = run.output.len();

        // The last print is most likely near, so the search first goes back in steps that double.
        let mut enough = line_count;
        let mut step = 1;
        while step < enough && self.prints_at_least(enough - step, printed_bytes)? {
            enough -= step;
            step *= 2;
        }

        if printed_bytes == 0 {
            return Some(0);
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
    ) -> Option<String> {
        let shorter = self.run(shorter_line_count)?;
        let longer = self.run(longer_line_count)?;

        // The message of a real crash is shown. Any other failure is caused only by the cut.
        let end = if verdict == Verdict::RuntimeError {
            longer.stderr.len()
        } else {
            prefixes::end_of_debug_prints(&longer)
        };
        Some(prefixes::added_stderr(&shorter, &longer, end))
    }

    fn prints_at_least(&self, line_count: usize, bytes: usize) -> Option<bool> {
        Some(self.run(line_count)?.output.len() >= bytes)
    }

    /// Runs the solution on a prefix. Returns `None` if the solution prints other things than it
    /// does for the whole input, because such a run tells nothing about the failure.
    fn run(&self, line_count: usize) -> Option<Evaluation> {
        let run = self.prefixes.run(line_count)?;

        let shared_length = run.output.len().min(self.whole.output.len());
        if run.output[..shared_length] != self.whole.output[..shared_length] {
            return None;
        }
        Some(run)
    }
}

/// Finds the least number above `too_few` for which `is_enough` is true. The caller knows that
/// `is_enough(enough)` is true. Returns `None` as soon as `is_enough` returns `None`.
fn binary_search(
    mut too_few: usize,
    mut enough: usize,
    is_enough: impl Fn(usize) -> Option<bool>,
) -> Option<usize> {
    while enough - too_few > 1 {
        let middle = (too_few + enough) / 2;
        if is_enough(middle)? {
            enough = middle;
        } else {
            too_few = middle;
        }
    }
    Some(enough)
}
