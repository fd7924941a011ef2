//! Implements `judge move`, which renames or moves the folder of a problem or of a round.
//!
//! A move has three stages:
//!
//! 1. `plan.rs` decides where everything goes. `checks.rs` and `cargo_checks.rs` refuse a move
//!    that would lose or break something. This stage changes none of the user's files.
//! 2. `plan_file.rs` saves the plan in the workspace.
//! 3. `steps.rs` runs the steps of the plan, and then deletes the saved plan.
//!
//! Each step is safe to repeat. If the command is killed, the next `judge move` finds the saved
//! plan and repeats all steps. Before that, `fit.rs` checks that the paths in the plan still match
//! the files on the disk.
//!
//! The *source* is the workspace that the move starts in. The *destination* is the workspace that
//! contains the moved folder after the move. They are often the same workspace.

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

/// Everything that one `judge move` command will do. This plan is saved as JSON, so the names of
/// its fields must not change.
#[derive(Serialize, Deserialize)]
pub struct Move {
    /// The two arguments of `judge move`, as the user typed them.
    pub arguments: [String; 2],
    /// The root of the source workspace. It is `None` in a plan from release 3 of `judge`.
    root: Option<PathBuf>,
    /// The folder to move, such as `r12/a`, relative to the root of the source workspace.
    pub from: String,
    /// The absolute path of the moved folder after the move.
    pub to: PathBuf,
    /// The root of the destination workspace.
    pub to_root: PathBuf,
    /// The new paths of the moved crates, relative to `to_root`. The move adds these paths to
    /// `workspace.members` of the destination workspace.
    members: Vec<String>,
    /// The new package name, if a problem is renamed.
    new_name: Option<String>,
    /// The files in `cases/` that get a new name or go to another workspace.
    case_files: Vec<FileMove>,
    #[serde(default)]
    path_edits: Vec<PathEdit>,
    /// Whether there was no workspace at `to_root` when the move was planned.
    #[serde(default)]
    pub starts_workspace: bool,
    pub warnings: Vec<String>,
}

/// A planned change to one path in the `Cargo.toml` of a moved crate, such as the `path` of a
/// dependency.
#[derive(Serialize, Deserialize)]
struct PathEdit {
    /// The absolute path of the folder that contains the `Cargo.toml` after the move.
    folder: PathBuf,
    /// The TOML keys of the value to change, such as `["dependencies", "library", "path"]`.
    keys: Vec<String>,
    /// The new value, such as `../../library`.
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
    /// Call this only after the move, because it reads the crates at their new paths.
    pub fn count_problems(&self) -> Result<usize> {
        let top = TopManifest::read(&self.to_root)?;

        let problems = self
            .members
            .iter()
            .filter(|path| Member::load(&self.to_root, &top, path).is_problem());
        Ok(problems.count())
    }

    fn member_folders(&self) -> impl Iterator<Item = PathBuf> {
        self.members.iter().map(|path| self.to_root.join(path))
    }

    /// `root` is the source workspace's root. A path that does not move is returned unchanged.
    fn path_after_move(&self, root: &Path, path: &Path) -> PathBuf {
        if let Some(file) = self.case_files.iter().find(|file| file.old == path) {
            return file.new.clone();
        }

        match path.strip_prefix(root.join(&self.from)) {
            Ok(inside) => join_lexically(self.to.clone(), inside),
            Err(_) => path.to_owned(),
        }
    }
}
