//! `judge test`.

use super::output::TestOptions;
use super::{Status, console, toolbox, whole_names};
use crate::judge::Batch;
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
    Ok(Batch::run(&toolbox?, selection, options.step(), console::progress))
}
