//! Python helpers, run where they lie through `assets/launcher.py`.

use super::{Crash, Error, Language, Place, Program, Source, Toolbox, compiler};
use crate::{files, os, process};
use std::fs;
use std::path::{Path, PathBuf};

const LAUNCHER: &str = include_str!("../../assets/launcher.py");

pub struct Interpreter(PathBuf);

impl Interpreter {
    /// The real executable, since a version manager's shim is slow and needs the user's variables.
    pub fn find(root: &Path) -> Result<Interpreter, Error> {
        let question = ["-X", "utf8", "-c", "import sys; print(sys.executable)"];
        let (_, path) =
            compiler::find(Language::Python, "PYTHON", os::PYTHON_NAMES, &question, root)?;
        Ok(Interpreter(path.trim().into()))
    }

    pub fn launch(&self, toolbox: &Toolbox, source: &Source) -> Result<Program, Error> {
        let mut program = Program::unbuilt(toolbox)?;
        let launcher = program.folder.path().join("launcher.py");
        fs::write(&launcher, LAUNCHER).map_err(files::Error::writing(&launcher))?;
        program.executable = self.0.clone();
        // `-B` leaves no `__pycache__` among the user's files.
        program.arguments = ["-B", "-X", "utf8"].map(Into::into).to_vec();
        program.arguments.extend([
            launcher.into(),
            source.file.clone().into(),
            source.path.clone().into(),
        ]);
        // These lead to the user's packages. The fixed seed keeps a set's order from run to run.
        let inherited = ["HOME", "APPDATA", "PYTHONPATH"].map(process::inherited);
        program
            .environment
            .extend(inherited.into_iter().flatten().chain([("PYTHONHASHSEED".into(), "0".into())]));
        Ok(program)
    }
}

/// A traceback's last place and last line.
pub fn crash(stderr: &str) -> Option<Crash> {
    let (path, rest) = stderr
        .lines()
        .rev()
        .find_map(|line| line.strip_prefix("  File \"")?.split_once("\", line "))?;
    let line = rest.split(',').next()?.trim().parse().ok()?;
    let message = stderr.lines().rfind(|line| !line.trim().is_empty())?.to_owned();
    Some(Crash::Exception { place: Place { path: path.to_owned(), line, column: 0 }, message })
}
