//! Deletes a case, or a problem with its cases and its entry in the member list.

use super::dependents::{check_default_members, check_nothing_else_needs, walk};
use super::manifest::member_list;
use super::moving::check_no_move_is_unfinished;
use super::{Member, Target, Workspace, includes};
use crate::cases::{self, Case};
use crate::files::{self, atomic};
use anyhow::{Result, bail};
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::DirEntry;

/// Everything that `judge remove` will delete. The user sees this list before anything changes.
#[derive(Default, PartialEq)]
pub struct Removal {
    /// The path of the problem's folder from the root, or `None` if only a case is removed.
    pub member: Option<String>,
    /// The files in the problem's folder.
    pub crate_files: Vec<PathBuf>,
    /// The files in `cases/`, in the order in which they are deleted.
    pub case_files: Vec<PathBuf>,
    /// Warnings about what stays: cases that may be another problem's, and helpers that will break.
    pub warnings: Vec<String>,
}

impl Removal {
    /// Plans and checks the removal of a problem or a case, and changes nothing.
    /// `name` must be a whole name or a path, because a guess must never delete anything.
    pub fn of(workspace: &Workspace, name: &str) -> Result<Removal> {
        check_no_move_is_unfinished(&workspace.root)?;

        let removal = if let Some(member) = workspace.listed_or_unlisted_problem(name) {
            Removal::of_problem(workspace, member)
        } else {
            Removal::of_cases(&cases_named(workspace, name)?, name)
        };

        removal.check(workspace, name)?;
        Ok(removal)
    }

    fn of_problem(workspace: &Workspace, member: &Member) -> Removal {
        let crate_files = walk(&member.folder)
            .filter(|entry| !entry.file_type().is_dir())
            .map(DirEntry::into_path)
            .collect();

        let mut warnings = includes::warnings(workspace, |path| {
            (!member.contains(path)).then(|| path.to_owned())
        });
        warnings.extend(cases::ownership_warning(&member.name, &member.cases));

        Removal {
            member: Some(member.path.clone()),
            crate_files,
            case_files: member.certain_cases().flat_map(deletion_order).collect(),
            warnings,
        }
    }

    /// Removes whole cases. If `name` is an answer file or a snapshot, only that file goes.
    fn of_cases(cases: &[&Case], name: &str) -> Removal {
        let file_name = Path::new(name).file_name();
        let named_file = cases
            .iter()
            .flat_map(|case| case.answers.iter().chain(&case.snapshot))
            .find(|file| file.0.file_name() == file_name);

        let case_files = match named_file {
            Some(file) => vec![file.0.clone()],
            None => cases.iter().copied().flat_map(deletion_order).collect(),
        };
        Removal {
            case_files,
            ..Removal::default()
        }
    }

    /// Fails if the removal would delete or break something that the user did not name.
    fn check(&self, workspace: &Workspace, name: &str) -> Result<()> {
        let folder = self.folder(&workspace.root);

        let mut leaving: Vec<&Path> = Vec::new();
        if let Some(folder) = &folder {
            check_holds_no_other_member(workspace, folder, name)?;
            check_default_members(&workspace.root, folder, &[])?;
            leaving.push(folder);
        }
        leaving.extend(self.case_files.iter().map(PathBuf::as_path));

        check_nothing_else_needs(workspace, &leaving)
    }

    /// Deletes the files. The caller holds the lock of the workspace.
    pub fn carry_out(&self, root: &Path) -> Result<()> {
        // The member list is edited first, because that is the step that may be refused.
        if let Some(path) = &self.member {
            member_list::remove(root, path)?;
        }

        for file in &self.case_files {
            fs::remove_file(file).map_err(files::write_error(file))?;
        }

        if let Some(folder) = self.folder(root) {
            if folder.exists() {
                atomic::remove_folder(&folder)?;
            }
            remove_parent_if_empty(&folder);
        }
        Ok(())
    }

    /// The absolute path of the problem's folder, if a problem is removed.
    fn folder(&self, root: &Path) -> Option<PathBuf> {
        self.member.as_ref().map(|path| root.join(path))
    }
}

/// The cases that `name` stands for, or an error that says what else it stands for.
fn cases_named<'a>(workspace: &'a Workspace, name: &str) -> Result<Vec<&'a Case>> {
    match workspace.target(name) {
        Some(Target::Cases(_, cases)) => Ok(cases),
        Some(Target::Folder(problems)) => {
            let names: Vec<&str> = problems.iter().map(|member| member.name.as_str()).collect();
            bail!(
                "`{name}` is a round, and `remove` deletes only one problem or case at a time; \
                 name one of its problems: {}",
                names.join(", ")
            )
        }
        Some(Target::Everything) => {
            bail!("`{name}` stands for all problems; name one problem or one case")
        }
        Some(Target::Problem(member) | Target::Solution(member, _)) => bail!(
            "`{name}` is only a part of the problem `{}`; delete that part by hand, or name the \
             whole problem",
            member.name
        ),
        None => Err(workspace.no_match(name)),
    }
}

/// The files of a case, with the input last. If the command is killed halfway, the case can then
/// still be found and removed.
fn deletion_order(case: &Case) -> Vec<PathBuf> {
    let mut paths = case.paths();
    paths.reverse();
    paths
}

fn check_holds_no_other_member(workspace: &Workspace, folder: &Path, name: &str) -> Result<()> {
    for other in &workspace.members {
        if other.lies_in(folder) && other.folder != folder {
            bail!(
                "{name} holds {} too, so nothing was removed; move that out first",
                other.path
            );
        }
    }
    Ok(())
}

/// Removes the folder of a round once its last problem has gone.
pub(super) fn remove_parent_if_empty(folder: &Path) {
    if let Some(parent) = folder.parent() {
        // `remove_dir` refuses a folder that still holds something.
        let _ = fs::remove_dir(parent);
    }
}
