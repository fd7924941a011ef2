//! The rule on reruns when the checked build breaks the limit on time, memory or stack.
//!
//! Overflow checks can make a loop seven times slower and a function's stack frame twice as large,
//! so the site's build decides these limits. If the site's build keeps them, the checked build runs
//! again with higher limits. That run may find an overflow, and it shows what the checks cost.
//!
//! A solution that breaks a limit only now and then must not pass because a later run was lucky.
//! So the checks must explain the first run, and the site's build must pass five more times.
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

/// How many more times the site's build must pass. Costly checks can look the same as a solution
/// that sometimes breaks a limit, and only more runs tell them apart.
const CONFIRMING_RUNS: usize = 5;
/// Times vary much from run to run, so a run that takes this share of the time limit explains that
/// another run broke the limit.
const TELLING_PERCENT_OF_TIME: u64 = 50;
/// Memory varies little from run to run, so a run must come this close to a limit on memory or stack.
const TELLING_PERCENT_OF_MEMORY: u64 = 90;

/// Decides a trial of the checked build, whose `first` run broke `limit`.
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

    let mut roomy = trial.with_more_room().run_once();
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
    /// The trial whose run gave `outcome`. It differs from this trial if a rerun gave the outcome.
    pub(super) fn behind(self, outcome: &Outcome) -> Self {
        for note in &outcome.notes {
            match note {
                Note::OnSiteBuild(_) => return self.with_build(Build::Site),
                Note::RanWithMoreRoom(_) => return self.with_more_room(),
                _ => {}
            }
        }
        self
    }

    fn with_more_room(self) -> Self {
        self.with_build(Build::Roomy)
            .with_limits(roomy_limits(&self.limits))
    }
}

/// Runs the site's build in place of the trial's build. A failure says which build it comes from.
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

/// Whether a run went wrong. A run that only lacks an answer to compare with has not failed.
fn has_failed(run: &Evaluation) -> bool {
    !matches!(run.outcome.verdict(), Verdict::Accepted | Verdict::New)
}

/// Whether the checked build might trace a failure of the site's build back to an overflow.
fn may_come_from_overflow(failure: &Outcome) -> bool {
    let verdict = failure.verdict();
    let is_mistake = matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
    is_mistake && failure.broken_limit().is_none()
}

/// Whether a failure of the checked build tells the user more than the run of the site's build. If
/// both runs failed, only a crash does, because it names a line.
fn tells_more(failure: &Evaluation, on_site: &Evaluation) -> bool {
    !has_failed(on_site) || failure.outcome.verdict() == Verdict::RuntimeError
}

/// Whether a run with higher limits used enough to explain that an earlier run broke `limit`.
fn explains_broken_limit(usage: Usage, limit: Limit, limits: &Limits) -> bool {
    let comes_close_to = |kib: u64| 100 * usage.memory_kib >= TELLING_PERCENT_OF_MEMORY * kib;

    match limit {
        Limit::Time => 100 * usage.cpu_ms >= TELLING_PERCENT_OF_TIME * limits.cpu_ms,
        Limit::Memory => comes_close_to(limits.memory_kib),
        // The stack is not measured by itself, but it is a part of the memory.
        Limit::Stack => limits.stack_kib.is_some_and(comes_close_to),
        // The solution chooses the size of that stack, so it was the same in both runs.
        Limit::ThreadStack => false,
    }
}

fn with_note_that_runs_differ(mut failed: Evaluation) -> Evaluation {
    failed.outcome.notes.push(Note::RunsDiffer);
    failed
}
