//! Turns the two arguments of `judge move` into a plan.

use super::arguments::Origin;
use super::cargo_checks::Arrival;
use super::destination::Destination;
use super::path_edits::manifests_in;
use super::{FileMove, Move, check_no_move_is_unfinished, checks};
use crate::model::problem::MANIFEST;
use crate::workspace::{LockedWorkspace, Member, Workspace, crate_name, includes, manifest};
use crate::{cases, os};
use anyhow::{Result, bail, ensure};

impl Move {
    /// Plans and checks a move, and changes none of the user's files.
    pub fn plan(locked: &LockedWorkspace, arguments: [String; 2]) -> Result<Move> {
        let workspace = &locked.workspace;
        let [from, to] = &arguments;
        check_no_move_is_unfinished(&workspace.root)?;

        let origin = Origin::find(workspace, from)?;
        let new_folder = origin.new_folder(workspace, to)?;
        ensure!(
            new_folder != origin.folder,
            "`{from}` is there already, so nothing was moved"
        );
        ensure!(
            !new_folder.starts_with(&origin.folder),
            "`{from}` cannot move into itself"
        );
        ensure!(
            new_folder.symlink_metadata().is_err(),
            "{} exists, and is left as it is; choose another name or folder",
            new_folder.display()
        );

        let destination = Destination::open(locked, &new_folder)?;
        destination.check_accepts(&workspace.root, &new_folder)?;

        let mut plan = Move {
            arguments,
            root: Some(workspace.root.clone()),
            from: os::relative(&origin.folder, &workspace.root),
            new_name: origin.new_package_name(&new_folder),
            to: new_folder,
            to_root: destination.root().to_owned(),
            members: Vec::new(),
            case_files: Vec::new(),
            path_edits: Vec::new(),
            starts_workspace: destination.existing().is_none(),
            warnings: Vec::new(),
        };
        for member in workspace.crates() {
            if member.lies_in(&origin.folder) {
                plan.add_crate(member, workspace, &destination)?;
            }
        }

        let manifests = manifests_in(&origin.folder);
        for manifest in &manifests {
            plan.add_path_edits(&workspace.root, manifest);
        }

        checks::check_all(&plan, workspace, &destination, &manifests)?;
        Arrival::new(&plan, &workspace.root, &destination)?.check(&manifests)?;

        let broken_includes = includes::warnings(workspace, |path| {
            Some(plan.path_afterwards(&workspace.root, path))
        });
        plan.warnings.extend(broken_includes);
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
            // Without a readable manifest, the crate could not be checked or renamed.
            manifest::read(&member.folder, &format!("{}/{MANIFEST}", member.path))?;

            let new_folder = self.path_afterwards(&workspace.root, &member.folder);
            let new_path = new_folder.strip_prefix(&self.to_root)?;
            self.members.push(os::with_slashes(new_path));
        }

        // The path of a case depends only on the workspace and on the name of the problem.
        let cases_move = self.new_name.is_some() || self.to_root != workspace.root;
        if member.is_problem() && cases_move {
            let name = self.new_name.clone().unwrap_or_else(|| member.name.clone());
            check_name_is_free(&name, destination)?;
            check_keeps_a_case(member)?;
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

/// Fails if a problem has cases, but all of them would stay behind.
fn check_keeps_a_case(member: &Member) -> Result<()> {
    if member.certain_cases().next().is_none()
        && let Some(warning) = cases::ownership_warning(&member.name, &member.cases)
    {
        bail!(
            "nothing was moved, because `{}` would be left without cases: {warning}",
            member.name
        );
    }
    Ok(())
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
