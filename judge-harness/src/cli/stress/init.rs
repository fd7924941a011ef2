//! `judge stress --init` writes starting files for the two helpers that a search needs.

use crate::cli::{console, helper};
use crate::hint;
use crate::model::{Problem, Role};
use crate::workspace::LockedWorkspace;
use crate::workspace::helpers::Helpers;
use anyhow::Result;
use std::path::Path;

/// Writes a generator and a brute force, where they are missing. An interactive problem gets an
/// interactor in place of the brute force.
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
    console::print(&format!("fit both to the statement, then run {stress}\n"))
}

/// Whether the manifest calls the problem interactive, or the problem has an interactor.
fn is_interactive(problem: &Problem) -> Result<bool> {
    if problem.settings.interactive == Some(true) {
        return Ok(true);
    }
    let interactor = Helpers::of(problem).find(Role::Interact)?;
    Ok(interactor.is_some())
}
