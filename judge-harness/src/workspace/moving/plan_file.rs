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

/// Git ignores this file, because the `.gitignore` of every release covers `.judge-*.tmp`.
const NAME: &str = ".judge-move.tmp";

const NAME_IN_RELEASE_3: &str = ".judge-move.json";

const MARKER_NAME: &str = ".judge-move-from.tmp";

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

/// Returns the path of the file. If a plan file already exists, an interrupted move is being
/// continued, and the file is not changed.
pub fn save(plan: &Move, root: &Path) -> Result<PathBuf> {
    if let Some(file) = find(root) {
        return Ok(file);
    }

    let file = root.join(NAME);
    atomic::create(&file, &serde_json::to_vec(plan)?)?;
    Ok(file)
}

/// Returns the root of the source workspace.
pub fn read_marker(new_root: &Path) -> Option<PathBuf> {
    let json = fs::read(new_root.join(MARKER_NAME)).ok()?;
    serde_json::from_slice(&json).ok()
}

pub fn save_marker(new_root: &Path, old_root: &Path) -> Result<()> {
    if read_marker(new_root).as_deref() == Some(old_root) {
        return Ok(());
    }

    delete_marker(new_root);
    atomic::create(&new_root.join(MARKER_NAME), &serde_json::to_vec(old_root)?)
}

/// Errors are ignored, because the marker has no effect after the move's plan file is deleted.
pub fn delete_marker(new_root: &Path) {
    let _ = fs::remove_file(new_root.join(MARKER_NAME));
}
