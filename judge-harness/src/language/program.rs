//! The result of a build: a command that can be run.

use super::diagnostics::Diagnostic;
use crate::files::{BuildInfo, RunFolder, Scratch};
use crate::process::{Job, Limits, OsText};
use anyhow::Result;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// A program, or the errors in its source.
pub type Compiled = Result<Program, Vec<Diagnostic>>;

/// A command that stays runnable while this value lives, whatever happens to the build cache.
pub struct Program {
    pub(super) executable: PathBuf,
    pub(super) arguments: Vec<OsText>,
    /// The variables that the program needs in addition to those that every job gets.
    pub(super) environment: Vec<(OsText, OsText)>,
    folder: TempDir,
    pub build_info: BuildInfo,
}

impl Program {
    /// A job that runs the program in `folder`.
    pub fn job(&self, folder: &RunFolder, limits: Limits) -> Job {
        let mut job = Job::new(&self.executable, folder.working_folder(), limits);
        job.arguments = self.arguments.clone();
        job.environment.extend(self.environment.iter().cloned());
        job
    }

    /// A program with an empty folder of its own, where a build must still put the executable.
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

    /// The folder that holds the program's own files. It is deleted when the program is dropped.
    pub(super) fn folder(&self) -> &Path {
        self.folder.path()
    }
}
