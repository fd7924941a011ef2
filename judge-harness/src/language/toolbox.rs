//! The tools that one `judge` command uses to build and run programs.

use super::lazy::Lazy;
use super::options::BuildOptions;
use super::program::Compiled;
use super::rust::{self, site_library};
use super::rustc::Rustc;
use super::source::{Language, Source};
use super::tools::{self, Tool};
use super::{cpp, python};
use crate::files::{Scratch, Stamps};
use crate::process::Runner;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The compilers, the process runner and the temporary folders. One `judge` command uses the same
/// toolbox for all problems.
pub struct Toolbox {
    /// The Rust compiler that the workspace uses by default.
    pub rustc: Rustc,
    pub runner: Runner,
    pub scratch: Scratch,
    pub(super) root: PathBuf,
    /// This is called with the source's path before a build that will take several seconds.
    pub(super) on_slow_build: fn(&str),
    cpp_compiler: Lazy<Tool>,
    python: Lazy<PathBuf>,
    site_library: Lazy<Option<Vec<u8>>>,
    /// The headers and modules that each build has read so far. Failed builds are included.
    files_read: Mutex<Vec<FilesRead>>,
}

struct FilesRead {
    source_file: PathBuf,
    stamps: Stamps,
}

impl Toolbox {
    /// `judge` is the path of the `judge` binary.
    pub fn open(root: &Path, judge: PathBuf, on_slow_build: fn(&str)) -> Result<Arc<Toolbox>> {
        Ok(Arc::new(Toolbox {
            rustc: Rustc::local(root)?,
            runner: Runner::new(judge),
            scratch: Scratch::open(root)?,
            root: root.to_owned(),
            on_slow_build,
            cpp_compiler: Lazy::default(),
            python: Lazy::default(),
            site_library: Lazy::default(),
            files_read: Mutex::default(),
        }))
    }

    /// Builds a source file into a program, or takes the program from the build cache.
    ///
    /// Returns `Err` if this machine is at fault, for example if the compiler is missing. Returns
    /// `Ok(Err(errors))` if the source file has compile errors.
    pub fn build(&self, source: &Source, options: &BuildOptions) -> Result<Compiled> {
        match source.language {
            Language::Rust => rust::compile(self, source, options),
            Language::Cpp => cpp::compile(self, source, options),
            Language::Python => Ok(Ok(python::prepare(self, source, options)?)),
        }
    }

    /// Only the first call searches for the compiler, so a workspace without C++ never needs one.
    pub(super) fn cpp_compiler(&self) -> Result<&Tool> {
        self.cpp_compiler
            .get(|| tools::find_cpp_compiler(&self.root))
    }

    pub(super) fn python(&self) -> Result<&PathBuf> {
        self.python.get(|| tools::find_python(&self.root))
    }

    /// Returns the shared library that enforces a site's rules on a running solution, or `None` if
    /// this system cannot load such a library.
    pub fn site_library(&self) -> Result<Option<&[u8]>> {
        let library = self.site_library.get(|| site_library::build(self))?;
        Ok(library.as_deref())
    }

    /// Returns the headers and modules that were read while building the source files in `folder`.
    /// Each file comes with its metadata from that time, so that a later edit can be detected.
    pub fn files_read(&self, folder: &Path) -> Stamps {
        let mut stamps = Stamps::default();
        for build in self.lock_files_read().iter() {
            if build.source_file.starts_with(folder) {
                stamps.0.extend(build.stamps.0.clone());
            }
        }
        stamps
    }

    pub fn note_files_read(&self, source: &Source, files: impl IntoIterator<Item = PathBuf>) {
        let build = FilesRead {
            source_file: source.file.clone(),
            stamps: Stamps::of(files),
        };
        self.lock_files_read().push(build);
    }

    fn lock_files_read(&self) -> MutexGuard<'_, Vec<FilesRead>> {
        self.files_read
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}
