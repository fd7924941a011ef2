//! Turns the two arguments of `judge move` into a plan.

use super::destination::Destination;
use super::{FileMove, Move, checks};
use crate::workspace::{LockedWorkspace, Member, Target, Workspace, crate_name};
use crate::{cases, os};
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

/// The user may write either separator in a path, on any system.
const SEPARATORS: [char; 2] = ['/', '\\'];

impl Move {
    /// Plans and checks a move, and changes none of the user's files.
    pub fn plan(locked: &LockedWorkspace, arguments: [String; 2]) -> Result<Move> {
        let workspace = &locked.workspace;
        let [from, to] = &arguments;

        let origin = Origin::find(workspace, from)?;
        let new_folder = origin.new_folder(workspace, to)?;
        ensure!(
            !new_folder.starts_with(&origin.folder),
            "`{from}` cannot move into itself"
        );
        ensure!(
            new_folder.symlink_metadata().is_err(),
            "{} exists, and is left as it is; give the whole new path",
            new_folder.display()
        );

        let destination = Destination::open(locked, &new_folder)?;
        destination.check_accepts(&new_folder)?;

        let mut plan = Move {
            arguments,
            from: os::relative(&origin.folder, &workspace.root),
            new_name: origin.new_package_name(&new_folder),
            to: new_folder,
            to_root: destination.root().to_owned(),
            members: Vec::new(),
            case_files: Vec::new(),
            warnings: Vec::new(),
        };
        for member in workspace.crates() {
            if member.lies_in(&origin.folder) {
                plan.add_crate(member, workspace, &destination)?;
            }
        }

        checks::check_all(&plan, workspace, &origin.folder)?;
        Ok(plan)
    }

    /// Adds what a crate needs besides the move of its folder: a new entry in the member list, and
    /// new paths for its cases.
    fn add_crate(
        &mut self,
        member: &Member,
        workspace: &Workspace,
        destination: &Destination,
    ) -> Result<()> {
        // An unlisted crate becomes a member only if the user named that very crate.
        let is_listed = workspace.top.members.contains(&member.path);
        if is_listed || member.path == self.from {
            let new_folder = self.path_afterwards(&workspace.root, &member.folder);
            let new_path = new_folder.strip_prefix(&self.to_root)?;
            self.members.push(os::with_slashes(new_path));
        }

        // The path of a case depends only on the workspace and on the name of the problem.
        let cases_move = self.new_name.is_some() || self.to_root != workspace.root;
        if member.is_problem() && cases_move {
            let name = self.new_name.clone().unwrap_or_else(|| member.name.clone());
            check_name_is_free(&name, destination)?;
            self.add_cases(member, &name);
        }
        Ok(())
    }

    /// Plans to move the files of a problem's cases, and to name them `PROBLEM.CASE.EXTENSION`.
    fn add_cases(&mut self, member: &Member, problem_name: &str) {
        let warning = cases::ownership_warning(&member.name, &member.cases);
        self.warnings.extend(warning);

        let cases_folder = self.to_root.join(cases::FOLDER);
        for case in member.certain_cases() {
            for old in case.paths() {
                let old_name = old.file_name().unwrap_or_default().to_string_lossy();
                let dot_and_extension = &old_name[case.id.len()..];
                let new_name = format!("{problem_name}.{}{dot_and_extension}", case.name);

                let new = cases_folder.join(new_name);
                self.case_files.push(FileMove { old, new });
            }
        }
    }
}

/// The folder that the user wants to move.
struct Origin {
    folder: PathBuf,
    kind: OriginKind,
}

#[derive(PartialEq)]
enum OriginKind {
    Problem,
    FolderOfProblems,
}

impl Origin {
    /// Interprets the first argument. A prefix is not accepted, because a guess must move nothing.
    fn find(workspace: &Workspace, from: &str) -> Result<Origin> {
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
    /// The argument is usually the whole new path. A problem has two more forms: a bare name
    /// renames the problem where it is, and `FOLDER/` puts the problem into that folder.
    fn new_folder(&self, workspace: &Workspace, to: &str) -> Result<PathBuf> {
        let is_problem = self.kind == OriginKind::Problem;
        if is_problem && !to.contains(SEPARATORS) {
            return Ok(self.folder.with_file_name(to));
        }

        let mut new_folder = workspace.new_path(Path::new(to))?;
        if is_problem
            && to.ends_with(SEPARATORS)
            && let Some(folder_name) = self.folder.file_name()
        {
            new_folder.push(folder_name);
        }
        Ok(new_folder)
    }

    /// The name that the package takes, if a problem's folder gets another name.
    fn new_package_name(&self, new_folder: &Path) -> Option<String> {
        let new_name = new_folder.file_name()?;
        let keeps_its_name = self.folder.file_name() == Some(new_name);

        if self.kind == OriginKind::Problem && !keeps_its_name {
            Some(new_name.to_string_lossy().into_owned())
        } else {
            None
        }
    }
}

/// Fails if a problem cannot have this name in the workspace that it moves into.
fn check_name_is_free(name: &str, destination: &Destination) -> Result<()> {
    let locked = destination.existing();

    let objection = if let Some(objection) = crate_name::objection(name, locked) {
        objection
    } else if locked.is_some_and(|locked| crate_name::has_files_waiting(name, locked)) {
        "has files in cases/ already"
    } else {
        return Ok(());
    };

    let root = destination.root().display();
    bail!("the name {name:?} {objection} in {root}; give the problem another")
}
