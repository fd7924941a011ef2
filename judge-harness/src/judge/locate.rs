//! Finds the lines of input that a solution read for a wrong line or a crash.
//!
//! Given only the first k lines, a solution prints what it had printed by then. So a few runs on
//! such prefixes find the place. They never change a verdict.

use super::Trial;
use crate::language::{Crash, crash};
use crate::model::{Cause, Evaluation, ExcerptKind, Failure, Note, Outcome, Verdict};
use crate::process::Limits;
use crate::text::{self, excerpt};
use crate::workspace::template;
use std::time::{Duration, Instant};

pub const TIME: Duration = Duration::from_secs(1);

/// Adds the lines to the outcome, and shows them and their debug prints, if they can be told.
pub fn locate(trial: Trial, outcome: &mut Outcome) -> Option<()> {
    let is_locatable = matches!(outcome.cause, Cause::Differs { .. })
        || outcome.verdict() == Verdict::RuntimeError;
    let has_passes = outcome
        .notes
        .iter()
        .any(|note| matches!(note, Note::Pass(_)));
    if !is_locatable || has_passes || trial.judge.interactor.is_some() {
        return None;
    }
    let input = trial.subject.input().ok()?;
    let mut ends = vec![0];
    text::lines(input.trim_ascii_end())
        .for_each(|line| ends.push(ends[ends.len() - 1] + line.len()));
    *ends.last_mut()? = input.len();
    let (first, last, prints) = Prefixes {
        trial,
        input: &input,
        ends,
        deadline: Instant::now() + TIME,
    }
    .search(outcome)?;

    outcome.notes.push(Note::InputLines { first, last });
    outcome
        .excerpts
        .retain(|excerpt| excerpt.kind != ExcerptKind::Stderr);
    outcome.excerpts.first_mut()?.rows = excerpt::part(&input, first..=last);
    if !prints.trim().is_empty() {
        outcome.show(ExcerptKind::StderrOfPart, excerpt::tail(&prints, 10));
    }
    Some(())
}

struct Prefixes<'a> {
    trial: Trial<'a>,
    input: &'a [u8],
    /// The length of the first k lines, from k = 0 on.
    ends: Vec<usize>,
    deadline: Instant,
}

impl Prefixes<'_> {
    /// The first and the last line, from 1, and what went to stderr for them.
    fn search(&self, outcome: &Outcome) -> Option<(usize, usize, String)> {
        let total = Some(self.ends.len() - 1).filter(|&total| total > 1)?;
        let whole = self.run(total)?;
        // A solution that prints other things for a prefix tells nothing.
        let run = |lines: usize| {
            self.run(lines)
                .filter(|run| run.output.iter().zip(&whole.output).all(|(a, b)| a == b))
        };
        let last = match (&outcome.cause, &whole.outcome.cause) {
            (&Cause::Differs { offset, .. }, Cause::Passed(_)) if offset < whole.output.len() => {
                first_where(0, total, |lines| Some(run(lines)?.output.len() > offset))?
            }
            (Cause::Failed(_), cause) if ran_out_of_input(cause) => total + 1,
            (Cause::Failed(_), cause @ Cause::Failed(_)) => first_where(0, total, |lines| {
                run(lines).map(|run| run.outcome.cause == *cause && run.output == whole.output)
            })?,
            _ => return None,
        };
        let before = run(last - 1)?;
        // Without `Io`, one that takes any cut input may have read all of it first.
        let source = String::from_utf8_lossy(&self.trial.judge.solution.source.code);
        let is_in_doubt = before.outcome.passed() || before.outcome.cause == whole.outcome.cause;
        if is_in_doubt && template::io_block(&source).is_empty() {
            return None;
        }
        // The part starts after the last print before it. That is most likely near.
        let has_printed = |lines: usize| Some(run(lines)?.output.len() >= before.output.len());
        let (mut near, mut step) = (last - 1, 1);
        while step < near && has_printed(near - step)? {
            (near, step) = (near - step, 2 * step);
        }
        let earlier = if before.output.is_empty() {
            0
        } else {
            first_where(near.saturating_sub(step), near, has_printed)?
        };
        let last = last.min(total);
        if earlier >= last || (earlier, last) == (0, total) {
            return None;
        }
        let is_crash = outcome.verdict() == Verdict::RuntimeError;
        Some((
            earlier + 1,
            last,
            prints_between(&run(earlier)?, &run(last)?, is_crash),
        ))
    }

    /// `None` once the time is up.
    fn run(&self, lines: usize) -> Option<Evaluation> {
        let Trial {
            judge,
            build,
            limits,
            ..
        } = self.trial;
        let ms = self
            .deadline
            .checked_duration_since(Instant::now())?
            .as_millis() as u64;
        let limits = Limits {
            cpu_ms: ms,
            idle_ms: ms,
            ..limits
        };
        let run = judge
            .solution
            .run(build, Some(self.input[..self.ends[lines]].into()), limits)
            .ok()?;
        (run.outcome.verdict() != Verdict::TimeLimit).then_some(run)
    }
}

/// As `Io` tells it. The failing part then lies after the last print.
fn ran_out_of_input(cause: &Cause) -> bool {
    match cause {
        Cause::Failed(
            Failure::Crashed {
                crash: Crash::Panic { message, .. },
                ..
            }
            | Failure::Exit {
                last_words: message,
                ..
            },
        ) => message.ends_with("got the end of the input"),
        _ => false,
    }
}

/// The least number above `low` that `holds` is true of, given that it is true of `high`.
fn first_where(
    mut low: usize,
    mut high: usize,
    holds: impl Fn(usize) -> Option<bool>,
) -> Option<usize> {
    while high - low > 1 {
        let middle = (low + high) / 2;
        (low, high) = if holds(middle)? {
            (low, middle)
        } else {
            (middle, high)
        };
    }
    Some(high)
}

/// What the longer run wrote to stderr beyond the shorter, without the panic at a prefix's end.
fn prints_between(shorter: &Evaluation, longer: &Evaluation, keeps_panic: bool) -> String {
    let end_of_prints = |run: &Evaluation| {
        let last_words = run
            .stderr
            .rfind("\nthread '")
            .or_else(|| run.stderr.rfind("error: expected"));
        last_words
            .filter(|_| !run.outcome.passed())
            .unwrap_or(run.stderr.len())
    };
    let start = (shorter.stderr_cut + end_of_prints(shorter)).saturating_sub(longer.stderr_cut);
    let end = if keeps_panic {
        longer.stderr.len()
    } else {
        end_of_prints(longer)
    };
    crash::without_boilerplate(
        longer
            .stderr
            .get(start..end)
            .unwrap_or("")
            .trim_start_matches('\n'),
    )
}
