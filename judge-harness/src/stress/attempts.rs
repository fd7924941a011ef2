//! Tries the shrinker's proposals on the real programs, within a budget.

use super::{Stress, Tested, shrink};
use crate::model::Verdict;
use crate::process::Limits;
use crate::roles::generator::{Draw, GenerateRequest};
use std::time::{Duration, Instant};

/// Shrinking is bounded in attempts, so that a seed gives the same result on any machine.
const BUDGET: usize = 1200;
const COST_OF_A_BROKEN_LIMIT: usize = 30;
/// A large input costs one more for each so many draws.
const DRAWS_PER_COST: usize = 4000;
/// The time limit while shrinking, where that is enough to tell a hang from a run.
const SHORT_LIMIT_MS: u64 = 100;

/// Replaces a failure with a simpler one of the same verdict, if it finds one. Returns the number
/// of attempts, or `None` where shrinking is impossible or would take too long.
pub fn minimize(
    stress: &Stress,
    found: &mut Tested,
    request: GenerateRequest,
    time: Duration,
    on_attempt: &dyn Fn(),
) -> Option<usize> {
    let (generator, verdict) = (&stress.generator, found.outcome.verdict());
    // Under `--max`, a broken limit needs its size.
    if !generator.is_rust() || generator.is_max && verdict != Verdict::RuntimeError {
        return None;
    }
    found.generated.draws = generator.draws(request).unwrap_or_default();
    let full = stress.judge.problem.limits();
    let timed_out = verdict == Verdict::TimeLimit;
    let needed_ms = if timed_out {
        0
    } else {
        4 * found.outcome.usage.unwrap_or_default().cpu_ms
    };
    let cpu_ms = needed_ms.max(SHORT_LIMIT_MS).min(full.cpu_ms);
    let mut attempts = Attempts {
        stress,
        on_attempt,
        limits: Limits {
            cpu_ms,
            idle_ms: cpu_ms,
            ..full
        },
        best: found.clone(),
        made: 0,
        spent: 0,
        deadline: Instant::now() + time,
    };
    shrink::shrink(found.generated.draws.clone(), &mut attempts);
    let Attempts { mut best, made, .. } = attempts;
    if timed_out {
        // The short limit may have caught an input that is only slowish.
        best = stress.test(best.generated, best.build, full);
    }
    if best.outcome.verdict() == verdict {
        *found = best;
    }
    // Under `--max`, it may now be small enough for the brute force.
    if generator.is_max
        && found.generated.draws.len() < DRAWS_PER_COST
        && let Ok(Some(brute)) = stress.judge.brute()
    {
        found.answer = brute
            .solve(&found.generated.input)
            .ok()
            .and_then(Result::ok);
    }
    Some(made)
}

struct Attempts<'a> {
    stress: &'a Stress<'a>,
    on_attempt: &'a dyn Fn(),
    limits: Limits,
    best: Tested,
    made: usize,
    spent: usize,
    deadline: Instant,
}

impl shrink::Oracle for Attempts<'_> {
    fn attempt(
        &mut self,
        proposal: &[Draw],
        simpler: &dyn Fn(&[Draw]) -> bool,
    ) -> Option<Vec<Draw>> {
        self.made += 1;
        self.spent += 1;
        (self.on_attempt)();
        // A helper that fails on a proposal rules it out; the failure in hand still stands.
        let generated = self
            .stress
            .generator
            .replay(proposal, self.best.generated.draws.len())
            .ok()?;
        self.spent += generated.draws.len() / DRAWS_PER_COST;
        if !simpler(&generated.draws) {
            return None;
        }
        if generated.input == self.best.generated.input {
            self.best.generated = generated;
            return Some(self.best.generated.draws.clone());
        }
        let tested = self.stress.test(generated, self.best.build, self.limits);
        let verdict = tested.outcome.verdict();
        if matches!(
            verdict,
            Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit
        ) {
            self.spent += COST_OF_A_BROKEN_LIMIT;
        }
        (verdict == self.best.outcome.verdict()).then(|| {
            self.best = tested;
            self.best.generated.draws.clone()
        })
    }

    fn is_exhausted(&self) -> bool {
        self.spent >= BUDGET || Instant::now() > self.deadline
    }
}
