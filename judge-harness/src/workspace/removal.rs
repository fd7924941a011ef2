//! Deleting a case, or a problem with its cases and its member line.

use super::{Editor, Workspace, manifest, member_list};
use crate::files::{self, atomic};
use crate::model::problem::MANIFEST;
use crate::model::{Case, Fault, Result};
use crate::text::names;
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
        let unlisted = workspace.unlisted.iter().filter(|member| member.problem.is_some());
        let Some(member) = workspace.problems().chain(unlisted).find(|member| member.name == name)
        else {
            let cases = workspace.cases_named(name);
            if cases.is_empty() {
                let ids =
                    workspace.problems().flat_map(|member| &member.cases).map(|case| &case.id);
                let known = workspace.problems().map(|member| &member.name).chain(ids);
                let by_prefix =
                    workspace.by_prefix(name).ok().flatten().map(|member| member.name.clone());
                let meant = by_prefix.or_else(|| names::nearest(name, known, names::TYPO));
                return Err(Fault::NoMatch { filter: name.to_owned(), meant });
            }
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
            return Err(Fault::HoldsOtherCrate {
                folder: member.path.clone(),
                other: other.display().to_string(),
            });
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
    pub fn carry_out(&self, editor: &Editor) -> Result<()> {
        let root = &editor.workspace.root;
        if let Some(path) = &self.member {
            let original = manifest::read(root).map_err(manifest::fault_in(MANIFEST))?;
            let without = member_list::without_member(original.raw(), path)
                .map_err(manifest::fault_in(MANIFEST))?;
            if without != original.raw() {
                atomic::replace(&root.join(MANIFEST), without.as_bytes())?;
            }
        }
        for file in &self.case_files {
            fs::remove_file(file).map_err(files::Error::writing(file))?;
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
