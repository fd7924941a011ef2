//! Tries the shrinker's proposals on the real programs, within a budget.

use super::{Attempt, Stress, shrink};
use crate::model::Verdict;
use crate::process::Limits;
use crate::roles::generator::{Draw, Order};
use std::time::{Duration, Instant};

/// Shrinking is bounded in attempts, so that a seed gives the same result on any machine.
const BUDGET: usize = 1200;
const COST_OF_A_BROKEN_LIMIT: usize = 30;
/// A large input costs one more for each so many draws.
const DRAWS_PER_COST: usize = 4000;
/// The time limit while shrinking, where that is enough to tell a hang from a run.
const SHORT_LIMIT_MS: u64 = 100;

pub struct Shrunk {
    pub attempt: Attempt,
    pub attempts: usize,
}

impl Stress {
    /// Whether shrinking is possible and quick. Under `--max`, a broken limit needs its size.
    pub fn can_shrink(&self, found: &Attempt) -> bool {
        self.generator.is_rust()
            && (!self.generator.is_max || found.outcome.verdict() == Verdict::RuntimeError)
    }

    /// A simpler input with the same verdict, or the same one.
    pub fn shrink(
        &self,
        mut found: Attempt,
        order: Order,
        time: Duration,
        on_attempt: &dyn Fn(),
    ) -> Shrunk {
        found.generated.draws = self.generator.draws(order).unwrap_or_default();
        let full = self.judge.problem.limits();
        let timed_out = found.outcome.verdict() == Verdict::TimeLimit;
        let needed_ms =
            if timed_out { 0 } else { 4 * found.outcome.usage.unwrap_or_default().cpu_ms };
        let cpu_ms = needed_ms.max(SHORT_LIMIT_MS).min(full.cpu_ms);
        let mut attempts = Attempts {
            stress: self,
            on_attempt,
            limits: Limits { cpu_ms, idle_ms: cpu_ms, ..full },
            best: found.clone(),
            made: 0,
            spent: 0,
            deadline: Instant::now() + time,
        };
        shrink::shrink(found.generated.draws.clone(), &mut attempts);
        let Attempts { mut best, made, .. } = attempts;
        if timed_out {
            // The short limit may have caught an input that is only slowish.
            let confirmed = self.attempt(best.generated, best.build, full);
            best =
                if confirmed.outcome.verdict() == Verdict::TimeLimit { confirmed } else { found };
        }
        if self.generator.is_max {
            // It may now be small enough for the brute force.
            best.answer = self
                .judge
                .brute
                .as_ref()
                .filter(|_| best.generated.draws.len() < DRAWS_PER_COST)
                .and_then(|brute| brute.solve(&best.generated.input).ok());
        }
        Shrunk { attempt: best, attempts: made }
    }
}

struct Attempts<'a> {
    stress: &'a Stress,
    on_attempt: &'a dyn Fn(),
    limits: Limits,
    best: Attempt,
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
        let generated =
            self.stress.generator.replay(proposal, self.best.generated.draws.len()).ok()?;
        self.spent += generated.draws.len() / DRAWS_PER_COST;
        if !simpler(&generated.draws) {
            return None;
        }
        if generated.input == self.best.generated.input {
            self.best.generated = generated;
            return Some(self.best.generated.draws.clone());
        }
        let attempt = self.stress.attempt(generated, self.best.build, self.limits);
        let verdict = attempt.outcome.verdict();
        if matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit) {
            self.spent += COST_OF_A_BROKEN_LIMIT;
        }
        (verdict == self.best.outcome.verdict()).then(|| {
            self.best = attempt;
            self.best.generated.draws.clone()
        })
    }

    fn is_exhausted(&self) -> bool {
        self.spent >= BUDGET || Instant::now() > self.deadline
    }
}
