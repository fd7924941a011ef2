//! Interprets the two arguments of `judge move`.

use crate::model::problem::MANIFEST;
use crate::workspace::paths::{base_of_new_path, with_links_resolved};
use crate::workspace::root::root_around;
use crate::workspace::{Target, Workspace};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

/// The user may write either separator in a path, on any system.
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
    /// Interprets the first argument. A prefix is not accepted, because a guess must move nothing.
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

    /// Interprets the second argument, and returns the absolute path that the folder moves to.
    ///
    /// As with `mv`, the argument is either a folder to move into, or the whole new path. A bare
    /// name that is no such folder renames a problem where it is.
    pub fn new_folder(&self, workspace: &Workspace, to: &str) -> Result<PathBuf> {
        let is_bare_name = !to.contains(SEPARATORS) && to != "." && to != "..";
        if self.kind == OriginKind::Problem && is_bare_name {
            let renamed = self.folder.with_file_name(to);
            let names_a_round = !to.is_empty() && is_plain_folder(&workspace.root.join(to));

            if is_plain_folder(&renamed) {
                return Ok(self.inside(&renamed));
            } else if !names_a_round {
                return Ok(renamed);
            }
        }

        let path = real_path(workspace, Path::new(to))?;
        if path.is_dir() || self.asks_for_a_new_parent(to, &path) {
            Ok(self.inside(&path))
        } else {
            Ok(path)
        }
    }

    /// Whether `to` has the form `FOLDER/`. For the round `r12`, `old/r12/` is the whole new path.
    fn asks_for_a_new_parent(&self, to: &str, path: &Path) -> bool {
        let is_whole_path_of_round = self.kind == OriginKind::FolderOfProblems
            && path.file_name() == self.folder.file_name();

        to.ends_with(SEPARATORS) && !is_whole_path_of_round
    }

    fn inside(&self, parent: &Path) -> PathBuf {
        parent.join(self.folder.file_name().unwrap_or_default())
    }

    /// The name that the package takes, if a problem's folder gets another name.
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

/// Whether a path is a folder, but not a crate.
fn is_plain_folder(path: &Path) -> bool {
    path.is_dir() && !path.join(MANIFEST).exists()
}

/// The absolute form of a new path. Links are resolved, so that no workspace has two names.
fn real_path(workspace: &Workspace, given: &Path) -> Result<PathBuf> {
    let as_written = workspace.new_path(given)?;
    let resolved = with_links_resolved(&base_of_new_path(&workspace.root, given)?.join(given));

    // A link in the workspace may lead to a plain folder elsewhere, which Cargo counts as inside.
    let is_linked_folder = as_written.starts_with(&workspace.root)
        && with_links_resolved(&as_written) == resolved
        && root_around(&resolved).is_none();
    Ok(if is_linked_folder {
        as_written
    } else {
        resolved
    })
}
