//! Decides whether a saved plan may still be carried out.
//!
//! A plan holds absolute paths. After its workspace has been copied, cloned or renamed, those paths
//! lead to the files of another workspace, or to nothing.

use super::transfer::is_present;
use super::{Move, plan_file};
use crate::workspace::dependents::walk;
use crate::workspace::manifest::top::TopManifest;
use crate::workspace::paths::join_lexically;
use crate::workspace::root::{current_folder, is_root};
use crate::{cases, os};
use std::fs;
use std::path::{Path, PathBuf};

/// The reason why a saved plan cannot be carried out.
pub enum Misfit {
    /// The plan was made in another folder, whose path is given if it is known.
    MadeElsewhere(Option<PathBuf>),
    /// The plan does not record where it was made. Its destination may be another workspace, or
    /// the path that this workspace had before the user renamed it.
    Ambiguous,
    /// The moved folder is neither at its old path nor at its new path.
    FolderIsMissing,
    /// The workspace that the folder goes to is no longer at its path.
    DestinationIsMissing,
    /// A file is at both paths, and has other contents at this new path.
    WouldReplace(PathBuf),
}

impl Move {
    /// Why the plan cannot be carried out in the workspace at `root`, or `None` if it can.
    pub(super) fn misfit(&self, root: &Path) -> Option<Misfit> {
        let old_folder = root.join(&self.from);

        if !self.was_made_in(root) || old_folder == self.to {
            let known_root = self.known_root().map(Path::to_owned);
            return Some(Misfit::MadeElsewhere(known_root));
        }
        if self.is_ambiguous(root) {
            return Some(Misfit::Ambiguous);
        }
        if !is_present(&old_folder) && !is_present(&self.to) {
            return Some(Misfit::FolderIsMissing);
        }
        if !is_root(&self.to_root) && !self.may_start_workspace() {
            return Some(Misfit::DestinationIsMissing);
        }

        walk(&old_folder)
            .map(|entry| entry.into_path())
            .chain(self.case_files.iter().map(|file| file.old.clone()))
            .find_map(|old| self.other_file_at_new_path(root, &old))
            .map(Misfit::WouldReplace)
    }

    /// The root in which the plan was made. A plan of release 3 shows it only in the paths of cases.
    fn known_root(&self) -> Option<&Path> {
        if let Some(root) = &self.root {
            return Some(root);
        }
        self.case_files.first()?.old.parent()?.parent()
    }

    fn may_start_workspace(&self) -> bool {
        match self.root {
            Some(_) => self.starts_workspace,
            // Release 3 started a workspace only directly above the moved folder.
            None => self.to.parent() == Some(&self.to_root),
        }
    }

    fn was_made_in(&self, root: &Path) -> bool {
        match self.known_root() {
            Some(known_root) => known_root == root,
            None => self.to_root == root || self.seems_to_leave(root),
        }
    }

    /// Whether a plan that names no old root takes a folder from `root` to another workspace. The
    /// alternative is that `root` is a copy of the workspace in which the plan was made.
    fn seems_to_leave(&self, root: &Path) -> bool {
        let typed = Path::new(&self.arguments[1]);
        let typed_path_leads_there = [root.to_owned(), current_folder().unwrap_or_default()]
            .into_iter()
            .map(|base| join_lexically(base, typed))
            .any(|path| self.to == path || self.to.parent() == Some(&path));

        let original_is_there = plan_file::find(&self.to_root).is_some();

        // The new members are listed last, so the move that listed them took another folder.
        let original_has_finished = is_present(&root.join(&self.from))
            && TopManifest::read(&self.to_root)
                .is_ok_and(|top| self.members.iter().all(|path| top.members.contains(path)));

        typed_path_leads_there && !original_is_there && !original_has_finished
    }

    /// Returns whether `to_root` could be either another workspace or the old path of `root`.
    ///
    /// Example: the saved command is `move r1 /home/ws/r9`, and the plan is now in `/home/new`. The
    /// user may have meant another workspace, or may have renamed `ws` to `new` since then.
    fn is_ambiguous(&self, root: &Path) -> bool {
        if self.known_root().is_some() || self.to_root == root {
            return false;
        }

        // Inside one workspace, a folder cannot move to the path that it already has. So the same
        // path from the root, such as `r1` before and after, proves that there are two workspaces.
        let keeps_its_path_from_root = self.to == self.to_root.join(&self.from);
        let has_reached_destination = is_present(&self.to);
        !keeps_its_path_from_root && !has_reached_destination
    }

    fn other_file_at_new_path(&self, root: &Path, old: &Path) -> Option<PathBuf> {
        let new = self.path_afterwards(root, old);
        let differs =
            old.is_file() && is_present(&new) && fs::read(old).ok() != fs::read(&new).ok();
        differs.then_some(new)
    }

    /// Tells, in a line each, where the folder and the files of the cases are now.
    pub(super) fn whereabouts(&self, root: &Path) -> String {
        let old_folder = root.join(&self.from);
        let mut lines = vec![self.describe_places(root, &old_folder, &self.to)];

        for file in &self.case_files {
            let name = file.old.file_name().unwrap_or_default();
            let old = root.join(cases::FOLDER).join(name);
            lines.push(self.describe_places(root, &old, &file.new));
        }
        lines.join("\n")
    }

    fn describe_places(&self, root: &Path, old: &Path, planned: &Path) -> String {
        let new = self.as_seen_from(root, planned);
        let old_path = os::relative(old, root);
        let new_path = os::relative(&new, root);

        match (is_present(old), is_present(&new)) {
            (true, _) if old == new => format!("  {old_path} is in this workspace"),
            (true, true) => format!("  {old_path} is still there, and {new_path} exists too"),
            (true, false) => format!("  {old_path} has not yet been moved to {new_path}"),
            (false, true) => format!("  {old_path} has been moved to {new_path}"),
            (false, false) => format!("  {old_path} is missing, and so is {new_path}"),
        }
    }

    /// A new path of the plan, for a workspace that may have been copied or renamed to `root`.
    fn as_seen_from(&self, root: &Path, planned: &Path) -> PathBuf {
        let Ok(path_from_root) = planned.strip_prefix(&self.to_root) else {
            return planned.to_owned();
        };
        let in_this_workspace = root.join(path_from_root);

        let stays_in_workspace = match self.known_root() {
            Some(known_root) => known_root == self.to_root,
            None if !self.seems_to_leave(root) => true,
            None => self.is_ambiguous(root) && is_present(&in_this_workspace),
        };

        if stays_in_workspace {
            in_this_workspace
        } else {
            planned.to_owned()
        }
    }
}
