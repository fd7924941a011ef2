//! Keeps the plan of a move in a file for as long as the move is unfinished.
//!
//! The plan lies at the root of the old workspace. If the folder goes to another workspace, that
//! workspace gets a *marker*, which is a file with the path of the old root.

use super::Move;
use crate::files::{self, atomic};
use anyhow::{Result, anyhow};
use std::fs;
use std::path::{Path, PathBuf};

/// The name of the plan. It matches `.judge-*.tmp`, which Git ignores in every workspace that any
/// release has started.
const NAME: &str = ".judge-move.tmp";

/// The name of a plan that release 3 wrote.
const NAME_IN_RELEASE_3: &str = ".judge-move.json";

const MARKER_NAME: &str = ".judge-move-from.tmp";

/// The path of the plan that a killed or failed `move` left in a workspace, if there is one.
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
            "{} is no plan of a move; move that file away",
            file.display()
        )
    })
}

/// Saves a plan, unless an unfinished move is being finished. Returns the path of the file.
pub fn save(plan: &Move, root: &Path) -> Result<PathBuf> {
    if let Some(file) = find(root) {
        return Ok(file);
    }

    let file = root.join(NAME);
    atomic::create(&file, &serde_json::to_vec(plan)?)?;
    Ok(file)
}

/// The root of the workspace that the marker in `new_root` names, if there is a marker.
pub fn read_marker(new_root: &Path) -> Option<PathBuf> {
    let json = fs::read(new_root.join(MARKER_NAME)).ok()?;
    serde_json::from_slice(&json).ok()
}

/// Writes the marker, in place of any marker that an earlier attempt or an abandoned move left.
pub fn save_marker(new_root: &Path, old_root: &Path) -> Result<()> {
    if read_marker(new_root).as_deref() == Some(old_root) {
        return Ok(());
    }

    delete_marker(new_root);
    atomic::create(&new_root.join(MARKER_NAME), &serde_json::to_vec(old_root)?)
}

/// Deletes the marker. A failure does no harm, because a marker means nothing without its plan.
pub fn delete_marker(new_root: &Path) {
    let _ = fs::remove_file(new_root.join(MARKER_NAME));
}
