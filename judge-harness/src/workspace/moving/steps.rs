//! Carries out the plan of a move. Every step here must be safe to take a second time.

use super::transfer::transfer;
use super::{Move, plan_file};
use crate::files::atomic;
use crate::workspace::manifest::{edit, member_list};
use crate::workspace::removal::remove_parent_if_empty;
use crate::workspace::root;
use crate::{cases, os};
use anyhow::{Context, Result};
use std::path::Path;

impl Move {
    /// Carries out a new plan, or finishes an unfinished one.
    /// The caller holds the lock of the old workspace, which lies at `old_root`.
    pub fn carry_out(&self, old_root: &Path) -> Result<()> {
        plan_file::save(self, old_root)?;

        self.take_steps(old_root).with_context(|| {
            format!(
                "the move is unfinished; run it again, or delete {} to give up",
                plan_file::NAME
            )
        })?;

        remove_parent_if_empty(&old_root.join(&self.from));
        plan_file::delete(old_root)
    }

    fn take_steps(&self, old_root: &Path) -> Result<()> {
        root::start_workspace(&self.to_root)?;
        let _destination_lock = self.lock_destination(old_root)?;

        self.remove_temporary_files(old_root);
        self.move_files(old_root)?;
        self.update_manifests(old_root)
    }

    /// Locks the new workspace, unless it is the old workspace, which is locked already.
    fn lock_destination(&self, old_root: &Path) -> Result<Option<os::Lock>> {
        if self.to_root == old_root {
            return Ok(None);
        }
        atomic::lock(&self.to_root).map(Some)
    }

    /// Removes the temporary files that a killed attempt at this move may have left.
    fn remove_temporary_files(&self, old_root: &Path) {
        atomic::sweep(old_root);
        atomic::sweep(&self.to_root);
        atomic::sweep(&self.to_root.join(cases::FOLDER));
        atomic::sweep(&self.to);
    }

    fn move_files(&self, old_root: &Path) -> Result<()> {
        transfer(&old_root.join(&self.from), &self.to)?;

        for file in &self.case_files {
            transfer(&file.old, &file.new)?;
        }
        Ok(())
    }

    fn update_manifests(&self, old_root: &Path) -> Result<()> {
        if let Some(name) = &self.new_name {
            edit::rename_package(&self.to, name)?;
        }

        member_list::remove(old_root, &self.from)?;
        member_list::add(&self.to_root, &self.members)
    }
}
