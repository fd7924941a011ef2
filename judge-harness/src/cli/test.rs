//! `judge test`.

use super::{Status, console, toolbox, watch};
use crate::judge::{Batch, batch};
use crate::model::Fault;
use crate::report::{json, table};
use crate::workspace::{self, Selection, Workspace};
use anyhow::Result;

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem, PROBLEM.CASE, or a case's path [default: everything]
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Print the verdicts as one JSON object
    #[arg(long)]
    json: bool,
    /// Keep running, and judge a problem again when its files change
    #[arg(long)]
    watch: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let print = if arguments.json { print_json } else { print };
    if arguments.watch {
        return watch::run(&workspace::find_root()?, &arguments.filters, &print);
    }
    match judge(&arguments.filters) {
        Ok(batch) => print(&batch),
        Err(fault) if arguments.json => print(&Batch::of_fault(fault)),
        Err(fault) => Err(fault.into()),
    }
}

fn judge(filters: &[String]) -> Result<Batch, Fault> {
    let root = workspace::find_root()?;
    // Asking rustc for its version takes about as long as reading a large workspace.
    let (toolbox, workspace) = rayon::join(|| toolbox(&root), || Workspace::load(&root));
    let workspace = workspace?;
    let selection = Selection::new(&workspace, filters)?;
    Ok(Batch::run(&toolbox?, selection, &batch::judge_only, console::batch_progress))
}

/// The summary comes last, so that it is what stays on the screen.
pub fn print(batch: &Batch) -> Result<Status> {
    console::print(&table::cases(&batch.cases, table::rerun_by_test))?;
    print_faults(batch);
    console::print(&table::summary(&batch.cases, batch.faults.len()))?;
    Ok(Status::of_batch(batch))
}

fn print_json(batch: &Batch) -> Result<Status> {
    print_faults(batch);
    console::print_data(&json::batch(batch))?;
    Ok(Status::of_batch(batch))
}

fn print_faults(batch: &Batch) {
    batch.warnings.iter().for_each(console::warning);
    batch.faults.iter().for_each(console::error);
}
