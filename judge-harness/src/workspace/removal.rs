//! Implements `judge remove`, which deletes one case or one problem. For a problem, it also deletes
//! the cases and the entry in `workspace.members`.

use super::dependents::{check_default_members, check_nothing_else_needs, is_leaving};
use super::manifest::member_list;
use super::moving::check_no_move_is_unfinished;
use super::paths::walk;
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
    /// The folder of the problem to delete, relative to the workspace root. This is `None` if only
    /// a case is deleted.
    pub member: Option<String>,
    pub crate_files: Vec<PathBuf>,
    /// The files to delete in `cases/`, in the order of deletion.
    pub case_files: Vec<PathBuf>,
    /// Warnings about cases that are not deleted, because they may belong to another problem.
    pub warnings: Vec<String>,
}

impl Removal {
    /// Plans the removal of a problem or a case, and checks that it is safe. No file is changed.
    ///
    /// `name` must be a whole name or a path. An abbreviated name could select the wrong problem,
    /// which would then be deleted.
    pub fn of(workspace: &Workspace, name: &str) -> Result<Removal> {
        check_no_move_is_unfinished(&workspace.root)?;

        let removal = if let Some(member) = workspace.listed_or_unlisted_problem(name) {
            Removal::of_problem(member)
        } else {
            Removal::of_cases(&cases_named(workspace, name)?, name)
        };

        removal.check(workspace, name)?;
        Ok(removal)
    }

    fn of_problem(member: &Member) -> Removal {
        let crate_files = walk(&member.folder)
            .filter(|entry| !entry.file_type().is_dir())
            .map(DirEntry::into_path)
            .collect();

        let warning = cases::ownership_warning(&member.name, &member.cases);

        Removal {
            member: Some(member.path.clone()),
            crate_files,
            case_files: member
                .unambiguous_cases()
                .flat_map(files_in_deletion_order)
                .collect(),
            warnings: warning.into_iter().collect(),
        }
    }

    /// If the user typed the `name` of an answer or of a snapshot, only that one file is deleted.
    fn of_cases(cases: &[&Case], name: &str) -> Removal {
        let file_name = Path::new(name).file_name();
        let named_file = cases
            .iter()
            .flat_map(|case| case.answers.iter().chain(&case.snapshot))
            .find(|file| file.0.file_name() == file_name);

        let case_files = match named_file {
            Some(file) => vec![file.0.clone()],
            None => cases
                .iter()
                .copied()
                .flat_map(files_in_deletion_order)
                .collect(),
        };
        Removal {
            case_files,
            ..Removal::default()
        }
    }

    /// Fails if the removal would delete or break something that the user did not ask to remove.
    fn check(&self, workspace: &Workspace, name: &str) -> Result<()> {
        let folder = self.folder(&workspace.root);

        let mut leaving: Vec<&Path> = Vec::new();
        if let Some(folder) = &folder {
            check_contains_no_other_member(workspace, folder, name)?;
            check_default_members(&workspace.root, folder, &[])?;
            leaving.push(folder);
        }
        leaving.extend(self.case_files.iter().map(PathBuf::as_path));

        check_nothing_else_needs(workspace, &leaving)?;
        includes::check_none_breaks(workspace, |path| {
            (!is_leaving(path, &leaving)).then(|| path.to_owned())
        })
    }

    /// The caller must have locked the workspace at `root`.
    pub fn carry_out(&self, root: &Path) -> Result<()> {
        // Edit `workspace.members` first. That step may fail, and no file should be deleted if it
        // does.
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
            files::remove_parent_if_empty(&folder);
        }
        Ok(())
    }

    fn folder(&self, root: &Path) -> Option<PathBuf> {
        self.member.as_ref().map(|path| root.join(path))
    }
}

fn cases_named<'a>(workspace: &'a Workspace, name: &str) -> Result<Vec<&'a Case>> {
    match workspace.target(name) {
        Some(Target::Cases(_, cases)) => Ok(cases),
        Some(Target::Folder(problems)) => {
            let names: Vec<&str> = problems.iter().map(|member| member.name.as_str()).collect();
            bail!(
                "`{name}` is a round, and `remove` deletes only one problem or case at a time; \
                 give one of its problems: {}",
                names.join(", ")
            )
        }
        Some(Target::Everything) => {
            bail!("`{name}` means all problems; give one problem or one case")
        }
        Some(Target::Problem(member) | Target::Solution(member, _)) => bail!(
            "`{name}` is a file or folder inside the problem `{}`; delete it yourself, or give the \
             problem's name to remove the whole problem",
            member.name
        ),
        None => Err(workspace.no_match(name)),
    }
}

/// The input file comes last, because a case is found by that file. If the command is killed
/// halfway, running it again still finds the case.
fn files_in_deletion_order(case: &Case) -> Vec<PathBuf> {
    let mut paths = case.paths();
    paths.reverse();
    paths
}

fn check_contains_no_other_member(workspace: &Workspace, folder: &Path, name: &str) -> Result<()> {
    for other in &workspace.members {
        if other.lies_in(folder) && other.folder != folder {
            bail!(
                "{name} also contains the crate {}, so nothing was removed; move that crate \
                 somewhere else first",
                other.path
            );
        }
    }
    Ok(())
}
