//! Finds the workspace that a folder moves into.

use crate::model::problem::MANIFEST;
use crate::workspace::locked::LockedWorkspace;
use crate::workspace::root::{is_root, root_around};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

/// The workspace that a moved folder ends up in.
pub enum Destination<'a> {
    /// The folder stays in the workspace that it is in now.
    Same(&'a LockedWorkspace),
    /// Another workspace, which stays locked while the move is planned.
    Other(Box<LockedWorkspace>),
    /// No workspace contains the new folder, so the move starts one in the folder above.
    New { root: PathBuf },
}

impl<'a> Destination<'a> {
    /// Finds the workspace around `new_folder`. If that is another workspace, waits for its lock.
    pub fn open(origin: &'a LockedWorkspace, new_folder: &Path) -> Result<Destination<'a>> {
        let old_root = &origin.workspace.root;
        let parent = new_folder.parent().unwrap_or(old_root);
        let root = root_around(parent).unwrap_or_else(|| parent.to_owned());

        if root == *old_root {
            Ok(Destination::Same(origin))
        } else if is_root(&root) {
            let other = LockedWorkspace::open(&root)?;
            Ok(Destination::Other(Box::new(other)))
        } else {
            Ok(Destination::New { root })
        }
    }

    pub fn root(&self) -> &Path {
        match self {
            Destination::Same(locked) => &locked.workspace.root,
            Destination::Other(locked) => &locked.workspace.root,
            Destination::New { root } => root,
        }
    }

    /// The workspace, unless the move has yet to start it.
    pub fn existing(&self) -> Option<&LockedWorkspace> {
        match self {
            Destination::Same(locked) => Some(locked),
            Destination::Other(locked) => Some(locked),
            Destination::New { .. } => None,
        }
    }

    /// Fails if problems cannot lie in `new_folder`.
    pub fn check_accepts(&self, new_folder: &Path) -> Result<()> {
        if let Some(locked) = self.existing() {
            locked.workspace.place_for_problems(new_folder)?;
        } else {
            ensure!(
                !self.root().join(MANIFEST).exists(),
                "{} is a crate, so no workspace can start there",
                self.root().display()
            );
        }
        Ok(())
    }
}
