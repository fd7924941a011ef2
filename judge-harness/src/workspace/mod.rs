//! Finds the user's problems, and creates, moves and removes them.
//!
//! A [`Workspace`] describes the crates and cases as they were when it was loaded. A command that
//! changes them opens a [`LockedWorkspace`] instead, so that two commands never write at once.
//!
//! A *round* is a contest, or a contest's folder.

mod cargo_rules;
pub mod crate_name;
mod dependents;
mod downloads;
mod helper_names;
pub mod helpers;
mod includes;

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

pub struct Workspace {
    pub root: PathBuf,
    /// The crates in `workspace.members`, including those that are not problems.
    pub members: Vec<Member>,
    /// The crates that are inside the workspace's folder, but are missing from `workspace.members`.
    pub unlisted: Vec<Member>,
    pub strays: Vec<Stray>,
    pub top: TopManifest,
}

impl Workspace {
    pub fn crates(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().chain(&self.unlisted)
    }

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

    fn unlisted_problems(&self) -> impl Iterator<Item = &Member> {
        self.unlisted.iter().filter(|member| member.is_problem())
    }

    fn problem_named(&self, name: &str) -> Option<&Member> {
        self.problems().find(|member| member.name == name)
    }

    fn problem_around(&self, path: &Path) -> Option<&Member> {
        self.problems().find(|member| member.contains(path))
    }

    fn problems_in(&self, folder: &Path) -> Vec<&Member> {
        self.problems()
            .filter(|member| member.lies_in(folder))
            .collect()
    }
}
