//! Keeps the plan of a move in a file for as long as the move is unfinished.

use super::Move;
use crate::files::{self, atomic};
use anyhow::{Result, anyhow};
use std::fs;
use std::path::Path;

/// The name of the file, which lies at the root of the old workspace.
pub const NAME: &str = ".judge-move.json";

impl Move {
    /// The plan that a killed or failed `move` left in the workspace, if there is one.
    pub fn unfinished(root: &Path) -> Result<Option<Move>> {
        let Ok(json) = fs::read(root.join(NAME)) else {
            return Ok(None);
        };

        serde_json::from_slice(&json)
            .map_err(|_| anyhow!("{NAME} is no plan of a move; move that file away"))
    }
}

/// Saves a plan, unless the file exists because an unfinished move is being finished.
pub fn save(plan: &Move, root: &Path) -> Result<()> {
    let file = root.join(NAME);
    if file.exists() {
        return Ok(());
    }

    atomic::create(&file, &serde_json::to_vec(plan)?)
}

pub fn delete(root: &Path) -> Result<()> {
    let file = root.join(NAME);
    fs::remove_file(&file).map_err(files::write_error(&file))
}
