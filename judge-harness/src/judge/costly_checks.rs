//! Decides the verdict when the checked build exceeds the time, memory or stack limit.
//!
//! Overflow checks can make a loop seven times slower and a function's stack frame twice as large.
//! So the site's build decides whether a limit is exceeded. If the site's build stays within the
//! limits, the checked build runs again with higher limits. That run may find an overflow, and it
//! shows how much the checks cost.
//!
//! A solution that exceeds a limit in only some runs must not pass because a later run was lucky.
//! So the second run of the checked build must also be near or above the limit, and the site's
//! build must pass five more times.
//!
//! For example, with a limit of 2 s, and a site's build that always passes:
//!
//! | the second run of the checked build | conclusion |
//! |---|---|
//! | passes in 5 s | The checks are slow. The case passes. |
//! | passes in 0.1 s | The checks are not slow. The case fails with `TLE`. |
//! | overflows after 5 s | The case fails, and the overflow is reported. |
//! | is stopped after 20 s | The case passes, with a note that an overflow may be missed. |

use super::Trial;
use crate::model::{Cause, Evaluation, Failure, Limit, Note, Outcome, Verdict};
use crate::process::{Limits, Usage};
use crate::roles::{Build, roomy_limits};

/// After the checked build exceeded a limit, the site's build must pass this many extra runs. They
/// show whether the overflow checks were the cause, or whether the solution varies from run to run.
const CONFIRMING_RUNS: usize = 5;
/// A repeated run confirms that the time limit was exceeded if it takes at least this percentage of
/// the limit. The percentage is low, because running times vary a lot between runs.
const CONFIRMING_PERCENT_OF_TIME: u64 = 50;
/// A repeated run confirms that the memory or stack limit was exceeded if it uses at least this
/// percentage of the limit. The percentage is high, because memory use varies little between runs.
const CONFIRMING_PERCENT_OF_MEMORY: u64 = 90;

/// `first` is the run of the checked build that exceeded `limit`.
pub(super) fn rerun_after_broken_limit(
    trial: Trial,
    first: Evaluation,
    limit: Limit,
) -> Evaluation {
    // Step 1: run the site's build. If it fails too, the checks were not the cause. But a wrong
    // answer or a crash may come from an overflow, which step 2 can find.
    let mut site_run = run_site_build(trial);
    if site_run.outcome.broken_limit() == Some(limit) {
        return first;
    }
    if has_failed(&site_run) && !may_come_from_overflow(&site_run.outcome) {
        return site_run;
    }

    // Step 2: run the checked build with higher limits, so that it can reach an overflow.
    let mut checked_run = trial.with_higher_limits().run_once();
    let limit_broken_again = checked_run.outcome.broken_limit();
    // If both builds failed, report the checked build's failure only if it is a crash. A crash is
    // more useful, because it has a line number.
    let says_more =
        !has_failed(&site_run) || checked_run.outcome.verdict() == Verdict::RuntimeError;
    if limit_broken_again.is_none() && has_failed(&checked_run) && says_more {
        checked_run.outcome.notes.push(Note::RanWithMoreRoom(limit));
        return checked_run;
    }
    if has_failed(&site_run) {
        return site_run;
    }

    // Step 3: the site's build passed. Make sure that the checks really cost enough to explain why
    // the first run exceeded the limit.
    let note = match limit_broken_again {
        Some(higher_limit) => Note::ChecksDidNotFinish(higher_limit),
        None => {
            let mut usage = checked_run.outcome.usage.unwrap_or_default();
            // `usage` omits memory that was allocated but never used. So run again with the normal
            // limit, to see whether the allocation fails again.
            if let Cause::Failed(Failure::Allocation { kib, .. }) = first.outcome.cause
                && trial.run_once().outcome.cause == first.outcome.cause
            {
                usage.memory_kib = usage.memory_kib.max(kib);
            }
            if !explains_broken_limit(usage, limit, &trial.limits) {
                return with_note_that_runs_differ(first);
            }
            Note::CostlyChecks { limit, usage }
        }
    };

    // Step 4: make sure that the site's build did not pass by luck. The verdict `FAIL` is an error
    // outside the solution, so it is reported as it is.
    let mut confirming_runs = (0..CONFIRMING_RUNS).map(|_| run_site_build(trial));
    match confirming_runs.find(has_failed) {
        Some(failed) if failed.outcome.verdict() == Verdict::Fail => failed,
        Some(_) => with_note_that_runs_differ(first),
        None => {
            site_run.outcome.notes.push(note);
            site_run
        }
    }
}

impl Trial<'_> {
    /// Returns a copy of `self` with the build and the limits that produced `outcome`. If a limit
    /// was exceeded, the outcome may come from a later run with another build or with higher
    /// limits.
    pub(super) fn that_produced(self, outcome: &Outcome) -> Self {
        for note in &outcome.notes {
            match note {
                Note::OnSiteBuild(_) => return self.with_build(Build::Site),
                Note::RanWithMoreRoom(_) => return self.with_higher_limits(),
                _ => {}
            }
        }
        self
    }

    fn with_higher_limits(self) -> Self {
        self.with_build(Build::Roomy)
            .with_limits(roomy_limits(&self.limits))
    }
}

/// If the run fails, its outcome gets a note that says which build failed.
pub(super) fn run_site_build(trial: Trial) -> Evaluation {
    let mut run = trial.with_build(Build::Site).run_once();
    if has_failed(&run) {
        let site = trial.judge.problem.site;
        run.outcome.notes.push(Note::OnSiteBuild(site));
    }
    run
}

/// A missing answer is not a failure.
pub(super) fn has_failed(run: &Evaluation) -> bool {
    !matches!(run.outcome.verdict(), Verdict::Accepted | Verdict::New)
}

/// Returns whether an integer overflow could be the cause of `failure`, which is from a build
/// without overflow checks.
fn may_come_from_overflow(failure: &Outcome) -> bool {
    let verdict = failure.verdict();
    let is_mistake = matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
    is_mistake && failure.broken_limit().is_none()
}

/// Returns whether the checked build needs about as much as `limit` allows, or more. `usage` comes
/// from its second run, which had higher limits.
///
/// If the checked build always needs that much, its overflow checks explain why the first run
/// failed. If it now needs much less, the solution itself must vary from run to run.
fn explains_broken_limit(usage: Usage, limit: Limit, limits: &Limits) -> bool {
    let comes_close_to = |kib: u64| 100 * usage.memory_kib >= CONFIRMING_PERCENT_OF_MEMORY * kib;

    match limit {
        Limit::Time => 100 * usage.cpu_ms >= CONFIRMING_PERCENT_OF_TIME * limits.cpu_ms,
        Limit::Memory => comes_close_to(limits.memory_kib),
        // Stack use is not measured separately, so the total memory is used as an upper bound.
        Limit::Stack => limits.stack_kib.is_some_and(comes_close_to),
        // The solution itself sets the stack size of its threads. Higher limits do not change that
        // size, so they cannot explain why only one run overflowed the stack.
        Limit::ThreadStack => false,
    }
}

fn with_note_that_runs_differ(mut failed: Evaluation) -> Evaluation {
    failed.outcome.notes.push(Note::RunsDiffer);
    failed
}
