//! Locks a workspace, so that only one command at a time adds problems, cases or helper programs to
//! it.

use super::manifest::member_list;
use super::taken::Taken;
use super::{Member, Workspace, template};
use crate::cases::{self, store::CaseStore};
use crate::files::atomic;
use crate::model::problem::{HELPERS_FOLDER, MANIFEST, SOLUTION};
use crate::model::{Problem, Role, Settings};
use crate::os;
use anyhow::{Result, bail};
use std::mem;
use std::path::Path;

/// A workspace that this process has locked. Other `judge` processes that want to change the
/// workspace wait until this value is dropped.
pub struct LockedWorkspace {
    pub workspace: Workspace,
    /// The names that a new crate or case must not get.
    pub(super) taken: Taken,
    /// The folder in which new crates are created, relative to the workspace root. An empty string
    /// means the root.
    new_crates_folder: String,
    /// The crate paths that [`LockedWorkspace::finish`] will add to `workspace.members`.
    new_member_paths: Vec<String>,
    _lock: os::Lock,
}

impl LockedWorkspace {
    /// Locks and loads the workspace at `root`. Waits if another process has the lock. Also deletes
    /// temporary files that were left by killed commands.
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

        atomic::sweep(&folder);
        self.taken.add_names_in(&folder);
        Ok(())
    }

    /// Creates the crate of a new problem. The crate is added to `workspace.members` later, by
    /// [`LockedWorkspace::finish`].
    pub fn create(
        &mut self,
        name: &str,
        title: Option<&str>,
        settings: &Settings,
    ) -> Result<Problem> {
        let root = &self.workspace.root;
        let top = &self.workspace.top;
        let path = self.path_for_new_crate(name);

        let solution = template::solution(&top.shared, settings)?;
        let manifest = template::manifest(name, title, settings)?;
        atomic::create_folder(
            &root.join(&path),
            &[(SOLUTION, &solution), (MANIFEST, &manifest)],
        )?;

        let member = Member::load(root, top, &path);
        let problem = member.problem()?.clone();
        self.taken.add_name(name);
        self.add_member(member);
        Ok(problem)
    }

    /// Looks for a problem called `name` that is missing from `workspace.members`, and makes it a
    /// member. Returns false if there is no such problem. Such a problem remains when a command is
    /// killed after [`LockedWorkspace::create`] and before [`LockedWorkspace::finish`].
    pub fn adopt(&mut self, name: &str) -> bool {
        let members = &self.workspace.members;
        if members.iter().any(|member| member.name == name) {
            return false;
        }

        let unlisted = &mut self.workspace.unlisted;
        let Some(index) = unlisted
            .iter()
            .position(|member| member.name == name && member.problem().is_ok())
        else {
            return false;
        };

        let member = unlisted.remove(index);
        self.add_member(member);
        true
    }

    /// Adds all new members to `workspace.members` in `Cargo.toml`. The list may be long, so the
    /// file is written once here, and not once for each crate.
    pub fn finish(&mut self) -> Result<()> {
        let paths = mem::take(&mut self.new_member_paths);
        member_list::add(&self.workspace.root, &paths)
    }

    /// Returns a [`CaseStore`], with which the caller can save new cases for `problem`.
    pub fn case_store(&mut self, problem: &Problem) -> Result<CaseStore<'_>> {
        let mut members = self.workspace.members.iter_mut();
        let Some(member) = members.find(|member| member.name == problem.name) else {
            bail!("`{}` has been removed meanwhile", problem.name);
        };

        Ok(CaseStore::new(
            problem,
            &mut member.cases,
            &mut self.taken.file_ids,
        ))
    }

    /// Creates a helper program, such as `judge/check.rs`, from its template. Returns the file's
    /// path relative to the workspace root.
    pub fn create_helper(&self, problem: &Problem, role: Role) -> Result<String> {
        let file = role.rust_file();
        let source = template::helper(role);

        atomic::sweep(&problem.folder.join(HELPERS_FOLDER));
        atomic::create(&problem.folder.join(&file), source.as_bytes())?;
        Ok(problem.path(&file))
    }

    /// Returns the folder for a new crate called `name`, relative to the workspace root.
    fn path_for_new_crate(&self, name: &str) -> String {
        if self.new_crates_folder.is_empty() {
            name.to_owned()
        } else {
            format!("{}/{name}", self.new_crates_folder)
        }
    }

    /// Adds `member` to the workspace in memory. [`LockedWorkspace::finish`] writes its path to
    /// `Cargo.toml`.
    fn add_member(&mut self, member: Member) {
        self.new_member_paths.push(member.path.clone());
        self.workspace.members.push(member);
    }
}
