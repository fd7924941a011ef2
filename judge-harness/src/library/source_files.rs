//! Lists the library's files, so that `watch` can tell when the user saves one of them.

use super::crates;
use crate::model::problem::MANIFEST;
use crate::model::settings::WorkspaceSettings;
use std::path::PathBuf;
use walkdir::{DirEntry, WalkDir};

/// The manifests of the library's crates, and all files beside and below their root files. The
/// code is not read, so the list is complete even while the user's edit is unfinished.
pub fn source_files(shared: &WorkspaceSettings) -> Vec<PathBuf> {
    let folder = shared.library_folder();

    let mut files = vec![folder.join(MANIFEST)];
    for found in crates::load(&folder).unwrap_or_default() {
        files.push(found.folder.join(MANIFEST));

        let entries = WalkDir::new(found.root_file.with_file_name(""))
            .follow_links(true)
            .into_iter()
            .filter_entry(may_hold_code)
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        files.extend(entries.map(DirEntry::into_path));
    }
    files
}

/// Leaves out Cargo's output, and hidden files such as an editor's swap file.
fn may_hold_code(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    name != "target" && !name.as_encoded_bytes().starts_with(b".")
}
