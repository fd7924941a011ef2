//! `judge add` stores new cases for a problem, and then judges the solution on them.
//!
//! It takes either a single case, from files, a pipe or a paste, or every case in a folder.

mod folder;
mod single;
mod validator;

use super::batch_report::{self, Format};
use super::status::Status;
use super::{console, names, toolbox};
use crate::cases::Case;
use crate::cases::store::Saved;
use crate::judge::record::{RecordPolicy, record};
use crate::judge::{Batch, Judge, batch};
use crate::library::copy::Refresher;
use crate::model::Problem;
use crate::workspace::{Selection, Target, Workspace};
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem [default: the one you are in, or edited last]
    problem: Option<String>,
    /// A name for the new case [default: the first unused of case1, case2, ...]
    name: Option<String>,
    /// The file with the input [default: stdin; on a terminal, you are asked to paste it]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The file with the right answer, if you have one; use - for stdin
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
    /// Add every case in a folder (pairs: X.in + X.out or X.ans, 01 + 01.a, in/X + out/X)
    #[arg(long, value_name = "DIR", conflicts_with_all = ["name", "input", "answer"])]
    from: Option<PathBuf>,
}

#[derive(Default)]
struct Added {
    /// The cases to judge: the new ones, and those that were already in `cases/`.
    cases: Vec<Case>,
    /// An error message for each case that `--from` found but could not store.
    errors: Vec<String>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let root = &workspace.root;
    let problem = names::problem(&workspace, arguments.problem.as_deref())?;

    let (added, record_policy) = if let Some(folder) = &arguments.from {
        // Snapshots are also recorded for cases that were already in `cases/`. An earlier
        // `judge add` may have stored these cases and then been killed before it recorded them.
        let added = folder::store(root, &problem, folder)?;
        (added, Some(RecordPolicy::WithReferenceAndSmall))
    } else {
        let (saved, case) = single::store(root, &problem, arguments)?;
        let added = Added {
            cases: vec![case],
            errors: Vec::new(),
        };
        match saved {
            Saved::New | Saved::Answered => (added, Some(RecordPolicy::WithReference)),
            Saved::Present => (added, None),
        }
    };

    let selection = select_added(root, &problem, &added)?;
    let step = |judge: &Judge, case: &Case| match record_policy {
        Some(policy) => record(judge, case, policy),
        None => batch::judge_only(judge, case),
    };
    let refresher = Refresher::new(&toolbox::open(root)?);
    let batch = Batch::record(&refresher, selection, &step, console::progress);

    batch_report::print(batch, Format::Table)
}

fn select_added(root: &Path, problem: &Problem, added: &Added) -> Result<Selection> {
    // The workspace is loaded again, because it was first loaded before these cases existed.
    let workspace = Workspace::load(root)?;
    let member = workspace.member(&problem.name)?;
    let target = Target::Cases(member, added.cases.iter().collect());

    let mut selection = Selection::of(&workspace, &[target]);
    selection.errors.extend_from_slice(&added.errors);

    // The user may have named a solution file other than the problem's `main.rs`.
    for selected in &mut selection.problems {
        selected.problem.solution = problem.solution.clone();
    }
    Ok(selection)
}
