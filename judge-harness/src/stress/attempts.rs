//! Shrinks a failing input with the real generator and the real solution.
//!
//! The module [`shrink`] proposes simpler random numbers for the generator. For each proposal, this
//! module generates the input and tests the solution on it. That is called an *attempt*.

use super::{Stress, Tested, shrink};
use crate::model::{Outcome, Verdict};
use crate::process::Limits;
use crate::roles::Solved;
use crate::roles::generator::{GenerateRequest, RandomNumber};
use std::time::{Duration, Instant};

/// Shrinking stops when its attempts have cost this much in total. An ordinary attempt costs 1. The
/// cost is not measured in seconds, so that a seed gives the same result on fast and slow machines.
const BUDGET: usize = 1200;
/// The extra cost of a run in which the solution exceeds a limit. Such a run is much slower.
const COST_OF_EXCEEDING_A_LIMIT: usize = 30;
/// An input is large if the generator used this many random numbers for it. Large inputs are slow
/// to test. For example, an attempt with three times this many numbers costs 3 extra.
const NUMBERS_OF_A_LARGE_INPUT: usize = 4000;

/// The lowest time limit during shrinking. On a small input, a solution that needs longer than this
/// is probably in an endless loop.
const SHORTEST_LIMIT_MS: u64 = 100;
/// The time limit during shrinking is this many times the time that the original input needed.
const TIME_MARGIN: u64 = 4;

/// Looks for a simpler input that gives the same verdict as `found`, and replaces `found` with that
/// input. The search takes at most `time`. `request` must be the request that generated the
/// original input.
///
/// Returns how many simpler inputs were tried, or `None` if this failure cannot be shrunk.
pub fn shrink_failure(
    stress: &Stress,
    found: &mut Tested,
    request: GenerateRequest,
    time: Duration,
    on_attempt: &dyn Fn(),
) -> Option<usize> {
    let generator = &stress.generator;
    let verdict = found.outcome.verdict();
    // Shrinking edits the generator's random numbers, and only a Rust generator reports them.
    if !generator.is_rust() {
        return None;
    }
    // With `--max`, an exceeded limit is caused by the size of the input, so the input must stay
    // large. Only a crash is shrunk.
    if generator.is_max && verdict != Verdict::RuntimeError {
        return None;
    }

    // To save time, the search did not ask the generator for all the random numbers that it used.
    // Shrinking edits those numbers, so the generator must run again to report them.
    let Ok(numbers) = generator.all_random_numbers(request) else {
        // The generator can fail here, for example if the list of numbers exceeds its output limit.
        // The solution's failure is still real, so the caller reports it with the original input.
        return None;
    };
    found.generated.numbers = numbers;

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
    shrink::shrink(found.generated.numbers.clone(), &mut attempts);

    let mut best = attempts.best;
    if verdict == Verdict::TimeLimit {
        // Shrinking used a shortened time limit, and the solution might finish within the real
        // limit. So the shrunk input is tested again with the real limit.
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

/// Returns limits with a shorter time. Shrinking runs the solution many times, and each run that
/// hangs would otherwise use the problem's whole time limit.
fn limits_for_shrinking(failure: &Outcome, full_limits: Limits) -> Limits {
    // After an exceeded time limit, the measured time does not say how long a normal run takes.
    // Such a failure gets the shortest limit.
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

/// `--max` searches without the brute force, but the shrunk input may be small enough for it. If
/// the brute force fails, `found` gets no answer.
fn add_answer_if_small(stress: &Stress, found: &mut Tested) {
    if found.generated.numbers.len() < NUMBERS_OF_A_LARGE_INPUT
        && let Ok(Some(brute)) = stress.judge.brute()
    {
        found.answer = match stress.judge.ask_brute(brute, &found.generated.input) {
            Ok(Solved::Answer(answer)) => Some(answer),
            _ => None,
        };
    }
}

struct Attempts<'a> {
    stress: &'a Stress<'a>,
    on_attempt: &'a dyn Fn(),
    limits: Limits,
    /// The simplest input so far on which the solution fails.
    best: Tested,
    count: usize,
    /// How much of [`BUDGET`] has been used.
    spent: usize,
    deadline: Instant,
}

impl shrink::Oracle for Attempts<'_> {
    fn attempt(
        &mut self,
        proposal: &[RandomNumber],
        is_simpler: &dyn Fn(&[RandomNumber]) -> bool,
    ) -> Option<Vec<RandomNumber>> {
        self.count += 1;
        self.spent += 1;
        (self.on_attempt)();

        // The generator may fail on the edited random numbers. Such a proposal is only skipped.
        let most_numbers = self.best.generated.numbers.len();
        let generated = self.stress.generator.replay(proposal, most_numbers).ok()?;
        self.spent += generated.numbers.len() / NUMBERS_OF_A_LARGE_INPUT;
        if !is_simpler(&generated.numbers) {
            return None;
        }

        // Different random numbers can produce the same input text. That text is already known to
        // make the solution fail, so the solution does not need to run again.
        if generated.input == self.best.generated.input {
            self.best.generated = generated;
            return Some(self.best.generated.numbers.clone());
        }

        let tested = self.stress.test(generated, self.best.build, self.limits);
        let verdict = tested.outcome.verdict();
        if exceeds_a_limit(verdict) {
            self.spent += COST_OF_EXCEEDING_A_LIMIT;
        }
        if verdict != self.best.outcome.verdict() {
            return None;
        }

        self.best = tested;
        Some(self.best.generated.numbers.clone())
    }

    fn is_exhausted(&self) -> bool {
        self.spent >= BUDGET || Instant::now() > self.deadline
    }
}

fn exceeds_a_limit(verdict: Verdict) -> bool {
    matches!(
        verdict,
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit
    )
}
