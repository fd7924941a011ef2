//! Prepares a Python source to be run through `assets/launcher.py`.
//!
//! A helper runs where it lies, so that it finds its modules. A solution runs from a copy in an
//! empty folder, because the site gets only that one file.

use super::options::BuildOptions;
use super::program::Program;
use super::source::Source;
use super::toolbox::Toolbox;
use crate::{files, process};
use anyhow::Result;
use std::fs;

const LAUNCHER: &str = include_str!("../../assets/launcher.py");

/// The interpreter's flags. `-B` keeps it from leaving `__pycache__` among the user's files.
const FLAGS: [&str; 3] = ["-B", "-X", "utf8"];

/// The environment variables through which Python finds the packages that the user has installed.
const PACKAGE_VARIABLES: [&str; 2] = ["HOME", "APPDATA"];

/// The environment variable that names folders with the user's own modules.
const MODULES_VARIABLE: &str = "PYTHONPATH";

/// Makes the command that runs a Python source. Nothing is compiled or checked yet.
pub fn prepare(toolbox: &Toolbox, source: &Source, options: &BuildOptions) -> Result<Program> {
    let python = toolbox.python()?;
    let mut program = Program::unbuilt(&toolbox.scratch)?;

    let launcher = program.folder().join("launcher.py");
    fs::write(&launcher, LAUNCHER).map_err(files::write_error(&launcher))?;

    let (kind, file) = if options.is_helper {
        ("helper", source.file.clone())
    } else {
        ("solution", source.copy_into(program.folder())?.file())
    };

    program.executable = python.clone();
    program.arguments.extend(FLAGS.map(Into::into));
    program.arguments.push(launcher.into());
    program.arguments.push(kind.into());
    program.arguments.push(file.into());
    program.arguments.push(source.path.clone().into());

    for name in PACKAGE_VARIABLES {
        program
            .environment
            .extend(process::inherited_variable(name));
    }
    if options.is_helper {
        program
            .environment
            .extend(process::inherited_variable(MODULES_VARIABLE));
    }
    // A fixed hash seed keeps the order of a set the same in every run.
    program
        .environment
        .push(("PYTHONHASHSEED".into(), "0".into()));

    Ok(program)
}
