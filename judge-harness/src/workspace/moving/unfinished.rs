//! Detects a `judge move` that was killed or failed halfway, and tells the user how to finish it.

use super::fit::Obstacle;
use super::{Move, plan_file};
use crate::cases::{self, Stray};
use crate::workspace::Member;
use crate::{hint, os};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

pub struct UnfinishedMove {
    plan: Move,
    file: PathBuf,
    source_root: PathBuf,
}

impl UnfinishedMove {
    /// Finds an unfinished move whose source or destination is the workspace at `root`.
    pub fn concerning(root: &Path) -> Result<Option<UnfinishedMove>> {
        let own = UnfinishedMove::started_in(root)?;
        Ok(own.or_else(|| UnfinishedMove::arriving_in(root)))
    }

    pub fn started_in(root: &Path) -> Result<Option<UnfinishedMove>> {
        let Some(file) = plan_file::find(root) else {
            return Ok(None);
        };

        Ok(Some(UnfinishedMove {
            plan: plan_file::read(&file)?,
            file,
            source_root: root.to_owned(),
        }))
    }

    fn arriving_in(root: &Path) -> Option<UnfinishedMove> {
        let old_root = plan_file::read_marker(root)?;
        let unfinished = UnfinishedMove::started_in(&old_root).ok()??;
        (unfinished.plan.to_root == root).then_some(unfinished)
    }

    /// Returns the saved plan if it is still safe to run. Otherwise returns an error that says
    /// where each of the moved files is now.
    pub fn into_plan(self) -> Result<Move> {
        let Some(obstacle) = self.plan.obstacle(&self.source_root) else {
            return Ok(self.plan);
        };

        let file = os::relative(&self.file, &self.source_root);
        let by_hand = format!(
            "move the files listed below yourself, correct `members` in Cargo.toml, and then \
             delete {file}"
        );
        let cause_and_remedy = match obstacle {
            Obstacle::MadeElsewhere(root) if !root.exists() => format!(
                "this workspace was at {} when `judge move` started; put the workspace back there, \
                 or {by_hand}",
                root.display()
            ),
            Obstacle::MadeElsewhere(root) => {
                format!("it was started in {}; {by_hand}", root.display())
            }
            Obstacle::UnknownRoot => {
                format!(
                    "an older `judge` started it, and did not save the workspace's path; {by_hand}"
                )
            }
            Obstacle::FolderIsMissing => {
                format!("the folder is missing; put the folder back, or {by_hand}")
            }
            Obstacle::DestinationIsMissing => format!(
                "the workspace {} is missing; put that workspace back, or {by_hand}",
                self.plan.to_root.display()
            ),
            Obstacle::WouldReplace(path) => format!(
                "it would replace {}; move that file somewhere else, or {by_hand}",
                os::relative(&path, &self.source_root)
            ),
        };

        bail!(
            "nothing was moved, because the unfinished {} cannot continue: {cause_and_remedy}\n{}",
            self.quoted_command(),
            self.plan.whereabouts(&self.source_root)
        )
    }

    /// `root` is the workspace in which the user is working.
    pub fn reminder(&self, root: &Path) -> String {
        let mut command = self.quoted_command();
        if self.source_root != root {
            command += &format!(" in {}", self.source_root.display());
        }

        match self.plan.obstacle(&self.source_root) {
            None => format!("a move is unfinished; run {command} to finish it"),
            Some(_) => format!(
                "a move is unfinished, and cannot continue; run {command} to see which files are \
                 where"
            ),
        }
    }

    /// Replaces the message of each stray file that is part of this move. The usual message tells
    /// the user to delete or rename the file, but the move may still need that file.
    pub fn explain_strays(&self, root: &Path, strays: &mut [Stray]) {
        let reminder = self.reminder(root);

        for stray in strays {
            let mut moved = self.plan.case_files.iter();
            if moved.any(|file| file.old.ends_with(&stray.path) || file.new.ends_with(&stray.path))
            {
                let path = format!("{}/{}", cases::FOLDER, stray.path);
                stray.message = format!("keep {path} as it is: {reminder}");
            }
        }
    }

    /// A half-moved problem must not be judged, because only some of its files may be at their new
    /// paths.
    pub fn mark_half_moved_problems_broken(&self, root: &Path, members: &mut [Member]) {
        let old_folder = self.source_root.join(&self.plan.from);
        let reminder = self.reminder(root);

        for member in members {
            let is_moving = member.lies_in(&old_folder) || member.lies_in(&self.plan.to);
            if is_moving && member.is_problem() {
                member.mark_broken(format!("`{}` cannot be used now: {reminder}", member.name));
            }
        }
    }

    fn quoted_command(&self) -> String {
        let [from, to] = &self.plan.arguments;
        hint::quoted(&["move", from, to])
    }
}

/// The files of an unfinished move must not be deleted or moved elsewhere.
pub fn check_no_move_is_unfinished(root: &Path) -> Result<()> {
    match UnfinishedMove::concerning(root)? {
        Some(unfinished) => bail!("nothing was changed, because {}", unfinished.reminder(root)),
        None => Ok(()),
    }
}
