//! Carries out the plan of a move. Every step here must be safe to take a second time.

use super::transfer::transfer;
use super::{Move, plan_file};
use crate::files::{self, atomic};
use crate::workspace::manifest::top::TopManifest;
use crate::workspace::manifest::{edit, member_list};
use crate::workspace::paths::{join_lexically, path_between};
use crate::workspace::removal::remove_parent_if_empty;
use crate::workspace::root;
use crate::{cases, os};
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;

impl Move {
    /// Carries out a new plan, or finishes an unfinished one.
    /// The caller holds the lock of the old workspace, which lies at `old_root`.
    pub fn carry_out(&self, old_root: &Path) -> Result<()> {
        let file = plan_file::save(self, old_root)?;

        self.take_steps(old_root).with_context(|| {
            format!(
                "the move is unfinished; run it again, or delete {} to give up",
                os::relative(&file, old_root)
            )
        })
    }

    /// Deletes the saved plan. Until then, running the command again succeeds and reports the move.
    pub fn mark_finished(&self, old_root: &Path) -> Result<()> {
        match plan_file::find(old_root) {
            Some(file) => fs::remove_file(&file).map_err(files::write_error(&file)),
            None => Ok(()),
        }
    }

    fn take_steps(&self, old_root: &Path) -> Result<()> {
        if self.to_root == old_root {
            return self.move_everything(old_root);
        }

        root::start_workspace_with(&self.to_root, &self.inherited_settings(old_root)?)?;
        let _destination_lock = atomic::lock(&self.to_root)?;

        plan_file::save_marker(&self.to_root, old_root)?;
        self.move_everything(old_root)?;
        plan_file::delete_marker(&self.to_root);
        Ok(())
    }

    /// The table with which a new workspace refers to the library and the template of the old one.
    fn inherited_settings(&self, old_root: &Path) -> Result<String> {
        let old_settings = TopManifest::read(old_root)?.shared;
        let settings = old_settings.with_relative_paths_changed(|path| {
            path_between(&self.to_root, &join_lexically(old_root.to_owned(), path))
        });

        let entries = toml_edit::ser::to_string(&settings)?;
        Ok(format!("\n[workspace.metadata.judge]\n{entries}"))
    }

    fn move_everything(&self, old_root: &Path) -> Result<()> {
        self.remove_temporary_files(old_root);
        self.move_files(old_root)?;
        remove_parent_if_empty(&old_root.join(&self.from));
        self.update_manifests(old_root)
    }

    /// Removes the temporary files that a killed attempt at this move may have left.
    fn remove_temporary_files(&self, old_root: &Path) {
        atomic::sweep(old_root);
        atomic::sweep(&self.to_root);
        atomic::sweep(&self.to_root.join(cases::FOLDER));
        atomic::sweep(&self.to);
        for path_edit in &self.path_edits {
            atomic::sweep(&path_edit.folder);
        }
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
            edit::set_string(&self.to, &["package", "name"], name)?;
        }
        for path_edit in &self.path_edits {
            edit::set_string(&path_edit.folder, &path_edit.keys, &path_edit.path)?;
        }

        member_list::remove(old_root, &self.from)?;
        member_list::add(&self.to_root, &self.members)
    }
}
