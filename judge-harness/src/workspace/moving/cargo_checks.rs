//! Refuses a planned move if Cargo could not load the workspaces after that move.
//!
//! The *source* is the workspace that the move starts in. The *destination* is the workspace that
//! contains the moved folder after the move. They are often the same workspace.

use super::Move;
use super::destination::Destination;
use crate::model::problem::MANIFEST;
use crate::workspace::Workspace;
use crate::workspace::dependents::walk;
use crate::workspace::manifest::path_lists::PathLists;
use crate::workspace::manifest::references::Manifest;
use crate::workspace::root::{is_root, root_around};
use crate::{cases, os};
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

/// A planned move, together with the data that is needed to check that Cargo will accept the moved
/// crates.
pub struct CargoChecks<'a> {
    plan: &'a Move,
    source_root: &'a Path,
    /// The absolute path of the moved folder before the move.
    old_folder: PathBuf,
    /// The destination workspace, or `None` if it does not exist yet.
    destination: Option<&'a Workspace>,
    /// The `members`, `default-members` and `exclude` lists of the destination workspace.
    destination_lists: PathLists,
}

impl<'a> CargoChecks<'a> {
    pub fn new(
        plan: &'a Move,
        source_root: &'a Path,
        destination: &'a Destination,
    ) -> Result<CargoChecks<'a>> {
        let destination = destination.existing().map(|locked| &locked.workspace);
        let destination_lists = match destination {
            Some(workspace) => PathLists::read(&workspace.root)?,
            None => PathLists::default(),
        };

        Ok(CargoChecks {
            plan,
            source_root,
            old_folder: source_root.join(&plan.from),
            destination,
            destination_lists,
        })
    }

    /// Fails if Cargo could not load the source or the destination after the move.
    /// `moved_manifests` contains every `Cargo.toml` in the folder to be moved.
    pub fn check(&self, moved_manifests: &[Manifest]) -> Result<()> {
        let new_folders = self.new_folders();
        self.check_lists_match_only_members(
            &self.plan.to_root,
            &self.destination_lists,
            &new_folders,
        )?;

        // The destination may be inside the source, such as `ws/archive` inside `ws`. The glob
        // `*/*` in the source's `members` would then match the moved folder `ws/archive/a`.
        if self.plan.to_root != self.source_root {
            let source_lists = PathLists::read(self.source_root)?;
            self.check_lists_match_only_members(self.source_root, &source_lists, &new_folders)?;
        }

        for manifest in moved_manifests {
            if self.will_be_member(&self.path_after_move(&manifest.folder)) {
                self.check_can_be_member(manifest)?;
            }

            // The moved folder may contain a separate workspace. The crates of that workspace need
            // no checks, because their root moves with them.
            if root_around(&manifest.folder).as_deref() == Some(self.source_root) {
                self.check_inherited_values_are_unchanged(manifest)?;
                self.check_dependencies(manifest)?;
            }
        }
        Ok(())
    }

    /// Fails if Cargo would mistake one of `new_folders` for a member of the workspace at `root`.
    /// `lists` contains the `members`, `default-members` and `exclude` of that workspace.
    ///
    /// Example: `members` has the glob `old/*`, and the contest folder `r1` moves to `old/r1`.
    /// Cargo would expect `old/r1` to be a crate, but only `old/r1/a` is one.
    fn check_lists_match_only_members(
        &self,
        root: &Path,
        lists: &PathLists,
        new_folders: &[PathBuf],
    ) -> Result<()> {
        let entries = || lists.members.iter().chain(&lists.default_members);

        for folder in new_folders {
            let is_member = root == self.plan.to_root && self.will_be_member(folder);
            if !is_member
                && !lists.excludes(folder)
                && let Some(entry) = entries().find(|entry| entry.matches(folder))
            {
                bail!(
                    "nothing was moved, because the entry {:?} in {} would make Cargo treat {} \
                     as a workspace member; choose another place, or add that folder to \
                     `exclude`",
                    entry.written,
                    self.path_for_message(&root.join(MANIFEST)),
                    self.path_for_message(folder)
                );
            }
        }
        Ok(())
    }

    /// Returns the path of every folder that the move will create.
    fn new_folders(&self) -> Vec<PathBuf> {
        // A move to `old/2024/r1` also creates `old` and `old/2024` if they are missing.
        let mut folders: Vec<PathBuf> = self.plan.to.ancestors().map(Path::to_owned).collect();
        if !self.plan.case_files.is_empty() {
            folders.push(self.plan.to_root.join(cases::FOLDER));
        }
        folders.retain(|folder| !folder.exists());

        let moved_folders = walk(&self.old_folder).filter(|entry| entry.path().is_dir());
        folders.extend(moved_folders.map(|entry| self.path_after_move(entry.path())));
        folders
    }

    /// Fails if the crate of `manifest` cannot be a member of the destination. A member must have
    /// no `[workspace]` table, and its package name must be unique.
    fn check_can_be_member(&self, manifest: &Manifest) -> Result<()> {
        ensure!(
            !is_root(&manifest.folder),
            "{} has a [workspace] table, which a member may not have, so nothing was moved; \
             delete that table",
            self.path_for_message(&manifest.file())
        );

        // If the move renames this package, its old name cannot cause a conflict. `Move::plan` has
        // already checked the new name.
        let is_renamed = self.plan.new_name.is_some() && manifest.folder == self.old_folder;
        if is_renamed {
            return Ok(());
        }
        self.check_name_is_unique(manifest, "rename one of the packages")
    }

    /// Fails if another member of the destination has the package name in `manifest`. `remedy` is
    /// the advice at the end of the error message.
    fn check_name_is_unique(&self, manifest: &Manifest, remedy: &str) -> Result<()> {
        let members = self
            .destination
            .iter()
            .flat_map(|workspace| &workspace.members);

        for member in members {
            ensure!(
                member.folder == manifest.folder || manifest.package_name() != Some(&member.name),
                "{} and {} are both called `{}`, and Cargo cannot use both in one workspace, \
                 so nothing was moved; {remedy}",
                self.path_for_message(&manifest.folder),
                self.path_for_message(&member.folder),
                member.name
            );
        }
        Ok(())
    }

    /// Fails if the crate of `manifest` would inherit a different value after the move.
    ///
    /// Example: the crate has `edition.workspace = true`. The source sets the edition to 2021, but
    /// the destination sets it to 2024 or does not set it.
    fn check_inherited_values_are_unchanged(&self, manifest: &Manifest) -> Result<()> {
        for keys in manifest.inherited_key_paths() {
            let value_in = |root| Manifest::read(root).and_then(|top| top.value_as_json(&keys));
            ensure!(
                value_in(self.source_root) == value_in(&self.plan.to_root),
                "nothing was moved, because {file} inherits `{}` from its workspace, and the \
                 workspace {} does not have the same value; in {file}, replace `workspace = \
                 true` with the value itself",
                keys.join("."),
                self.plan.to_root.display(),
                file = self.path_for_message(&manifest.file())
            );
        }
        Ok(())
    }

    /// Fails if Cargo would reject a path dependency of `manifest` after the move. The dependency
    /// must not belong to two workspaces. It also must not have the name of another member of the
    /// destination.
    fn check_dependencies(&self, manifest: &Manifest) -> Result<()> {
        let file = self.path_for_message(&manifest.file());

        for path in manifest.dependency_paths() {
            ensure!(
                !self.would_join_two_workspaces(&path.target),
                "nothing was moved, because {file} depends on {dependency}, which would then \
                 belong to two workspaces. Cargo does not allow that. Remove the dependency, or \
                 add {dependency} to `exclude` in {}",
                self.path_for_message(&self.plan.to_root.join(MANIFEST)),
                dependency = self.path_for_message(&path.target)
            );

            if self.plan.to_root != self.source_root
                && let Some(dependency) = Manifest::read(&path.target)
            {
                let remedy = format!("remove that dependency from {file}");
                self.check_name_is_unique(&dependency, &remedy)?;
            }
        }
        Ok(())
    }

    /// Returns whether a path dependency would belong to two workspaces after the move.
    /// `dependency` is the folder that contains the dependency before the move.
    ///
    /// Cargo makes every path dependency inside a workspace's folder a member of that workspace,
    /// unless `exclude` lists the dependency. For example, a problem moves to the workspace `/ws`,
    /// and depends on `/ws/tools/lib`. If `/ws/tools` is a workspace too, `lib` would be a member
    /// of both workspaces, which Cargo rejects.
    fn would_join_two_workspaces(&self, dependency: &Path) -> bool {
        let new_root = &self.plan.to_root;
        let new_path = self.path_after_move(dependency);
        let becomes_member =
            new_path.starts_with(new_root) && !self.destination_lists.excludes(&new_path);

        // Look for a workspace root that will be below the destination's root and will contain the
        // dependency, like `/ws/tools` in the example.
        let has_own_workspace = dependency
            .ancestors()
            .filter(|folder| is_root(folder))
            .map(|root| self.path_after_move(root))
            .any(|root| new_path.starts_with(&root) && !new_root.starts_with(&root));
        becomes_member && has_own_workspace
    }

    /// Returns whether the move makes the crate at `new_folder` a member of the destination.
    fn will_be_member(&self, new_folder: &Path) -> bool {
        self.plan
            .member_folders()
            .any(|folder| folder == new_folder)
    }

    fn path_after_move(&self, path: &Path) -> PathBuf {
        self.plan.path_after_move(self.source_root, path)
    }

    /// Formats `path` for an error message, relative to the source's root.
    fn path_for_message(&self, path: &Path) -> String {
        os::relative(path, self.source_root)
    }
}
