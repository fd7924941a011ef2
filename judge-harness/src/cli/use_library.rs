//! `judge use`.

use super::{Status, console, one_problem};
use crate::library::part;
use crate::model::problem::SOLUTION;
use crate::workspace::{self, LockedWorkspace};
use anyhow::Result;

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem: its name, a prefix of that, or its folder
    problem: String,
    /// A module, such as dsu or graph::dijkstra, or a name that lib.rs exports
    #[arg(value_name = "MODULE", required = true)]
    modules: Vec<String>,
    /// Replace the copy even if it has been edited
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let locked = LockedWorkspace::open(&workspace::find_root()?)?;
    let problem = &one_problem(&locked.workspace, Some(&arguments.problem))?;
    let update = part::update(problem, &arguments.modules, arguments.force)?;
    let state = if update.has_changed { "now has" } else { "is unchanged, and has" };
    let held = if update.modules.is_empty() { &arguments.modules } else { &update.modules };
    console::print(&format!(
        "{} {state} {} ({} bytes in all)\n",
        problem.path(SOLUTION),
        held.join(", "),
        update.source_bytes
    ))?;
    Ok(Status::Passed)
}
