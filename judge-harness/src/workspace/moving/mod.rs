//! Renames a problem, or moves a problem or a round, possibly into another workspace.
//!
//! A move has three stages:
//!
//! 1. `plan.rs` works out where everything goes, and `checks.rs` refuses a move that would lose or
//!    break something. Neither changes the user's files.
//! 2. `plan_file.rs` saves the plan in the workspace.
//! 3. `steps.rs` carries the plan out, and then deletes the saved plan.
//!
//! Each step can be taken twice without harm. If the command is killed, the next `move` finds the
//! saved plan and takes all of its steps again.

mod checks;
mod destination;
mod plan;
mod plan_file;
mod steps;
mod transfer;

use super::paths::join_lexically;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// The plan of a move. It is stored as JSON, so the names of its fields must not change.
#[derive(Serialize, Deserialize)]
pub struct Move {
    /// The two arguments of `judge move`, as the user typed them.
    pub arguments: [String; 2],
    /// The path of the folder that moves, from the root of the old workspace.
    pub from: String,
    /// The absolute path that the folder has after the move.
    pub to: PathBuf,
    /// The root of the workspace that the folder is in after the move.
    pub to_root: PathBuf,
    /// The paths to add to the member list at `to_root`.
    pub members: Vec<String>,
    /// The new package name, if a problem is renamed.
    new_name: Option<String>,
    case_files: Vec<FileMove>,
    pub warnings: Vec<String>,
}

/// The absolute paths of a file before and after the move. The JSON form is `[old, new]`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "[PathBuf; 2]", into = "[PathBuf; 2]")]
struct FileMove {
    old: PathBuf,
    new: PathBuf,
}

impl From<[PathBuf; 2]> for FileMove {
    fn from([old, new]: [PathBuf; 2]) -> FileMove {
        FileMove { old, new }
    }
}

impl From<FileMove> for [PathBuf; 2] {
    fn from(file: FileMove) -> [PathBuf; 2] {
        [file.old, file.new]
    }
}

impl Move {
    /// Where a file or folder will be after the move. `root` is the root of the old workspace.
    fn path_afterwards(&self, root: &Path, path: &Path) -> PathBuf {
        if let Some(file) = self.case_files.iter().find(|file| file.old == path) {
            return file.new.clone();
        }

        match path.strip_prefix(root.join(&self.from)) {
            Ok(inside) => join_lexically(self.to.clone(), inside),
            Err(_) => path.to_owned(),
        }
    }
}
