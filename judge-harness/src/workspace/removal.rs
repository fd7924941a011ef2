//! Deleting a case, or a problem with its cases and its member line.

use super::{Member, Target, Workspace, member_list};
use crate::cases::{self, Case};
use crate::files::{self, atomic};
use crate::os;
use anyhow::{Result, bail};
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

#[derive(Default, PartialEq)]
pub struct Removal {
    /// A problem's folder, as the member list has it.
    pub member: Option<String>,
    pub crate_files: Vec<PathBuf>,
    /// Inputs come last, so that a case is still found after a kill halfway.
    pub case_files: Vec<PathBuf>,
    pub warning: Option<String>,
}

impl Removal {
    /// Only a whole name will do.
    pub fn of(workspace: &Workspace, name: &str) -> Result<Removal> {
        let mut removal = Removal::default();
        let of_case = |case: &Case| case.paths().into_iter().rev();
        if let Some(member) = workspace.crate_named(name) {
            let own = member
                .cases
                .iter()
                .filter(|case| !case.may_be_anothers(&member.name));
            let files = walk(&member.folder).filter(|entry| !entry.file_type().is_dir());
            removal = Removal {
                member: Some(member.path.clone()),
                crate_files: files.map(DirEntry::into_path).collect(),
                case_files: own.flat_map(of_case).collect(),
                warning: cases::ownership_warning(&member.name, &member.cases),
            };
        } else if let Some(Target::Cases(_, cases)) = workspace.target(name) {
            // An answer or a snapshot goes alone.
            let mut parts = cases.iter().flat_map(|case| case.files().skip(1));
            removal.case_files =
                match parts.find(|file| file.0.file_name() == Path::new(name).file_name()) {
                    Some(file) => vec![file.0.clone()],
                    None => cases.into_iter().flat_map(of_case).collect(),
                };
        } else {
            return Err(workspace.no_match(name));
        }
        let folder = removal
            .member
            .as_ref()
            .map(|path| workspace.root.join(path));
        let is_inner = |other: &&Member| {
            folder
                .as_ref()
                .is_some_and(|it| other.folder != *it && other.folder.starts_with(it))
        };
        if let Some(other) = workspace.members.iter().find(is_inner) {
            bail!(
                "{name} holds {} too, so nothing was removed; move that out first",
                other.path
            );
        }
        let leaving = Vec::from_iter(folder.iter().chain(&removal.case_files));
        check_nothing_else_needs(workspace, &leaving)?;
        Ok(removal)
    }

    /// The member line goes first, since that is the step that may be refused.
    pub fn carry_out(&self, root: &Path) -> Result<()> {
        if let Some(path) = &self.member {
            member_list::remove(root, path)?;
        }
        for file in &self.case_files {
            fs::remove_file(file).map_err(files::writing(file))?;
        }
        if let Some(folder) = self.member.as_ref().map(|path| root.join(path)) {
            if folder.exists() {
                atomic::remove_folder(&folder)?;
            }
            // A round's folder goes with its last problem.
            let _ = folder.parent().map(fs::remove_dir);
        }
        Ok(())
    }
}

pub(super) fn walk(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    WalkDir::new(folder)
        .follow_root_links(false)
        .sort_by_file_name()
        .into_iter()
        .flatten()
}

/// Where a link leads in one step.
fn link_target(link: &Path) -> Option<PathBuf> {
    let target = link.parent()?.join(fs::read_link(link).ok()?);
    Some(
        os::canonical(target.parent()?)
            .ok()?
            .join(target.file_name()?),
    )
}

/// Fails if what stays in the workspace would break without these files and folders.
pub(super) fn check_nothing_else_needs(workspace: &Workspace, leaving: &[&PathBuf]) -> Result<()> {
    let (root, shared) = (&workspace.root, &workspace.top.shared);
    let mut needed = vec![("the workspace".to_owned(), root.clone())];
    let settings = [
        ("the template", shared.template_file()),
        ("the library", Some(shared.library_folder())),
    ];
    for (what, path) in settings {
        if let Some(Ok(path)) = path.as_deref().map(os::canonical) {
            needed.push((what.to_owned(), path));
        }
    }
    let folders = workspace.crates().map(|member| member.folder.clone());
    for entry in folders
        .chain([root.join(cases::FOLDER)])
        .flat_map(|folder| walk(&folder))
    {
        if entry.path_is_symlink() && !leaving.iter().any(|it| entry.path().starts_with(it)) {
            let what = format!(
                "the target of the link {}",
                os::relative(entry.path(), root)
            );
            needed.extend(link_target(entry.path()).map(|target| (what, target)));
        }
    }
    if let Some((what, path)) = needed
        .iter()
        .find(|(_, path)| leaving.iter().any(|it| path.starts_with(it)))
    {
        bail!(
            "{} is {what}, so nothing was changed; move that out first",
            os::relative(path, root)
        );
    }
    Ok(())
}
