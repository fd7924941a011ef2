//! `judge helper` creates a helper from a template, for the user to fill in.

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
        console::print("edit this file for your problem; the comment at its top explains how\n")?;
    }
    Ok(Status::Passed)
}

#[derive(PartialEq)]
pub enum HelperFile {
    Created,
    Kept,
}

/// Prints whether the file was created or kept.
pub fn write_if_missing(
    locked: &LockedWorkspace,
    problem: &Problem,
    role: Role,
) -> Result<HelperFile> {
    if let Some(file) = Helpers::of(problem).find(role)? {
        console::print(&format!(
            "kept {}, which already exists\n",
            problem.path(&file)
        ))?;
        return Ok(HelperFile::Kept);
    }

    let path = locked.create_helper(problem, role)?;
    console::print(&format!("created {path}\n"))?;
    Ok(HelperFile::Created)
}
