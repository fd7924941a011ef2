//! The rule on reruns when the checked build breaks the time limit.
//!
//! Overflow checks can make a loop seven times slower, so the site's build decides on time. But a
//! solution that hangs only now and then must not pass because its second run was lucky. So a pass
//! of the site's build counts only if the checks explain the first run. To find that out, the
//! checked build runs again with ten times the limit.
//!
//! For example, with a limit of 2 s, and a site's build that passes:
//!
//! | the second run of the checked build | conclusion |
//! |---|---|
//! | passes in 5 s | The checks are slow. The case passes. |
//! | passes in 0.1 s | The checks are not slow. The broken time limit stands. |
//! | overflows after 5 s | The overflow is the outcome. |
//! | is stopped after 20 s | The case passes only if the site's build passes five more times. |

use super::Trial;
use crate::model::{Evaluation, Note, Verdict};
use crate::process::Limits;
use crate::roles::Build;

/// A build with overflow checks gets this many times the time limit, when its speed is not judged.
pub(super) const TIME_FACTOR_FOR_CHECKS: u64 = 10;
/// How many more times the site's build must pass if the checked build never ends. Very slow
/// checks look the same as a solution that sometimes hangs, and only more runs tell them apart.
const CONFIRMING_RUNS: usize = 5;

/// Decides a trial of the checked build, whose first run `timed_out` broke the time limit.
pub(super) fn rerun_after_time_limit(trial: Trial, mut timed_out: Evaluation) -> Evaluation {
    let site_trial = trial.with_build(Build::Site);
    let mut on_site = site_trial.run_once();
    if on_site.outcome.ran_out_of_time() {
        return timed_out;
    }
    if has_failed(&on_site) {
        return on_site;
    }

    let longer_limits = Limits {
        cpu_ms: TIME_FACTOR_FOR_CHECKS * trial.limits.cpu_ms,
        ..trial.limits
    };
    let checked = trial.with_limits(longer_limits).run_once();
    let checked_ms = cpu_ms_if_ended(&checked);
    if checked_ms.is_some() && has_failed(&checked) {
        return checked;
    }

    let checks_are_the_cause = match checked_ms {
        Some(cpu_ms) => is_at_least_half_of_limit(cpu_ms, &trial.limits),
        None => (0..CONFIRMING_RUNS).all(|_| !has_failed(&site_trial.run_once())),
    };
    if checks_are_the_cause {
        on_site.outcome.notes.push(Note::SlowChecks { checked_ms });
        on_site
    } else {
        timed_out.outcome.notes.push(Note::RunsDiffer);
        timed_out
    }
}

/// Whether a run went wrong. A run that only lacks an answer to compare with has not failed.
fn has_failed(run: &Evaluation) -> bool {
    !matches!(run.outcome.verdict(), Verdict::Accepted | Verdict::New)
}

/// The CPU time of a run, unless the run was stopped at its time limit or was not measured.
fn cpu_ms_if_ended(run: &Evaluation) -> Option<u64> {
    if run.outcome.ran_out_of_time() {
        return None;
    }
    run.outcome.usage.map(|usage| usage.cpu_ms)
}

/// Whether a run was slow enough to explain that an earlier run broke the limit. Times vary from
/// run to run, so half of the limit is enough.
fn is_at_least_half_of_limit(cpu_ms: u64, limits: &Limits) -> bool {
    2 * cpu_ms >= limits.cpu_ms
}
