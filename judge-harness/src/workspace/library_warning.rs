//! Warns when Cargo will refuse to build the user's library.

use super::manifest::item_at;
use super::root::root_around;
use super::{Workspace, manifest};
use crate::model::problem::MANIFEST;
use crate::os;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use toml_edit::Item;

const DEPENDENCY_TABLES: [&str; 3] = ["dependencies", "dev-dependencies", "build-dependencies"];

impl Workspace {
    /// Returns a warning if the library's folder is inside this workspace, but is not in its
    /// `members` or `exclude` list. Cargo refuses to build such a crate.
    pub fn library_warning(&self) -> Option<String> {
        let folder = os::canonical(&self.top.shared.library_folder()).ok()?;
        let path = os::with_slashes(folder.strip_prefix(&self.root).ok()?);
        let top_manifest = manifest::read(&self.root, MANIFEST).ok()?;

        let is_listed = self.top.members.contains(&path);
        let has_another_root = root_around(&folder).as_ref() != Some(&self.root);
        if is_listed || has_another_root || self.excludes(top_manifest.as_item(), &folder) {
            return None;
        }

        if self.is_path_dependency_of_a_member(top_manifest.as_item(), &folder) {
            return None;
        }

        Some(format!(
            "Cargo will refuse to build or test {path}/ until you \
             add \"{path}\" to the members in Cargo.toml"
        ))
    }

    /// Returns whether a workspace member depends on the crate in `folder` by path, directly or
    /// through other crates. Cargo then treats that crate as a member too.
    fn is_path_dependency_of_a_member(&self, top_manifest: &Item, folder: &Path) -> bool {
        let mut to_visit = vec![self.root.clone()];
        to_visit.extend(self.members.iter().map(|member| member.folder.clone()));

        let mut visited = HashSet::new();
        while let Some(next) = to_visit.pop() {
            let Ok(next) = os::canonical(&next) else {
                continue;
            };
            if next.starts_with(&self.root) && visited.insert(next.clone()) {
                to_visit.extend(self.path_dependencies(top_manifest, &next));
            }
        }
        visited.contains(folder)
    }

    /// Returns the folders that the crate in `folder` depends on by path.
    fn path_dependencies(&self, top_manifest: &Item, folder: &Path) -> Vec<PathBuf> {
        let Ok(manifest) = manifest::read(folder, MANIFEST) else {
            return Vec::new();
        };

        let mut folders = Vec::new();
        for (key, entry) in dependency_entries(manifest.as_item()) {
            if let Some(path) = item_at(entry, &["path"]).as_str() {
                folders.push(folder.join(path));
            } else if item_at(entry, &["workspace"]).as_bool() == Some(true) {
                // The dependency is inherited, so its path is in the workspace's `Cargo.toml`.
                let path = item_at(top_manifest, &["workspace", "dependencies", key, "path"]);
                folders.extend(path.as_str().map(|path| self.root.join(path)));
            }
        }
        folders
    }

    /// Returns whether `workspace.exclude` lists `folder` or a folder that contains it.
    fn excludes(&self, top_manifest: &Item, folder: &Path) -> bool {
        let Some(entries) = item_at(top_manifest, &["workspace", "exclude"]).as_array() else {
            return false;
        };

        entries
            .iter()
            .filter_map(|entry| entry.as_str())
            .any(|entry| folder.starts_with(self.root.join(entry)))
    }
}

/// Returns the keys and entries of all dependency tables in a manifest, including the
/// platform-specific tables under `[target]`.
fn dependency_entries(manifest: &Item) -> Vec<(&str, &Item)> {
    let mut sections = vec![manifest];
    if let Some(targets) = item_at(manifest, &["target"]).as_table_like() {
        sections.extend(targets.iter().map(|(_, target)| target));
    }

    let mut entries = Vec::new();
    for section in sections {
        for name in DEPENDENCY_TABLES {
            if let Some(table) = item_at(section, &[name]).as_table_like() {
                entries.extend(table.iter());
            }
        }
    }
    entries
}
