//! Judges many cases in parallel.

use super::library_copy::{self, Refreshed};
use super::{Judge, Subject, locate};
use crate::cases::Case;
use crate::language::Toolbox;
use crate::library::copy::Refresher;
use crate::model::{GaveUp, Note, Outcome, Problem};
use crate::roles::Build;
use crate::workspace::{Selected, Selection};
use anyhow::Result;
use indicatif::ProgressBar;
use rayon::prelude::*;
use std::sync::Arc;

#[derive(Default)]
pub struct Batch {
    /// The judged cases, in the order in which they were selected. All cases of one problem are
    /// next to each other.
    pub cases: Vec<JudgedCase>,
    /// The compile errors of problems that were only compiled, because they lack cases or an
    /// interactor.
    pub compile_errors: Vec<(Problem, Outcome)>,
    /// The errors that belong to no single case, such as a solution file that cannot be read.
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
    /// One message for each solution that got a new copy of the library.
    pub notes: Vec<String>,
}

pub struct JudgedCase {
    pub judge: Arc<Judge>,
    pub case: Case,
    pub outcome: Outcome,
}

/// What a command does with each case, such as judging it or recording its snapshot.
pub type Step<'a> = &'a (dyn Fn(&Judge, &Case) -> Outcome + Sync);

/// Creates a progress bar from the number of items and a word for one item, such as `"case"`.
pub type Progress = fn(Option<u64>, &str) -> ProgressBar;

/// Judges a case on the checked build, and records no snapshot.
pub fn judge_only(judge: &Judge, case: &Case) -> Outcome {
    judge.judge_case(case, Build::Checked).outcome
}

/// Works like [`judge_only`], but also adds excerpts to an outcome that passed. Stderr is shown in
/// full.
pub fn judge_with_evidence(judge: &Judge, case: &Case) -> Outcome {
    let mut trial = judge.trial(Subject::Case(case), Build::Checked);
    trial.limits.keeps_all_stderr = true;

    let evaluation = judge.judge_case_in(trial, case);
    if !evaluation.outcome.passed() {
        // `judge_case_in` has already added the excerpts to a failed outcome.
        return evaluation.outcome;
    }

    trial.with_evidence(evaluation).outcome
}

impl Batch {
    pub fn from_error(error: anyhow::Error) -> Batch {
        Batch {
            errors: vec![format!("{error:#}")],
            ..Batch::default()
        }
    }

    /// Compiles each selected problem, and calls `step` on each of its cases. If a solution fails
    /// and its copy of the library is then updated, the solution is judged again. Also saves
    /// whether each problem passed, so that `judge list` can show that later.
    pub fn run(
        refresher: &Refresher,
        selection: Selection,
        step: Step,
        progress: Progress,
    ) -> Batch {
        let judge_all = || Batch::judge(&refresher.toolbox, &selection, step, progress);
        // With several problems, every core is busy, and most solutions pass without a look at the
        // library.
        let mut batch = match selection.problems.as_slice() {
            [only] => library_copy::looking_ahead(refresher, &only.problem, judge_all),
            _ => judge_all(),
        };

        let refreshes = batch
            .cases
            .par_chunk_by_mut(|left, right| Arc::ptr_eq(&left.judge, &right.judge))
            .map(|cases| library_copy::after_judging(refresher, cases, step))
            .collect();
        batch.add_messages(refreshes);

        for Selected { problem, .. } in &selection.compile_only {
            if let Err(error) = batch.compile_without_judging(refresher, problem) {
                batch.errors.push(format!("{error:#}"));
            }
        }

        batch.save_problem_states(refresher, selection.problems);
        batch
    }

    /// Works like [`Batch::run`], for a `step` that records snapshots. Such a step must not be
    /// repeated, so the copies of the library are updated before the step runs.
    pub fn record(
        refresher: &Refresher,
        selection: Selection,
        step: Step,
        progress: Progress,
    ) -> Batch {
        let refreshes = selection
            .problems
            .par_iter()
            .map(|selected| library_copy::before_recording(refresher, selected))
            .collect();

        let mut batch = Batch::judge(&refresher.toolbox, &selection, step, progress);
        batch.add_messages(refreshes);

        batch.save_problem_states(refresher, selection.problems);
        batch
    }

    fn judge(
        toolbox: &Arc<Toolbox>,
        selection: &Selection,
        step: Step,
        progress: Progress,
    ) -> Batch {
        let problems = &selection.problems;
        let bar = progress(Some(problems.len() as u64), "build");
        let judges: Vec<_> = problems
            .par_iter()
            .with_max_len(1)
            .map(|selected| build_judge(toolbox, &selected.problem))
            .inspect(|_| bar.inc(1))
            .collect();
        drop(bar);

        let mut errors = selection.errors.clone();
        let mut work = Vec::new();
        for (judge, selected) in judges.into_iter().zip(problems) {
            match judge {
                Ok(judge) => {
                    for case in &selected.cases {
                        work.push((Arc::clone(&judge), case.clone()));
                    }
                }
                Err(error) => errors.push(format!("{error:#}")),
            }
        }

        Batch {
            cases: in_parallel(work, step, progress),
            compile_errors: Vec::new(),
            errors,
            warnings: selection.warnings.clone(),
            notes: Vec::new(),
        }
    }

    fn compile_without_judging(&mut self, refresher: &Refresher, problem: &Problem) -> Result<()> {
        let mut judge = Judge::new(&refresher.toolbox, problem)?;
        if !judge.is_started || judge.solution.compile(Build::Checked)?.is_ok() {
            return Ok(());
        }

        let refreshed = library_copy::refresh(refresher, problem, &judge.solution, Build::Checked);
        if refreshed.has_changed {
            judge = Judge::new(&refresher.toolbox, problem)?;
        }
        self.add_messages(vec![refreshed]);

        if let Some(outcome) = judge.compile_and_report(Build::Checked)? {
            self.compile_errors.push((problem.clone(), outcome));
        }
        Ok(())
    }

    fn add_messages(&mut self, refreshes: Vec<Refreshed>) {
        for refreshed in refreshes {
            self.notes.extend(refreshed.note);
            self.warnings.extend(refreshed.warning);
            self.errors.extend(refreshed.error);
        }
    }

    /// Returns the judged cases of `problem`. If several solution files of the problem were judged,
    /// only the results for `problem.solution` are returned.
    pub fn cases_of(&self, problem: &Problem) -> &[JudgedCase] {
        let Some(start) = self.cases.iter().position(|case| case.belongs_to(problem)) else {
            return &[];
        };

        let rest = &self.cases[start..];
        let length = rest
            .iter()
            .take_while(|case| case.belongs_to(problem))
            .count();
        &rest[..length]
    }

    /// Saves whether each problem passed all its selected cases, for `judge list` to show.
    fn save_problem_states(&self, refresher: &Refresher, problems: Vec<Selected>) {
        let toolbox = &refresher.toolbox;
        for mut selected in problems {
            // The outcomes of cancelled runs say nothing about the solution.
            if toolbox.runner.is_cancelled() {
                return;
            }

            if let Some(digest) = refresher.digest_of_written(&selected.problem) {
                selected.digest.solution = digest;
            }

            let cases = self.cases_of(&selected.problem);
            let passed = !cases.is_empty() && cases.iter().all(|case| case.outcome.passed());
            selected.remember(passed, toolbox.files_read(&selected.problem.folder));
        }
    }
}

impl JudgedCase {
    fn belongs_to(&self, problem: &Problem) -> bool {
        let own_problem = &self.judge.problem;
        own_problem.name == problem.name && own_problem.solution == problem.solution
    }
}

/// Compiles a problem's solution and its helper programs in parallel. A compile error does not make
/// this function fail. It is reported later, in the outcome of each case.
pub(super) fn build_judge(toolbox: &Arc<Toolbox>, problem: &Problem) -> Result<Arc<Judge>> {
    let judge = Judge::new(toolbox, problem)?;

    // The other errors are ignored here, because each case that needs the result reports them.
    let (solution_result, _other_results) = rayon::join(
        || judge.solution.compile(Build::Checked),
        || rayon::join(|| judge.output_traps(), || judge.build_helpers()),
    );
    solution_result?;

    Ok(Arc::new(judge))
}

/// The results are in the order of `work`.
pub fn in_parallel(
    work: Vec<(Arc<Judge>, Case)>,
    step: Step,
    progress: Progress,
) -> Vec<JudgedCase> {
    let bar = progress(Some(work.len() as u64), "case");

    // Cases differ greatly in their running time, so a thread takes only one case at a time.
    work.into_par_iter()
        .with_max_len(1)
        .map(|(judge, case)| {
            let outcome = step(&judge, &case);
            bar.inc(1);
            JudgedCase {
                judge,
                case,
                outcome,
            }
        })
        .collect()
}

/// Finds the input lines that caused each failure, and adds those lines to the case's outcome.
/// `is_wanted` gets the index of a case, and says whether to search in that case.
///
/// All searches share one time budget, which is given out in the order of `cases`. A case whose
/// search does not fit in the budget gets a note instead.
pub fn locate_failures(cases: &mut [JudgedCase], build: Build, is_wanted: impl Fn(usize) -> bool) {
    let mut budget = locate::TimeBudget::for_one_report();
    let mut searches = Vec::new();

    for (index, judged) in cases.iter_mut().enumerate() {
        if !is_wanted(index) {
            continue;
        }

        let trial = judged.judge.trial(Subject::Case(&judged.case), build);
        if budget.reserve(trial, &judged.outcome) {
            searches.push((trial, &mut judged.outcome));
        } else {
            let note = Note::InputLinesNotFound(GaveUp::TooManyFailures);
            judged.outcome.notes.push(note);
        }
    }

    searches
        .into_par_iter()
        .with_max_len(1)
        .for_each(|(trial, outcome)| locate::locate(trial, outcome));
}
