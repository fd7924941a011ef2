//! `judge accept`.

use super::test::TestOptions;
use super::{Status, console, toolbox, whole_names};
use crate::cases::Case;
use crate::hint;
use crate::judge::record::{RecordPolicy, record};
use crate::judge::{Batch, Judge};
use crate::workspace::{self, LockedWorkspace, Selection};
use anyhow::{Result, bail};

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
    // Locking it clears what a killed `accept` left.
    let workspace = LockedWorkspace::open(&workspace::find_root()?)?.workspace;
    let selection = Selection::new(&workspace, &whole_names(&workspace, &arguments.filters)?)?;
    if let Some(other) = selection
        .problems
        .iter()
        .map(|it| &it.problem)
        .find(|it| !it.has_own_solution())
    {
        let test = hint::quoted(&["test", &other.argument()]);
        bail!("only the output of main.rs is recorded; {test} judges that file");
    }
    let policy = if arguments.update {
        RecordPolicy::MissingAndChanged
    } else {
        RecordPolicy::Missing
    };
    let step = |judge: &Judge, case: &Case| record(judge, case, policy);
    let batch = Batch::run(
        &toolbox(&workspace.root)?,
        selection,
        &step,
        console::progress,
    );
    TestOptions::default().print(batch)
}
