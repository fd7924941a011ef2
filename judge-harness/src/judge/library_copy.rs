//! Decides when a command updates a solution's copy of the user's library.
//!
//! | command | when |
//! |---|---|
//! | `run`, `stress`, `submit` | before the solution runs |
//! | `test`, `watch` | after the solution has failed, and then it is judged again |
//! | `add`, `accept` | if the solution would fail, before any output becomes a snapshot |
//! | `cargo test` | never |
//!
//! So a solution that passes `judge test` stays as it is when the library changes.

use super::Judge;
use super::batch::{self, JudgedCase, Step};
use crate::library::copy::{Refresh, Refresher};
use crate::library::has_copy;
use crate::model::problem::MANIFEST;
use crate::model::{Outcome, Problem, Verdict};
use crate::roles::{Build, Solution};
use crate::workspace::Selected;
use rayon::prelude::*;
use std::sync::Arc;
use std::thread;

/// The maximum number of attempts to update a solution's copy of the library. An attempt fails if
/// another program, such as an editor, saves the solution at the same time.
const MAX_ATTEMPTS: usize = 3;

/// The result of updating one solution's copy of the library.
#[derive(Default)]
pub struct Refreshed {
    /// Whether the solution's file has changed, so that it must be read again.
    pub has_changed: bool,
    /// The line that tells the user that `judge` has written to the solution.
    pub note: Option<String>,
    pub warning: Option<String>,
    /// The reason why the solution did not get the library code that it needs.
    pub error: Option<String>,
}

/// Returns whether there is a library that could be copied into the problem's solution.
pub fn is_possible(problem: &Problem) -> bool {
    let manifest = problem.shared.library_folder().join(MANIFEST);
    problem.solution.ends_with(".rs") && manifest.exists()
}

/// Does `work`, which compiles the problem's solution. Meanwhile, another thread finds out whether
/// the solution's copy of the library is out of date, so that [`refresh`] need not wait for that.
pub fn looking_ahead<T>(refresher: &Refresher, problem: &Problem, work: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        if is_possible(problem) {
            scope.spawn(|| refresher.look_ahead(problem));
        }
        work()
    })
}

/// Returns whether a solution lacks library code, or its copy of the library may be out of date.
fn is_due(refresher: &Refresher, judge: &Judge) -> bool {
    let errors = match judge.solution.compile(Build::Checked) {
        Ok(Err(errors)) => errors.as_slice(),
        _ => &[],
    };
    let source = &judge.solution.source;
    is_possible(&judge.problem) && refresher.is_needed(&judge.problem, source, errors)
}

/// Works like [`is_due`], for `cargo test`, which never updates a copy of the library.
pub fn lacks_current_copy(judge: &Judge) -> bool {
    is_due(&Refresher::new(&judge.toolbox), judge)
}

/// Copies the library code that `solution` lacks, and updates library code that is out of date. The
/// compile errors of `build` show what the solution lacks.
pub fn refresh(
    refresher: &Refresher,
    problem: &Problem,
    solution: &Solution,
    build: Build,
) -> Refreshed {
    let mut refreshed = Refreshed::default();
    if !is_possible(problem) {
        return refreshed;
    }

    let attempt = |solution: &Solution| match solution.compile(build) {
        Ok(Ok(_)) => refresher.refresh(problem, &solution.source, &[]),
        Ok(Err(errors)) => refresher.refresh(problem, &solution.source, errors),
        // The compiler could not be run. The command reports that when it needs the build.
        Err(_) => Ok(Refresh::Unchanged),
    };

    let mut result = attempt(solution);
    for _ in 1..MAX_ATTEMPTS {
        if let Ok(Refresh::Overtaken(_)) = result {
            refreshed.has_changed = true;
            result = Solution::read(&refresher.toolbox, problem).and_then(|saved| attempt(&saved));
        }
    }

    match result {
        Ok(Refresh::Unchanged) => {}
        Ok(Refresh::Written(update)) => {
            let path = &solution.source.path;
            refreshed.has_changed = true;
            refreshed.warning = update.warning;
            refreshed.note = Some(if contains_copy(solution) {
                format!("refreshed the copy of the library in {path}")
            } else {
                format!("copied library code into {path}")
            });
        }
        Ok(Refresh::Overtaken(error)) | Err(error) => refreshed.error = Some(format!("{error:#}")),
    }
    refreshed
}

/// If a solution has failed, updates its copy of the library and calls `step` on its cases again.
/// `cases` are the results of one solution, and are replaced with the new results.
pub fn after_judging(refresher: &Refresher, cases: &mut [JudgedCase], step: Step) -> Refreshed {
    let judge = Arc::clone(&cases[0].judge);
    let has_failed = cases.iter().any(|case| is_fault_of(&judge, &case.outcome));
    // The outcomes of cancelled runs say nothing about the solution.
    if !has_failed || refresher.toolbox.runner.is_cancelled() {
        return Refreshed::default();
    }

    let mut refreshed = refresh(refresher, &judge.problem, &judge.solution, Build::Checked);
    if refreshed.has_changed {
        match batch::build_judge(&refresher.toolbox, &judge.problem) {
            Ok(new_judge) => cases.par_iter_mut().with_max_len(1).for_each(|judged| {
                judged.outcome = step(&new_judge, &judged.case);
                judged.judge = Arc::clone(&new_judge);
            }),
            Err(error) => refreshed.error = Some(format!("{error:#}")),
        }
    }
    refreshed
}

/// Updates the solution's copy of the library if a selected case would fail. A case with no answer
/// and no snapshot counts as failing. So the library code is updated before the first snapshot of
/// such a case is saved.
pub fn before_recording(refresher: &Refresher, selected: &Selected) -> Refreshed {
    let problem = &selected.problem;
    if !is_possible(problem) {
        return Refreshed::default();
    }
    // An error is ignored here, because the judging that follows reports it.
    let Ok(judge) = batch::build_judge(&refresher.toolbox, problem) else {
        return Refreshed::default();
    };

    let fails = |case| is_fault_of(&judge, &batch::judge_only(&judge, case));
    if is_due(refresher, &judge) && selected.cases.par_iter().any(fails) {
        refresh(refresher, problem, &judge.solution, Build::Checked)
    } else {
        Refreshed::default()
    }
}

/// Returns whether an edit of the library can change `cases`, which are the results of one
/// solution.
pub fn depends_on_library(cases: &[JudgedCase]) -> bool {
    cases.iter().any(|case| {
        let does_not_compile = case.outcome.verdict() == Verdict::CompileError;
        let may_use_library = does_not_compile || contains_copy(&case.judge.solution);
        may_use_library && is_fault_of(&case.judge, &case.outcome)
    })
}

/// Returns whether `outcome` is a failure that an update of the library code could fix. A broken
/// checker is not such a failure, and neither is the wrong answer of a solution that is still the
/// template.
fn is_fault_of(judge: &Judge, outcome: &Outcome) -> bool {
    match outcome.verdict() {
        Verdict::Accepted | Verdict::Fail => false,
        Verdict::CompileError => true,
        _ => judge.is_started,
    }
}

fn contains_copy(solution: &Solution) -> bool {
    has_copy(&String::from_utf8_lossy(&solution.source.code))
}
