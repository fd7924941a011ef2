//! Interprets the paths on the command line, and joins, resolves and walks paths.

use super::Workspace;
use super::root::{current_folder, root_around};
use crate::text::names;
use crate::{cases, os};
use anyhow::{Result, bail};
use std::path::{Component, Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

impl Workspace {
    /// Returns the absolute form of a path that the user typed, or `None` if nothing exists there.
    ///
    /// A relative path is tried from the current folder first, and then from the workspace root.
    /// `judge` prints paths relative to the root, so the user can paste a printed path in any
    /// folder.
    pub fn locate(&self, path: &str) -> Option<PathBuf> {
        if path.is_empty() {
            return None;
        }

        let candidates = [Path::new(".").join(path), self.root.join(path)];
        let found = candidates.iter().find(|candidate| candidate.exists())?;

        if found.is_dir() {
            os::canonical(found).ok()
        } else {
            // Do not resolve a symbolic link to a file. Its target may be in another problem's
            // folder, and the wrong problem would then be selected.
            with_canonical_parent(found)
        }
    }

    /// Returns the absolute form of a destination that the user typed. It does not have to exist.
    pub(super) fn new_path(&self, given: &Path) -> Result<PathBuf> {
        Ok(join_lexically(base_of_new_path(&self.root, given)?, given))
    }

    /// Checks that `folder` is a valid place for problems, and returns its path relative to the
    /// workspace root.
    pub(super) fn place_for_problems(&self, folder: &Path) -> Result<String> {
        // The library's folder may not exist yet. It may also be the workspace root, which contains
        // all problems. In that case, the folder is not reserved for the library.
        let library = join_lexically(PathBuf::new(), &self.top.shared.library_folder());
        let is_in_library = folder.starts_with(&library) && !self.root.starts_with(&library);

        let path = os::relative(folder, &self.root).replace('\\', "/");
        let path = path.trim_end_matches('/');
        let has_invalid_text = path.contains(char::REPLACEMENT_CHARACTER);

        let objection = if root_around(folder).as_ref() != Some(&self.root) {
            "it is outside this workspace"
        } else if folder.is_file() {
            "it is a file"
        } else if is_in_library {
            "that folder is reserved for your library"
        } else if self.crates().any(|member| member.contains(folder)) {
            "that folder belongs to a crate"
        } else if is_reserved(&self.root, folder) {
            "cases/ and target/ are reserved"
        } else if has_invalid_text || !is_valid_member_path(path) {
            "Cargo or some operating systems do not allow that folder name"
        } else {
            return Ok(path.to_owned());
        };

        bail!("cannot put problems in {path}, because {objection}; choose another folder")
    }
}

pub fn is_reserved(root: &Path, folder: &Path) -> bool {
    folder.starts_with(root.join("target")) || folder.starts_with(root.join(cases::FOLDER))
}

/// Returns the folder that the destination path `given` is relative to. This is the current folder
/// if the path starts with `./` or `../`, and the workspace root otherwise.
pub fn base_of_new_path(root: &Path, given: &Path) -> Result<PathBuf> {
    if given.starts_with(".") || given.starts_with("..") {
        current_folder()
    } else {
        Ok(root.to_owned())
    }
}

/// Returns whether `path` can be written in `workspace.members`. Each folder name must be valid on
/// all operating systems, and must not start with a dot. It must not contain `[`, because Cargo
/// would read the path as a glob.
pub fn is_valid_member_path(path: &str) -> bool {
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

/// If the last component of `path` is a symbolic link, it is not resolved.
pub fn with_canonical_parent(path: &Path) -> Option<PathBuf> {
    let parent = os::canonical(path.parent()?).ok()?;
    Some(parent.join(path.file_name()?))
}

/// Unlike `fs::canonicalize`, this function also works if the end of the absolute `path` does not
/// exist.
pub fn with_links_resolved(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in path.components() {
        resolved = join_lexically(resolved, component.as_ref());

        // Do not resolve a Windows drive such as `C:` before its `\` is added. Alone, `C:` means
        // the current folder on that drive.
        if resolved.has_root() {
            resolved = os::canonical(&resolved).unwrap_or(resolved);
        }
    }
    resolved
}

/// Returns the relative path from `folder` to `target`, with `/` as the separator, such as
/// `../library`. Returns an absolute path if their only common folder is the root of the file
/// system.
pub fn path_between(folder: &Path, target: &Path) -> String {
    let mut way_up = PathBuf::new();

    // Go up from `folder`, adding one `..` for each level, until an ancestor contains `target`. The
    // filter leaves out the root of the file system.
    for ancestor in folder.ancestors().filter(|path| path.parent().is_some()) {
        if let Ok(way_down) = target.strip_prefix(ancestor) {
            way_up.extend(way_down);
            return os::with_slashes(&way_up);
        }
        way_up.push("..");
    }
    os::with_slashes(target)
}

/// Resolves a path that is written in `file`, or that the link `file` points to. For the file
/// `/ws/a/main.rs`, the path `../lib.rs` resolves to `/ws/lib.rs`.
pub fn follow(file: &Path, written: impl AsRef<Path>) -> PathBuf {
    join_lexically(file.with_file_name(""), written.as_ref())
}

/// Lists a path and everything below it, sorted by name. No symbolic link is followed.
pub fn walk(path: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    WalkDir::new(path)
        .follow_root_links(false)
        .sort_by_file_name()
        .into_iter()
        .flatten()
}
