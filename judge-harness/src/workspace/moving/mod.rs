//! Renames a problem, or moves a problem or a round, possibly into another workspace.
//!
//! A move has three stages:
//!
//! 1. `plan.rs` works out where everything goes. `checks.rs` and `cargo_checks.rs` refuse a move
//!    that would lose or break something. This stage changes none of the user's files.
//! 2. `plan_file.rs` saves the plan in the workspace.
//! 3. `steps.rs` carries the plan out, and then deletes the saved plan.
//!
//! Each step can be taken twice without harm. If the command is killed, the next `move` finds the
//! saved plan, and takes all of its steps again if `fit.rs` finds that the plan still fits.

mod arguments;
mod cargo_checks;
mod checks;
mod destination;
mod fit;
mod path_edits;
mod plan;
mod plan_file;
mod steps;
mod transfer;
mod unfinished;

pub use unfinished::{UnfinishedMove, check_no_move_is_unfinished};

use super::Member;
use super::manifest::top::TopManifest;
use super::paths::join_lexically;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// The plan of a move. It is stored as JSON, so the names of its fields must not change.
#[derive(Serialize, Deserialize)]
pub struct Move {
    /// The two arguments of `judge move`, as the user typed them.
    pub arguments: [String; 2],
    /// The root of the old workspace. A plan of release 3 does not have it.
    root: Option<PathBuf>,
    /// The path of the folder that moves, from the root of the old workspace.
    pub from: String,
    /// The absolute path that the folder has after the move.
    pub to: PathBuf,
    /// The root of the workspace that the folder is in after the move.
    pub to_root: PathBuf,
    /// The paths to add to the member list at `to_root`.
    members: Vec<String>,
    /// The new package name, if a problem is renamed.
    new_name: Option<String>,
    case_files: Vec<FileMove>,
    #[serde(default)]
    path_edits: Vec<PathEdit>,
    /// Whether there was no workspace at `to_root` when the move was planned.
    #[serde(default)]
    pub starts_workspace: bool,
    pub warnings: Vec<String>,
}

/// A new value for a path in a moved manifest.
#[derive(Serialize, Deserialize)]
struct PathEdit {
    /// The absolute path of the manifest's folder after the move.
    folder: PathBuf,
    /// The keys that lead to the value.
    keys: Vec<String>,
    path: String,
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
    /// How many of the moved crates are problems. The move must have been carried out.
    pub fn count_problems(&self) -> Result<usize> {
        let top = TopManifest::read(&self.to_root)?;

        let problems = self
            .members
            .iter()
            .filter(|path| Member::load(&self.to_root, &top, path).is_problem());
        Ok(problems.count())
    }

    /// The absolute paths that the moved members have after the move.
    fn member_folders(&self) -> impl Iterator<Item = PathBuf> {
        self.members.iter().map(|path| self.to_root.join(path))
    }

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
