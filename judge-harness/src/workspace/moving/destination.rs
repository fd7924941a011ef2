//! Finds the workspace that a folder moves into.

use super::check_no_move_is_unfinished;
use crate::os;
use crate::workspace::cargo_rules::objection_to_new_root;
use crate::workspace::locked::LockedWorkspace;
use crate::workspace::paths::{is_reserved, is_valid_member_path};
use crate::workspace::root::{is_root, root_around};
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

/// The workspace that will contain a folder after `judge move` has moved it.
pub enum Destination<'a> {
    Same(&'a LockedWorkspace),
    /// The other workspace stays locked while the move is planned.
    Other(Box<LockedWorkspace>),
    /// The folder's new path is in no workspace. The move creates a workspace in `root`, the parent
    /// of that path.
    New {
        root: PathBuf,
    },
}

impl<'a> Destination<'a> {
    /// If `new_folder` is in another workspace, this function locks it, and may wait for the lock.
    pub fn open(origin: &'a LockedWorkspace, new_folder: &Path) -> Result<Destination<'a>> {
        let old_root = &origin.workspace.root;
        let parent = new_folder.parent().unwrap_or(old_root);
        let root = root_around(parent).unwrap_or_else(|| parent.to_owned());

        if root == *old_root {
            Ok(Destination::Same(origin))
        } else if is_root(&root) {
            let other = LockedWorkspace::open(&root)?;
            check_no_move_is_unfinished(&root)?;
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

    pub fn existing(&self) -> Option<&LockedWorkspace> {
        match self {
            Destination::Same(locked) => Some(locked),
            Destination::Other(locked) => Some(locked),
            Destination::New { .. } => None,
        }
    }

    /// Fails if `new_folder` is not a valid place for problems.
    pub fn check_accepts(&self, old_root: &Path, new_folder: &Path) -> Result<()> {
        if let Some(file) = new_folder.ancestors().find(|path| path.is_file()) {
            bail!(
                "{} is a file, so nothing was moved; give a folder as the destination",
                file.display()
            );
        }

        match self.existing() {
            Some(locked) => locked.workspace.place_for_problems(new_folder).map(drop),
            None => check_can_start_workspace(old_root, self.root(), new_folder),
        }
    }
}

fn check_can_start_workspace(old_root: &Path, root: &Path, new_folder: &Path) -> Result<()> {
    let contains_old_root = old_root
        .starts_with(root)
        .then_some("contains this workspace");
    if let Some(objection) = contains_old_root.or_else(|| objection_to_new_root(root)) {
        bail!(
            "nothing was moved. This move would start a new workspace in {}, but that folder \
             {objection}. Give another folder, and end its path with /, as in ../archive/",
            root.display()
        );
    }

    let name = os::relative(new_folder, root);
    ensure!(
        is_valid_member_path(&name) && !is_reserved(root, new_folder),
        "cannot put problems in {}, because that name is reserved or not valid; \
         choose another name",
        new_folder.display()
    );
    Ok(())
}
