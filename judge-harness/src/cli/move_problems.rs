//! `judge move`.

use super::{Status, console};
use crate::files::atomic;
use crate::workspace::{self, LockedWorkspace, Move};
use crate::{os, text};
use anyhow::Result;
use std::path::Path;

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem's whole name, or a folder of problems
    from: String,
    /// A problem's new name, or the new path, which may be in another workspace
    to: String,
}

pub fn run(Arguments { from, to }: &Arguments) -> Result<Status> {
    let (root, arguments) = (workspace::find_root()?, [from.clone(), to.clone()]);
    let lock = atomic::lock(&root)?;
    if let Some(unfinished) = Move::unfinished(&root)? {
        carry_out(&unfinished, &root)?;
        if unfinished.arguments == arguments {
            return Ok(Status::Passed);
        }
    }
    drop(lock);
    let locked = LockedWorkspace::open(&root)?;
    carry_out(&Move::plan(&locked, arguments)?, &root)?;
    Ok(Status::Passed)
}

fn carry_out(plan: &Move, root: &Path) -> Result<()> {
    plan.carry_out(root)?;
    plan.warnings.iter().for_each(console::warning);
    let to = os::relative(&plan.to, root);
    let mut line = format!(
        "moved {} to {to} ({})",
        plan.from,
        text::count(plan.members.len(), "problem")
    );
    if plan.to_root != root {
        line += &format!(
            ", with the cases, into the workspace {}",
            plan.to_root.display()
        );
    }
    console::print(&(line + "\n"))
}
