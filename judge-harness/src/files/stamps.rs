//! Detects from their metadata whether files have changed, without reading their contents.

use crate::os::{self, Stamp};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The [`Stamp`] of some files at one moment. A file that did not exist has `None`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Stamps(pub BTreeMap<PathBuf, Option<Stamp>>);

impl Stamps {
    pub fn of(files: impl IntoIterator<Item = PathBuf>) -> Stamps {
        let mut stamps = Stamps::default();
        for file in files {
            stamps.add(file);
        }
        stamps
    }

    /// If `file` was added before, it keeps its earlier stamp.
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
