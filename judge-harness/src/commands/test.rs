//! `judge test`.

use super::batch::{self, Batch};
use super::{Status, watch};
use crate::engine::Engine;
use crate::selection::Selection;
use crate::workspace::{self, Workspace};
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
    let root = workspace::find_root()?;
    let print = if arguments.json { Batch::print_json } else { Batch::print };
    if arguments.watch {
        return watch::run(&root, &arguments.filters, print);
    }
    // Asking rustc for its version takes about as long as reading a large workspace.
    let (engine, workspace) = rayon::join(|| Engine::start(&root), || Workspace::load(&root));
    let workspace = workspace?;
    let selection = Selection::new(&workspace, &arguments.filters)?;
    print(&Batch::run(&engine?, selection, &batch::judge_only))
}
