//! `judge accept`.

use super::{Status, console, test, toolbox};
use crate::judge::{Batch, Consent, Judge};
use crate::model::Case;
use crate::workspace::{self, Editor, Selection};
use anyhow::Result;

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem, PROBLEM.CASE, or a case's path [default: everything]
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Also replace snapshots that the output no longer matches
    #[arg(long)]
    update: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    // Opening an editor clears what a killed `accept` left.
    let workspace = Editor::open(&workspace::find_root()?)?.workspace;
    let selection = Selection::new(&workspace, &arguments.filters)?;
    let consent = if arguments.update { Consent::MissingAndChanged } else { Consent::Missing };
    let step = |judge: &Judge, case: &Case| judge.record(case, consent);
    test::print(&Batch::run(&toolbox(&workspace.root)?, selection, &step, console::batch_progress))
}
