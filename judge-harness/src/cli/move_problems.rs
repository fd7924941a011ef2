//! `judge move` renames a problem, or moves a problem or a folder of problems. The problems' cases
//! are renamed or moved too.

use super::console;
use super::status::Status;
use crate::files::atomic;
use crate::workspace::{self, LockedWorkspace, Move, UnfinishedMove};
use crate::{os, text};
use anyhow::Result;
use std::env;
use std::path::Path;

#[derive(clap::Args)]
pub struct Arguments {
    /// What to move: a problem's full name, or a folder of problems
    from: String,
    /// Where to move it: a new name, a new path, or a folder to move into (end it with /)
    to: String,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let root = workspace::find_root()?;
    let from_and_to = [arguments.from.clone(), arguments.to.clone()];

    // First finish any earlier `move` that was killed. If it had the same arguments as this
    // command, nothing else is left to do.
    if let Some(finished) = finish_killed_move(&root)?
        && finished.arguments == from_and_to
    {
        return Ok(Status::Passed);
    }

    let locked = LockedWorkspace::open(&root)?;
    let plan = Move::plan(&locked, from_and_to)?;
    carry_out_and_report(&plan, &root)?;
    Ok(Status::Passed)
}

/// Returns the plan that the killed `judge move` had saved, or `None` if no move was unfinished.
fn finish_killed_move(root: &Path) -> Result<Option<Move>> {
    // Take the lock without loading the workspace. Loading could fail while only some of the files
    // have been moved.
    let _lock = atomic::lock(root)?;

    let Some(unfinished) = UnfinishedMove::started_in(root)? else {
        return Ok(None);
    };

    let plan = unfinished.into_plan()?;
    carry_out_and_report(&plan, root)?;
    Ok(Some(plan))
}

fn carry_out_and_report(plan: &Move, root: &Path) -> Result<()> {
    plan.carry_out(root)?;

    // Delete the saved plan only after printing the report. If the process is killed before that,
    // the next `move` prints the report again, so the user misses no warning.
    let reported = report(plan, root);
    plan.mark_finished(root)?;
    reported
}

fn report(plan: &Move, root: &Path) -> Result<()> {
    console::warnings(&plan.warnings);

    let destination = os::relative(&plan.to, root);
    let problems = text::count(plan.count_problems()?, "problem");
    let mut line = format!("moved {} to {destination} ({problems})", plan.from);
    if plan.to_root != root {
        let other_root = plan.to_root.display();
        line += &format!(", with the cases, into the workspace {other_root}");
    }
    console::print(&format!("{line}\n"))?;

    // `just` does not work in a new workspace, which has no justfile and no source code of `judge`.
    if plan.starts_workspace {
        let mut note = format!(
            "{} is a new workspace, with the same library and template as the old workspace.\n\
             To work there, go to that folder and type `judge` in place of `just`, as in \
             `judge test`.",
            plan.to_root.display()
        );
        if let Ok(executable) = env::current_exe() {
            let path = executable.display();
            note += &format!("\nIf `judge` is not installed, type its whole path: {path}");
        }
        console::note(note);
    }
    Ok(())
}
