//! Runs the steps of a planned `judge move`. Every step must be safe to repeat, because an
//! interrupted move is finished by running all steps again.

use super::transfer::transfer;
use super::{Move, plan_file};
use crate::files::{self, atomic};
use crate::workspace::manifest::top::TopManifest;
use crate::workspace::manifest::{edit, member_list};
use crate::workspace::paths::{join_lexically, path_between};
use crate::workspace::root;
use crate::{cases, os};
use anyhow::{Result, anyhow};
use std::fs;
use std::path::Path;

impl Move {
    /// Saves this plan and runs its steps. This also finishes a move that was interrupted. The
    /// caller must have locked the workspace at `old_root`, in which the move starts.
    pub fn carry_out(&self, old_root: &Path) -> Result<()> {
        let file = plan_file::save(self, old_root)?;

        self.take_steps(old_root).map_err(|cause| {
            anyhow!(
                "{cause:#}\nThe move is unfinished. Run it again, or delete {} to leave the files \
                 where they are now.",
                os::relative(&file, old_root)
            )
        })
    }

    /// Deletes the plan file, which marks the move as finished. While that file exists, repeating
    /// the same `judge move` command succeeds and prints the result again.
    pub fn mark_finished(&self, old_root: &Path) -> Result<()> {
        match plan_file::find(old_root) {
            Some(file) => fs::remove_file(&file).map_err(files::write_error(&file)),
            None => Ok(()),
        }
    }

    fn take_steps(&self, old_root: &Path) -> Result<()> {
        if self.to_root == old_root {
            return self.move_files_and_update_manifests(old_root);
        }

        root::start_workspace_with(&self.to_root, &self.inherited_settings(old_root)?)?;
        let _destination_lock = atomic::lock(&self.to_root)?;

        plan_file::save_marker(&self.to_root, old_root)?;
        self.move_files_and_update_manifests(old_root)?;
        plan_file::delete_marker(&self.to_root);
        Ok(())
    }

    /// Returns the TOML table that makes a new workspace use the library and the template of the
    /// source workspace.
    fn inherited_settings(&self, old_root: &Path) -> Result<String> {
        let old_settings = TopManifest::read(old_root)?.shared;
        let settings = old_settings.with_relative_paths_changed(|path| {
            path_between(&self.to_root, &join_lexically(old_root.to_owned(), path))
        });

        let entries = toml_edit::ser::to_string(&settings)?;
        Ok(format!("\n[workspace.metadata.judge]\n{entries}"))
    }

    fn move_files_and_update_manifests(&self, old_root: &Path) -> Result<()> {
        // An earlier attempt at this move may have been killed, and have left temporary files.
        atomic::sweep(old_root);
        atomic::sweep(&self.to_root);
        atomic::sweep(&self.to_root.join(cases::FOLDER));
        atomic::sweep(&self.to);
        for path_edit in &self.path_edits {
            atomic::sweep(&path_edit.folder);
        }

        let old_folder = old_root.join(&self.from);
        transfer(&old_folder, &self.to)?;
        for file in &self.case_files {
            transfer(&file.old, &file.new)?;
        }
        files::remove_parent_if_empty(&old_folder);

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
