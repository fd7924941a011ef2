//! Warns about helpers that include a file by a path which a move or a removal will break.
//!
//! Each language has its own ways to include a file. So any text in quotes counts, if it has `../`
//! and leads from the helper's folder to something that exists.

use super::Workspace;
use super::dependents::walk;
use super::paths::join_lexically;
use crate::language::Language;
use crate::os;
use std::fs;
use std::path::{Path, PathBuf};

/// A warning for each path that will break. `afterwards` tells where a file will be, and returns
/// `None` for a file that will be deleted.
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

/// Where a path leads if it starts at the folder of `file`.
pub fn follow(file: &Path, written: impl AsRef<Path>) -> PathBuf {
    join_lexically(file.with_file_name(""), written.as_ref())
}

/// The Rust, C++ and Python files of all problems.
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
