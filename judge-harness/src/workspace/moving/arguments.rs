//! Interprets the two arguments of `judge move`.

use crate::model::problem::MANIFEST;
use crate::workspace::paths::{base_of_new_path, with_links_resolved};
use crate::workspace::root::root_around;
use crate::workspace::{Target, Workspace};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

/// Both separators are accepted on every operating system.
const SEPARATORS: [char; 2] = ['/', '\\'];

/// The folder that the user wants to move.
pub struct Origin {
    pub folder: PathBuf,
    kind: OriginKind,
}

#[derive(PartialEq)]
enum OriginKind {
    Problem,
    FolderOfProblems,
}

impl Origin {
    /// Only a whole name or a path is accepted, because an abbreviated name could select the wrong
    /// problem.
    pub fn find(workspace: &Workspace, from: &str) -> Result<Origin> {
        if let Some(member) = workspace.listed_or_unlisted_problem(from) {
            return Ok(Origin {
                folder: member.folder.clone(),
                kind: OriginKind::Problem,
            });
        }

        match workspace.target(from) {
            Some(Target::Folder(_)) => Ok(Origin {
                folder: workspace.locate(from).unwrap_or_default(),
                kind: OriginKind::FolderOfProblems,
            }),
            Some(_) => bail!("`{from}` is neither a problem nor a folder of problems"),
            None => Err(workspace.no_match(from)),
        }
    }

    /// Interprets `to`, the second argument, and returns the absolute path that the folder moves
    /// to.
    ///
    /// As with `mv`, `to` is either a folder to move into or the whole new path. For the problem
    /// `r1/a`:
    ///
    /// - `r2` gives `r2/a` if the folder `r2` exists.
    /// - `r2/` gives `r2/a` even if the folder `r2` does not exist yet.
    /// - `b` gives `r1/b` if there is no folder `b`. A single name renames the problem in place.
    pub fn new_folder(&self, workspace: &Workspace, to: &str) -> Result<PathBuf> {
        let is_bare_name = !to.contains(SEPARATORS) && to != "." && to != "..";
        if self.kind == OriginKind::Problem && is_bare_name {
            // A single name may be a folder beside the problem, a folder in the workspace root, or
            // the new name of the problem. These meanings are tried in that order.
            let renamed = self.folder.with_file_name(to);
            let is_folder_in_root =
                !to.is_empty() && is_folder_without_manifest(&workspace.root.join(to));

            if is_folder_without_manifest(&renamed) {
                return Ok(self.path_inside(&renamed));
            } else if !is_folder_in_root {
                return Ok(renamed);
            }
        }

        let path = resolve_destination(workspace, Path::new(to))?;
        if path.is_dir() || self.slash_means_move_into(to, &path) {
            Ok(self.path_inside(&path))
        } else {
            Ok(path)
        }
    }

    /// A final slash in `to` usually means "move into this folder". The exception is a round that
    /// is moved to a path with its own name at the end. For example, `move r12 old/r12/` gives
    /// `old/r12`, not `old/r12/r12`.
    fn slash_means_move_into(&self, to: &str, path: &Path) -> bool {
        let is_whole_new_path = self.kind == OriginKind::FolderOfProblems
            && path.file_name() == self.folder.file_name();

        to.ends_with(SEPARATORS) && !is_whole_new_path
    }

    fn path_inside(&self, parent: &Path) -> PathBuf {
        parent.join(self.folder.file_name().unwrap_or_default())
    }

    /// A problem's package is named after its folder, so renaming the folder also renames the
    /// package.
    pub fn new_package_name(&self, new_folder: &Path) -> Option<String> {
        let new_name = new_folder.file_name()?;
        let keeps_its_name = self.folder.file_name() == Some(new_name);

        if self.kind == OriginKind::Problem && !keeps_its_name {
            Some(new_name.to_string_lossy().into_owned())
        } else {
            None
        }
    }
}

fn is_folder_without_manifest(path: &Path) -> bool {
    path.is_dir() && !path.join(MANIFEST).exists()
}

/// Makes the destination that the user typed absolute, and resolves its symbolic links. Otherwise a
/// link to the current workspace would look like a different workspace.
fn resolve_destination(workspace: &Workspace, given: &Path) -> Result<PathBuf> {
    let as_written = workspace.new_path(given)?;
    let resolved = with_links_resolved(&base_of_new_path(&workspace.root, given)?.join(given));

    // A symbolic link in the workspace may point to a folder that is in no workspace. Cargo treats
    // that folder as part of this workspace, so such a link is not resolved.
    let is_linked_folder = as_written.starts_with(&workspace.root)
        && with_links_resolved(&as_written) == resolved
        && root_around(&resolved).is_none();
    Ok(if is_linked_folder {
        as_written
    } else {
        resolved
    })
}
