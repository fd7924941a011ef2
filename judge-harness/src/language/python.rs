//! Python programs, run where they lie through `assets/launcher.py`.

use super::{Language, Program, Source, Toolbox, compiler};
use crate::{files, os, process};
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

const LAUNCHER: &str = include_str!("../../assets/launcher.py");

pub struct Interpreter(PathBuf);

impl Interpreter {
    /// The real executable, since a version manager's shim is slow and needs the user's variables.
    pub fn find(root: &Path) -> Result<Interpreter> {
        let question = ["-X", "utf8", "-c", "import sys; print(sys.executable)"];
        let (_, path) = compiler::find(
            Language::Python,
            "PYTHON",
            os::PYTHON_NAMES,
            &question,
            root,
        )?;
        Ok(Interpreter(path.trim().into()))
    }

    pub fn launch(&self, toolbox: &Toolbox, source: &Source) -> Result<Program> {
        let mut program = Program::unbuilt(toolbox)?;
        let launcher = program.folder.path().join("launcher.py");
        fs::write(&launcher, LAUNCHER).map_err(files::writing(&launcher))?;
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
        program.environment.extend(inherited.into_iter().flatten());
        program
            .environment
            .push(("PYTHONHASHSEED".into(), "0".into()));
        Ok(program)
    }
}
