//! Warns when Cargo will refuse to build the user's library.

use super::Workspace;
use super::manifest::path_lists::PathLists;
use super::manifest::references::Manifest;
use super::root::root_around;
use crate::os;

impl Workspace {
    /// Returns a warning if the library's folder is inside this workspace, but is not in its
    /// `members` or `exclude` list. Cargo refuses to build such a crate.
    pub fn library_warning(&self) -> Option<String> {
        let folder = os::canonical(&self.top.shared.library_folder()).ok()?;
        let path = os::with_slashes(folder.strip_prefix(&self.root).ok()?);
        let lists = PathLists::read(&self.root).ok()?;

        let is_listed = self.top.members.contains(&path);
        let has_another_root = root_around(&folder).as_ref() != Some(&self.root);
        if is_listed || has_another_root || lists.excludes(&folder) {
            return None;
        }

        // Cargo treats a path dependency of a member as a member too.
        let is_library =
            |manifest: &Manifest| os::canonical(&manifest.folder).is_ok_and(|real| real == folder);
        if self.cargo_manifests().iter().any(is_library) {
            return None;
        }

        Some(format!(
            "Cargo will refuse to build or test {path}/ until you \
             add \"{path}\" to the members in Cargo.toml"
        ))
    }
}
