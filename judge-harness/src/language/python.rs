//! Prepares a Python source to be run where it lies, through `assets/launcher.py`.

use super::program::Program;
use super::source::Source;
use super::toolbox::Toolbox;
use crate::{files, process};
use anyhow::Result;
use std::fs;

const LAUNCHER: &str = include_str!("../../assets/launcher.py");

/// The interpreter's flags. `-B` keeps it from leaving `__pycache__` among the user's files.
const FLAGS: [&str; 3] = ["-B", "-X", "utf8"];

/// The environment variables through which Python finds the user's packages.
const PACKAGE_VARIABLES: [&str; 3] = ["HOME", "APPDATA", "PYTHONPATH"];

/// Makes the command that runs a Python source. Nothing is compiled or checked yet.
pub fn prepare(toolbox: &Toolbox, source: &Source) -> Result<Program> {
    let python = toolbox.python()?;
    let mut program = Program::unbuilt(&toolbox.scratch)?;

    let launcher = program.folder().join("launcher.py");
    fs::write(&launcher, LAUNCHER).map_err(files::write_error(&launcher))?;

    program.executable = python.clone();
    program.arguments.extend(FLAGS.map(Into::into));
    program.arguments.push(launcher.into());
    program.arguments.push(source.file.clone().into());
    program.arguments.push(source.path.clone().into());

    for name in PACKAGE_VARIABLES {
        program
            .environment
            .extend(process::inherited_variable(name));
    }
    // A fixed hash seed keeps the order of a set the same in every run.
    program
        .environment
        .push(("PYTHONHASHSEED".into(), "0".into()));

    Ok(program)
}
