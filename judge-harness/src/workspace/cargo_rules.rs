//! Cargo's rules for the members of a workspace. `new`, `import` and `move` check these rules
//! before they change anything, because Cargo refuses a whole workspace that breaks one of them.
//!
//! In each function, `base` is the folder that the paths in an error message are relative to.

use super::Workspace;
use super::load::find_unlisted_crates;
use super::manifest::path_lists::PathLists;
use super::manifest::references::Manifest;
use super::root::{is_root, root_around};
use crate::model::problem::MANIFEST;
use crate::os;
use anyhow::{Result, bail, ensure};
use std::env;
use std::path::{Path, PathBuf};

/// Fails if Cargo would wrongly treat one of `new_folders` as a workspace member. This checks the
/// workspace at `root` and every workspace that contains it. `new_members` are the folders that are
/// meant to become members of `root`.
///
/// Example: `members` has the glob `old/*`, and `old/r1/a` is created. Cargo would expect `old/r1`
/// to be a crate too.
pub fn check_globs_match_only_members(
    root: &Path,
    new_folders: &[PathBuf],
    new_members: &[PathBuf],
    base: &Path,
) -> Result<()> {
    for workspace in root.ancestors().filter(|folder| is_root(folder)) {
        // If the lists cannot be read, Cargo already refuses that workspace, so skip its check.
        let lists = PathLists::read(workspace).unwrap_or_default();
        let entries = || lists.members.iter().chain(&lists.default_members);

        for folder in new_folders {
            let is_member = workspace == root && new_members.contains(folder);
            if !is_member
                && !lists.excludes(folder)
                && let Some(entry) = entries().find(|entry| entry.matches(folder))
            {
                bail!(
                    "the entry {:?} in {} would make Cargo treat {} as a workspace member; choose \
                     another place, or add that folder to `exclude`",
                    entry.written,
                    os::relative(&workspace.join(MANIFEST), base),
                    os::relative(folder, base)
                );
            }
        }
    }
    Ok(())
}

pub fn check_has_no_workspace_table(member: &Manifest, base: &Path) -> Result<()> {
    ensure!(
        !is_root(&member.folder),
        "{} has a [workspace] table, which a member may not have; delete that table",
        os::relative(&member.file(), base)
    );
    Ok(())
}

/// Fails if a package in `others` is already called `name`. The package in `folder` does not count.
pub fn check_name_is_unique(
    name: &str,
    folder: &Path,
    others: &[Manifest],
    base: &Path,
) -> Result<()> {
    for other in others {
        let is_namesake = other.package_name() == Some(name)
            && os::canonical(&other.folder).ok() != os::canonical(folder).ok();
        ensure!(
            !is_namesake,
            "the packages in {} and {} are both called `{name}`, and Cargo cannot use both \
             in one workspace; rename one of them",
            os::relative(&folder.join(MANIFEST), base),
            os::relative(&other.file(), base)
        );
    }
    Ok(())
}

/// Returns the reason why `folder` must not become the root of a new workspace, such as "is a
/// crate". Cargo refuses to build any crate below a root that does not list the crate.
pub fn objection_to_new_root(folder: &Path) -> Option<&'static str> {
    let home = env::home_dir().and_then(|home| os::canonical(&home).ok());
    let is_crate_without_workspace = |path: &String| {
        let inner = folder.join(path);
        inner.join(MANIFEST).exists() && !is_root(&inner)
    };

    if folder.join(MANIFEST).exists() {
        Some("is a crate")
    } else if home.as_deref() == Some(folder) {
        Some("is your home folder")
    } else if find_unlisted_crates(folder, &[])
        .iter()
        .any(is_crate_without_workspace)
    {
        Some("contains other crates")
    } else {
        None
    }
}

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
