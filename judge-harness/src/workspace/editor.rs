//! Sole use of a workspace, for changing it.

use super::{Blueprint, Workspace, crate_name, manifest, member_list, template};
use crate::files::{self, atomic};
use crate::model::problem::{HELPERS, MANIFEST, SOLUTION};
use crate::model::{Fault, Problem, Result, Role, case};
use crate::os;
use crate::text::names;
use std::collections::{BTreeSet, HashSet};
use std::mem;
use std::path::{Component, Path};

/// Other `judge` processes wait with their changes until this is dropped.
pub struct Editor {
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

/// Every write of the user's files is under this lock, so leftovers are never in use.
pub fn lock(root: &Path) -> Result<os::Lock> {
    Ok(os::lock(root).map_err(files::Error::writing(root))?)
}

impl Editor {
    pub fn open(root: &Path) -> Result<Editor> {
        let _lock = lock(root)?;
        let (workspace, cases) = (Workspace::load(root)?, root.join(case::FOLDER));
        [root, &cases].into_iter().for_each(atomic::sweep);
        let id =
            |name: &String| name.rsplit_once('.').map_or(&name[..], |(id, _)| id).to_lowercase();
        let owned = workspace.members.iter().flat_map(|member| &member.cases);
        let crates =
            workspace.members.iter().chain(&workspace.unlisted).map(|member| member.name.clone());
        Ok(Editor {
            taken_ids: files::names_in(&cases).iter().map(id).collect(),
            owned_ids: owned.map(|case| case.id.to_lowercase()).collect(),
            taken_names: crates
                .chain(files::names_in(root))
                .map(|name| crate_name::fold(&name))
                .collect(),
            workspace,
            into: String::new(),
            to_list: Vec::new(),

            _lock,
        })
    }

    /// New crates go into this folder. It starts at the root, unless it is absolute or starts with a dot.
    pub fn put_into(&mut self, folder: &Path) -> Result<()> {
        let root = &self.workspace.root;
        let starts_here = folder.starts_with(".") || folder.starts_with("..");
        let mut path =
            if starts_here { self.workspace.locate(".").unwrap_or_default() } else { root.clone() };
        for part in folder.components() {
            match part {
                Component::ParentDir => drop(path.pop()),
                part => path.push(part),
            }
        }
        let inside = path
            .strip_prefix(root)
            .ok()
            .and_then(Path::to_str)
            .map(|inside| inside.replace('\\', "/"));
        let crates = self.workspace.members.iter().chain(&self.workspace.unlisted);
        let mut barred = crates
            .map(|member| member.folder.clone())
            .chain(["target", case::FOLDER].map(|name| root.join(name)));
        // The member list would take `[` for a pattern.
        let is_part =
            |part: &str| names::is_plain(part) && !part.starts_with('.') && !part.contains('[');
        let is_plain = |inside: &String| inside.is_empty() || inside.split('/').all(is_part);
        let inside = inside.filter(|inside| {
            is_plain(inside) && !path.is_file() && !barred.any(|it| path.starts_with(it))
        });
        let inside =
            inside.ok_or_else(|| Fault::BadFolder { folder: folder.display().to_string() })?;
        atomic::sweep(&path);
        self.taken_names.extend(files::names_in(&path).iter().map(|name| crate_name::fold(name)));
        self.into =
            if inside.is_empty() { inside } else { format!("{}/", inside.trim_end_matches('/')) };
        Ok(())
    }

    /// The crate joins the member list in [`Editor::finish`].
    pub fn create(&mut self, blueprint: &Blueprint) -> Result<()> {
        let Workspace { root, top, members, .. } = &mut self.workspace;
        let path = format!("{}{}", self.into, blueprint.name);
        let solution = template::solution(&top.shared, &blueprint.settings)?;
        atomic::create_folder(
            &root.join(&path),
            &[(SOLUTION, &solution), (MANIFEST, &blueprint.manifest()?)],
        )?;
        members.push(manifest::member(root, top, &path));
        self.taken_names.insert(crate_name::fold(blueprint.name));

        self.to_list.push(path);
        Ok(())
    }

    /// Takes up the unlisted problem of this name, as a kill before `finish` leaves one.
    pub fn adopt(&mut self, name: &str) -> bool {
        let Workspace { members, unlisted, .. } = &mut self.workspace;
        let found =
            unlisted.iter().position(|member| member.name == name && member.sound().is_some());
        let Some(at) = found.filter(|_| members.iter().all(|member| member.name != name)) else {
            return false;
        };
        self.to_list.push(unlisted[at].path.clone());
        members.push(unlisted.remove(at));
        true
    }

    /// Lists the new crates. One write serves all, as the list may be long.
    pub fn finish(&mut self) -> Result<()> {
        let (root, mut paths) = (&self.workspace.root, mem::take(&mut self.to_list));
        // A pattern in the list may cover them.
        let listed = manifest::top(root)?.members;
        paths.retain(|path| listed.binary_search(path).is_err());
        if paths.is_empty() {
            return Ok(());
        }
        let listed = manifest::read(root)
            .and_then(|original| member_list::with_members(original.raw(), &paths))
            .map_err(manifest::fault_in(MANIFEST))?;
        Ok(atomic::replace(&root.join(MANIFEST), listed.as_bytes())?)
    }

    /// Writes a role's starting file, and returns its path.
    pub fn create_helper(&self, problem: &Problem, role: Role) -> Result<String> {
        atomic::sweep(&problem.folder.join(HELPERS));
        atomic::create(
            &problem.folder.join(role.rust_file()),
            template::helper(role, problem.protocol()).as_bytes(),
        )?;
        Ok(problem.path(&role.rust_file()))
    }
}
