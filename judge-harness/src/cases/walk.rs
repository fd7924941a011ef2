//! Lists the files in a folder of cases, and skips hidden and temporary files.

use std::path::Path;
use walkdir::{DirEntry, WalkDir};

/// Lists `folder` recursively, and follows symbolic links. Hidden and temporary files are skipped.
pub fn walk(folder: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    WalkDir::new(folder)
        .min_depth(1)
        .follow_links(true)
        .into_iter()
        .filter_entry(|entry| !is_hidden_or_temporary(&entry.file_name().to_string_lossy()))
}

/// Returns whether `name` is the name of a hidden or temporary file, such as `.DS_Store` or
/// `#a.in#`. Editors, file managers and archive tools create such files.
pub fn is_hidden_or_temporary(name: &str) -> bool {
    name.starts_with(['.', '#']) || name.starts_with("~$") || name == "__MACOSX"
}
