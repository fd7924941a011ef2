//! Judges many cases in parallel.

use super::{Judge, Subject, locate};
use crate::cases::Case;
use crate::language::Toolbox;
use crate::model::{GaveUp, Note, Outcome, Problem};
use crate::roles::Build;
use crate::workspace::{Selected, Selection};
use anyhow::Result;
use indicatif::ProgressBar;
use rayon::prelude::*;
use std::sync::Arc;

/// The results of judging a selection of cases.
#[derive(Default)]
pub struct Batch {
    /// The judged cases in the order of the selection, so the cases of a problem are together.
    pub cases: Vec<JudgedCase>,
    /// The errors that belong to no single case, such as a solution file that cannot be read.
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
}

pub struct JudgedCase {
    pub judge: Arc<Judge>,
    pub case: Case,
    pub outcome: Outcome,
}

/// What a command does with each case, such as judging it or recording its snapshot.
pub type Step<'a> = &'a (dyn Fn(&Judge, &Case) -> Outcome + Sync);

/// A function that makes a progress bar, from a total and the noun for what is counted.
pub type Progress = fn(Option<u64>, &str) -> ProgressBar;

/// The [`Step`] that judges a case on the checked build, and does nothing else.
pub fn judge_only(judge: &Judge, case: &Case) -> Outcome {
    judge.judge_case(case, Build::Checked).outcome
}

/// The [`Step`] that judges a case, and adds excerpts of its texts even if the case passes.
pub fn judge_with_evidence(judge: &Judge, case: &Case) -> Outcome {
    let evaluation = judge.judge_case(case, Build::Checked);
    if !evaluation.outcome.passed() {
        // A failure has its evidence already.
        return evaluation.outcome;
    }

    let trial = judge.trial(Subject::Case(case), Build::Checked);
    trial.with_evidence(evaluation).outcome
}

impl Batch {
    /// A batch without cases, for a command that failed before it could judge anything.
    pub fn from_error(error: anyhow::Error) -> Batch {
        Batch {
            errors: vec![format!("{error:#}")],
            ..Batch::default()
        }
    }

    /// Builds each selected problem, and calls `step` on each of its cases. Whether the problem
    /// passed is saved for `judge list`.
    pub fn run(
        toolbox: &Arc<Toolbox>,
        selection: Selection,
        step: Step,
        progress: Progress,
    ) -> Batch {
        let Selection {
            problems,
            mut errors,
            warnings,
        } = selection;
        let judges = build_judges(toolbox, &problems, progress);

        let mut work = Vec::new();
        for (judge, selected) in judges.into_iter().zip(&problems) {
            match judge {
                Ok(judge) => {
                    for case in &selected.cases {
                        work.push((Arc::clone(&judge), case.clone()));
                    }
                }
                Err(error) => errors.push(format!("{error:#}")),
            }
        }

        let batch = Batch {
            cases: in_parallel(work, step, progress),
            errors,
            warnings,
        };
        batch.remember_results(toolbox, &problems);
        batch
    }

    /// The judged cases of one problem with one solution file.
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

    fn remember_results(&self, toolbox: &Toolbox, problems: &[Selected]) {
        for selected in problems {
            // The outcomes of cancelled runs say nothing about the solution.
            if toolbox.runner.is_cancelled() {
                return;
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

/// Builds a judge for each problem in parallel. The results are in the order of `problems`.
fn build_judges(
    toolbox: &Arc<Toolbox>,
    problems: &[Selected],
    progress: Progress,
) -> Vec<Result<Arc<Judge>>> {
    let bar = progress(Some(problems.len() as u64), "build");
    problems
        .par_iter()
        .with_max_len(1)
        .map(|selected| build_judge(toolbox, &selected.problem))
        .inspect(|_| bar.inc(1))
        .collect()
}

/// Compiles a problem's solution and its helpers at the same time. A source that does not compile
/// is no error here, because each case reports that in its own outcome.
fn build_judge(toolbox: &Arc<Toolbox>, problem: &Problem) -> Result<Arc<Judge>> {
    let judge = Judge::new(toolbox, problem)?;

    let (solution_result, _helpers_result) = rayon::join(
        || judge.solution.compile(Build::Checked),
        || judge.build_helpers(),
    );
    solution_result?;

    Ok(Arc::new(judge))
}

/// Calls `step` on each case in parallel. The results are in the order of `work`.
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

/// Looks for the failing part of the input, in each case whose index `is_wanted` accepts. If there
/// is not enough time for all of these cases, the earlier cases are searched.
pub fn locate_failures(cases: &mut [JudgedCase], build: Build, is_wanted: impl Fn(usize) -> bool) {
    let mut allowance = locate::Allowance::for_one_report();
    let mut searches = Vec::new();

    for (index, judged) in cases.iter_mut().enumerate() {
        if !is_wanted(index) {
            continue;
        }

        let trial = judged.judge.trial(Subject::Case(&judged.case), build);
        if allowance.reserve(trial, &judged.outcome) {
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
