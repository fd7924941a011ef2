//! A language turns a source into a command, and explains a crash.

mod compiler;
mod cpp;
pub mod crash;
mod diagnostics;
mod options;
mod python;
pub mod rust;

pub use crash::{Crash, Location};
pub use diagnostics::Diagnostic;
pub use options::{BuildOptions, Profile};

use crate::files::{BuildInfo, RunFolder, Scratch, Stamps};
use crate::process::{Job, Limits, OsText, Runner};
use anyhow::{Result, anyhow};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use tempfile::TempDir;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Language {
    Rust,
    Cpp,
    Python,
}

impl Language {
    pub fn of(file: &str) -> Option<Language> {
        match file.rsplit_once('.')?.1 {
            "rs" => Some(Language::Rust),
            "cpp" | "cc" => Some(Language::Cpp),
            "py" => Some(Language::Python),
            _ => None,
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

impl Source {
    pub fn read(file: PathBuf, path: String) -> Result<Source> {
        let code = fs::read(&file)
            .map_err(|cause| anyhow!("cannot read {path}: {cause}; restore that file"))?;
        Ok(Source {
            language: Language::of(&path).unwrap_or(Language::Rust),
            path,
            file,
            code,
        })
    }
}

/// A command that stays runnable while this value lives, whatever happens to the cache.
pub struct Program {
    executable: PathBuf,
    arguments: Vec<OsText>,
    environment: Vec<(OsText, OsText)>,
    folder: TempDir,
    pub build_info: BuildInfo,
}

impl Program {
    pub fn job(&self, folder: &RunFolder, limits: Limits) -> Job {
        let mut job = Job::new(&self.executable, folder.working(), limits);
        job.arguments = self.arguments.clone();
        job.environment.extend(self.environment.iter().cloned());
        job
    }

    /// One that is yet to be built, in a folder of its own.
    fn unbuilt(toolbox: &Toolbox) -> Result<Program> {
        let folder = toolbox.scratch.folder()?;
        let executable = folder
            .path()
            .join(format!("main{}", std::env::consts::EXE_SUFFIX));
        let (arguments, environment, build_info) = Default::default();
        Ok(Program {
            executable,
            arguments,
            environment,
            folder,
            build_info,
        })
    }
}

/// A program, or the errors in its source.
pub type Compiled = Result<Program, Vec<Diagnostic>>;

/// A value that is made when it is first needed. An error in making it is kept too.
pub struct Lazy<T>(OnceLock<Result<T, String>>);

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Lazy(OnceLock::new())
    }
}

impl<T> Lazy<T> {
    pub fn get(&self, make: impl FnOnce() -> Result<T>) -> Result<&T> {
        let made = self
            .0
            .get_or_init(|| make().map_err(|error| format!("{error:#}")));
        made.as_ref().map_err(|message| anyhow!("{message}"))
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
    cpp: Lazy<cpp::Compiler>,
    python: Lazy<python::Interpreter>,
    /// What else each source's build has read, whether or not it succeeded.
    also_read: Mutex<Vec<(PathBuf, Stamps)>>,
}

impl Toolbox {
    /// `judge` is the path of that binary.
    pub fn open(root: &Path, judge: PathBuf, on_slow_build: fn(&str)) -> Result<Arc<Toolbox>> {
        Ok(Arc::new(Toolbox {
            rustc: rust::Rustc::local(root)?,
            runner: Runner::new(judge),
            scratch: Scratch::open(root)?,
            root: root.to_owned(),
            on_slow_build,
            cpp: Lazy::default(),
            python: Lazy::default(),
            also_read: Mutex::default(),
        }))
    }

    fn note_files_read(&self, source: &Source, files: impl IntoIterator<Item = PathBuf>) {
        let entry = (source.file.clone(), Stamps::of(files));
        self.also_read
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(entry);
    }

    /// The headers and modules that the builds of this folder's sources have read.
    pub fn files_read(&self, folder: &Path) -> Stamps {
        let all = self
            .also_read
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let own = all.iter().filter(|(source, _)| source.starts_with(folder));
        Stamps(own.flat_map(|(_, stamps)| stamps.0.clone()).collect())
    }

    pub fn build(&self, source: &Source, options: &BuildOptions) -> Result<Compiled> {
        match source.language {
            Language::Rust => options.rustc.compile(self, source, options),
            Language::Cpp => self
                .cpp
                .get(|| cpp::Compiler::find(&self.root))?
                .compile(self, source, options),
            Language::Python => {
                let python = self.python.get(|| python::Interpreter::find(&self.root))?;
                python.launch(self, source).map(Ok)
            }
        }
    }
}
