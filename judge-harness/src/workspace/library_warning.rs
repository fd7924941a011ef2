//! Warns when Cargo will refuse to build the user's library.

use super::Workspace;
use super::manifest::path_lists::PathLists;
use super::manifest::references::Manifest;
use super::root::root_around;
use crate::os;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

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

        if self.is_path_dependency_of_a_member(&folder) {
            return None;
        }

        Some(format!(
            "Cargo will refuse to build or test {path}/ until you \
             add \"{path}\" to the members in Cargo.toml"
        ))
    }

    /// Returns whether a workspace member depends on the crate in `folder` by path, directly or
    /// through other crates. Cargo then treats that crate as a member too.
    fn is_path_dependency_of_a_member(&self, folder: &Path) -> bool {
        let mut to_visit = vec![self.root.clone()];
        to_visit.extend(self.members.iter().map(|member| member.folder.clone()));

        let mut visited = HashSet::new();
        while let Some(next) = to_visit.pop() {
            let Ok(next) = os::canonical(&next) else {
                continue;
            };
            if next.starts_with(&self.root) && visited.insert(next.clone()) {
                to_visit.extend(path_dependencies(&next));
            }
        }
        visited.contains(folder)
    }
}

/// Returns the folders that the manifest in `folder` depends on by path. For the workspace's own
/// manifest, this includes the dependencies that members can inherit.
fn path_dependencies(folder: &Path) -> Vec<PathBuf> {
    let Some(manifest) = Manifest::read(folder) else {
        return Vec::new();
    };

    let dependencies = manifest.dependency_paths().into_iter();
    dependencies.map(|dependency| dependency.target).collect()
}
