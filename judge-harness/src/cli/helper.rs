//! `judge helper` writes a starting file for one of a problem's helpers, such as its checker.

use super::status::Status;
use super::{console, names};
use crate::model::{Problem, Role};
use crate::workspace::helpers::Helpers;
use crate::workspace::{self, LockedWorkspace};
use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem: its name, the start of its name, or its folder
    problem: String,
    /// Which helper program to create
    #[arg(value_parser = PossibleValuesParser::new(Role::ALL.map(Role::stem)).try_map(parse_role))]
    role: Role,
}

/// Parses the name of a role, which is the name of the helper's file without the extension.
fn parse_role(stem: String) -> Result<Role, &'static str> {
    Role::ALL
        .into_iter()
        .find(|role| role.stem() == stem)
        .ok_or("no such role")
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let locked = LockedWorkspace::open(&workspace::find_root()?)?;
    let problem = names::problem(&locked.workspace, Some(&arguments.problem))?;

    let file = write_if_missing(&locked, &problem, arguments.role)?;
    if file == HelperFile::Created {
        console::print("fit it to the statement; its first lines show the calls\n")?;
    }
    Ok(Status::Passed)
}

#[derive(PartialEq)]
pub enum HelperFile {
    Created,
    /// The problem had this helper already, and its file was left as it is.
    Kept,
}

/// Writes the starting file for a role unless the problem has that helper, and tells the user.
pub fn write_if_missing(
    locked: &LockedWorkspace,
    problem: &Problem,
    role: Role,
) -> Result<HelperFile> {
    if let Some(file) = Helpers::of(problem).find(role)? {
        console::print(&format!("kept {}, which exists\n", problem.path(&file)))?;
        return Ok(HelperFile::Kept);
    }

    let path = locked.create_helper(problem, role)?;
    console::print(&format!("created {path}\n"))?;
    Ok(HelperFile::Created)
}
