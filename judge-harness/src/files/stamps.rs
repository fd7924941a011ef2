//! Detects from their metadata whether files have changed, without reading their contents.

use crate::os::{self, Stamp};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The metadata of some files at one moment, kept to detect later changes. Each path maps to its
/// [`Stamp`] (numbers such as size and time of change), or to `None` if the file did not exist.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Stamps(pub BTreeMap<PathBuf, Option<Stamp>>);

impl Stamps {
    /// Records the current metadata of these files.
    pub fn of(files: impl IntoIterator<Item = PathBuf>) -> Stamps {
        let mut stamps = Stamps::default();
        for file in files {
            stamps.add(file);
        }
        stamps
    }

    /// Records the current metadata of one more file. A file that is already known keeps its
    /// earlier metadata.
    pub fn add(&mut self, file: PathBuf) {
        self.0
            .entry(file)
            .or_insert_with_key(|file| current_stamp(file));
    }

    /// Returns `true` if none of the files has been changed, created or deleted since this value
    /// was made.
    pub fn are_current(&self) -> bool {
        self.0
            .iter()
            .all(|(file, old_stamp)| current_stamp(file) == *old_stamp)
    }
}

fn current_stamp(file: &Path) -> Option<Stamp> {
    let metadata = file.metadata().ok()?;
    Some(os::stamp(&metadata))
}
