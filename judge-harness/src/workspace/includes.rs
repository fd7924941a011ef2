//! Warns when `judge move` or `judge remove` will break a relative path in a source file, such as
//! `include!("../../common.rs")`.
//!
//! Each language includes files in its own way, so the code is not parsed. Any text in quotes is
//! treated as a path if it contains `../` and points to something that exists.

use super::Workspace;
use super::dependents::walk;
use super::paths::join_lexically;
use crate::language::Language;
use crate::os;
use std::fs;
use std::path::{Path, PathBuf};

/// Returns a warning for each relative path in a source file that a move or a removal will break.
/// `future_path` receives the current path of a file. It returns the path after the change, or
/// `None` if the file will be deleted.
pub fn warnings(
    workspace: &Workspace,
    future_path: impl Fn(&Path) -> Option<PathBuf>,
) -> Vec<String> {
    let mut warnings = Vec::new();

    for file in source_files(workspace) {
        let Some(future_file) = future_path(&file) else {
            continue;
        };

        for written in quoted_paths_in(&file) {
            let target = follow(&file, &written);
            // The written path still works if it leads from the future place of the source file to
            // the future place of the target.
            let still_works = future_path(&target) == Some(follow(&future_file, &written));
            if target.exists() && !still_works {
                warnings.push(format!(
                    "{} uses the path {written:?}, which will no longer lead to the same file; \
                     correct that path",
                    os::relative(&future_file, &workspace.root)
                ));
            }
        }
    }
    warnings.dedup();
    warnings
}

/// Resolves a path that is written in `file`, or that the link `file` points to. For the file
/// `/ws/a/main.rs`, the path `../lib.rs` resolves to `/ws/lib.rs`.
pub fn follow(file: &Path, written: impl AsRef<Path>) -> PathBuf {
    join_lexically(file.with_file_name(""), written.as_ref())
}

/// Returns the Rust, C++ and Python source files of all problems.
fn source_files(workspace: &Workspace) -> impl Iterator<Item = PathBuf> {
    workspace
        .crates()
        .filter(|member| member.is_problem())
        .flat_map(|member| walk(&member.folder))
        .map(|entry| entry.into_path())
        .filter(|path| path.is_file() && is_source(path))
}

fn is_source(file: &Path) -> bool {
    let name = file.to_string_lossy();
    Language::of(&name).is_some() || name.ends_with(".h") || name.ends_with(".hpp")
}

/// Returns the pieces of text between quotes in `file` that contain `../` and are on one line.
fn quoted_paths_in(file: &Path) -> Vec<String> {
    let bytes = fs::read(file).unwrap_or_default();

    String::from_utf8_lossy(&bytes)
        .split(['"', '\''])
        .filter(|text| text.contains("../") && !text.contains('\n'))
        .map(str::to_owned)
        .collect()
}
