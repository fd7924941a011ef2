//! Finds the user's problems, and creates, moves and removes them.
//!
//! A [`Workspace`] describes the crates and cases as they were when it was loaded. A command that
//! changes them opens a [`LockedWorkspace`] instead, so that two commands never write at once.
//!
//! A *case* is one test of a problem, and its files are in `cases/`. To *judge* a problem is to run
//! its solution on its cases and check the output. A *round* is a contest, or a contest's folder.

mod cargo_rules;
pub mod crate_name;
mod dependents;
mod downloads;
mod helper_names;
pub mod helpers;
mod includes;
mod library_warning;
mod load;
mod locked;
mod lookup;
pub mod manifest;
mod member;
mod moving;
mod paths;
mod removal;
mod root;
mod selection;
pub mod state;
mod taken;
pub mod template;

pub use locked::LockedWorkspace;
pub use lookup::Target;
pub use member::Member;
pub use moving::{Move, UnfinishedMove};
pub use paths::{join_lexically, path_between};
pub use removal::Removal;
pub use root::{current_folder, find_root, root_around, start_workspace};
pub use selection::{Selected, Selection};

use crate::cases::Stray;
use manifest::references::Manifest;
use manifest::top::TopManifest;
use std::path::{Path, PathBuf};

/// A Cargo workspace with its crates and their test cases, as they were on the disk when this value
/// was loaded.
pub struct Workspace {
    pub root: PathBuf,
    /// The crates in `workspace.members`. This includes crates that are not contest problems, such
    /// as a library.
    pub members: Vec<Member>,
    /// The crates that are inside the workspace's folder, but are missing from `workspace.members`.
    pub unlisted: Vec<Member>,
    /// The files in `cases/` that belong to no case.
    pub strays: Vec<Stray>,
    /// The contents of the `Cargo.toml` in `root`.
    pub top: TopManifest,
}

impl Workspace {
    /// Returns all crates in the workspace's folder, including those that are missing from
    /// `workspace.members`.
    pub fn crates(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().chain(&self.unlisted)
    }

    /// Returns the workspace members that are contest problems. A member with an error in its
    /// `Cargo.toml` is included.
    pub fn problems(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.is_problem())
    }

    /// Reads every manifest that Cargo loads for this workspace: those of the root, of the members
    /// and of their path dependencies.
    fn cargo_manifests(&self) -> Vec<Manifest> {
        let mut folders = vec![self.root.clone()];
        folders.extend(self.members.iter().map(|member| member.folder.clone()));
        Manifest::read_with_dependencies(folders)
    }

    /// Returns the problems that are missing from `workspace.members`. These problems are not
    /// judged.
    fn unlisted_problems(&self) -> impl Iterator<Item = &Member> {
        self.unlisted.iter().filter(|member| member.is_problem())
    }

    fn problem_named(&self, name: &str) -> Option<&Member> {
        self.problems().find(|member| member.name == name)
    }

    /// Finds the problem whose folder is `path` or contains `path`.
    fn problem_around(&self, path: &Path) -> Option<&Member> {
        self.problems().find(|member| member.contains(path))
    }

    /// Returns the problems in `folder` and in all of its subfolders.
    fn problems_in(&self, folder: &Path) -> Vec<&Member> {
        self.problems()
            .filter(|member| member.lies_in(folder))
            .collect()
    }
}
