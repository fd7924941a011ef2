//! Reads the lists `members`, `default-members` and `exclude` of a workspace, with the same rules
//! as Cargo.
//!
//! Cargo is stricter than `judge`. Cargo cannot load the workspace if an entry matches nothing, or
//! if a glob matches a folder that is not a crate and is not in `exclude`.

use super::document::{self, item_at};
use super::top::{GLOB_CHARACTERS, path_list};
use crate::model::problem::MANIFEST;
use crate::os;
use crate::workspace::paths::join_lexically;
use anyhow::{Context, Result};
use glob::{MatchOptions, Pattern};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct PathLists {
    pub members: Vec<Entry>,
    pub default_members: Vec<Entry>,
    exclude: Vec<Entry>,
}

/// One path or glob in `members`, `default-members` or `exclude`.
pub struct Entry {
    /// The entry as it is written in the list, such as `r1/*`.
    pub written: String,
    /// The entry as an absolute path. Glob characters such as `*` are ordinary characters here.
    path: PathBuf,
    /// The entry as a glob that matches absolute paths, such as `/home/ws/r1/*`.
    glob: String,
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

    /// As in Cargo, a plain path in `members` has priority over `exclude`.
    pub fn excludes(&self, folder: &Path) -> bool {
        let covers_folder = |entry: &Entry| folder.starts_with(&entry.path);
        self.exclude.iter().any(covers_folder) && !self.members.iter().any(covers_folder)
    }
}

impl Entry {
    pub(super) fn new(root: &Path, written: &str) -> Entry {
        let escaped_root = Pattern::escape(&os::with_slashes(root));
        let glob = join_lexically(escaped_root.into(), Path::new(written));

        Entry {
            written: written.to_owned(),
            path: join_lexically(root.to_owned(), Path::new(written)),
            glob: os::with_slashes(&glob),
        }
    }

    /// `path` is absolute, and does not have to exist.
    pub fn matches(&self, path: &Path) -> bool {
        let options = MatchOptions {
            require_literal_separator: true,
            ..MatchOptions::new()
        };
        Pattern::new(&self.glob).is_ok_and(|pattern| pattern.matches_path_with(path, options))
    }

    /// Returns whether this entry will match nothing after `folder` is removed. For the folder
    /// `r1/a`, this is true for the entry `r1/a`. It is true for `r1/*` if `r1` contains nothing
    /// else.
    ///
    /// If the entry is not a glob and lies outside `folder`, the result is always false. Even if
    /// that path is missing now, the user may want to restore it.
    pub fn is_unneeded_after_removing(&self, folder: &Path) -> bool {
        if self.path.starts_with(folder) {
            return true;
        }

        let is_glob = self.written.contains(GLOB_CHARACTERS);
        is_glob
            && glob::glob(&self.glob)
                .is_ok_and(|paths| paths.flatten().all(|path| path.starts_with(folder)))
    }
}
