//! Lists the library's files, so that `judge watch` can detect when the user saves one of them.

use super::crates;
use crate::model::problem::MANIFEST;
use crate::model::settings::WorkspaceSettings;
use std::path::PathBuf;
use walkdir::{DirEntry, WalkDir};

/// Returns the `Cargo.toml` of each crate of the library, and all files under the folder of its
/// root file, usually `src/`. The Rust code is not parsed, so the list is complete even if the code
/// has a syntax error.
pub fn source_files(shared: &WorkspaceSettings) -> Vec<PathBuf> {
    let folder = shared.library_folder();

    let mut files = vec![folder.join(MANIFEST)];
    for found in crates::load(&folder, &shared.root).unwrap_or_default() {
        files.push(found.folder.join(MANIFEST));

        let entries = WalkDir::new(found.root_file.with_file_name(""))
            .follow_links(true)
            .into_iter()
            .filter_entry(may_contain_code)
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        files.extend(entries.map(DirEntry::into_path));
    }
    files
}

/// Returns false for Cargo's `target` folder, and for hidden files such as an editor's swap file.
fn may_contain_code(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    name != "target" && !name.as_encoded_bytes().starts_with(b".")
}
