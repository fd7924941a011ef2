//! Refuses a planned move if Cargo could not load the workspaces after that move.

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
pub struct Arrival<'a> {
    plan: &'a Move,
    old_root: &'a Path,
    old_folder: PathBuf,
    /// The destination workspace, or `None` if it does not exist yet.
    receiver: Option<&'a Workspace>,
    /// The `members`, `default-members` and `exclude` lists of the destination workspace.
    lists: PathLists,
}

impl<'a> Arrival<'a> {
    pub fn new(
        plan: &'a Move,
        old_root: &'a Path,
        destination: &'a Destination,
    ) -> Result<Arrival<'a>> {
        let receiver = destination.existing().map(|locked| &locked.workspace);
        let lists = match receiver {
            Some(workspace) => PathLists::read(&workspace.root)?,
            None => PathLists::default(),
        };

        Ok(Arrival {
            plan,
            old_root,
            old_folder: old_root.join(&plan.from),
            receiver,
            lists,
        })
    }

    /// Fails if Cargo could not load a workspace after the move. `moved` contains every
    /// `Cargo.toml` in the folder to be moved.
    pub fn check(&self, moved: &[Manifest]) -> Result<()> {
        let new_folders = self.new_folders();
        self.check_patterns(&self.plan.to_root, &self.lists, &new_folders)?;

        // The destination workspace may be inside the source workspace. A glob in the source's
        // `members` could then still match the moved folders.
        if self.plan.to_root != self.old_root {
            let old_lists = PathLists::read(self.old_root)?;
            self.check_patterns(self.old_root, &old_lists, &new_folders)?;
        }

        for manifest in moved {
            if self.will_be_member(&self.afterwards(&manifest.folder)) {
                self.check_can_be_member(manifest)?;
            }

            // The moved folder may contain a separate workspace. The crates of that workspace need
            // no checks, because their root moves with them.
            if root_around(&manifest.folder).as_deref() == Some(self.old_root) {
                self.check_inherited_values_stay(manifest)?;
                self.check_dependencies(manifest)?;
            }
        }
        Ok(())
    }

    /// Fails if an entry of `members` or `default-members` matches one of the new `folders` that is
    /// not meant to be a member of the workspace at `root`.
    fn check_patterns(&self, root: &Path, lists: &PathLists, folders: &[PathBuf]) -> Result<()> {
        let entries = || lists.members.iter().chain(&lists.default_members);

        for folder in folders {
            let is_member = root == self.plan.to_root && self.will_be_member(folder);
            if !is_member
                && !lists.excludes(folder)
                && let Some(entry) = entries().find(|entry| entry.matches(folder))
            {
                bail!(
                    "the entry {:?} in {} would make Cargo treat {} as a workspace member, so \
                     nothing was moved; choose another place, or add that folder to `exclude`",
                    entry.written,
                    self.shown(&root.join(MANIFEST)),
                    self.shown(folder)
                );
            }
        }
        Ok(())
    }

    /// Returns the path of every folder that the move will create.
    fn new_folders(&self) -> Vec<PathBuf> {
        let mut folders: Vec<PathBuf> = self.plan.to.ancestors().map(Path::to_owned).collect();
        if !self.plan.case_files.is_empty() {
            folders.push(self.plan.to_root.join(cases::FOLDER));
        }
        folders.retain(|folder| !folder.exists());

        let moved = walk(&self.old_folder).filter(|entry| entry.path().is_dir());
        folders.extend(moved.map(|entry| self.afterwards(entry.path())));
        folders
    }

    fn check_can_be_member(&self, manifest: &Manifest) -> Result<()> {
        ensure!(
            !is_root(&manifest.folder),
            "{} has a [workspace] table, which a member may not have, so nothing was moved; \
             delete that table",
            self.shown(&manifest.file())
        );

        // If the move renames this package, its old name cannot cause a conflict. `Move::plan` has
        // already checked the new name.
        let is_renamed = self.plan.new_name.is_some() && manifest.folder == self.old_folder;
        if is_renamed {
            return Ok(());
        }
        self.check_name_is_unique(manifest, "rename one of the packages")
    }

    fn check_name_is_unique(&self, manifest: &Manifest, remedy: &str) -> Result<()> {
        let members = self.receiver.iter().flat_map(|receiver| &receiver.members);

        for member in members {
            ensure!(
                member.folder == manifest.folder || manifest.package_name() != Some(&member.name),
                "{} and {} are both called `{}`, and Cargo cannot use both in one workspace, \
                 so nothing was moved; {remedy}",
                self.shown(&manifest.folder),
                self.shown(&member.folder),
                member.name
            );
        }
        Ok(())
    }

    fn check_inherited_values_stay(&self, manifest: &Manifest) -> Result<()> {
        for keys in manifest.inherited_keys() {
            let value_in = |root| Manifest::read(root).and_then(|top| top.plain_value(&keys));
            ensure!(
                value_in(self.old_root) == value_in(&self.plan.to_root),
                "{file} inherits `{}`, and the workspace {} does not have the same value, so \
                 nothing was moved; in {file}, replace `workspace = true` with the value itself",
                keys.join("."),
                self.plan.to_root.display(),
                file = self.shown(&manifest.file())
            );
        }
        Ok(())
    }

    fn check_dependencies(&self, manifest: &Manifest) -> Result<()> {
        let file = self.shown(&manifest.file());

        for path in manifest.dependency_paths() {
            ensure!(
                !self.would_join_two_workspaces(&path.target),
                "{file} depends on {}, which would then belong to two workspaces, so nothing was \
                 moved; remove that dependency, or add its folder to `exclude` in {}",
                self.shown(&path.target),
                self.shown(&self.plan.to_root.join(MANIFEST))
            );

            if self.plan.to_root != self.old_root
                && let Some(dependency) = Manifest::read(&path.target)
            {
                let remedy = format!("remove that dependency from {file}");
                self.check_name_is_unique(&dependency, &remedy)?;
            }
        }
        Ok(())
    }

    /// Returns whether the path dependency in the folder `dependency` would belong to two
    /// workspaces after the move. Cargo automatically makes a path dependency a member if it is
    /// inside the workspace's folder and is not in `exclude`.
    fn would_join_two_workspaces(&self, dependency: &Path) -> bool {
        let new_root = &self.plan.to_root;
        let new_place = self.afterwards(dependency);
        let becomes_member = new_place.starts_with(new_root) && !self.lists.excludes(&new_place);

        let has_nearer_root = dependency
            .ancestors()
            .filter(|folder| is_root(folder))
            .map(|root| self.afterwards(root))
            .any(|root| new_place.starts_with(&root) && !new_root.starts_with(&root));
        becomes_member && has_nearer_root
    }

    fn will_be_member(&self, new_folder: &Path) -> bool {
        self.plan
            .member_folders()
            .any(|folder| folder == new_folder)
    }

    fn afterwards(&self, path: &Path) -> PathBuf {
        self.plan.path_afterwards(self.old_root, path)
    }

    fn shown(&self, path: &Path) -> String {
        os::relative(path, self.old_root)
    }
}
