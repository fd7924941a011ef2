//! Judges many cases in parallel and reports them, for the commands that do.

use super::{Status, console};
use crate::case::Case;
use crate::engine::Engine;
use crate::judge::Judge;
use crate::report;
use crate::selection::Selection;
use crate::verdict::Outcome;
use anyhow::Result;
use rayon::prelude::*;
use std::sync::Arc;

pub struct Batch {
    pub outcomes: Vec<Outcome>,
    faults: Vec<String>,
    warnings: Vec<String>,
}

/// What to do with one case.
pub type Step<'a> = &'a (dyn Fn(&Judge, &Case) -> Outcome + Sync);

/// The step that only judges.
pub fn judge_only(judge: &Judge, case: &Case) -> Outcome {
    judge.case(case).outcome
}

impl Batch {
    /// Builds each selected problem, and takes `step` on each of its cases.
    pub fn run(engine: &Arc<Engine>, selection: Selection, step: Step) -> Batch {
        let Selection { problems, mut faults, warnings } = selection;
        let progress = console::progress(Some(problems.len() as u64), "build");
        let build =
            problems.par_iter().with_max_len(1).map(|(problem, _)| Judge::new(engine, problem));
        let judges: Vec<Result<Judge>> = build.inspect(|_| progress.inc(1)).collect();
        drop(progress);

        let mut work: Vec<(&Judge, &Case)> = Vec::new();
        for (judge, (_, cases)) in judges.iter().zip(&problems) {
            match judge {
                Ok(judge) => work.extend(cases.iter().map(|&case| (judge, case))),
                Err(error) => faults.push(format!("{error:#}")),
            }
        }
        Batch { outcomes: in_parallel(&work, step), faults, warnings }
    }

    fn status(&self) -> Status {
        if self.faults.is_empty() { status(&self.outcomes) } else { Status::Broken }
    }

    /// The summary comes last, so that it is what stays on the screen.
    pub fn print(&self) -> Result<Status> {
        console::print(&report::cases(&self.outcomes, report::rerun_by_test))?;
        self.print_faults();
        console::print(&report::summary(&self.outcomes, self.faults.len()))?;
        Ok(self.status())
    }

    pub fn print_json(&self) -> Result<Status> {
        self.print_faults();
        console::print_data(&report::json(&self.outcomes))?;
        Ok(self.status())
    }

    fn print_faults(&self) {
        self.warnings.iter().for_each(|warning| console::warning(warning));
        self.faults.iter().for_each(|fault| console::error(fault));
    }
}

/// The outcomes are in the order of `work`.
pub fn in_parallel(work: &[(&Judge, &Case)], step: Step) -> Vec<Outcome> {
    let progress = console::progress(Some(work.len() as u64), "case");
    let outcomes = work.par_iter().with_max_len(1).map(|(judge, case)| step(judge, case));
    outcomes.inspect(|_| progress.inc(1)).collect()
}

pub fn status(outcomes: &[Outcome]) -> Status {
    let each = outcomes.iter().map(|outcome| outcome.finding.verdict.into());
    each.fold(Status::Passed, Status::max)
}
