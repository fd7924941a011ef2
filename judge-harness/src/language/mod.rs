//! A language turns a source into a command, and explains a crash.

mod compiler;
pub mod rust;

use crate::files::{self, RunFolder, Scratch};
use crate::os;
use crate::process::{self, Job, Limits, Runner};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Language {
    Rust,
}

impl Language {
    /// A program's stderr without the advice that its runtime adds to a crash.
    pub fn without_boilerplate(self, stderr: &str) -> String {
        stderr
            .split_inclusive('\n')
            .filter(|line| !line.starts_with("note: run with `RUST_BACKTRACE"))
            .collect()
    }

    pub fn crash(self, stderr: &str) -> Option<Crash> {
        match self {
            Language::Rust => rust::crash(stderr),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Source {
    /// From the workspace root; errors and panics show it.
    pub path: String,
    pub language: Language,
    pub code: Vec<u8>,
}

/// A command that stays runnable while this value lives, whatever happens to the cache.
pub struct Program {
    executable: PathBuf,
    _folder: TempDir,
}

impl Program {
    pub fn job(&self, folder: &RunFolder, limits: Limits) -> Job {
        Job::new(&self.executable, folder.working(), limits)
    }
}

/// What a program's last words tell.
#[derive(Debug, Clone, PartialEq)]
pub enum Crash {
    Panic { place: Place, message: String },
    StackOverflow { in_main: bool },
    AllocationRefused { bytes: u64 },
}

#[derive(Debug, Clone, PartialEq)]
pub struct Place {
    pub path: String,
    pub line: usize,
    pub column: usize,
}

/// What is wrong with a source.
#[derive(Debug, Clone, PartialEq)]
pub enum CompileError {
    /// The compiler's errors without its warnings, and the names that it could not find.
    Rejected {
        errors: String,
        missing: Vec<Missing>,
    },
    TooCostly,
    IncludesFile {
        path: String,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct Missing {
    pub path: Vec<String>,
    /// Named by `use` or `extern crate`.
    pub is_import: bool,
}

pub type Compiled = Result<Program, CompileError>;

/// What is wrong with the machine.
#[derive(Debug, Clone, PartialEq)]
pub enum Error {
    NoTool { language: Language, program: String, cause: os::Error },
    WrongTool { language: Language, program: String, stderr: String },
    Unfinished { path: String, stderr: String },
    Ceiling { path: String, ceiling: os::Ceiling },
    File(files::Error),
    Process(process::Error),
}

impl From<files::Error> for Error {
    fn from(error: files::Error) -> Error {
        Error::File(error)
    }
}

impl From<process::Error> for Error {
    fn from(error: process::Error) -> Error {
        Error::Process(error)
    }
}

/// The compiler, the runner and their scratch space, shared by all problems of one command.
pub struct Toolbox {
    pub rustc: rust::Rustc,
    pub runner: Runner,
    pub scratch: Scratch,
}

impl Toolbox {
    /// `judge` is the path of that binary.
    pub fn open(root: &Path, judge: PathBuf) -> Result<Arc<Toolbox>, Error> {
        let (rustc, scratch) = (rust::Rustc::local(root)?, Scratch::open(root)?);
        Ok(Arc::new(Toolbox { rustc, runner: Runner::new(judge), scratch }))
    }
}
