//! Saves the plan of `judge move` in a file until the move is finished, so that an interrupted move
//! can be continued.
//!
//! The plan is saved in the root of the workspace that the move starts in. If the destination is
//! another workspace, a *marker* file is written there. The marker contains the path of the source
//! workspace, so that commands in the destination can find the plan.

use super::Move;
use crate::files::{self, atomic};
use anyhow::{Result, anyhow};
use std::fs;
use std::path::{Path, PathBuf};

/// The name of the file in which a move's plan is saved. Git ignores this file, because the
/// `.gitignore` that any release of `judge` writes covers `.judge-*.tmp`.
const NAME: &str = ".judge-move.tmp";

/// The name of the file in which release 3 of `judge` saved a move's plan.
const NAME_IN_RELEASE_3: &str = ".judge-move.json";

/// The name of the marker file in the destination workspace.
const MARKER_NAME: &str = ".judge-move-from.tmp";

/// Returns the path of the plan file that an interrupted `judge move` left in the workspace at
/// `root`, if there is one.
pub fn find(root: &Path) -> Option<PathBuf> {
    [NAME, NAME_IN_RELEASE_3]
        .into_iter()
        .map(|name| root.join(name))
        .find(|file| file.exists())
}

pub fn read(file: &Path) -> Result<Move> {
    let json = fs::read(file).map_err(files::read_error(file))?;

    serde_json::from_slice(&json).map_err(|_| {
        anyhow!(
            "{} describes an unfinished move, but the file is damaged; move that file out of the \
             workspace",
            file.display()
        )
    })
}

/// Saves `plan` in the workspace at `root`, and returns the path of the file. If a plan file
/// already exists, an interrupted move is being continued, and the file is not changed.
pub fn save(plan: &Move, root: &Path) -> Result<PathBuf> {
    if let Some(file) = find(root) {
        return Ok(file);
    }

    let file = root.join(NAME);
    atomic::create(&file, &serde_json::to_vec(plan)?)?;
    Ok(file)
}

/// Returns the root of the workspace from which a folder is being moved to `new_root`. That path is
/// read from a marker file in `new_root`. Returns `None` if there is no such file.
pub fn read_marker(new_root: &Path) -> Option<PathBuf> {
    let json = fs::read(new_root.join(MARKER_NAME)).ok()?;
    serde_json::from_slice(&json).ok()
}

/// Writes a marker file into `new_root`, which records that a move from `old_root` is in progress.
/// Replaces any marker file that an earlier move left.
pub fn save_marker(new_root: &Path, old_root: &Path) -> Result<()> {
    if read_marker(new_root).as_deref() == Some(old_root) {
        return Ok(());
    }

    delete_marker(new_root);
    atomic::create(&new_root.join(MARKER_NAME), &serde_json::to_vec(old_root)?)
}

/// Deletes the file in `new_root` that marks a move as in progress. Errors are ignored, because the
/// marker has no effect after the move's plan file is deleted.
pub fn delete_marker(new_root: &Path) {
    let _ = fs::remove_file(new_root.join(MARKER_NAME));
}
