//! Reads the library only when it is needed, and at most once.

use super::lock;
use super::summary::Summary;
use crate::files::Stamps;
use crate::language::Lazy;
use crate::library::source_files::source_files;
use crate::library::tree::Library;
use crate::model::problem::MANIFEST;
use crate::model::settings::WorkspaceSettings;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

#[derive(Default)]
pub struct Loader {
    library: Lazy<Library>,
    summary: Lazy<Summary>,
    files: Mutex<Stamps>,
}

impl Loader {
    pub fn summary(&self, shared: &WorkspaceSettings) -> Result<&Summary> {
        self.summary.get(|| {
            if let Some(saved) = Summary::load(shared) {
                lock(&self.files).0.extend(saved.files.0.clone());
                return Ok(saved);
            }

            let summary = Summary::of(self.library(shared)?, shared);
            summary.save(shared);
            Ok(summary)
        })
    }

    pub fn library(&self, shared: &WorkspaceSettings) -> Result<&Library> {
        self.library.get(|| {
            // If the library cannot be read, an edit to any of its files may fix the error. A new
            // file may fix it too, so the folders are watched as well as the files.
            let files = source_files(shared);
            let folders: Vec<PathBuf> = files
                .iter()
                .filter(|file| !file.ends_with(MANIFEST))
                .filter_map(|file| file.parent().map(Path::to_owned))
                .collect();
            let all_files = Stamps::of(files.into_iter().chain(folders));

            let library = Library::load(shared);
            let files = library.as_ref().map_or(&all_files, |read| &read.files);
            lock(&self.files).0.extend(files.0.clone());
            library
        })
    }

    /// Returns the library files that this `Loader` has depended on so far. The library's
    /// `Cargo.toml` is always included, even if there is no library yet.
    pub fn files(&self, shared: &WorkspaceSettings) -> Stamps {
        let mut files = lock(&self.files).clone();
        files.add(shared.library_folder().join(MANIFEST));
        files
    }
}
