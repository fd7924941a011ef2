//! Locks a workspace, so that only one command at a time adds problems, cases or helpers to it.

use super::manifest::member_list;
use super::manifest::references::Manifest;
use super::taken::Taken;
use super::{Member, Workspace, cargo_rules, template};
use crate::cases::{self, store::CaseStore};
use crate::files::atomic;
use crate::model::problem::{HELPERS_FOLDER, MANIFEST, SOLUTION};
use crate::model::{Problem, Role, Settings};
use crate::os;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};
use std::{fs, mem, slice};

/// A workspace that this process has locked. Other `judge` processes that want to change the
/// workspace wait until this value is dropped.
pub struct LockedWorkspace {
    pub workspace: Workspace,
    pub(super) taken: Taken,
    /// The folder in which new crates are created, relative to the workspace root. An empty string
    /// means the root.
    new_crates_folder: String,
    /// The crate paths that [`LockedWorkspace::finish`] will add to `workspace.members`.
    new_member_paths: Vec<String>,
    _lock: os::Lock,
}

impl LockedWorkspace {
    /// Waits if another process has the lock. Also deletes the temporary files of killed commands.
    pub fn open(root: &Path) -> Result<LockedWorkspace> {
        let lock = atomic::lock(root)?;
        let workspace = Workspace::load(root)?;

        atomic::sweep(root);
        atomic::sweep(&root.join(cases::FOLDER));

        Ok(LockedWorkspace {
            taken: Taken::of(&workspace),
            workspace,
            new_crates_folder: String::new(),
            new_member_paths: Vec::new(),
            _lock: lock,
        })
    }

    /// Sets the folder in which new crates are created. The folder does not have to exist yet.
    pub fn put_into(&mut self, given: &Path) -> Result<()> {
        let folder = self.workspace.new_path(given)?;
        self.new_crates_folder = self.workspace.place_for_problems(&folder)?;
        self.check_cargo_allows(&folder, &[])?;

        atomic::sweep(&folder);
        self.taken.add_names_in(&folder);
        Ok(())
    }

    /// The new crate is added to `workspace.members` later, by [`LockedWorkspace::finish`].
    pub fn create(
        &mut self,
        name: &str,
        title: Option<&str>,
        settings: &Settings,
    ) -> Result<Problem> {
        let root = &self.workspace.root;
        let top = &self.workspace.top;
        let path = os::with_slashes(&Path::new(&self.new_crates_folder).join(name));

        let folder = root.join(&path);
        self.check_cargo_allows(&folder.join("src"), slice::from_ref(&folder))?;
        self.check_cargo_allows(&root.join(cases::FOLDER), &[])?;

        let solution = template::solution(&top.shared, settings)?;
        let manifest = template::manifest(name, title, settings)?;
        atomic::create_folder(&folder, &[(SOLUTION, &solution), (MANIFEST, &manifest)])?;

        let member = Member::load(root, top, &path);
        let problem = member.problem()?.clone();
        self.taken.add_name(name);
        self.add_member(member);
        Ok(problem)
    }

    /// Looks for a problem called `name` that is missing from `workspace.members`, and makes it a
    /// member. Returns false if there is no such problem. Such a problem remains when a command is
    /// killed after [`LockedWorkspace::create`] and before [`LockedWorkspace::finish`].
    pub fn adopt(&mut self, name: &str) -> Result<bool> {
        let workspace = &self.workspace;
        if workspace.members.iter().any(|member| member.name == name) {
            return Ok(false);
        }
        let Some(index) = workspace
            .unlisted
            .iter()
            .position(|member| member.name == name && member.problem().is_ok())
        else {
            return Ok(false);
        };

        let folder = &workspace.unlisted[index].folder;
        let others = workspace.cargo_manifests();
        for manifest in Manifest::read_with_dependencies(vec![folder.clone()]) {
            if manifest.folder == *folder {
                cargo_rules::check_has_no_workspace_table(&manifest, &workspace.root)?;
            }
            if let Some(name) = manifest.package_name() {
                cargo_rules::check_name_is_unique(
                    name,
                    &manifest.folder,
                    &others,
                    &workspace.root,
                )?;
            }
        }

        let member = self.workspace.unlisted.remove(index);
        self.add_member(member);
        Ok(true)
    }

    /// Adds all new members to `workspace.members` in `Cargo.toml`, and creates `cases/` for them.
    /// The list may be long, so the file is written once here, and not once for each crate.
    pub fn finish(&mut self) -> Result<()> {
        let paths = mem::take(&mut self.new_member_paths);
        member_list::add(&self.workspace.root, &paths)?;

        // Ignore a failure to create `cases/`, because a problem works without that folder. The
        // user sees the error later, when a case is saved.
        let cases_folder = self.workspace.root.join(cases::FOLDER);
        if !paths.is_empty() && self.check_cargo_allows(&cases_folder, &[]).is_ok() {
            let _ = fs::create_dir(cases_folder);
        }
        Ok(())
    }

    pub fn case_store(&mut self, problem: &Problem) -> Result<CaseStore<'_>> {
        self.check_cargo_allows(&self.workspace.root.join(cases::FOLDER), &[])?;

        let mut members = self.workspace.members.iter_mut();
        let Some(member) = members.find(|member| member.name == problem.name) else {
            bail!("`{}` was removed while this command ran", problem.name);
        };

        Ok(CaseStore::new(
            problem,
            &mut member.cases,
            &mut self.taken.file_ids,
        ))
    }

    /// Returns the path of the new file, relative to the workspace root.
    pub fn create_helper(&self, problem: &Problem, role: Role) -> Result<String> {
        let file = role.rust_file();
        let source = template::helper(role);

        atomic::sweep(&problem.folder.join(HELPERS_FOLDER));
        atomic::create(&problem.folder.join(&file), source.as_bytes())?;
        Ok(problem.path(&file))
    }

    /// Fails if Cargo would refuse the workspace after `folder` and its missing parents are
    /// created. `new_members` lists the new folders that become workspace members.
    fn check_cargo_allows(&self, folder: &Path, new_members: &[PathBuf]) -> Result<()> {
        let root = &self.workspace.root;
        let missing = folder.ancestors().take_while(|path| !path.exists());
        let new_folders: Vec<PathBuf> = missing.map(Path::to_owned).collect();
        if new_folders.is_empty() {
            return Ok(());
        }
        cargo_rules::check_globs_match_only_members(root, &new_folders, new_members, root)
    }

    fn add_member(&mut self, member: Member) {
        self.new_member_paths.push(member.path.clone());
        self.workspace.members.push(member);
    }
}
