//! Many cases, judged in parallel.

use super::{Judge, Subject, locate};
use crate::cases::Case;
use crate::language::Toolbox;
use crate::model::{Outcome, Problem};
use crate::roles::Build;
use crate::workspace::Selection;
use anyhow::Result;
use indicatif::ProgressBar;
use rayon::prelude::*;
use std::sync::Arc;
use std::time::Instant;

#[derive(Default)]
pub struct Batch {
    pub cases: Vec<JudgedCase>,
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
}

pub struct JudgedCase {
    pub judge: Arc<Judge>,
    pub case: Case,
    pub outcome: Outcome,
}

/// What to do with one case.
pub type Step<'a> = &'a (dyn Fn(&Judge, &Case) -> Outcome + Sync);

/// Makes a bar that counts so many of a noun.
pub type Progress = fn(Option<u64>, &str) -> ProgressBar;

/// The step that only judges.
pub fn judge_only(judge: &Judge, case: &Case) -> Outcome {
    judge.case(case, Build::Checked).outcome
}

/// The same, and a pass gets its texts as a failure does.
pub fn judge_with_evidence(judge: &Judge, case: &Case) -> Outcome {
    let evaluation = judge.case(case, Build::Checked);
    if !evaluation.outcome.passed() {
        return evaluation.outcome;
    }
    judge
        .trial(Subject::Case(case), Build::Checked)
        .with_evidence(evaluation)
        .outcome
}

impl Batch {
    pub fn of_error(error: anyhow::Error) -> Batch {
        Batch {
            errors: vec![format!("{error:#}")],
            ..Batch::default()
        }
    }

    /// Builds each selected problem, and takes `step` on each of its cases.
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
        let build = |problem: &Problem| {
            let judge = Judge::new(toolbox, problem)?;
            let compile = || judge.solution.compile(Build::Checked);
            rayon::join(compile, || judge.build_helpers()).0?;
            Ok(Arc::new(judge))
        };
        let bar = progress(Some(problems.len() as u64), "build");
        let judges = problems
            .par_iter()
            .with_max_len(1)
            .map(|selected| build(&selected.problem));
        let judges: Vec<Result<Arc<Judge>>> = judges.inspect(|_| bar.inc(1)).collect();
        drop(bar);

        let mut work = Vec::new();
        for (judge, selected) in judges.into_iter().zip(&problems) {
            match judge {
                Ok(judge) => work.extend(
                    selected
                        .cases
                        .iter()
                        .map(|case| (Arc::clone(&judge), case.clone())),
                ),
                Err(error) => errors.push(format!("{error:#}")),
            }
        }
        let batch = Batch {
            cases: in_parallel(work, step, progress),
            errors,
            warnings,
        };
        for selected in problems.iter().filter(|_| !toolbox.runner.is_cancelled()) {
            let cases = batch.cases_of(&selected.problem);
            let passed = !cases.is_empty() && cases.iter().all(|case| case.outcome.passed());
            selected.remember(passed, toolbox.files_read(&selected.problem.folder));
        }
        batch
    }

    pub fn cases_of(&self, problem: &Problem) -> &[JudgedCase] {
        let is_its = |case: &JudgedCase| {
            case.judge.problem.name == problem.name
                && case.judge.problem.solution == problem.solution
        };
        let start = self.cases.iter().take_while(|case| !is_its(case)).count();
        let length = self.cases[start..]
            .iter()
            .take_while(|case| is_its(case))
            .count();
        &self.cases[start..start + length]
    }
}

/// The results are in the order of `work`.
pub fn in_parallel(
    work: Vec<(Arc<Judge>, Case)>,
    step: Step,
    progress: Progress,
) -> Vec<JudgedCase> {
    let bar = progress(Some(work.len() as u64), "case");
    let judged = |(judge, case): (Arc<Judge>, Case)| {
        let outcome = step(&judge, &case);
        JudgedCase {
            judge,
            case,
            outcome,
        }
    };
    work.into_par_iter()
        .with_max_len(1)
        .map(judged)
        .inspect(|_| bar.inc(1))
        .collect()
}

/// Looks for the failing part of each wanted case's input. After a second, no more searches start.
pub fn locate_failures(
    cases: &mut [JudgedCase],
    build: Build,
    is_wanted: impl Fn(usize) -> bool + Sync,
) {
    let deadline = Instant::now() + locate::TIME;
    let wanted = cases
        .iter_mut()
        .enumerate()
        .filter(|&(at, _)| is_wanted(at));
    wanted.par_bridge().for_each(
        |(
            _,
            JudgedCase {
                judge,
                case,
                outcome,
            },
        )| {
            if Instant::now() < deadline {
                locate::locate(judge.trial(Subject::Case(case), build), outcome);
            }
        },
    );
}
