//! Builds the plan of a move from the two arguments of `judge move FROM TO`.

use super::arguments::Origin;
use super::cargo_checks::CargoChecks;
use super::destination::Destination;
use super::path_edits::manifests_in;
use super::transfer::is_occupied;
use super::{FileMove, Move, check_no_move_is_unfinished, checks};
use crate::model::problem::MANIFEST;
use crate::workspace::taken::comparable;
use crate::workspace::{LockedWorkspace, Member, Workspace, crate_name, includes, manifest};
use crate::{cases, os};
use anyhow::{Context, Result, bail, ensure};

impl Move {
    /// Plans the move that `arguments` ask for, and checks that it is safe. This function changes
    /// none of the user's files.
    pub fn plan(locked: &LockedWorkspace, arguments: [String; 2]) -> Result<Move> {
        let workspace = &locked.workspace;
        let [from, to] = &arguments;
        check_no_move_is_unfinished(&workspace.root)?;

        let origin = Origin::find(workspace, from)?;
        let new_folder = origin.new_folder(workspace, to)?;
        ensure!(
            new_folder != origin.folder,
            "`{from}` is already at that path, so nothing was moved"
        );
        ensure!(
            !new_folder.starts_with(&origin.folder),
            "`{from}` cannot move into itself"
        );
        ensure!(
            !is_occupied(&new_folder, &origin.folder),
            "{} already exists, so nothing was moved; choose another name or folder",
            os::relative(&new_folder, &workspace.root)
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
        CargoChecks::new(&plan, &workspace.root, &destination)?
            .check(&manifests)
            .context("nothing was moved")?;
        includes::check_none_breaks(workspace, |path| {
            Some(plan.path_after_move(&workspace.root, path))
        })?;
        Ok(plan)
    }

    fn add_crate(
        &mut self,
        member: &Member,
        workspace: &Workspace,
        destination: &Destination,
    ) -> Result<()> {
        // A crate that was a workspace member stays a member. Any other crate becomes a member only
        // if the user moves that crate itself, and not a folder that contains it.
        let is_in_member_list = workspace.top.members.contains(&member.path);
        let is_moved_directly = member.path == self.from;
        if is_in_member_list || is_moved_directly {
            // Stop if the crate's `Cargo.toml` cannot be read, because the move must check that
            // file and may have to change the package name in it.
            manifest::read(&member.folder, &format!("{}/{MANIFEST}", member.path))?;

            let new_folder = self.path_after_move(&workspace.root, &member.folder);
            let new_path = new_folder.strip_prefix(&self.to_root)?;
            self.members.push(os::with_slashes(new_path));
        }

        // Case files are stored as `ROOT/cases/PROBLEM.CASE.in`, outside the problem's folder. So
        // their paths change only if the problem is renamed or goes to another workspace.
        let case_paths_change = self.new_name.is_some() || self.to_root != workspace.root;
        if member.is_problem() && case_paths_change {
            let name = self.new_name.clone().unwrap_or_else(|| member.name.clone());
            check_name_is_free(&name, &member.name, destination)?;
            check_at_least_one_case_moves(member)?;
            self.add_cases(member, &name);
        }
        Ok(())
    }

    fn add_cases(&mut self, member: &Member, problem_name: &str) {
        let warning = cases::ownership_warning(&member.name, &member.cases);
        self.warnings.extend(warning);

        let cases_folder = self.to_root.join(cases::FOLDER);
        for case in member.unambiguous_cases() {
            for old in case.paths() {
                // For the file `a_1.in` of the problem `a`, `case.id` is `a_1` and `case.name` is
                // `1`. If the problem is renamed to `b`, the file becomes `b.1.in`.
                let old_name = old.file_name().unwrap_or_default().to_string_lossy();
                let dot_and_extension = &old_name[case.id.len()..];
                let new_name = format!("{problem_name}.{}{dot_and_extension}", case.name);

                let new = cases_folder.join(new_name);
                self.case_files.push(FileMove { old, new });
            }
        }
    }
}

/// A case is not moved if its name suggests that it may belong to another problem.
fn check_at_least_one_case_moves(member: &Member) -> Result<()> {
    if member.unambiguous_cases().next().is_none()
        && let Some(warning) = cases::ownership_warning(&member.name, &member.cases)
    {
        bail!(
            "nothing was moved, because `{}` would be left without cases: {warning}",
            member.name
        );
    }
    Ok(())
}

fn check_name_is_free(name: &str, old_name: &str, destination: &Destination) -> Result<()> {
    // A problem's new name may conflict with its own old name, as in `move c C` or `move a_b a-b`.
    // That is allowed. In `move c C`, the problem's own case files also match the new name.
    let stays = matches!(destination, Destination::Same(_));
    let owns_name = stays && comparable(name) == comparable(old_name);
    let owns_files = stays && name.eq_ignore_ascii_case(old_name);

    let locked = destination.existing();
    let has_other_files = !owns_files
        && locked.is_some_and(|locked| crate_name::matches_existing_case_files(name, locked));

    let objection =
        if let Some(objection) = crate_name::objection(name, locked.filter(|_| !owns_name)) {
            objection
        } else if has_other_files {
            "already has files in cases/"
        } else {
            return Ok(());
        };

    let complaint = format!("the name {name:?} {objection}; choose another name");
    if stays {
        bail!(complaint);
    }
    bail!(
        "in the workspace {}, {complaint}",
        destination.root().display()
    )
}
