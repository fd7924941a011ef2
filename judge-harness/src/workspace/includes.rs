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
/// `afterwards` maps the current path of a file to its future path, or to `None` if the file will
/// be deleted.
pub fn warnings(
    workspace: &Workspace,
    afterwards: impl Fn(&Path) -> Option<PathBuf>,
) -> Vec<String> {
    let mut warnings = Vec::new();

    for file in source_files(workspace) {
        let Some(file_afterwards) = afterwards(&file) else {
            continue;
        };

        for written in quoted_paths(&file) {
            let target = follow(&file, &written);
            let still_works = afterwards(&target) == Some(follow(&file_afterwards, &written));
            if target.exists() && !still_works {
                warnings.push(format!(
                    "{} uses the path {written:?}, which will no longer lead to the same file; \
                     correct that path",
                    os::relative(&file_afterwards, &workspace.root)
                ));
            }
        }
    }
    warnings.dedup();
    warnings
}

/// Resolves the path `written` relative to the folder that contains `file`.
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

fn quoted_paths(file: &Path) -> Vec<String> {
    let bytes = fs::read(file).unwrap_or_default();

    String::from_utf8_lossy(&bytes)
        .split(['"', '\''])
        .filter(|text| text.contains("../") && !text.contains('\n'))
        .map(str::to_owned)
        .collect()
}
