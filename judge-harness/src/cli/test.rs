//! `judge test`, and its report, which `accept`, `add` and `watch` print too.

use super::{Status, console, toolbox, whole_names};
use crate::judge::batch::{self, Batch, Step};
use crate::report::{self, table};
use crate::roles::Build;
use crate::workspace::{self, Selection, Workspace};
use anyhow::Result;

pub fn run(options: &TestOptions) -> Result<Status> {
    match judge(options) {
        Err(error) if options.json => options.print(Batch::of_error(error)),
        batch => options.print(batch?),
    }
}

fn judge(options: &TestOptions) -> Result<Batch> {
    let root = workspace::find_root()?;
    // Asking rustc for its version takes about as long as reading a large workspace.
    let (toolbox, workspace) = rayon::join(|| toolbox(&root), || Workspace::load(&root));
    let workspace = workspace?;
    let selection = Selection::new(&workspace, &whole_names(&workspace, &options.filters)?)?;
    Ok(Batch::run(
        &toolbox?,
        selection,
        options.step(),
        console::progress,
    ))
}

/// What to judge, and how to report it.
#[derive(clap::Args, Default)]
pub struct TestOptions {
    /// A problem or a prefix of it, PROBLEM.CASE, a case's path, or a folder [default: everything]
    #[arg(value_name = "FILTER")]
    pub filters: Vec<String>,
    /// Print the verdicts as one JSON object
    #[arg(long)]
    pub json: bool,
    /// Show the input, answer, output and stderr of every case
    #[arg(short, long)]
    pub verbose: bool,
}

impl TestOptions {
    pub fn step(&self) -> Step<'static> {
        if self.verbose {
            &batch::judge_with_evidence
        } else {
            &batch::judge_only
        }
    }

    /// The summary comes last, so that it is what stays on the screen.
    pub fn print(&self, mut batch: Batch) -> Result<Status> {
        let shown = table::detailed(&batch.cases);
        batch::locate_failures(&mut batch.cases, Build::Checked, |at| {
            self.json || self.verbose || shown.contains(&at)
        });
        if !self.json {
            let layout = if self.verbose {
                table::verbose
            } else {
                table::cases
            };
            console::print(&layout(&batch.cases, &table::rerun_by_test))?;
        }
        batch.warnings.iter().for_each(console::warning);
        batch.errors.iter().for_each(console::error);
        if self.json {
            console::print_data(&report::json(&batch))?;
        } else {
            console::print(&table::summary(&batch.cases, batch.errors.len()))?;
        }
        Ok(Status::of_batch(&batch))
    }
}
