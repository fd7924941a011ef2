//! Sole use of a workspace, for changing it.

use super::{Workspace, manifest, member_list, template};
use crate::files::{self, atomic};
use crate::model::problem::{MANIFEST, SOLUTION};
use crate::model::{Problem, Result, Settings, case};
use crate::os;
use std::collections::HashSet;
use std::fs;
use std::path::Path;
use toml_edit::{DocumentMut, Item, Table, value};

/// Other `judge` processes wait with their changes until this is dropped.
pub struct Editor {
    pub workspace: Workspace,
    /// The names in `cases/` without extensions; in lower case, since some file systems ignore it.
    pub(super) taken_ids: HashSet<String>,
    _lock: os::Lock,
}

pub struct Blueprint<'a> {
    pub name: &'a str,
    pub title: Option<&'a str>,
    pub settings: Settings,
}

impl Editor {
    pub fn open(root: &Path) -> Result<Editor> {
        let _lock = os::lock(root).map_err(files::Error::writing(root))?;
        let id =
            |name: &String| name.rsplit_once('.').map_or(&name[..], |(id, _)| id).to_lowercase();
        let taken_ids = files::names_in(&root.join(case::FOLDER)).iter().map(id).collect();
        Ok(Editor { workspace: Workspace::load(root)?, taken_ids, _lock })
    }

    /// Creates the crate and lists it, or does neither.
    pub fn create(&mut self, blueprint: &Blueprint) -> Result<()> {
        let root = &self.workspace.root;
        let listed = manifest::read(root)
            .and_then(|original| member_list::with_member(original.raw(), blueprint.name))
            .map_err(manifest::fault_in(MANIFEST))?;
        let folder = root.join(blueprint.name);
        let solution = template::solution(blueprint.settings.url.as_deref());
        atomic::create_folder(
            &folder,
            &[(SOLUTION, &solution), (MANIFEST, &blueprint.manifest()?)],
        )?;
        atomic::replace(&root.join(MANIFEST), listed.as_bytes()).inspect_err(|_| {
            let _ = fs::remove_dir_all(&folder);
        })?;
        self.workspace.members.push(manifest::member(root, blueprint.name));
        Ok(())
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
        package["edition"] = value(Problem::site_of(&self.settings)?.edition);
        package["publish"] = value(false);
        package["metadata"] = Item::Table(metadata);
        Ok(DocumentMut::from(Table::from_iter([("package", package)])).to_string())
    }
}
