//! `judge remove`.

use super::{Status, console};
use crate::os;
use crate::text::{self, excerpt};
use crate::workspace::{LockedWorkspace, Removal, Workspace};
use anyhow::{Result, ensure};
use std::io::{self, IsTerminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem's whole name, or PROBLEM.CASE
    #[arg(value_name = "PROBLEM[.CASE]")]
    name: String,
    /// Do not ask
    #[arg(long)]
    yes: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let removal = Removal::of(&workspace, &arguments.name)?;
    let files = [&removal.crate_files[..], &removal.case_files].concat();
    removal.warning.iter().for_each(console::warning);
    for file in &files {
        console::print(&(excerpt::escape(os::relative(file, &workspace.root)) + "\n"))?;
    }
    let line = if removal.member.is_some() {
        " and the member line"
    } else {
        ""
    };
    let what = format!("{}{line}", text::count(files.len(), "file"));
    if !arguments.yes {
        ensure!(
            io::stdin().is_terminal(),
            "nothing was removed, as there is no terminal to ask on; add --yes"
        );
        console::aside(&format!("remove {what}? [y/N] "));
        let reply = io::stdin().lines().next().transpose()?.unwrap_or_default();
        if !matches!(reply.trim().to_lowercase().as_str(), "y" | "yes") {
            console::print("nothing was removed\n")?;
            return Ok(Status::Passed);
        }
    }
    let locked = LockedWorkspace::open(&workspace.root)?;
    ensure!(
        Removal::of(&locked.workspace, &arguments.name)? == removal,
        "these files have changed meanwhile, so nothing was removed; run the command again"
    );
    removal.carry_out(&workspace.root)?;
    console::print(&format!("removed {what}\n"))?;
    Ok(Status::Passed)
}
