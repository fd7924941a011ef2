//! Refuses a `judge move` or `judge remove` that would break a path in a source file, such as
//! `#include "../../common.h"`.

use super::Workspace;

use super::paths::{follow, path_between, walk};
use crate::language::Language;
use crate::os;
use anyhow::{Result, bail};
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

/// The text that comes before the path of an included file in C++ and Rust. Whitespace is left out.
const INCLUDE_SYNTAX: [&str; 5] = [
    "#include",
    "include!(",
    "include_str!(",
    "include_bytes!(",
    "#[path=",
];

/// Fails if a source file of a problem would no longer find a file that it includes.
/// `future_path` receives the current path of a file. It returns the path after the change, or
/// `None` if the file will be deleted.
pub fn check_none_breaks(
    workspace: &Workspace,
    future_path: impl Fn(&Path) -> Option<PathBuf>,
) -> Result<()> {
    let mut to_visit: Vec<PathBuf> = workspace
        .crates()
        .filter(|member| member.is_problem())
        .flat_map(|member| walk(&member.folder))
        .map(|entry| entry.into_path())
        .filter(|path| path.is_file() && is_source(path))
        .collect();
    let mut visited = HashSet::new();

    while let Some(file) = to_visit.pop() {
        let Some(future_file) = future_path(&file) else {
            continue;
        };
        if !visited.insert(file.clone()) {
            continue;
        }

        for written in paths_in(&file) {
            let target = follow(&file, &written);
            if !target.exists() {
                continue;
            }

            let remedy = match future_path(&target) {
                Some(future_target) if future_target == follow(&future_file, &written) => {
                    // A shared header outside the problems may include more files.
                    to_visit.extend(is_source(&target).then_some(target));
                    continue;
                }
                Some(future_target) => {
                    let new_path = path_between(&future_file.with_file_name(""), &future_target);
                    format!("change that path to {new_path:?}, and then run this command again")
                }
                None => "copy the included file to another folder, and change the path".to_owned(),
            };
            bail!(
                "nothing was changed, because {} uses the path {written:?}, which would break; \
                 {remedy}",
                os::relative(&file, &workspace.root)
            );
        }
    }
    Ok(())
}

fn is_source(file: &Path) -> bool {
    let name = file.to_string_lossy();
    Language::of(&name).is_some() || name.ends_with(".h") || name.ends_with(".hpp")
}

/// Returns the paths by which `file` refers to other files. Lines that are comments are skipped.
fn paths_in(file: &Path) -> Vec<String> {
    let is_python = file.extension().is_some_and(|extension| extension == "py");
    let comment = if is_python { "#" } else { "//" };

    let bytes = fs::read(file).unwrap_or_default();
    let code: String = String::from_utf8_lossy(&bytes)
        .split_inclusive('\n')
        .filter(|line| !line.trim_start().starts_with(comment))
        .collect();

    // A Python program runs in a temporary folder, so it needs `__file__` to find the files near
    // its source. There are many ways to join paths, so every string with `../` counts as a path.
    if is_python {
        return code
            .split(['"', '\''])
            .filter(|text| text.contains("../") && code.contains("__file__"))
            .map(|text| text.trim_start_matches('/').to_owned())
            .collect();
    }

    // This quick test saves most of the time in a workspace with hundreds of problems.
    if !code.contains("include") && !code.contains("path") {
        return Vec::new();
    }

    let pieces: Vec<&str> = code.split(['"', '<', '>']).collect();
    let mut paths = Vec::new();
    for neighbours in pieces.windows(2) {
        let before: String = neighbours[0].split_whitespace().collect();
        // A raw string in Rust starts with `r` or `r#`.
        let before = before.trim_end_matches(['r', '#']);
        if INCLUDE_SYNTAX.iter().any(|syntax| before.ends_with(syntax)) {
            paths.push(neighbours[1].to_owned());
        }
    }
    paths
}
