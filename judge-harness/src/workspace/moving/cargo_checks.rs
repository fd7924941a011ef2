//! Refuses a planned move if Cargo could not load the workspaces after that move.

use super::Move;
use super::destination::Destination;
use crate::model::problem::MANIFEST;
use crate::workspace::cargo_rules;
use crate::workspace::manifest::path_lists::PathLists;
use crate::workspace::manifest::references::Manifest;
use crate::workspace::paths::walk;
use crate::workspace::root::{is_root, root_around};
use crate::{cases, os};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

pub struct CargoChecks<'a> {
    plan: &'a Move,
    source_root: &'a Path,
    old_folder: PathBuf,
    /// The manifests that Cargo loads for the destination workspace before the move.
    destination_manifests: Vec<Manifest>,
    destination_lists: PathLists,
}

impl<'a> CargoChecks<'a> {
    pub fn new(
        plan: &'a Move,
        source_root: &'a Path,
        destination: &'a Destination,
    ) -> Result<CargoChecks<'a>> {
        let (destination_manifests, destination_lists) = match destination.existing() {
            Some(locked) => (
                locked.workspace.cargo_manifests(),
                PathLists::read(&locked.workspace.root)?,
            ),
            None => Default::default(),
        };

        Ok(CargoChecks {
            plan,
            source_root,
            old_folder: source_root.join(&plan.from),
            destination_manifests,
            destination_lists,
        })
    }

    /// `moved_manifests` contains every `Cargo.toml` in the folder to be moved.
    pub fn check(&self, moved_manifests: &[Manifest]) -> Result<()> {
        let (root, base) = (&self.plan.to_root, self.source_root);
        let new_folders = self.new_folders();
        let new_members: Vec<PathBuf> = self.plan.member_folders().collect();
        cargo_rules::check_globs_match_only_members(root, &new_folders, &new_members, base)?;

        // A glob in the source workspace, such as `../old/*`, may match folders of another
        // workspace.
        if !root.starts_with(self.source_root) && !self.source_root.starts_with(root) {
            cargo_rules::check_globs_match_only_members(self.source_root, &new_folders, &[], base)?;
        }

        for manifest in moved_manifests {
            if new_members.contains(&self.path_after_move(&manifest.folder)) {
                cargo_rules::check_has_no_workspace_table(manifest, base)?;
                self.check_name_is_unique(manifest)?;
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

    /// Fails if the moved package would have the same name as another package in the destination
    /// workspace.
    fn check_name_is_unique(&self, manifest: &Manifest) -> Result<()> {
        let new_name = self.plan.new_name.as_deref();
        let new_name = new_name.filter(|_| manifest.folder == self.old_folder);
        let Some(name) = new_name.or(manifest.package_name()) else {
            return Ok(());
        };

        let others = &self.destination_manifests;
        cargo_rules::check_name_is_unique(name, &manifest.folder, others, self.source_root)
    }

    /// Fails if the move would change a value that the crate inherits. For example, the crate has
    /// `edition.workspace = true`, and the two workspaces set different editions.
    fn check_inherited_values_are_unchanged(&self, manifest: &Manifest) -> Result<()> {
        for keys in manifest.inherited_key_paths() {
            let value_in = |root| Manifest::read(root).and_then(|top| top.value_as_json(&keys));
            ensure!(
                value_in(self.source_root) == value_in(&self.plan.to_root),
                "{file} inherits `{}` from its workspace, and the \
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
    /// must not belong to two workspaces. It also must not have the name of another package in the
    /// destination workspace.
    fn check_dependencies(&self, manifest: &Manifest) -> Result<()> {
        let file = self.path_for_message(&manifest.file());

        for path in manifest.dependency_paths() {
            ensure!(
                !self.would_join_two_workspaces(&path.target),
                "{file} depends on {dependency}, which would then \
                 belong to two workspaces. Cargo does not allow that. Remove the dependency, or \
                 add {dependency} to `exclude` in {}",
                self.path_for_message(&self.plan.to_root.join(MANIFEST)),
                dependency = self.path_for_message(&path.target)
            );

            if self.plan.to_root != self.source_root {
                for dependency in Manifest::read_with_dependencies(vec![path.target]) {
                    self.check_name_is_unique(&dependency)?;
                }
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

    fn path_after_move(&self, path: &Path) -> PathBuf {
        self.plan.path_after_move(self.source_root, path)
    }

    fn path_for_message(&self, path: &Path) -> String {
        os::relative(path, self.source_root)
    }
}
