//! `judge accept` judges cases, and saves the solution's outputs as snapshots.

use super::batch_report::{self, Format};
use super::status::Status;
use super::{console, names, toolbox};
use crate::cases::Case;
use crate::hint;
use crate::judge::record::{RecordPolicy, record};
use crate::judge::{Batch, Judge};
use crate::library::copy::Refresher;
use crate::workspace::{self, LockedWorkspace, Selection};
use anyhow::{Result, bail};

#[derive(clap::Args)]
pub struct Arguments {
    /// Which outputs to save: a problem, PROBLEM.CASE, or the path of a case [default: all
    /// problems]
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Also replace each snapshot that differs from the current output
    #[arg(long)]
    update: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    // Taking the lock deletes the temporary files that a killed `judge accept` left behind. The lock
    // is released at once.
    let workspace = LockedWorkspace::open(&workspace::find_root()?)?.workspace;

    let filters = names::expand_all(&workspace, &arguments.filters)?;
    let selection = Selection::new(&workspace, &filters)?;
    refuse_other_solutions(&selection)?;

    let policy = if arguments.update {
        RecordPolicy::MissingAndChanged
    } else {
        RecordPolicy::Missing
    };
    let step = |judge: &Judge, case: &Case| record(judge, case, policy);
    let refresher = Refresher::new(&toolbox::open(&workspace.root)?);
    let batch = Batch::record(&refresher, selection, &step, console::progress);

    batch_report::print(batch, Format::Table)
}

fn refuse_other_solutions(selection: &Selection) -> Result<()> {
    for selected in &selection.problems {
        if !selected.problem.has_own_solution() {
            let test = hint::quoted(&["test", &selected.problem.command_line_name()]);
            bail!(
                "only the output of main.rs can be saved as a snapshot; \
                 to test the other file, run {test}"
            );
        }
    }
    Ok(())
}
