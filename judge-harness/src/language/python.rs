//! Creates the command that runs a Python source file. The command starts `assets/launcher.py`,
//! which then runs the file.
//!
//! A helper, such as a checker, runs from its own folder, so that it finds its modules. A solution
//! is first copied to an empty folder, because the online judge gets only that one file.

use super::options::BuildOptions;
use super::program::Program;
use super::source::Source;
use super::toolbox::Toolbox;
use crate::files;
use anyhow::Result;
use std::fs;

const LAUNCHER: &str = include_str!("../../assets/launcher.py");

/// `-B` stops Python from creating `__pycache__` in the user's folders.
const FLAGS: [&str; 3] = ["-B", "-X", "utf8"];

/// The environment variables that Python needs to find the packages that the user has installed.
const PACKAGE_VARIABLES: [&str; 2] = ["HOME", "APPDATA"];

/// Syntax errors are not detected here. They appear only when the program runs.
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

    // The command is `python FLAGS launcher.py KIND FILE PATH`. The launcher runs `FILE`, and
    // `PATH` is the name that error messages show for that file.
    program.executable = python.clone();
    program.arguments.extend(FLAGS.map(Into::into));
    program.arguments.push(launcher.into());
    program.arguments.push(kind.into());
    program.arguments.push(file.into());
    program.arguments.push(source.path.clone().into());

    program.inherit_variables(&PACKAGE_VARIABLES);
    if options.is_helper {
        program.inherit_variables(&["PYTHONPATH"]);
    }
    // With a fixed hash seed, Python iterates over a `set` in the same order in every run.
    program
        .environment
        .push(("PYTHONHASHSEED".into(), "0".into()));

    Ok(program)
}
