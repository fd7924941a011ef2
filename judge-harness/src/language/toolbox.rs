//! The tools that one `judge` command uses to build and run programs.

use super::lazy::Lazy;
use super::rust::site_library;
use super::rustc::Rustc;
use super::source::Source;
use super::tools::{self, Tool};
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
    /// The root folder of the user's workspace.
    pub(super) root: PathBuf,
    /// A function that is called before a build that will take several seconds, so that the user
    /// can be told. Its argument is the path of the source file.
    pub(super) on_slow_build: fn(&str),
    cpp_compiler: Lazy<Tool>,
    python: Lazy<PathBuf>,
    site_library: Lazy<Option<Vec<u8>>>,
    /// The headers and modules that each build has read so far. Failed builds are included.
    files_read: Mutex<Vec<FilesRead>>,
}

/// The headers or modules that the compiler read while it built one source file.
struct FilesRead {
    source_file: PathBuf,
    stamps: Stamps,
}

impl Toolbox {
    /// Creates a toolbox for the workspace at `root`. `judge` is the path of the `judge` binary.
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

    /// Returns the C++ compiler. The search for it happens on the first call, because most
    /// workspaces contain no C++.
    pub(super) fn cpp_compiler(&self) -> Result<&Tool> {
        self.cpp_compiler
            .get(|| tools::find_cpp_compiler(&self.root))
    }

    /// Returns the path of the Python interpreter. The search for it happens on the first call.
    pub(super) fn python(&self) -> Result<&PathBuf> {
        self.python.get(|| tools::find_python(&self.root))
    }

    /// Returns the compiled library that makes a running solution obey a site's rules, or `None` if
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

    /// Records the headers or modules that were read while building `source`, so that a later edit
    /// to them can be detected.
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
