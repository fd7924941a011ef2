//! `judge stress --init` creates the two helper programs that `judge stress` needs, from templates.

use crate::cli::{console, helper};
use crate::hint;
use crate::model::{Problem, Role};
use crate::workspace::LockedWorkspace;
use crate::workspace::helpers::Helpers;
use anyhow::Result;
use std::path::Path;

/// Creates a generator and a brute force, unless they exist. For an interactive problem, it creates
/// an interactor instead of the brute force.
pub fn write_starting_files(root: &Path, problem: &Problem) -> Result<()> {
    let locked = LockedWorkspace::open(root)?;
    helper::write_if_missing(&locked, problem, Role::Generate)?;

    let judging_role = if is_interactive(problem)? {
        Role::Interact
    } else {
        Role::Brute
    };
    helper::write_if_missing(&locked, problem, judging_role)?;

    let stress = hint::quoted(&["stress", &problem.name]);
    console::print(&format!(
        "edit both files for your problem, then run {stress}\n"
    ))
}

/// Returns whether the problem is marked as interactive in its `Cargo.toml`, or has an interactor.
fn is_interactive(problem: &Problem) -> Result<bool> {
    if problem.settings.interactive == Some(true) {
        return Ok(true);
    }
    let interactor = Helpers::of(problem).find(Role::Interact)?;
    Ok(interactor.is_some())
}
