//! `judge stress --init` creates the two helper programs that `judge stress` needs, from templates.

use crate::cli::{console, helper};
use crate::hint;
use crate::model::{Problem, Role};
use crate::workspace::LockedWorkspace;
use crate::workspace::helpers::Helpers;
use anyhow::Result;
use std::path::Path;

pub fn write_starting_files(root: &Path, problem: &Problem) -> Result<()> {
    let locked = LockedWorkspace::open(root)?;
    helper::write_if_missing(&locked, problem, Role::Generate)?;

    let is_interactive = problem.settings.interactive == Some(true)
        || Helpers::of(problem).find(Role::Interact)?.is_some();
    let judging_role = if is_interactive {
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
