//! `judge remove` deletes a case, or a problem with its cases. It lists the files and asks first.

use super::console;
use super::status::Status;
use crate::os;
use crate::text::{self, excerpt};
use crate::workspace::{LockedWorkspace, Removal, Workspace};
use anyhow::{Result, ensure};
use std::io::{self, IsTerminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// What to delete: a problem's full name, or PROBLEM.CASE for one case
    #[arg(value_name = "PROBLEM[.CASE]")]
    name: String,
    /// Delete without asking for confirmation
    #[arg(long)]
    yes: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let removal = Removal::of(&workspace, &arguments.name)?;

    console::warnings(&removal.warnings);
    for file in removal.crate_files.iter().chain(&removal.case_files) {
        let path = excerpt::escape(os::relative(file, &workspace.root));
        console::print(&format!("{path}\n"))?;
    }

    let file_count = removal.crate_files.len() + removal.case_files.len();
    let mut summary = text::count(file_count, "file");
    if removal.member.is_some() {
        summary += " and the entry in the workspace's `members`";
    }

    let is_confirmed = arguments.yes || ask_to_confirm(&summary)?;
    if !is_confirmed {
        console::print("nothing was removed\n")?;
        return Ok(Status::Passed);
    }

    // Another process may have changed the files while the user was answering the question. So
    // check again under the lock, to delete only the files that the user saw in the list.
    let locked = LockedWorkspace::open(&workspace.root)?;
    ensure!(
        Removal::of(&locked.workspace, &arguments.name)? == removal,
        "these files changed after they were listed, so nothing was removed; run the command again"
    );

    removal.carry_out(&workspace.root)?;
    console::print(&format!("removed {summary}\n"))?;
    Ok(Status::Passed)
}

fn ask_to_confirm(summary: &str) -> Result<bool> {
    ensure!(
        io::stdin().is_terminal(),
        "nothing was removed, because `judge` cannot ask you without a terminal; add --yes"
    );

    console::eprint(&format!("remove {summary}? [y/N] "));
    let mut reply = String::new();
    io::stdin().read_line(&mut reply)?;

    Ok(matches!(reply.trim().to_lowercase().as_str(), "y" | "yes"))
}
