//! Lists the files in a folder of cases, and skips hidden and temporary files.

use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Symbolic links are followed. A broken link counts as a file. Its case then fails with a read
/// error, instead of being skipped silently.
pub fn files_below(folder: &Path) -> impl Iterator<Item = walkdir::Result<PathBuf>> {
    WalkDir::new(folder)
        .min_depth(1)
        .follow_links(true)
        .into_iter()
        .filter_entry(|entry| !is_hidden_or_temporary(entry.path()))
        .filter_map(|entry| match entry {
            Ok(entry) if entry.file_type().is_dir() => None,
            Ok(entry) => Some(Ok(entry.into_path())),
            Err(error) => match error.path().filter(|path| !path.exists()) {
                Some(missing) if error.depth() == 0 || is_hidden_or_temporary(missing) => None,
                Some(broken_link) => Some(Ok(broken_link.to_owned())),
                None => Some(Err(error)),
            },
        })
}

/// Editors, file managers and archive tools create files such as `.DS_Store` and `#a.in#`.
fn is_hidden_or_temporary(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '#']) || name.starts_with("~$") || name == "__MACOSX"
}
