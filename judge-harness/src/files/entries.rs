//! Lists, dates and removes the entries of folders, for callers to whom a failure does not matter.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

/// The sorted names of the entries in a folder. The list is empty if the folder cannot be read.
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

/// When a file or a folder was last changed, if that can be found out.
pub fn modified(path: &Path) -> Option<SystemTime> {
    let metadata = path.metadata().ok()?;
    metadata.modified().ok()
}

/// Removes a file or a whole folder, if it can. Use it only on what the harness itself has made.
pub fn discard(path: &Path) {
    if fs::remove_file(path).is_err() {
        let _ = fs::remove_dir_all(path);
    }
}
