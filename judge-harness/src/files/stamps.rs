//! Tells whether files have changed, without reading them.

use crate::os::{self, Stamp};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The stamps that some files had at one moment. A file that was missing has `None`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Stamps(pub BTreeMap<PathBuf, Option<Stamp>>);

impl Stamps {
    /// Takes the stamps that these files have now.
    pub fn of(files: impl IntoIterator<Item = PathBuf>) -> Stamps {
        let mut stamps = BTreeMap::new();
        for file in files {
            let stamp = current_stamp(&file);
            stamps.insert(file, stamp);
        }
        Stamps(stamps)
    }

    /// Whether none of the files has changed, appeared or vanished since the stamps were taken.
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
