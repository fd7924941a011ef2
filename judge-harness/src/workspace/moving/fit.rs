//! Decides whether the saved plan of an interrupted `judge move` is still safe to run.
//!
//! A plan contains absolute paths. If the user has copied, cloned or renamed the workspace since
//! the plan was saved, those paths point to another workspace or no longer exist.

use super::Move;
use super::transfer::is_present;
use crate::workspace::paths::walk;
use crate::workspace::root::is_root;
use crate::{cases, os};
use std::fs;
use std::path::{Path, PathBuf};

/// The reason why the saved plan of an interrupted move is no longer safe to run.
pub enum Obstacle {
    /// The plan was made for the workspace at this other path.
    MadeElsewhere(PathBuf),
    /// The plan does not show which workspace it was made for.
    UnknownRoot,
    /// The moved folder is neither at its old path nor at its new path.
    FolderIsMissing,
    DestinationIsMissing,
    /// The move would overwrite the file at this path, which has different contents.
    WouldReplace(PathBuf),
}

impl Move {
    pub(super) fn obstacle(&self, root: &Path) -> Option<Obstacle> {
        let old_folder = root.join(&self.from);

        let Some(known_root) = self.known_root() else {
            return Some(Obstacle::UnknownRoot);
        };
        if known_root != root {
            return Some(Obstacle::MadeElsewhere(known_root.to_owned()));
        }
        if !is_present(&old_folder) && !is_present(&self.to) {
            return Some(Obstacle::FolderIsMissing);
        }
        if !is_root(&self.to_root) && !self.may_start_workspace() {
            return Some(Obstacle::DestinationIsMissing);
        }

        walk(&old_folder)
            .map(|entry| entry.into_path())
            .chain(self.case_files.iter().map(|file| file.old.clone()))
            .find_map(|old| self.file_that_would_be_replaced(root, &old))
            .map(Obstacle::WouldReplace)
    }

    /// Release 3 of `judge` did not save the source workspace's root in the plan. For such a plan,
    /// the root is taken from the path of a case file, which has the form `ROOT/cases/FILE`.
    fn known_root(&self) -> Option<&Path> {
        if let Some(root) = &self.root {
            return Some(root);
        }
        self.case_files.first()?.old.parent()?.parent()
    }

    fn may_start_workspace(&self) -> bool {
        match self.root {
            Some(_) => self.starts_workspace,
            // The plan was saved by release 3 of `judge`. That release created a new workspace only
            // in the parent of the folder's new path.
            None => self.to.parent() == Some(&self.to_root),
        }
    }

    fn file_that_would_be_replaced(&self, root: &Path, old: &Path) -> Option<PathBuf> {
        let new = self.path_after_move(root, old);
        let differs =
            old.is_file() && is_present(&new) && fs::read(old).ok() != fs::read(&new).ok();
        differs.then_some(new)
    }

    /// Tells the user where the moved folder and each case file are now, with one line for each.
    pub(super) fn whereabouts(&self, root: &Path) -> String {
        let old_folder = root.join(&self.from);
        let mut lines = vec![self.describe_location(root, &old_folder, &self.to)];

        for file in &self.case_files {
            let name = file.old.file_name().unwrap_or_default();
            let old = root.join(cases::FOLDER).join(name);
            lines.push(self.describe_location(root, &old, &file.new));
        }
        lines.join("\n")
    }

    fn describe_location(&self, root: &Path, old: &Path, planned: &Path) -> String {
        // If a move inside one workspace was interrupted, and that workspace was then copied or
        // renamed, the planned path `/ws/r9` is now `/copy/r9`.
        let in_this_workspace = root.join(planned.strip_prefix(&self.to_root).unwrap_or(planned));
        let stays_in_workspace = match self.known_root() {
            Some(known_root) => known_root == self.to_root,
            None => !is_present(old) && is_present(&in_this_workspace),
        };
        let new = if stays_in_workspace {
            &in_this_workspace
        } else {
            planned
        };

        let old_path = os::relative(old, root);
        let new_path = os::relative(new, root);

        match (is_present(old), is_present(new)) {
            (true, _) if old == new => format!("  {old_path} is in this workspace"),
            (false, _) if old == new => format!("  {old_path} is not in this workspace"),
            (true, true) => format!("  {old_path} is still there, and {new_path} exists too"),
            (true, false) => format!("  {old_path} has not yet been moved to {new_path}"),
            (false, true) => format!("  {old_path} has been moved to {new_path}"),
            (false, false) => format!("  both {old_path} and {new_path} are missing"),
        }
    }
}
