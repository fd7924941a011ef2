//! Interprets the paths that the user gives on the command line.

use super::Workspace;
use super::root::current_folder;
use crate::text::names;
use crate::{cases, os};
use anyhow::{Result, bail};
use std::path::{Component, Path, PathBuf};

impl Workspace {
    /// The absolute path of a file or folder that exists.
    ///
    /// A relative path is tried from the current folder, and then from the root. Reports give paths
    /// from the root, so the user can paste such a path in any folder.
    pub fn locate(&self, path: &str) -> Option<PathBuf> {
        if path.is_empty() {
            return None;
        }

        let candidates = [Path::new(".").join(path), self.root.join(path)];
        let found = candidates.iter().find(|candidate| candidate.exists())?;

        if found.is_dir() {
            os::canonical(found).ok()
        } else {
            // A link to a file is not followed, because it may lead into another problem.
            with_canonical_parent(found)
        }
    }

    /// The absolute form of a path that may not exist yet.
    pub(super) fn new_path(&self, given: &Path) -> Result<PathBuf> {
        Ok(join_lexically(base_of_new_path(&self.root, given)?, given))
    }

    /// Checks that problems may be put into a folder, and returns its path from the root.
    pub(super) fn place_for_problems(&self, folder: &Path) -> Result<String> {
        if let Some(path) = self.path_from_root(folder)
            && is_fit_for_member_list(&path)
            && !folder.is_file()
            && !self.is_used_for_something_else(folder)
        {
            return Ok(path);
        }

        bail!(
            "problems cannot go into {}; name a plain folder inside the workspace, \
             and outside its crates, cases/ and target/",
            folder.display()
        )
    }

    /// A folder's path in the form that the member list uses, if the folder is in the workspace.
    fn path_from_root(&self, folder: &Path) -> Option<String> {
        let path = folder.strip_prefix(&self.root).ok()?.to_str()?;
        Some(path.replace('\\', "/").trim_end_matches('/').to_owned())
    }

    /// Whether a folder lies in a crate, in `target/` or in `cases/`.
    fn is_used_for_something_else(&self, folder: &Path) -> bool {
        self.crates().any(|member| member.contains(folder)) || is_reserved(&self.root, folder)
    }
}

/// Whether a folder lies in `target/` or in `cases/` of the workspace at `root`.
pub fn is_reserved(root: &Path, folder: &Path) -> bool {
    folder.starts_with(root.join("target")) || folder.starts_with(root.join(cases::FOLDER))
}

/// The folder at which a new path starts: the current folder if the path starts with `.` or `..`,
/// and otherwise the root.
pub fn base_of_new_path(root: &Path, given: &Path) -> Result<PathBuf> {
    if given.starts_with(".") || given.starts_with("..") {
        current_folder()
    } else {
        Ok(root.to_owned())
    }
}

/// Whether every folder name in a path is valid on all systems, and is not hidden.
/// A name may not contain `[` either, because the member list would take the path for a pattern.
pub fn is_fit_for_member_list(path: &str) -> bool {
    let is_the_root = path.is_empty();

    is_the_root
        || path
            .split('/')
            .all(|name| names::is_plain(name) && !name.starts_with('.') && !name.contains('['))
}

/// Joins two paths, and resolves `.` and `..` in the second path without looking at the disk.
pub fn join_lexically(base: PathBuf, rest: &Path) -> PathBuf {
    let mut path = base;
    for component in rest.components() {
        match component {
            Component::ParentDir => {
                path.pop();
            }
            Component::CurDir => {}
            other => path.push(other),
        }
    }
    path
}

/// Resolves the symbolic links in the folders of a path, but not in its last part.
pub fn with_canonical_parent(path: &Path) -> Option<PathBuf> {
    let parent = os::canonical(path.parent()?).ok()?;
    Some(parent.join(path.file_name()?))
}

/// Resolves the symbolic links in an absolute path, whose last parts do not have to exist.
pub fn with_links_resolved(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in path.components() {
        resolved = join_lexically(resolved, component.as_ref());

        // A Windows drive without its `\` would stand for the current folder on that drive.
        if resolved.has_root() {
            resolved = os::canonical(&resolved).unwrap_or(resolved);
        }
    }
    resolved
}

/// The path that leads from a folder to `target`, as a manifest spells it. The path is absolute if
/// the two share no folder but the top of the disk.
pub fn path_between(folder: &Path, target: &Path) -> String {
    let mut way_up = PathBuf::new();

    for ancestor in folder.ancestors().filter(|path| path.parent().is_some()) {
        if let Ok(way_down) = target.strip_prefix(ancestor) {
            way_up.extend(way_down);
            return os::with_slashes(&way_up);
        }
        way_up.push("..");
    }
    os::with_slashes(target)
}
