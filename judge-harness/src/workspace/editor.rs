//! Sole use of a workspace, for changing it.

use super::{Workspace, crate_name, manifest, member_list, template};
use crate::files::{self, atomic};
use crate::model::problem::{HELPERS, MANIFEST, SOLUTION};
use crate::model::{Problem, Result, Settings, case};
use crate::os;
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, mem};
use toml_edit::{DocumentMut, Item, Table, value};

/// Other `judge` processes wait with their changes until this is dropped.
pub struct Editor {
    pub workspace: Workspace,
    /// The names in `cases/` without extensions; in lower case, since some file systems ignore it.
    pub(super) taken_ids: BTreeSet<String>,
    /// Those of them that are a problem's cases.
    pub(super) owned_ids: BTreeSet<String>,
    /// Of all crates, as `crate_name::fold` gives them.
    pub(super) taken_names: HashSet<String>,
    to_list: Vec<String>,
    created: Vec<PathBuf>,
    _lock: os::Lock,
}

pub struct Blueprint<'a> {
    pub name: &'a str,
    pub title: Option<&'a str>,
    pub settings: Settings,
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
            to_list: Vec::new(),
            created: Vec::new(),
            _lock,
        })
    }

    /// The crate joins the member list in [`Editor::finish`].
    pub fn create(&mut self, blueprint: &Blueprint) -> Result<()> {
        let Workspace { root, top, members, .. } = &mut self.workspace;
        let folder = root.join(blueprint.name);
        let solution = template::solution(blueprint.settings.url.as_deref());
        atomic::create_folder(
            &folder,
            &[(SOLUTION, &solution), (MANIFEST, &blueprint.manifest()?)],
        )?;
        members.push(manifest::member(root, top, blueprint.name));
        self.taken_names.insert(crate_name::fold(blueprint.name));
        self.to_list.push(blueprint.name.to_owned());
        self.created.push(folder);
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

    /// Lists the new crates, or else removes them. One write serves all, as the list may be long.
    pub fn finish(&mut self) -> Result<()> {
        let (root, paths, created) =
            (&self.workspace.root, mem::take(&mut self.to_list), mem::take(&mut self.created));
        if paths.is_empty() {
            return Ok(());
        }
        let list = || {
            let listed = manifest::read(root)
                .and_then(|original| member_list::with_members(original.raw(), &paths))
                .map_err(manifest::fault_in(MANIFEST))?;
            Ok(atomic::replace(&root.join(MANIFEST), listed.as_bytes())?)
        };
        list().inspect_err(|_| created.iter().for_each(|folder| drop(fs::remove_dir_all(folder))))
    }

    /// Writes a role's starting file, and returns its path.
    pub fn create_helper(&self, problem: &Problem, role: crate::model::Role) -> Result<String> {
        atomic::sweep(&problem.folder.join(HELPERS));
        atomic::create(&problem.folder.join(role.rust_file()), template::helper(role).as_bytes())?;
        Ok(problem.path(&role.rust_file()))
    }
}

impl Blueprint<'_> {
    /// Built as TOML values, so that no title or URL can become anything but text.
    fn manifest(&self) -> Result<String> {
        let settings = toml_edit::ser::to_document(&self.settings).unwrap_or_default();
        let mut metadata = Table::from_iter([("judge", Table::from_iter(settings.iter()))]);
        metadata.set_implicit(true);

        let mut package = Table::new();
        package["name"] = value(self.name);
        package.extend(self.title.map(|title| ("description", title)));
        package["version"] = value("0.1.0");
        package["edition"] = value(Problem::site_of(&self.settings)?.editions[0]);
        package["publish"] = value(false);
        package["metadata"] = Item::Table(metadata);
        Ok(DocumentMut::from(Table::from_iter([("package", package)])).to_string())
    }
}
