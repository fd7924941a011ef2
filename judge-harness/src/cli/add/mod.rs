//! `judge add` stores new cases for a problem, and then judges the solution on them.
//!
//! It takes either a single case, from files, a pipe or a paste, or every case in a folder.

mod archive;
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
use crate::model::Problem;
use crate::workspace::{Selection, Target, Workspace};
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem [default: the one you are in, or edited last]
    problem: Option<String>,
    /// The case's name [default: a free one]
    name: Option<String>,
    /// The input [default: stdin; on a terminal, a prompt]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The right answer, if it is known; - is stdin
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
    /// Add every case in a folder: X.in with X.out or X.ans, 01 with 01.a, or in/X with out/X
    #[arg(long, value_name = "DIR", conflicts_with_all = ["name", "input", "answer"])]
    from: Option<PathBuf>,
}

/// The cases that the user gave, now that they are in `cases/`.
struct Added {
    /// The cases to judge, including those that were stored already.
    cases: Vec<Case>,
    /// A message for each file of a folder that could not be added.
    errors: Vec<String>,
    /// Which snapshots to record while judging. With `None`, the cases are only judged.
    record_policy: Option<RecordPolicy>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let root = &workspace.root;
    let problem = names::problem(&workspace, arguments.problem.as_deref())?;

    let added = match &arguments.from {
        Some(folder) => add_folder(root, &problem, folder)?,
        None => add_single(root, &problem, arguments)?,
    };
    let batch = judge_added(root, &problem, &added)?;
    batch_report::print(batch, Format::Table)
}

fn add_folder(root: &Path, problem: &Problem, folder: &Path) -> Result<Added> {
    let stored = folder::store(root, problem, folder)?;

    Ok(Added {
        cases: stored.cases,
        errors: stored.errors,
        // Even a case that was stored already gets its snapshot. An earlier `add` of this folder
        // may have been killed before it recorded the snapshots.
        record_policy: Some(RecordPolicy::CheckableAndSmall),
    })
}

fn add_single(root: &Path, problem: &Problem, arguments: &Arguments) -> Result<Added> {
    let request = single::Request {
        name: arguments.name.as_deref(),
        input_file: arguments.input.as_deref(),
        answer_file: arguments.answer.as_deref(),
    };
    let (saved, case) = single::store(root, problem, &request)?;

    let record_policy = match saved {
        Saved::New | Saved::Answered => Some(RecordPolicy::Checkable),
        Saved::Present => None,
    };
    Ok(Added {
        cases: vec![case],
        errors: Vec::new(),
        record_policy,
    })
}

fn judge_added(root: &Path, problem: &Problem, added: &Added) -> Result<Batch> {
    let selection = select_added(root, problem, added)?;

    let step = |judge: &Judge, case: &Case| match added.record_policy {
        Some(policy) => record(judge, case, policy),
        None => batch::judge_only(judge, case),
    };
    let toolbox = toolbox::open(root)?;
    Ok(Batch::run(&toolbox, selection, &step, console::progress))
}

/// Loads the workspace again, so that it has the added cases, and selects only those cases.
fn select_added(root: &Path, problem: &Problem, added: &Added) -> Result<Selection> {
    let workspace = Workspace::load(root)?;
    let member = workspace.member(&problem.name)?;
    let target = Target::Cases(member, added.cases.iter().collect());

    let mut selection = Selection::of(&workspace, &[target]);
    selection.errors.extend_from_slice(&added.errors);

    // The user may have named a solution other than `main.rs`.
    for selected in &mut selection.problems {
        selected.problem.solution = problem.solution.clone();
    }
    Ok(selection)
}
