//! Refuses a planned move that would lose a file, break a link, or fail halfway.

use super::Move;
use crate::model::problem::MANIFEST;
use crate::workspace::Workspace;
use crate::workspace::dependents::{check_nothing_else_needs, walk};
use crate::workspace::paths::join_lexically;
use anyhow::{Result, ensure};
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Runs every check. `old_folder` is the absolute path of the folder that moves.
pub fn check_all(plan: &Move, workspace: &Workspace, old_folder: &Path) -> Result<()> {
    let root = &workspace.root;
    let mut leaving = vec![old_folder];
    leaving.extend(plan.case_files.iter().map(|file| file.old.as_path()));

    check_no_file_is_replaced(plan)?;
    for folder in [root, &plan.to_root, old_folder] {
        check_manifest_is_writable(folder)?;
    }
    check_nothing_else_needs(workspace, &leaving)?;
    check_moved_links_still_work(plan, root, &leaving)
}

/// Fails if the new path of a case's file exists, or is also the new path of another file.
fn check_no_file_is_replaced(plan: &Move) -> Result<()> {
    // The paths are compared in lower case, as some file systems do.
    let mut new_paths = HashSet::new();

    for file in &plan.case_files {
        let exists = file.new.symlink_metadata().is_ok();
        let is_first_use = new_paths.insert(file.new.to_string_lossy().to_lowercase());
        ensure!(
            !exists && is_first_use,
            "{} would replace {}, so nothing was moved; rename one",
            file.old.display(),
            file.new.display()
        );
    }
    Ok(())
}

/// Fails if the folder has a manifest that is read-only.
fn check_manifest_is_writable(folder: &Path) -> Result<()> {
    let manifest = folder.join(MANIFEST);
    let is_read_only = manifest
        .metadata()
        .is_ok_and(|metadata| metadata.permissions().readonly());

    ensure!(
        !is_read_only,
        "{} is read-only, so nothing was moved",
        manifest.display()
    );
    Ok(())
}

/// Fails if a symbolic link that moves would no longer lead to the same file afterwards.
fn check_moved_links_still_work(plan: &Move, root: &Path, leaving: &[&Path]) -> Result<()> {
    for entry in leaving.iter().copied().flat_map(walk) {
        let link = entry.path();
        let Ok(written_target) = fs::read_link(link) else {
            continue;
        };

        let target_now = follow(link, &written_target);
        let target_afterwards = plan.path_afterwards(root, &target_now);
        let link_afterwards = plan.path_afterwards(root, link);
        ensure!(
            follow(&link_afterwards, &written_target) == target_afterwards,
            "the link {} would break, so nothing was moved; replace it with a copy",
            link.display()
        );
    }
    Ok(())
}

/// Where a link at the path `link` would lead, if it held `written_target`.
fn follow(link: &Path, written_target: &Path) -> PathBuf {
    let folder = link.with_file_name("");
    join_lexically(folder, written_target)
}
