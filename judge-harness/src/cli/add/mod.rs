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

/// The result of storing the cases that the user gave to `judge add`.
struct Added {
    /// The cases to judge: the new ones, and those that were already in `cases/`.
    cases: Vec<Case>,
    /// An error message for each case that `--from` found but could not store.
    errors: Vec<String>,
    /// Says for which cases the solution's output is saved as a snapshot. With `None`, the cases
    /// are judged and no snapshot is saved.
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

/// Stores every case in `folder`, for `judge add --from`.
fn add_folder(root: &Path, problem: &Problem, folder: &Path) -> Result<Added> {
    let stored = folder::store(root, problem, folder)?;

    Ok(Added {
        cases: stored.cases,
        errors: stored.errors,
        // Snapshots are also recorded for cases that were already in `cases/`. An earlier
        // `judge add` may have stored these cases and then been killed before it recorded them.
        record_policy: Some(RecordPolicy::WithReferenceAndSmall),
    })
}

/// Stores the one case that the user gave as files, through a pipe, or by pasting.
fn add_single(root: &Path, problem: &Problem, arguments: &Arguments) -> Result<Added> {
    let request = single::Request {
        name: arguments.name.as_deref(),
        input_file: arguments.input.as_deref(),
        answer_file: arguments.answer.as_deref(),
    };
    let (saved, case) = single::store(root, problem, &request)?;

    let record_policy = match saved {
        Saved::New | Saved::Answered => Some(RecordPolicy::WithReference),
        Saved::Present => None,
    };
    Ok(Added {
        cases: vec![case],
        errors: Vec::new(),
        record_policy,
    })
}

/// Runs the solution on the added cases, and saves snapshots as `added.record_policy` allows.
fn judge_added(root: &Path, problem: &Problem, added: &Added) -> Result<Batch> {
    let selection = select_added(root, problem, added)?;

    let step = |judge: &Judge, case: &Case| match added.record_policy {
        Some(policy) => record(judge, case, policy),
        None => batch::judge_only(judge, case),
    };
    let refresher = Refresher::new(&toolbox::open(root)?);
    Ok(Batch::record(
        &refresher,
        selection,
        &step,
        console::progress,
    ))
}

/// Returns a selection of only the added cases. The workspace is loaded again, because it was first
/// loaded before these cases existed.
fn select_added(root: &Path, problem: &Problem, added: &Added) -> Result<Selection> {
    let workspace = Workspace::load(root)?;
    let member = workspace.member(&problem.name)?;
    let target = Target::Cases(member, added.cases.iter().collect());

    let mut selection = Selection::of(&workspace, &[target]);
    selection.errors.extend_from_slice(&added.errors);

    // The new selection uses the problem's `main.rs`. If the user gave another solution file on the
    // command line, use that file instead.
    for selected in &mut selection.problems {
        selected.problem.solution = problem.solution.clone();
    }
    Ok(selection)
}
