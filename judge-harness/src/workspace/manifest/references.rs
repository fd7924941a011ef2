//! Finds the values of a manifest whose meaning depends on where the crate lies.

use super::document::{self, item_at};
use crate::model::problem::MANIFEST;
use crate::workspace::paths::join_lexically;
use serde::Deserialize;
use serde::de::IntoDeserializer;
use std::path::{Path, PathBuf};
use toml_edit::{Document, Item};

/// The tables that list dependencies. Cargo still accepts the spellings with `_`.
const DEPENDENCY_TABLES: [&str; 5] = [
    "dependencies",
    "dev-dependencies",
    "dev_dependencies",
    "build-dependencies",
    "build_dependencies",
];

/// A parsed manifest, with the folder that its relative paths start from.
pub struct Manifest {
    pub folder: PathBuf,
    document: Document<String>,
}

/// A value of a manifest that is the path of a folder.
pub struct PathValue {
    /// The keys that lead to the value, such as `["dependencies", "library", "path"]`.
    pub keys: Vec<String>,
    pub written: PathBuf,
    /// The absolute path that the value stands for.
    pub target: PathBuf,
}

impl Manifest {
    /// Reads the manifest in `folder`, unless that file is missing or is not valid TOML.
    pub fn read(folder: &Path) -> Option<Manifest> {
        Some(Manifest {
            folder: folder.to_owned(),
            document: document::read(folder, MANIFEST).ok()?,
        })
    }

    pub fn file(&self) -> PathBuf {
        self.folder.join(MANIFEST)
    }

    pub fn package_name(&self) -> Option<&str> {
        self.item(&["package", "name"]).as_str()
    }

    /// The `path` of every dependency that has one, including shared and patched dependencies.
    pub fn dependency_paths(&self) -> Vec<PathValue> {
        let mut tables = self.own_dependency_tables();
        tables.push(vec!["workspace", "dependencies"]);
        tables.push(vec!["replace"]);
        tables.extend(self.entries(&["patch"]));

        tables
            .iter()
            .flat_map(|table| self.entries(table))
            .filter_map(|dependency| self.path_value(&with_key(&dependency, "path")))
            .collect()
    }

    /// The value of `package.workspace`, with which a crate names the root of its workspace.
    pub fn root_path(&self) -> Option<PathValue> {
        self.path_value(&["package", "workspace"])
    }

    /// For each `workspace = true`, the keys of the value that it takes from the top manifest.
    pub fn inherited_keys(&self) -> Vec<Vec<&str>> {
        let mut inherited = Vec::new();
        if self.is_inherited(&["lints"]) {
            inherited.push(vec!["workspace", "lints"]);
        }

        for key in self.inherited_in(&["package"]) {
            inherited.push(vec!["workspace", "package", key]);
        }
        for table in self.own_dependency_tables() {
            for name in self.inherited_in(&table) {
                inherited.push(vec!["workspace", "dependencies", name]);
            }
        }
        inherited
    }

    /// The value under these keys, without its layout, so that two values can be compared.
    pub fn plain_value(&self, keys: &[&str]) -> Option<serde_json::Value> {
        let value = self.item(keys).clone().into_value().ok()?;
        serde_json::Value::deserialize(value.into_deserializer()).ok()
    }

    /// The keys of every table in which the crate may list its own dependencies.
    fn own_dependency_tables(&self) -> Vec<Vec<&str>> {
        let mut parents = self.entries(&["target"]);
        parents.push(Vec::new());

        parents
            .iter()
            .flat_map(|parent| DEPENDENCY_TABLES.map(|table| with_key(parent, table)))
            .collect()
    }

    fn inherited_in<'a>(&'a self, table: &[&'a str]) -> Vec<&'a str> {
        self.keys_in(table)
            .filter(|key| self.is_inherited(&with_key(table, key)))
            .collect()
    }

    fn is_inherited(&self, keys: &[&str]) -> bool {
        inherits(self.item(keys))
    }

    fn path_value(&self, keys: &[&str]) -> Option<PathValue> {
        let written = Path::new(self.item(keys).as_str()?);

        Some(PathValue {
            keys: keys.iter().map(|&key| key.to_owned()).collect(),
            written: written.to_owned(),
            target: join_lexically(self.folder.clone(), written),
        })
    }

    /// For each entry of a table, the keys that lead to that entry.
    fn entries<'a>(&'a self, table: &[&'a str]) -> Vec<Vec<&'a str>> {
        self.keys_in(table)
            .map(|key| with_key(table, key))
            .collect()
    }

    fn keys_in<'a>(&'a self, table: &[&str]) -> impl Iterator<Item = &'a str> + use<'a> {
        let table = self.item(table).as_table_like();
        table
            .into_iter()
            .flat_map(|table| table.iter().map(|(key, _)| key))
    }

    fn item(&self, keys: &[&str]) -> &Item {
        item_at(self.document.as_item(), keys)
    }
}

/// Whether a value is `{ workspace = true }`.
pub(super) fn inherits(value: &Item) -> bool {
    item_at(value, &["workspace"]).as_bool() == Some(true)
}

fn with_key<'a>(keys: &[&'a str], last: &'a str) -> Vec<&'a str> {
    [keys, &[last]].concat()
}
