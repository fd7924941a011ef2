//! Checks that moving or deleting files will not break the rest of the workspace.
//!
//! In each function, `leaving` lists the files and folders that will be moved or deleted.

use super::Workspace;
use super::manifest::path_lists::PathLists;
use super::paths::{walk, with_canonical_parent};
use crate::{cases, os};
use anyhow::{Result, bail};
use std::fs;
use std::path::{Path, PathBuf};

struct NeededPath {
    path: PathBuf,
    /// The purpose of the path, for an error message, such as "the template".
    description: String,
}

pub fn check_nothing_else_needs(workspace: &Workspace, leaving: &[&Path]) -> Result<()> {
    let mut needed = paths_needed_by_workspace(workspace);
    needed.extend(paths_needed_by_links(workspace, leaving));

    for NeededPath { path, description } in needed {
        if is_leaving(&path, leaving) {
            let path = os::relative(&path, &workspace.root);
            bail!(
                "nothing was changed, because {path} is {description} and is still needed; \
                 first move {path} to another place"
            );
        }
    }
    check_no_crate_depends_on(workspace, leaving)
}

pub fn check_no_crate_depends_on(workspace: &Workspace, leaving: &[&Path]) -> Result<()> {
    for manifest in workspace.cargo_manifests() {
        if is_leaving(&manifest.folder, leaving) {
            continue;
        }

        for path in manifest.dependency_paths() {
            // The dependency may reach a moved or deleted folder through a symbolic link.
            let real_target = os::canonical(&path.target).unwrap_or_default();
            if is_leaving(&path.target, leaving) || is_leaving(&real_target, leaving) {
                bail!(
                    "{} depends on {}, so nothing was changed; remove that dependency first",
                    os::relative(&manifest.file(), &workspace.root),
                    os::relative(&path.target, &workspace.root)
                );
            }
        }
    }
    Ok(())
}

/// Fails if an entry of `default-members` would match nothing after `folder` is moved or deleted.
/// `new_member_folders` contains the new paths of the moved crates, which the entry may still
/// match.
pub fn check_default_members(
    root: &Path,
    folder: &Path,
    new_member_folders: &[PathBuf],
) -> Result<()> {
    for entry in PathLists::read(root)?.default_members {
        if entry.is_unneeded_after_removing(folder)
            && !new_member_folders.iter().any(|path| entry.matches(path))
        {
            bail!(
                "nothing was changed, because {:?} in `default-members` of Cargo.toml would no \
                 longer match any crate; remove that entry first",
                entry.written
            );
        }
    }
    Ok(())
}

fn paths_needed_by_workspace(workspace: &Workspace) -> Vec<NeededPath> {
    let shared = &workspace.top.shared;
    let mut needed = vec![NeededPath {
        path: workspace.root.clone(),
        description: "the workspace".to_owned(),
    }];

    if let Some(template) = shared.template_file()
        && let Ok(path) = os::canonical(&template)
    {
        let description = "the template".to_owned();
        needed.push(NeededPath { path, description });
    }
    if let Ok(path) = os::canonical(&shared.library_folder()) {
        // Earlier releases let problems take the library's folder. They must be able to leave it.
        let problems = workspace.problems_in(&path);
        let is_taken_by_problems = problems.iter().any(|member| member.problem().is_ok())
            && !path.join("src/lib.rs").exists();
        if !is_taken_by_problems {
            let description = "the library".to_owned();
            needed.push(NeededPath { path, description });
        }
    }
    needed
}

fn paths_needed_by_links(workspace: &Workspace, leaving: &[&Path]) -> Vec<NeededPath> {
    let cases_folder = workspace.root.join(cases::FOLDER);
    let crate_folders = workspace.crates().map(|member| member.folder.as_path());
    let folders = crate_folders.chain([cases_folder.as_path()]);

    let mut needed = Vec::new();
    for entry in folders.flat_map(walk) {
        let link = entry.path();
        if entry.path_is_symlink()
            && !is_leaving(link, leaving)
            && let Some(path) = link_target(link)
        {
            let link = os::relative(link, &workspace.root);
            let description = format!("the target of the link {link}");
            needed.push(NeededPath { path, description });
        }
    }
    needed
}

pub fn is_leaving(path: &Path, leaving: &[&Path]) -> bool {
    leaving.iter().any(|ancestor| path.starts_with(ancestor))
}

/// If the target is another link, that second link is not resolved.
fn link_target(link: &Path) -> Option<PathBuf> {
    let written_target = fs::read_link(link).ok()?;
    with_canonical_parent(&link.parent()?.join(written_target))
}
