//! Decides whether the saved plan of an interrupted `judge move` is still safe to run.
//!
//! A plan contains absolute paths. If the user has copied, cloned or renamed the workspace since
//! the plan was saved, those paths point to another workspace or no longer exist.

use super::transfer::is_present;
use super::{Move, plan_file};
use crate::workspace::dependents::walk;
use crate::workspace::manifest::top::TopManifest;
use crate::workspace::paths::join_lexically;
use crate::workspace::root::{current_folder, is_root};
use crate::{cases, os};
use std::fs;
use std::path::{Path, PathBuf};

/// The reason why the saved plan of an interrupted move is no longer safe to run.
pub enum Obstacle {
    /// The plan was made for a workspace at another path. The value is that path, if it is known.
    MadeElsewhere(Option<PathBuf>),
    /// The plan does not record where it was made. Its destination may be another workspace, or
    /// the path that this workspace had before the user renamed it.
    Ambiguous,
    /// The moved folder is neither at its old path nor at its new path.
    FolderIsMissing,
    /// The destination workspace of the move no longer exists at the path in the plan.
    DestinationIsMissing,
    /// The move would overwrite the file at this path, whose contents differ from those of the file
    /// to be moved.
    WouldReplace(PathBuf),
}

impl Move {
    /// Returns the reason why this plan is not safe to run in the workspace at `root`, or `None` if
    /// it is safe.
    pub(super) fn obstacle(&self, root: &Path) -> Option<Obstacle> {
        let old_folder = root.join(&self.from);

        // No plan moves a folder to the path that it already has. If the two paths are equal,
        // `root` is not the workspace that the plan was made for.
        if !self.was_made_in(root) || old_folder == self.to {
            let known_root = self.known_root().map(Path::to_owned);
            return Some(Obstacle::MadeElsewhere(known_root));
        }
        if self.destination_is_ambiguous(root) {
            return Some(Obstacle::Ambiguous);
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

    /// Returns the root of the workspace in which this plan was made, if it is known. Release 3 of
    /// `judge` did not record the root. For its plans, the root is taken from the path of the first
    /// case file, which has the form `ROOT/cases/FILE`.
    fn known_root(&self) -> Option<&Path> {
        if let Some(root) = &self.root {
            return Some(root);
        }
        self.case_files.first()?.old.parent()?.parent()
    }

    /// Returns whether this plan is allowed to create its destination workspace.
    fn may_start_workspace(&self) -> bool {
        match self.root {
            Some(_) => self.starts_workspace,
            // The plan was saved by release 3 of `judge`. That release created a new workspace only
            // in the parent of the folder's new path.
            None => self.to.parent() == Some(&self.to_root),
        }
    }

    /// Returns whether this plan was made for the workspace at `root`. The answer is a guess if the
    /// plan does not say where it was made.
    fn was_made_in(&self, root: &Path) -> bool {
        match self.known_root() {
            Some(known_root) => known_root == root,
            None => self.to_root == root || self.seems_to_move_out_of(root),
        }
    }

    /// Guesses whether this plan moves a folder from the workspace at `root` to another workspace.
    /// The guess is needed only for a plan that does not record where it was made.
    ///
    /// Example: the plan is in `/copy`, and its destination is `/ws/r9`. The plan may describe a
    /// move from `/copy` to `/ws`. Or it may describe a move inside `/ws`, which the user then
    /// copied to `/copy` together with the plan file.
    fn seems_to_move_out_of(&self, root: &Path) -> bool {
        // In the example, the argument `../ws/r9` leads from `/copy` to the destination, but the
        // argument `r9` does not.
        let typed = Path::new(&self.arguments[1]);
        let argument_leads_to_destination = [root.to_owned(), current_folder().unwrap_or_default()]
            .into_iter()
            .map(|base| join_lexically(base, typed))
            .any(|path| self.to == path || self.to.parent() == Some(&path));

        // A plan file in the destination suggests that `root` is a copy of the destination.
        let destination_has_plan_file = plan_file::find(&self.to_root).is_some();

        // A move adds its crates to `workspace.members` as its last step. If that is done but the
        // old folder is still here, the move was finished elsewhere, and `root` is a copy.
        let was_finished_elsewhere = is_present(&root.join(&self.from))
            && TopManifest::read(&self.to_root)
                .is_ok_and(|top| self.members.iter().all(|path| top.members.contains(path)));

        argument_leads_to_destination && !destination_has_plan_file && !was_finished_elsewhere
    }

    /// Returns whether `to_root` could be either another workspace or the old path of `root`.
    ///
    /// Example: the saved command is `move r1 /home/ws/r9`, and the plan is now in `/home/new`. The
    /// user may have meant another workspace, or may have renamed `ws` to `new` since then.
    fn destination_is_ambiguous(&self, root: &Path) -> bool {
        if self.known_root().is_some() || self.to_root == root {
            return false;
        }

        // Inside one workspace, a folder cannot move to the path that it already has. So the same
        // path from the root, such as `r1` before and after, proves that there are two workspaces.
        let keeps_its_path_from_root = self.to == self.to_root.join(&self.from);
        // A folder at the planned path shows that the destination still exists, so the destination
        // is not just an old path of this workspace.
        let has_reached_destination = is_present(&self.to);
        !keeps_its_path_from_root && !has_reached_destination
    }

    /// Returns the new path of the file `old` if something with different contents is already at
    /// that path.
    fn file_that_would_be_replaced(&self, root: &Path, old: &Path) -> Option<PathBuf> {
        let new = self.path_after_move(root, old);
        let differs =
            old.is_file() && is_present(&new) && fs::read(old).ok() != fs::read(&new).ok();
        differs.then_some(new)
    }

    /// Returns text for the user that says where the moved folder and each moved case file are now.
    /// The text has one line for each of them.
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

    /// Returns one line for the user that says whether a file or folder is at its `old` path, at
    /// its `planned` path, at both or at neither.
    fn describe_location(&self, root: &Path, old: &Path, planned: &Path) -> String {
        let new = self.adjust_to_current_root(root, planned);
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

    /// Adjusts the destination path `planned` for a workspace that was copied or renamed to `root`.
    /// For example, `/ws/r9` becomes `/copy/r9`. A path in a different workspace is not changed.
    fn adjust_to_current_root(&self, root: &Path, planned: &Path) -> PathBuf {
        let Ok(path_from_root) = planned.strip_prefix(&self.to_root) else {
            return planned.to_owned();
        };
        let in_this_workspace = root.join(path_from_root);

        // The path needs adjusting only if the plan moves the folder within one workspace. If the
        // plan leaves that open, assume so when the adjusted path exists.
        let stays_in_workspace = match self.known_root() {
            Some(known_root) => known_root == self.to_root,
            None if !self.seems_to_move_out_of(root) => true,
            None => self.destination_is_ambiguous(root) && is_present(&in_this_workspace),
        };

        if stays_in_workspace {
            in_this_workspace
        } else {
            planned.to_owned()
        }
    }
}
