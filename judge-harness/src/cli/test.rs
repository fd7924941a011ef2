//! `judge test`.

use super::{Status, console, toolbox, watch};
use crate::judge::batch::{self, Batch, Step};
use crate::model::Fault;
use crate::report::{json, table};
use crate::workspace::{self, Selection, Workspace};
use anyhow::Result;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    shown: Shown,
    /// Keep running, as `watch` does
    #[arg(long)]
    watch: bool,
}

/// What to judge, and how to report it.
#[derive(clap::Args)]
pub struct Shown {
    /// A problem or a prefix of it, PROBLEM.CASE, a case's path, or a folder [default: everything]
    #[arg(value_name = "FILTER")]
    pub filters: Vec<String>,
    /// Print the verdicts as one JSON object
    #[arg(long)]
    json: bool,
    /// Show the input, answer, output and stderr of every case
    #[arg(short, long)]
    verbose: bool,
}

pub fn run(Arguments { shown, watch }: &Arguments) -> Result<Status> {
    if *watch {
        return watch::run(shown);
    }
    match judge(shown) {
        Ok(batch) => shown.print(&batch),
        Err(fault) if shown.json => shown.print(&Batch::of_fault(fault)),
        Err(fault) => Err(fault.into()),
    }
}

fn judge(shown: &Shown) -> Result<Batch, Fault> {
    let root = workspace::find_root()?;
    // Asking rustc for its version takes about as long as reading a large workspace.
    let (toolbox, workspace) = rayon::join(|| toolbox(&root), || Workspace::load(&root));
    let workspace = workspace?;
    let selection = Selection::new(&workspace, &shown.filters)?;
    Ok(Batch::run(&toolbox?, selection, shown.step(), console::batch_progress))
}

impl Shown {
    pub fn step(&self) -> Step<'static> {
        if self.verbose { &batch::judge_with_evidence } else { &batch::judge_only }
    }

    pub fn print(&self, batch: &Batch) -> Result<Status> {
        if self.json {
            print_faults(batch);
            console::print_data(&json::batch(batch))?;
            return Ok(Status::of_batch(batch));
        }
        let layout = if self.verbose { table::verbose } else { table::cases };
        print_as(batch, &layout(&batch.cases, &table::rerun_by_test))
    }
}

pub fn print(batch: &Batch) -> Result<Status> {
    print_as(batch, &table::cases(&batch.cases, &table::rerun_by_test))
}

/// The summary comes last, so that it is what stays on the screen.
fn print_as(batch: &Batch, table: &str) -> Result<Status> {
    console::print(table)?;
    print_faults(batch);
    console::print(&table::summary(&batch.cases, batch.faults.len()))?;
    Ok(Status::of_batch(batch))
}

fn print_faults(batch: &Batch) {
    batch.warnings.iter().for_each(console::warning);
    batch.faults.iter().for_each(console::error);
}
