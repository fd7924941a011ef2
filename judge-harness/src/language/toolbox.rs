//! What all the builds and runs of one command share.

use super::lazy::Lazy;
use super::rustc::Rustc;
use super::source::Source;
use super::tools::{self, Tool};
use crate::files::{Scratch, Stamps};
use crate::process::Runner;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The compilers, the runner and their scratch space, shared by all problems of one command.
pub struct Toolbox {
    /// The Rust compiler that the workspace uses by default.
    pub rustc: Rustc,
    pub runner: Runner,
    pub scratch: Scratch,
    /// The workspace root.
    pub(super) root: PathBuf,
    /// This function is called with a source's path before a build that will take seconds.
    pub(super) on_slow_build: fn(&str),
    cpp_compiler: Lazy<Tool>,
    python: Lazy<PathBuf>,
    /// One entry for each build so far, whether or not the build succeeded.
    files_read: Mutex<Vec<FilesRead>>,
}

/// The files that one build read in addition to its source.
struct FilesRead {
    source_file: PathBuf,
    stamps: Stamps,
}

impl Toolbox {
    /// Opens the toolbox of the workspace at `root`. `judge` is the path of the `judge` binary.
    pub fn open(root: &Path, judge: PathBuf, on_slow_build: fn(&str)) -> Result<Arc<Toolbox>> {
        Ok(Arc::new(Toolbox {
            rustc: Rustc::local(root)?,
            runner: Runner::new(judge),
            scratch: Scratch::open(root)?,
            root: root.to_owned(),
            on_slow_build,
            cpp_compiler: Lazy::default(),
            python: Lazy::default(),
            files_read: Mutex::default(),
        }))
    }

    /// The C++ compiler. It is looked for on first use, because most workspaces need none.
    pub(super) fn cpp_compiler(&self) -> Result<&Tool> {
        self.cpp_compiler
            .get(|| tools::find_cpp_compiler(&self.root))
    }

    /// The path of the Python interpreter, which is looked for on first use.
    pub(super) fn python(&self) -> Result<&PathBuf> {
        self.python.get(|| tools::find_python(&self.root))
    }

    /// The headers and modules that were read to build the sources below `folder`.
    pub fn files_read(&self, folder: &Path) -> Stamps {
        let mut stamps = Stamps::default();
        for build in self.lock_files_read().iter() {
            if build.source_file.starts_with(folder) {
                stamps.0.extend(build.stamps.0.clone());
            }
        }
        stamps
    }

    /// Remembers which other files a build of `source` read, so that a later edit can be noticed.
    pub(super) fn note_files_read(
        &self,
        source: &Source,
        files: impl IntoIterator<Item = PathBuf>,
    ) {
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
