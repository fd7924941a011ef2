//! Tries the shrinker's proposals on the real programs, within a budget.

use super::{Stress, Tested, shrink};
use crate::model::{Outcome, Verdict};
use crate::process::Limits;
use crate::roles::generator::{Draw, GenerateRequest};
use crate::roles::{Generator, Solved};
use std::time::{Duration, Instant};

/// How much shrinking may spend, where an ordinary attempt costs 1. The budget counts attempts and
/// not seconds, so that a seed gives the same result on any machine.
const BUDGET: usize = 1200;
/// The extra cost of an attempt that breaks a limit, since such a run is slow.
const COST_OF_A_BROKEN_LIMIT: usize = 30;
/// An input with this many draws counts as large. An attempt costs 1 more for each so many draws.
const DRAWS_OF_A_LARGE_INPUT: usize = 4000;

/// The lowest time limit while shrinking. It is enough to tell a hang from a run on a small input.
const SHORTEST_LIMIT_MS: u64 = 100;
/// An attempt may take this many times as long as the run that first failed.
const TIME_MARGIN: u64 = 4;

/// Replaces `found` with a simpler failure that has the same verdict, if it finds one within
/// `time`. `request` is the request that generated `found`.
///
/// Returns the number of attempts, or `None` if this failure cannot be shrunk.
pub fn shrink_failure(
    stress: &Stress,
    found: &mut Tested,
    request: GenerateRequest,
    time: Duration,
    on_attempt: &dyn Fn(),
) -> Option<usize> {
    let generator = &stress.generator;
    let verdict = found.outcome.verdict();
    if !can_shrink(generator, verdict) {
        return None;
    }

    // The search asked the generator only for its sizes, and the shrinker needs every draw.
    found.generated.draws = generator.draws(request).unwrap_or_default();

    let full_limits = stress.judge.problem.limits();
    let mut attempts = Attempts {
        stress,
        on_attempt,
        limits: limits_for_shrinking(&found.outcome, full_limits),
        best: found.clone(),
        count: 0,
        spent: 0,
        deadline: Instant::now() + time,
    };
    shrink::shrink(found.generated.draws.clone(), &mut attempts);

    let mut best = attempts.best;
    if verdict == Verdict::TimeLimit {
        // The short time limit may have stopped a run that would finish within the real limit.
        best = stress.test(best.generated, best.build, full_limits);
    }
    if best.outcome.verdict() == verdict {
        *found = best;
    }

    if generator.is_max {
        add_answer_if_small(stress, found);
    }
    Some(attempts.count)
}

fn can_shrink(generator: &Generator, verdict: Verdict) -> bool {
    // Only a Rust generator reports its draws.
    if !generator.is_rust() {
        return false;
    }
    // Under `--max` only a crash is shrunk, because a broken limit needs its large input.
    !generator.is_max || verdict == Verdict::RuntimeError
}

/// The problem's limits with a shorter time limit, so that attempts that hang end soon.
fn limits_for_shrinking(failure: &Outcome, full_limits: Limits) -> Limits {
    let needed_ms = if failure.verdict() == Verdict::TimeLimit {
        0
    } else {
        TIME_MARGIN * failure.usage.unwrap_or_default().cpu_ms
    };

    let cpu_ms = needed_ms.max(SHORTEST_LIMIT_MS).min(full_limits.cpu_ms);
    Limits {
        cpu_ms,
        idle_ms: cpu_ms,
        ..full_limits
    }
}

/// Asks the brute force for the answer, if shrinking has made an input of `--max` small enough.
/// A brute force that fails leaves the input without an answer.
fn add_answer_if_small(stress: &Stress, found: &mut Tested) {
    if found.generated.draws.len() < DRAWS_OF_A_LARGE_INPUT
        && let Ok(Some(brute)) = stress.judge.brute()
    {
        found.answer = match brute.solve(&found.generated.input) {
            Ok(Solved::Answer(answer)) => Some(answer),
            _ => None,
        };
    }
}

/// Answers the shrinker by running the generator and the solution, and counts what that costs.
struct Attempts<'a> {
    stress: &'a Stress<'a>,
    on_attempt: &'a dyn Fn(),
    limits: Limits,
    /// The simplest failure so far.
    best: Tested,
    /// How many attempts have been made.
    count: usize,
    /// How much of [`BUDGET`] has been used.
    spent: usize,
    deadline: Instant,
}

impl shrink::Oracle for Attempts<'_> {
    fn attempt(
        &mut self,
        proposal: &[Draw],
        is_simpler: &dyn Fn(&[Draw]) -> bool,
    ) -> Option<Vec<Draw>> {
        self.count += 1;
        self.spent += 1;
        (self.on_attempt)();

        // If the generator fails on a proposal, only that proposal is lost.
        let most_draws = self.best.generated.draws.len();
        let generated = self.stress.generator.replay(proposal, most_draws).ok()?;
        self.spent += generated.draws.len() / DRAWS_OF_A_LARGE_INPUT;
        if !is_simpler(&generated.draws) {
            return None;
        }

        // Simpler draws may give the very same input, which is already known to fail.
        if generated.input == self.best.generated.input {
            self.best.generated = generated;
            return Some(self.best.generated.draws.clone());
        }

        let tested = self.stress.test(generated, self.best.build, self.limits);
        let verdict = tested.outcome.verdict();
        if is_broken_limit(verdict) {
            self.spent += COST_OF_A_BROKEN_LIMIT;
        }
        if verdict != self.best.outcome.verdict() {
            return None;
        }

        self.best = tested;
        Some(self.best.generated.draws.clone())
    }

    fn is_exhausted(&self) -> bool {
        self.spent >= BUDGET || Instant::now() > self.deadline
    }
}

fn is_broken_limit(verdict: Verdict) -> bool {
    matches!(
        verdict,
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit
    )
}
