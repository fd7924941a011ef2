//! Gives one command sole use of a workspace, so that it can add problems, cases and helpers.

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

/// A workspace and its lock. Other `judge` processes wait with their changes until this value is
/// dropped.
pub struct LockedWorkspace {
    pub workspace: Workspace,
    pub(super) taken: Taken,
    /// The path from the root to the folder for new crates. An empty path means the root.
    new_crates_folder: String,
    /// The paths that [`LockedWorkspace::finish`] will add to the member list.
    paths_to_list: Vec<String>,
    _lock: os::Lock,
}

impl LockedWorkspace {
    /// Waits for the lock, loads the workspace, and removes the temporary files of killed commands.
    pub fn open(root: &Path) -> Result<LockedWorkspace> {
        let lock = atomic::lock(root)?;
        let workspace = Workspace::load(root)?;

        atomic::sweep(root);
        atomic::sweep(&root.join(cases::FOLDER));

        Ok(LockedWorkspace {
            taken: Taken::of(&workspace),
            workspace,
            new_crates_folder: String::new(),
            paths_to_list: Vec::new(),
            _lock: lock,
        })
    }

    /// Chooses the folder that new crates go into. The folder does not have to exist yet.
    pub fn put_into(&mut self, given: &Path) -> Result<()> {
        let folder = self.workspace.new_path(given)?;
        self.new_crates_folder = self.workspace.place_for_problems(&folder)?;

        atomic::sweep(&folder);
        self.taken.add_names_in(&folder);
        Ok(())
    }

    /// Writes the crate of a new problem. [`LockedWorkspace::finish`] adds it to the member list.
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

    /// Makes the unlisted problem with this name a member, and returns whether that was possible.
    /// A command leaves such a problem behind if it is killed before [`LockedWorkspace::finish`].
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

    /// Adds the created and adopted crates to the member list. The list may be long, so it is
    /// written once for all of them.
    pub fn finish(&mut self) -> Result<()> {
        let paths = mem::take(&mut self.paths_to_list);
        member_list::add(&self.workspace.root, &paths)
    }

    /// Opens the cases of a problem, so that new cases can be stored.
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

    /// Writes the starting file for a helper, and returns the file's path from the root.
    pub fn create_helper(&self, problem: &Problem, role: Role) -> Result<String> {
        let file = role.rust_file();
        let source = template::helper(role);

        atomic::sweep(&problem.folder.join(HELPERS_FOLDER));
        atomic::create(&problem.folder.join(&file), source.as_bytes())?;
        Ok(problem.path(&file))
    }

    fn path_for_new_crate(&self, name: &str) -> String {
        if self.new_crates_folder.is_empty() {
            name.to_owned()
        } else {
            format!("{}/{name}", self.new_crates_folder)
        }
    }

    fn add_member(&mut self, member: Member) {
        self.paths_to_list.push(member.path.clone());
        self.workspace.members.push(member);
    }
}
