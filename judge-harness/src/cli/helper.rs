//! `judge helper`.

use super::{Status, console, one_problem};
use crate::model::{Problem, Role};
use crate::workspace::helpers::Helpers;
use crate::workspace::{self, LockedWorkspace};
use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem: its name, a prefix of that, or its folder
    problem: String,
    /// What the program is for
    #[arg(value_parser = PossibleValuesParser::new(Role::ALL.map(Role::stem)).try_map(role))]
    role: Role,
}

fn role(stem: String) -> Result<Role, &'static str> {
    Role::ALL
        .into_iter()
        .find(|role| role.stem() == stem)
        .ok_or("no such role")
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let locked = LockedWorkspace::open(&workspace::find_root()?)?;
    let problem = one_problem(&locked.workspace, Some(&arguments.problem))?;
    if write_if_missing(&locked, &problem, arguments.role)? {
        console::print("fit it to the statement; its first lines show the calls\n")?;
    }
    Ok(Status::Passed)
}

/// Returns whether it was missing.
pub fn write_if_missing(locked: &LockedWorkspace, problem: &Problem, role: Role) -> Result<bool> {
    let found = Helpers::of(problem).find(role)?;
    console::print(&match &found {
        Some(file) => format!("kept {}, which exists\n", problem.path(file)),
        None => format!("created {}\n", locked.create_helper(problem, role)?),
    })?;
    Ok(found.is_none())
}
