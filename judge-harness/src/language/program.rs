//! The result of a build: a command that can be run.

use super::diagnostics::Diagnostic;
use crate::files::{BuildInfo, RunFolder, Scratch};
use crate::process::{self, Job, Limits, OsText};
use anyhow::Result;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub type Compiled = Result<Program, Vec<Diagnostic>>;

/// A program that is ready to run. It has a private temporary folder for its files, so it keeps
/// working even if the build cache is changed or deleted.
pub struct Program {
    pub(super) executable: PathBuf,
    pub(super) arguments: Vec<OsText>,
    /// The extra environment variables that this program needs. [`Job::new`] sets the basic ones.
    pub(super) environment: Vec<(OsText, OsText)>,
    folder: TempDir,
    pub build_info: BuildInfo,
}

impl Program {
    pub fn job(&self, folder: &RunFolder, limits: Limits) -> Job {
        let mut job = Job::new(&self.executable, folder.working_folder(), limits);
        job.arguments = self.arguments.clone();
        job.environment.extend(self.environment.iter().cloned());
        job
    }

    pub fn executable(&self) -> &Path {
        &self.executable
    }

    /// The executable does not exist yet, so the caller must build it.
    pub(super) fn unbuilt(scratch: &Scratch) -> Result<Program> {
        let folder = scratch.temporary_folder()?;
        let executable = folder.path().join(format!("main{EXE_SUFFIX}"));

        Ok(Program {
            executable,
            arguments: Vec::new(),
            environment: Vec::new(),
            folder,
            build_info: BuildInfo::default(),
        })
    }

    /// Gives the program the user's values of these environment variables.
    pub(super) fn inherit_variables(&mut self, names: &[&str]) {
        for name in names {
            self.environment.extend(process::inherited_variable(name));
        }
    }

    pub(super) fn folder(&self) -> &Path {
        self.folder.path()
    }
}
