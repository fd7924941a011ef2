//! Decides the verdict when the checked build exceeds the time, memory or stack limit. The *checked
//! build* has overflow checks. The *site's build* has the compiler flags of the online judge.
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
//! | passes in 0.1 s | The checks are not slow. The broken time limit stands. |
//! | overflows after 5 s | The overflow is the outcome. |
//! | is stopped after 20 s | The case passes, with a note that an overflow may be missed. |

use super::Trial;
use crate::model::{Evaluation, Limit, Note, Outcome, Verdict};
use crate::process::{Limits, Usage};
use crate::roles::{Build, roomy_limits};

/// The number of extra runs that the solution must pass when compiled as on the online judge, after
/// it exceeded a limit with overflow checks. The cause may be the checks, or a solution that
/// exceeds the limit only sometimes. Only more runs can show which.
const CONFIRMING_RUNS: usize = 5;
/// A repeated run confirms that the time limit was exceeded if it takes at least this percentage of
/// the limit. The percentage is low, because running times vary a lot between runs.
const CONFIRMING_PERCENT_OF_TIME: u64 = 50;
/// A repeated run confirms that the memory or stack limit was exceeded if it uses at least this
/// percentage of the limit. The percentage is high, because memory use varies little between runs.
const CONFIRMING_PERCENT_OF_MEMORY: u64 = 90;

/// Returns the final result for a solution whose `first` run, with overflow checks, exceeded
/// `limit`. It runs the solution again to find out whether the checks were the cause.
pub(super) fn rerun_after_broken_limit(
    trial: Trial,
    first: Evaluation,
    limit: Limit,
) -> Evaluation {
    let mut on_site = run_site_build(trial);
    if on_site.outcome.broken_limit() == Some(limit) {
        return first;
    }
    if has_failed(&on_site) && !may_come_from_overflow(&on_site.outcome) {
        return on_site;
    }

    let mut roomy = trial.with_higher_limits().run_once();
    let roomy_limit = roomy.outcome.broken_limit();
    if roomy_limit.is_none() && has_failed(&roomy) && tells_more(&roomy, &on_site) {
        roomy.outcome.notes.push(Note::RanWithMoreRoom(limit));
        return roomy;
    }
    if has_failed(&on_site) {
        return on_site;
    }

    let note = match roomy_limit {
        Some(roomy_limit) => Note::ChecksDidNotFinish(roomy_limit),
        None => {
            let usage = roomy.outcome.usage.unwrap_or_default();
            if !explains_broken_limit(usage, limit, &trial.limits) {
                return with_note_that_runs_differ(first);
            }
            Note::CostlyChecks { limit, usage }
        }
    };

    match first_failure_in_confirming_runs(trial) {
        Some(failed) if failed.outcome.verdict() == Verdict::Fail => failed,
        Some(_) => with_note_that_runs_differ(first),
        None => {
            on_site.outcome.notes.push(note);
            on_site
        }
    }
}

impl Trial<'_> {
    /// Returns a copy of `self` with the build and the limits that produced `outcome`. These differ
    /// from the original ones if the outcome comes from a repeated run after an exceeded limit.
    pub(super) fn behind(self, outcome: &Outcome) -> Self {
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

/// Runs the solution compiled with the online judge's flags, whatever `trial.build` is. If the run
/// fails, the outcome gets a note that says which build failed.
fn run_site_build(trial: Trial) -> Evaluation {
    let mut run = trial.with_build(Build::Site).run_once();
    if has_failed(&run) {
        let site = trial.judge.problem.site;
        run.outcome.notes.push(Note::OnSiteBuild(site));
    }
    run
}

fn first_failure_in_confirming_runs(trial: Trial) -> Option<Evaluation> {
    (0..CONFIRMING_RUNS)
        .map(|_| run_site_build(trial))
        .find(has_failed)
}

/// Returns whether a run failed. A run that has no answer to compare with does not count as failed.
fn has_failed(run: &Evaluation) -> bool {
    !matches!(run.outcome.verdict(), Verdict::Accepted | Verdict::New)
}

/// Returns whether an integer overflow could be the cause of `failure`, which is from a build
/// without overflow checks.
fn may_come_from_overflow(failure: &Outcome) -> bool {
    let verdict = failure.verdict();
    let is_mistake = matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
    is_mistake && failure.broken_limit().is_none()
}

/// Returns whether to report `failure`, a run with overflow checks, instead of `on_site`, a run
/// with the online judge's flags. If both runs failed, `failure` is reported only if it is a crash,
/// because a crash shows a line number.
fn tells_more(failure: &Evaluation, on_site: &Evaluation) -> bool {
    !has_failed(on_site) || failure.outcome.verdict() == Verdict::RuntimeError
}

/// Returns whether `usage`, measured in a run with higher limits, is near or above `limit`. If so,
/// overflow checks can explain why an earlier run exceeded that limit.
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
