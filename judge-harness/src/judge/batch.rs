//! Many cases, judged in parallel.

use super::{Judge, Subject};
use crate::language::Toolbox;
use crate::model::{Case, CaseOutcome, Fault, Outcome, Problem, Result};
use crate::roles::Build;
use crate::workspace::Selection;
use rayon::prelude::*;
use std::sync::Arc;

pub struct Batch {
    pub cases: Vec<CaseOutcome>,
    pub faults: Vec<Fault>,
    pub warnings: Vec<Fault>,
}

/// What to do with one case.
pub type Step<'a> = &'a (dyn Fn(&Judge, &Case) -> Outcome + Sync);

/// The step that only judges.
pub fn judge_only(judge: &Judge, case: &Case) -> Outcome {
    judge.case(case, Build::Checked).outcome
}

/// The same, and a pass gets its texts as a failure does.
pub fn judge_with_evidence(judge: &Judge, case: &Case) -> Outcome {
    let evaluation = judge.case(case, Build::Checked);
    match evaluation.outcome.passed() {
        true => judge.with_evidence(Subject::Case(case), &evaluation, evaluation.outcome.clone()),
        false => evaluation.outcome,
    }
}

#[derive(Clone, Copy)]
pub enum Stage {
    Building,
    Judging,
}

/// Told of a stage and its size, gives what to call after each part of it.
pub type Progress = fn(Stage, usize) -> Box<dyn Fn() + Sync>;

impl Batch {
    pub fn of_fault(fault: Fault) -> Batch {
        Batch { cases: Vec::new(), faults: vec![fault], warnings: Vec::new() }
    }

    /// Builds each selected problem, and takes `step` on each of its cases.
    pub fn run(
        toolbox: &Arc<Toolbox>,
        selection: Selection,
        step: Step,
        progress: Progress,
    ) -> Batch {
        let Selection { problems, mut faults, warnings } = selection;
        let build = |problem: &Problem| {
            let judge = Judge::new(toolbox, problem)?;
            rayon::join(|| judge.compile_error(Build::Checked), || judge.build_helpers()).0?;
            Ok(judge)
        };
        let tick = progress(Stage::Building, problems.len());
        let judges = problems.par_iter().with_max_len(1).map(|(problem, _)| build(problem));
        let judges: Vec<Result<Judge>> = judges.inspect(|_| tick()).collect();
        drop(tick);

        let mut work: Vec<(&Judge, &Case)> = Vec::new();
        for (judge, (_, cases)) in judges.iter().zip(&problems) {
            match judge {
                Ok(judge) => work.extend(cases.iter().map(|&case| (judge, case))),
                Err(fault) => faults.push(fault.clone()),
            }
        }
        Batch { cases: in_parallel(&work, step, progress), faults, warnings }
    }
}

/// The outcomes are in the order of `work`.
pub fn in_parallel(work: &[(&Judge, &Case)], step: Step, progress: Progress) -> Vec<CaseOutcome> {
    let tick = progress(Stage::Judging, work.len());
    let each =
        work.par_iter().with_max_len(1).map(|(judge, case)| judge.label(case, step(judge, case)));
    each.inspect(|_| tick()).collect()
}
