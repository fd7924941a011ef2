//! `judge test` builds the current solutions, judges them on their cases and prints the verdicts.

use super::batch_report::{self, Format};
use super::status::Status;
use super::{console, names, toolbox};
use crate::judge::batch::{self, Batch, Step};
use crate::library::copy::Refresher;
use crate::workspace::{self, Selection, Workspace};
use anyhow::Result;

/// The command-line options that `judge test` and `judge watch` share.
#[derive(clap::Args)]
pub struct TestOptions {
    /// What to test: a problem (the start of its name is enough), PROBLEM.CASE, the path of a case,
    /// or a folder [default: all problems]
    #[arg(value_name = "FILTER")]
    pub filters: Vec<String>,
    /// Print the verdicts as one JSON object
    #[arg(long)]
    json: bool,
    /// Show the input, answer, output and stderr of every case
    #[arg(short, long)]
    verbose: bool,
}

impl TestOptions {
    /// With `--verbose`, the step keeps excerpts of the input and output even if the case passes.
    pub fn step(&self) -> Step<'static> {
        if self.verbose {
            &batch::judge_with_evidence
        } else {
            &batch::judge_only
        }
    }

    pub fn format(&self) -> Format {
        if self.json {
            Format::Json
        } else if self.verbose {
            Format::Verbose
        } else {
            Format::Table
        }
    }
}

pub fn run(options: &TestOptions) -> Result<Status> {
    let batch = match judge_selected_cases(options) {
        Ok(batch) => batch,
        // With `--json`, the error is printed as JSON too, because a script expects that format.
        Err(error) if options.json => Batch::from_error(error),
        Err(error) => return Err(error),
    };
    batch_report::print(batch, options.format())
}

fn judge_selected_cases(options: &TestOptions) -> Result<Batch> {
    let root = workspace::find_root()?;

    // `toolbox::open` runs rustc to get its version. That takes about as long as loading a large
    // workspace, so the two run in parallel.
    let (toolbox, workspace) = rayon::join(|| toolbox::open(&root), || Workspace::load(&root));

    let workspace = workspace?;
    let filters = names::expand_all(&workspace, &options.filters)?;
    let selection = Selection::new(&workspace, &filters)?;

    let refresher = Refresher::new(&toolbox?);
    let batch = Batch::run(&refresher, selection, options.step(), console::progress);
    Ok(batch)
}
