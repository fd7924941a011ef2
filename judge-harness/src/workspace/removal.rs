//! Deleting a case, or a problem with its cases and its member line.

use super::{LockedWorkspace, Target, Workspace, member_list};
use crate::cases::Case;
use crate::files::{self, atomic};
use anyhow::{Result, bail};
use std::fs;
use std::path::PathBuf;
use walkdir::WalkDir;

pub struct Removal {
    /// Inputs come last, so that a case is still found after a kill halfway.
    case_files: Vec<PathBuf>,
    /// A problem's folder, as the member list has it.
    pub member: Option<String>,
}

impl Removal {
    /// Only a whole name will do.
    pub fn of(workspace: &Workspace, name: &str) -> Result<Removal> {
        let Some(member) =
            workspace.crates().find(|member| member.is_problem() && member.name == name)
        else {
            let Some(Target::Cases(_, cases)) = workspace.target(name) else {
                return Err(workspace.no_match(name));
            };
            return Ok(Removal {
                case_files: cases.into_iter().flat_map(files_of).collect(),
                member: None,
            });
        };
        let others =
            workspace.members.iter().filter(|other| other.name != name).map(|other| &other.folder);
        if let Some(other) =
            others.chain([&workspace.root]).find(|other| other.starts_with(&member.folder))
        {
            bail!(
                "{} holds {} too, so nothing was removed; move that out first",
                member.path,
                other.display()
            );
        }
        Ok(Removal {
            case_files: member.cases.iter().flat_map(files_of).collect(),
            member: Some(member.path.clone()),
        })
    }

    pub fn files(&self, workspace: &Workspace) -> Vec<PathBuf> {
        let walk = |path| {
            WalkDir::new(workspace.root.join(path)).follow_root_links(false).sort_by_file_name()
        };
        let in_crate =
            self.member.iter().flat_map(walk).flatten().filter(|entry| !entry.file_type().is_dir());
        in_crate.map(walkdir::DirEntry::into_path).chain(self.case_files.iter().cloned()).collect()
    }

    /// The member line goes first, since that is the step that may be refused.
    pub fn carry_out(&self, locked: &LockedWorkspace) -> Result<()> {
        let root = &locked.workspace.root;
        if let Some(path) = &self.member {
            member_list::remove(root, path)?;
        }
        for file in &self.case_files {
            fs::remove_file(file).map_err(files::writing(file))?;
        }
        if let Some(folder) = self.member.as_ref().map(|path| root.join(path)) {
            atomic::remove_folder(&folder)?;
            // A round's folder goes with its last problem.
            let _ = folder.parent().map(fs::remove_dir);
        }
        Ok(())
    }
}

fn files_of(case: &Case) -> Vec<PathBuf> {
    let pending = Some(case.sibling("snap.new").0).filter(|path| path.exists());
    let mut files: Vec<PathBuf> = case.files().map(|file| file.0.clone()).chain(pending).collect();
    files.rotate_left(1);
    files
}
