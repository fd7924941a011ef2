//! Reads `members`, `default-members` and `exclude` as Cargo does.
//!
//! Cargo is stricter than `judge`. It refuses the whole workspace if an entry matches nothing, or
//! if a pattern matches a folder that is neither a crate nor excluded.

use super::document::{self, item_at};
use super::top::{PATTERN_CHARACTERS, path_list};
use crate::model::problem::MANIFEST;
use crate::os;
use crate::workspace::paths::join_lexically;
use anyhow::{Context, Result};
use glob::{MatchOptions, Pattern};
use std::path::{Path, PathBuf};

/// The lists of paths in the `[workspace]` table of a top manifest.
#[derive(Default)]
pub struct PathLists {
    pub members: Vec<Entry>,
    pub default_members: Vec<Entry>,
    exclude: Vec<Entry>,
}

/// A path or a pattern in one of the lists.
pub struct Entry {
    pub written: String,
    /// The entry as an absolute path, in which the characters of a pattern mean nothing special.
    path: PathBuf,
    /// The entry as a pattern for absolute paths.
    pattern: String,
}

impl PathLists {
    pub fn read(root: &Path) -> Result<PathLists> {
        let manifest = document::read(root, MANIFEST)?;
        let workspace = item_at(manifest.as_item(), &["workspace"]);
        let entries = |key| -> Result<Vec<Entry>> {
            let paths = path_list(workspace, key).context(MANIFEST)?;
            Ok(paths.iter().map(|path| Entry::new(root, path)).collect())
        };

        Ok(PathLists {
            members: entries("members")?,
            default_members: entries("default-members")?,
            exclude: entries("exclude")?,
        })
    }

    /// Whether Cargo leaves a folder out. A member that is listed by its path is never left out.
    pub fn excludes(&self, folder: &Path) -> bool {
        let covers_folder = |entry: &Entry| folder.starts_with(&entry.path);
        self.exclude.iter().any(covers_folder) && !self.members.iter().any(covers_folder)
    }
}

impl Entry {
    pub(super) fn new(root: &Path, written: &str) -> Entry {
        let escaped_root = Pattern::escape(&os::with_slashes(root));
        let pattern = join_lexically(escaped_root.into(), Path::new(written));

        Entry {
            written: written.to_owned(),
            path: join_lexically(root.to_owned(), Path::new(written)),
            pattern: os::with_slashes(&pattern),
        }
    }

    /// Whether the entry stands for this absolute path, which does not have to exist.
    pub fn matches(&self, path: &Path) -> bool {
        let options = MatchOptions {
            require_literal_separator: true,
            ..MatchOptions::new()
        };
        Pattern::new(&self.pattern).is_ok_and(|pattern| pattern.matches_path_with(path, options))
    }

    /// Whether the entry will match nothing once `folder` has gone.
    ///
    /// The plain path of another folder never counts, even if that folder is missing, because the
    /// user may want to restore that folder.
    pub fn is_useless_without(&self, folder: &Path) -> bool {
        if self.path.starts_with(folder) {
            return true;
        }

        let is_pattern = self.written.contains(PATTERN_CHARACTERS);
        is_pattern
            && glob::glob(&self.pattern)
                .is_ok_and(|paths| paths.flatten().all(|path| path.starts_with(folder)))
    }
}
