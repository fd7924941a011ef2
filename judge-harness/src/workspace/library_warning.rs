//! Warns when Cargo will refuse to build the user's library.

use super::root::root_around;
use super::{Workspace, manifest};
use crate::model::problem::MANIFEST;
use crate::os;
use std::path::Path;
use toml_edit::Item;

impl Workspace {
    /// A warning if the library lies in this workspace, but is neither a member nor excluded.
    /// Cargo refuses to build such a crate.
    pub fn library_warning(&self) -> Option<String> {
        let folder = os::canonical(&self.top.shared.library_folder()).ok()?;
        let path = os::with_slashes(folder.strip_prefix(&self.root).ok()?);
        let top_manifest = manifest::read(&self.root, MANIFEST).ok()?;

        let is_listed = self.top.members.contains(&path);
        let has_another_root = root_around(&folder).as_ref() != Some(&self.root);
        if is_listed || has_another_root || self.excludes(top_manifest.as_item(), &folder) {
            return None;
        }

        Some(format!(
            "Cargo will refuse to build or test {path}/ until you \
             add \"{path}\" to the members in Cargo.toml"
        ))
    }

    /// Whether an entry of `workspace.exclude` covers the folder.
    fn excludes(&self, top_manifest: &Item, folder: &Path) -> bool {
        let Some(entries) = manifest::item_at(top_manifest, &["workspace", "exclude"]).as_array()
        else {
            return false;
        };

        entries
            .iter()
            .filter_map(|entry| entry.as_str())
            .any(|entry| folder.starts_with(self.root.join(entry)))
    }
}
