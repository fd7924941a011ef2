//! `judge helper`.

use super::{Status, console};
use crate::model::{Problem, Role};
use crate::workspace::{self, Editor, helpers};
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
    Role::ALL.into_iter().find(|role| role.stem() == stem).ok_or("no such role")
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let editor = Editor::open(&workspace::find_root()?)?;
    if write_if_missing(&editor, editor.workspace.problem(&arguments.problem)?, arguments.role)? {
        console::print("fit it to the statement; its first lines tell how it is called\n")?;
    }
    Ok(Status::Passed)
}

/// Returns whether it was missing.
pub fn write_if_missing(editor: &Editor, problem: &Problem, role: Role) -> Result<bool> {
    let found = helpers::find(problem, role)?;
    console::print(&match &found {
        Some(file) => format!("kept {}, which exists\n", problem.path(file)),
        None => format!("created {}\n", editor.create_helper(problem, role)?),
    })?;
    Ok(found.is_none())
}
