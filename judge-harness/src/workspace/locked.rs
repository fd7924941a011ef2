//! Sole use of a workspace, for changing it.

use super::{Workspace, crate_name, current_folder, manifest, member_list, template};
use crate::cases::{self, store::CaseStore};
use crate::files::{self, atomic};
use crate::model::problem::{HELPERS, MANIFEST, SOLUTION};
use crate::model::{Problem, Role, Settings};
use crate::os;
use crate::text::names;
use anyhow::{Result, anyhow};
use std::collections::{BTreeSet, HashSet};
use std::mem;
use std::path::{Component, Path, PathBuf};

/// Other `judge` processes wait with their changes until this is dropped.
pub struct LockedWorkspace {
    pub workspace: Workspace,
    /// The names in `cases/` without extensions; in lower case, since some file systems ignore it.
    pub(super) taken_ids: BTreeSet<String>,
    /// Those of them that are a problem's cases.
    pub(super) owned_ids: BTreeSet<String>,
    /// Of all crates, as `crate_name::fold` gives them.
    pub(super) taken_names: HashSet<String>,
    /// The folder for new crates, from the root and with a final `/`; or empty.
    into: String,
    to_list: Vec<String>,
    _lock: os::Lock,
}

/// Joins two paths, and takes `..` without asking the disk.
pub(super) fn resolve(mut path: PathBuf, rest: &Path) -> PathBuf {
    for part in rest.components() {
        match part {
            Component::ParentDir => drop(path.pop()),
            Component::CurDir => {}
            part => path.push(part),
        }
    }
    path
}

impl Workspace {
    /// A path that may not exist yet. It starts at the root, unless it is absolute or starts with a dot.
    pub fn new_path(&self, given: &Path) -> Result<PathBuf> {
        let starts_here = given.starts_with(".") || given.starts_with("..");
        Ok(resolve(
            if starts_here {
                current_folder()?
            } else {
                self.root.clone()
            },
            given,
        ))
    }

    /// A folder's path from the root, if problems may lie there.
    pub fn place_for_problems(&self, folder: &Path) -> Result<String> {
        let crates = self.crates().map(|member| member.folder.clone());
        let mut barred = crates.chain(["target", cases::FOLDER].map(|name| self.root.join(name)));
        // The member list would take `[` for a pattern.
        let is_plain =
            |part: &str| names::is_plain(part) && !part.starts_with('.') && !part.contains('[');
        let inside = folder.strip_prefix(&self.root).ok().and_then(Path::to_str);
        let inside =
            inside.map(|inside| inside.replace('\\', "/").trim_end_matches('/').to_owned());
        inside
            .filter(|inside| inside.is_empty() || inside.split('/').all(is_plain))
            .filter(|_| !folder.is_file() && !barred.any(|it| folder.starts_with(it)))
            .ok_or_else(|| {
                anyhow!(
                    "problems cannot go into {}; name a plain folder inside the workspace, \
                     and outside its crates, cases/ and target/",
                    folder.display()
                )
            })
    }
}

impl LockedWorkspace {
    pub fn open(root: &Path) -> Result<LockedWorkspace> {
        let _lock = atomic::lock(root)?;
        let (workspace, cases) = (Workspace::load(root)?, root.join(cases::FOLDER));
        [root, &cases].into_iter().for_each(atomic::sweep);
        let id = |name: &String| {
            name.rsplit_once('.')
                .map_or(&name[..], |(id, _)| id)
                .to_lowercase()
        };
        let owned = workspace.members.iter().flat_map(|member| &member.cases);
        let names = workspace
            .crates()
            .map(|member| member.name.clone())
            .chain(files::names_in(root));
        Ok(LockedWorkspace {
            taken_ids: files::names_in(&cases).iter().map(id).collect(),
            owned_ids: owned.map(|case| case.id.to_lowercase()).collect(),
            taken_names: names.map(|name| crate_name::fold(&name)).collect(),
            workspace,
            into: String::new(),
            to_list: Vec::new(),
            _lock,
        })
    }

    /// New crates go into this folder.
    pub fn put_into(&mut self, given: &Path) -> Result<()> {
        let folder = self.workspace.new_path(given)?;
        let inside = self.workspace.place_for_problems(&folder)?;
        atomic::sweep(&folder);
        self.taken_names.extend(
            files::names_in(&folder)
                .iter()
                .map(|name| crate_name::fold(name)),
        );
        self.into = if inside.is_empty() {
            inside
        } else {
            inside + "/"
        };
        Ok(())
    }

    /// The crate joins the member list in [`LockedWorkspace::finish`].
    pub fn create(
        &mut self,
        name: &str,
        title: Option<&str>,
        settings: &Settings,
    ) -> Result<Problem> {
        let Workspace {
            root, top, members, ..
        } = &mut self.workspace;
        let path = format!("{}{name}", self.into);
        let solution = template::solution(&top.shared, settings)?;
        let manifest = template::manifest(name, title, settings)?;
        atomic::create_folder(
            &root.join(&path),
            &[(SOLUTION, &solution), (MANIFEST, &manifest)],
        )?;
        let member = manifest::member(root, top, &path);
        let problem = member.problem()?.clone();
        members.push(member);
        self.taken_names.insert(crate_name::fold(name));
        self.to_list.push(path);
        Ok(problem)
    }

    /// Takes up the unlisted problem of this name, as a kill before `finish` leaves one.
    pub fn adopt(&mut self, name: &str) -> bool {
        let Workspace {
            members, unlisted, ..
        } = &mut self.workspace;
        let found = unlisted
            .iter()
            .position(|member| member.name == name && member.problem().is_ok());
        let Some(at) = found.filter(|_| members.iter().all(|member| member.name != name)) else {
            return false;
        };
        self.to_list.push(unlisted[at].path.clone());
        members.push(unlisted.remove(at));
        true
    }

    /// Lists the new crates. One write serves all, as the list may be long.
    pub fn finish(&mut self) -> Result<()> {
        member_list::add(&self.workspace.root, &mem::take(&mut self.to_list))
    }

    pub fn case_store(&mut self, problem: &Problem) -> Result<CaseStore<'_>> {
        let member = self
            .workspace
            .members
            .iter_mut()
            .find(|member| member.name == problem.name);
        let member =
            member.ok_or_else(|| anyhow!("`{}` has been removed meanwhile", problem.name))?;
        Ok(CaseStore::new(
            problem,
            &mut member.cases,
            &mut self.taken_ids,
        ))
    }

    /// Writes a role's starting file, and returns its path.
    pub fn create_helper(&self, problem: &Problem, role: Role) -> Result<String> {
        atomic::sweep(&problem.folder.join(HELPERS));
        atomic::create(
            &problem.folder.join(role.rust_file()),
            template::helper(role).as_bytes(),
        )?;
        Ok(problem.path(&role.rust_file()))
    }
}
