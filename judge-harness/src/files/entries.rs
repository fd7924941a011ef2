//! Lists folders, reads modification times and deletes files. These functions ignore I/O errors.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

/// Returns the sorted names of the entries in a folder. The list is empty if the folder cannot be
/// read.
pub fn names_in(folder: &Path) -> Vec<String> {
    let Ok(entries) = fs::read_dir(folder) else {
        return Vec::new();
    };

    let mut names: Vec<String> = entries
        .filter_map(Result::ok)
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .collect();
    names.sort_unstable();
    names
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    let metadata = path.metadata().ok()?;
    metadata.modified().ok()
}

/// Deletes a file or a whole folder, and ignores errors. Use it only on files that `judge` created
/// for itself, and never on the user's files.
pub fn discard(path: &Path) {
    if fs::remove_file(path).is_err() {
        let _ = fs::remove_dir_all(path);
    }
}

/// Deletes the parent of `folder` if the parent is empty. This removes a contest's folder after its
/// last problem is moved or deleted.
pub fn remove_parent_if_empty(folder: &Path) {
    if let Some(parent) = folder.parent() {
        // `remove_dir` fails if the folder is not empty, so the error is expected and ignored.
        let _ = fs::remove_dir(parent);
    }
}
