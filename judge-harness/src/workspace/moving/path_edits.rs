//! Plans changes to the paths in each moved `Cargo.toml`. After the move, a path such as
//! `../library` must still point to the same folder.

use super::{Move, PathEdit};
use crate::model::problem::MANIFEST;

use crate::workspace::manifest::references::{Manifest, PathValue};
use crate::workspace::paths::{join_lexically, path_between, walk};
use std::path::{Path, PathBuf};

/// Subfolders are searched too. Files that cannot be read or parsed are skipped.
pub fn manifests_in(folder: &Path) -> Vec<Manifest> {
    walk(folder)
        .filter(|entry| entry.file_name() == MANIFEST)
        .filter_map(|entry| Manifest::read(entry.path().parent()?))
        .collect()
}

impl Move {
    pub(super) fn add_path_edits(&mut self, old_root: &Path, manifest: &Manifest) {
        let new_folder = self.path_after_move(old_root, &manifest.folder);

        for value in manifest.dependency_paths() {
            let new_target = self.path_after_move(old_root, &value.target);
            self.add_edit_if_path_breaks(&new_folder, value, new_target);
        }

        // If `package.workspace` points to the source workspace, it must point to the destination
        // workspace after the move.
        if let Some(value) = manifest.workspace_root_path()
            && value.target == old_root
        {
            self.add_edit_if_path_breaks(&new_folder, value, self.to_root.clone());
        }
    }

    /// Plans to change `value` so that it points to `new_target`, unless it will already point
    /// there. `new_folder` is the folder of the `Cargo.toml` after the move.
    ///
    /// Example: if the crate `a` moves to `r1/a`, the value `../library` becomes `../../library`.
    fn add_edit_if_path_breaks(
        &mut self,
        new_folder: &Path,
        value: PathValue,
        new_target: PathBuf,
    ) {
        let still_works = join_lexically(new_folder.to_owned(), &value.written) == new_target;
        if still_works {
            return;
        }

        self.path_edits.push(PathEdit {
            folder: new_folder.to_owned(),
            keys: value.keys,
            path: path_between(new_folder, &new_target),
        });
    }
}
