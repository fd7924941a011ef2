//! Refuses a planned move that would lose a file, break a link, or fail halfway.

use super::Move;
use super::destination::Destination;
use super::transfer::{is_occupied, is_on_another_disk};
use crate::model::problem::MANIFEST;
use crate::os;
use crate::workspace::Workspace;
use crate::workspace::dependents;
use crate::workspace::manifest::references::Manifest;
use crate::workspace::paths::{follow, walk};
use anyhow::{Result, bail, ensure};
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

/// `moved` contains every `Cargo.toml` in the folder to be moved.
pub fn check_all(
    plan: &Move,
    workspace: &Workspace,
    destination: &Destination,
    moved: &[Manifest],
) -> Result<()> {
    let root = &workspace.root;
    let old_folder = root.join(&plan.from);
    let mut leaving = vec![old_folder.as_path()];
    leaving.extend(plan.case_files.iter().map(|file| file.old.as_path()));

    check_no_file_is_replaced(plan, root)?;
    for folder in [root, &plan.to_root, &old_folder] {
        check_manifest_is_writable(folder)?;
    }
    for manifest in moved {
        let new_folder = plan.path_after_move(root, &manifest.folder);
        if plan.path_edits.iter().any(|edit| edit.folder == new_folder) {
            check_manifest_is_writable(&manifest.folder)?;
        }
        check_no_dependency_is_renamed(plan, root, manifest)?;
    }

    let new_member_folders: Vec<PathBuf> = plan.member_folders().collect();
    dependents::check_default_members(root, &old_folder, &new_member_folders)?;
    dependents::check_nothing_else_needs(workspace, &leaving)?;
    if let Destination::Other(other) = destination {
        dependents::check_no_crate_depends_on(&other.workspace, &leaving)?;
    }

    check_moved_links_still_work(plan, root, &leaving)?;
    check_no_link_moves_to_another_disk(plan, root, &leaving)
}

fn check_no_dependency_is_renamed(plan: &Move, root: &Path, manifest: &Manifest) -> Result<()> {
    let old_folder = root.join(&plan.from);
    let paths = manifest.dependency_paths();
    ensure!(
        plan.new_name.is_none() || paths.iter().all(|path| path.target != old_folder),
        "{} depends on {} by its old name, so nothing was moved; remove that dependency first",
        os::relative(&manifest.file(), root),
        plan.from
    );
    Ok(())
}

fn check_no_file_is_replaced(plan: &Move, root: &Path) -> Result<()> {
    // The paths are compared in lower case, because some file systems treat `A` and `a` as the same
    // name.
    let mut old_by_new_path = HashMap::new();

    for file in &plan.case_files {
        let old = os::relative(&file.old, root);
        let new = os::relative(&file.new, root);
        ensure!(
            !is_occupied(&file.new, &file.old),
            "{old} would replace {new}, so nothing was moved; rename one of these files"
        );

        if let Some(other) = old_by_new_path.insert(new.to_lowercase(), old.clone()) {
            bail!(
                "{other} and {old} would both become {new}, so nothing was moved; rename one of \
                 these files"
            );
        }
    }
    Ok(())
}

fn check_manifest_is_writable(folder: &Path) -> Result<()> {
    let manifest = folder.join(MANIFEST);
    let is_read_only = manifest
        .metadata()
        .is_ok_and(|metadata| metadata.permissions().readonly());

    ensure!(
        !is_read_only,
        "{} is read-only, so nothing was moved; make it writable",
        manifest.display()
    );
    Ok(())
}

/// Fails if the move would break a symbolic link. For example, the link `r1/a/util.rs` points to
/// `../../util.rs`. That link would break if `r1` moved to `old/r1`, which is one level deeper.
fn check_moved_links_still_work(plan: &Move, root: &Path, leaving: &[&Path]) -> Result<()> {
    for entry in leaving.iter().copied().flat_map(walk) {
        let link = entry.path();
        let Ok(written_target) = fs::read_link(link) else {
            continue;
        };

        let target_now = follow(link, &written_target);
        let target_after_move = plan.path_after_move(root, &target_now);
        let link_after_move = plan.path_after_move(root, link);
        ensure!(
            follow(&link_after_move, &written_target) == target_after_move,
            "the link {} would break, so nothing was moved; replace the link with a copy of the \
             file that it points to",
            os::relative(link, root)
        );
    }
    Ok(())
}

fn check_no_link_moves_to_another_disk(plan: &Move, root: &Path, leaving: &[&Path]) -> Result<()> {
    for entry in leaving.iter().copied().flat_map(walk) {
        let path = entry.path();
        let can_be_copied = entry.file_type().is_file() || entry.file_type().is_dir();

        ensure!(
            can_be_copied || !is_on_another_disk(path, &plan.path_after_move(root, path)),
            "{} is a link or a special file, which cannot be moved to another disk, so nothing \
             was moved; replace it with an ordinary file",
            os::relative(path, root)
        );
    }
    Ok(())
}
