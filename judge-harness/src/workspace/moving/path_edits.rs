//! Plans the edits that keep the paths in moved manifests leading to the same folders.

use super::{Move, PathEdit};
use crate::model::problem::MANIFEST;
use crate::workspace::dependents::walk;
use crate::workspace::manifest::references::{Manifest, PathValue};
use crate::workspace::paths::{join_lexically, path_between};
use std::path::{Path, PathBuf};

/// The readable manifests in a folder, at any depth.
pub fn manifests_in(folder: &Path) -> Vec<Manifest> {
    walk(folder)
        .filter(|entry| entry.file_name() == MANIFEST)
        .filter_map(|entry| Manifest::read(entry.path().parent()?))
        .collect()
}

impl Move {
    /// Adds an edit for each path in a moved manifest that would otherwise lead somewhere else.
    pub(super) fn add_path_edits(&mut self, old_root: &Path, manifest: &Manifest) {
        let new_folder = self.path_afterwards(old_root, &manifest.folder);

        for value in manifest.dependency_paths() {
            let new_target = self.path_afterwards(old_root, &value.target);
            self.add_path_edit(&new_folder, value, new_target);
        }

        if let Some(value) = manifest.root_path()
            && value.target == old_root
        {
            self.add_path_edit(&new_folder, value, self.to_root.clone());
        }
    }

    fn add_path_edit(&mut self, new_folder: &Path, value: PathValue, new_target: PathBuf) {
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
