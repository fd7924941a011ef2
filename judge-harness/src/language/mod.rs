//! A language turns a source into a command, and explains a crash.

mod compiler;
mod cpp;
mod python;
pub mod rust;

use crate::files::{self, RunFolder, Scratch};
use crate::os;
use crate::process::{self, Job, Limits, Runner, Word};

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use tempfile::TempDir;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Language {
    Rust,
    Cpp,
    Python,
}

impl Language {
    pub const EXTENSIONS: [(&str, Language); 4] = [
        ("rs", Language::Rust),
        ("cpp", Language::Cpp),
        ("cc", Language::Cpp),
        ("py", Language::Python),
    ];

    pub fn of(file: &str) -> Option<Language> {
        let (_, extension) = file.rsplit_once('.')?;
        Language::EXTENSIONS
            .iter()
            .find(|(known, _)| *known == extension)
            .map(|&(_, language)| language)
    }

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
            Language::Cpp => None,
            Language::Python => python::crash(stderr),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Source {
    /// From the workspace root; errors and panics show it.
    pub path: String,
    pub file: PathBuf,
    pub language: Language,
    pub code: Vec<u8>,
}

/// A command that stays runnable while this value lives, whatever happens to the cache.
pub struct Program {
    executable: PathBuf,
    arguments: Vec<Word>,
    environment: Vec<(Word, Word)>,
    folder: TempDir,
}

impl Program {
    pub fn job(&self, folder: &RunFolder, limits: Limits) -> Job {
        let mut job = Job::new(&self.executable, folder.working(), limits);
        job.arguments = self.arguments.clone();
        job.environment.extend(self.environment.iter().cloned());
        job
    }

    /// One that is yet to be built, in a folder of its own.
    fn unbuilt(toolbox: &Toolbox) -> Result<Program, Error> {
        let folder = toolbox.scratch.folder()?;
        let executable = folder.path().join(format!("main{}", std::env::consts::EXE_SUFFIX));
        Ok(Program { executable, arguments: Vec::new(), environment: Vec::new(), folder })
    }
}

/// What a program's last words tell.
#[derive(Debug, Clone, PartialEq)]
pub enum Crash {
    Panic { place: Place, message: String },
    Exception { place: Place, message: String },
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

/// The compilers, the runner and their scratch space, shared by all problems of one command.
pub struct Toolbox {
    pub rustc: rust::Rustc,
    pub runner: Runner,
    pub scratch: Scratch,
    root: PathBuf,
    /// Told the path of a source whose build will take seconds.
    on_slow_build: fn(&str),
    /// These are looked for only when a helper needs them.
    cpp: OnceLock<Result<cpp::Compiler, Error>>,
    python: OnceLock<Result<python::Interpreter, Error>>,
}

impl Toolbox {
    /// `judge` is the path of that binary.
    pub fn open(
        root: &Path,
        judge: PathBuf,
        on_slow_build: fn(&str),
    ) -> Result<Arc<Toolbox>, Error> {
        Ok(Arc::new(Toolbox {
            rustc: rust::Rustc::local(root)?,
            runner: Runner::new(judge),
            scratch: Scratch::open(root)?,
            root: root.to_owned(),
            on_slow_build,
            cpp: OnceLock::new(),
            python: OnceLock::new(),
        }))
    }

    /// A helper never goes to a judge, so it gets a modern language and the files beside it.
    pub fn build_helper(&self, source: &Source, stack_kib: Option<u64>) -> Result<Compiled, Error> {
        match source.language {
            Language::Rust => self.rustc.compile(self, source, &rust::Options::helper(stack_kib)),
            Language::Cpp => {
                let compiler = self.cpp.get_or_init(|| cpp::Compiler::find(&self.root));
                compiler.as_ref().map_err(Error::clone)?.compile(self, source, stack_kib)
            }
            Language::Python => {
                let interpreter = self.python.get_or_init(|| python::Interpreter::find(&self.root));
                interpreter.as_ref().map_err(Error::clone)?.launch(self, source).map(Ok)
            }
        }
    }
}
