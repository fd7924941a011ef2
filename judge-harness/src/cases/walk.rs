//! Lists a folder of cases without the files that other programs leave there.

use std::path::Path;
use walkdir::{DirEntry, WalkDir};

/// Lists every file and folder below `folder` that is not litter. Links are followed.
pub fn walk(folder: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    WalkDir::new(folder)
        .min_depth(1)
        .follow_links(true)
        .into_iter()
        .filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy()))
}

/// Whether a file with this name was left behind by an editor, a file manager or a merge.
pub fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#']) || name.starts_with("~$") || name == "__MACOSX"
}
