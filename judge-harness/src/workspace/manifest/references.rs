//! Finds the values in a `Cargo.toml` that can break when the crate is moved: paths, and values
//! inherited from the workspace.
//!
//! A *key path* is the list of nested TOML keys that leads to a value, such as
//! `["package", "name"]`.

use super::document::{self, item_at};
use crate::model::problem::MANIFEST;
use crate::os;
use crate::workspace::paths::join_lexically;
use serde::Deserialize;
use serde::de::IntoDeserializer;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use toml_edit::{Document, Item};

/// Cargo also accepts the old spellings with `_`.
const DEPENDENCY_TABLES: [&str; 5] = [
    "dependencies",
    "dev-dependencies",
    "dev_dependencies",
    "build-dependencies",
    "build_dependencies",
];

pub struct Manifest {
    pub folder: PathBuf,
    document: Document<String>,
}

/// A value in a `Cargo.toml` that is the path of a folder, such as the `path` of a dependency.
pub struct PathValue {
    /// The key path of the value, such as `["dependencies", "library", "path"]`.
    pub keys: Vec<String>,
    /// The path as it is written in the file, such as `../library`.
    pub written: PathBuf,
    /// The absolute path of the folder that the value refers to. If `/ws/a/Cargo.toml` contains
    /// `../library`, the folder is `/ws/library`.
    pub target: PathBuf,
}

impl Manifest {
    /// Returns `None` if the file is missing or is not valid TOML.
    pub fn read(folder: &Path) -> Option<Manifest> {
        Some(Manifest {
            folder: folder.to_owned(),
            document: document::read(folder, MANIFEST).ok()?,
        })
    }

    /// Reads the manifests in `folders`, and those of their direct and indirect path dependencies.
    pub fn read_with_dependencies(mut folders: Vec<PathBuf>) -> Vec<Manifest> {
        let mut manifests = Vec::new();
        let mut visited = HashSet::new();

        while let Some(folder) = folders.pop() {
            if os::canonical(&folder).is_ok_and(|real_folder| visited.insert(real_folder))
                && let Some(manifest) = Manifest::read(&folder)
            {
                let dependencies = manifest.dependency_paths().into_iter();
                folders.extend(dependencies.map(|dependency| dependency.target));
                manifests.push(manifest);
            }
        }
        manifests
    }

    pub fn file(&self) -> PathBuf {
        self.folder.join(MANIFEST)
    }

    pub fn package_name(&self) -> Option<&str> {
        super::package::name(&self.document)
    }

    /// Returns the `path` of every path dependency. This includes the entries of
    /// `[workspace.dependencies]`, `[patch]` and `[replace]`.
    pub fn dependency_paths(&self) -> Vec<PathValue> {
        let mut tables = self.own_dependency_tables();
        tables.push(vec!["workspace", "dependencies"]);
        tables.push(vec!["replace"]);
        tables.extend(self.key_paths_in(&["patch"]));

        tables
            .iter()
            .flat_map(|table| self.key_paths_in(table))
            .filter_map(|dependency| self.path_value(&append_key(&dependency, "path")))
            .collect()
    }

    pub fn workspace_root_path(&self) -> Option<PathValue> {
        self.path_value(&["package", "workspace"])
    }

    /// Returns the key path, in the workspace's `Cargo.toml`, of each value that this crate
    /// inherits. For `edition.workspace = true`, the key path is
    /// `["workspace", "package", "edition"]`.
    pub fn inherited_key_paths(&self) -> Vec<Vec<&str>> {
        let mut inherited = Vec::new();
        if inherits(self.item(&["lints"])) {
            inherited.push(vec!["workspace", "lints"]);
        }

        for key in self.inherited_keys_in(&["package"]) {
            inherited.push(vec!["workspace", "package", key]);
        }
        for table in self.own_dependency_tables() {
            for name in self.inherited_keys_in(&table) {
                inherited.push(vec!["workspace", "dependencies", name]);
            }
        }
        inherited
    }

    /// Converting to JSON drops the comments and spacing, so values from two files can be compared.
    pub fn value_as_json(&self, keys: &[&str]) -> Option<serde_json::Value> {
        let value = self.item(keys).clone().into_value().ok()?;
        serde_json::Value::deserialize(value.into_deserializer()).ok()
    }

    /// Returns the key path of every table that can list this crate's dependencies, such as
    /// `["dependencies"]` or `["target", "cfg(unix)", "dependencies"]`.
    fn own_dependency_tables(&self) -> Vec<Vec<&str>> {
        let mut parents = self.key_paths_in(&["target"]);
        // The empty key path is the top level of the file.
        parents.push(Vec::new());

        parents
            .iter()
            .flat_map(|parent| DEPENDENCY_TABLES.map(|table| append_key(parent, table)))
            .collect()
    }

    fn inherited_keys_in<'a>(&'a self, table: &[&'a str]) -> Vec<&'a str> {
        self.keys_in(table)
            .filter(|key| inherits(self.item(&append_key(table, key))))
            .collect()
    }

    fn path_value(&self, keys: &[&str]) -> Option<PathValue> {
        let written = Path::new(self.item(keys).as_str()?);

        Some(PathValue {
            keys: keys.iter().map(|&key| key.to_owned()).collect(),
            written: written.to_owned(),
            target: join_lexically(self.folder.clone(), written),
        })
    }

    /// Returns the key path of each entry in `table`. For `["patch"]`, one result could be
    /// `["patch", "crates-io"]`.
    fn key_paths_in<'a>(&'a self, table: &[&'a str]) -> Vec<Vec<&'a str>> {
        self.keys_in(table)
            .map(|key| append_key(table, key))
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

/// Returns whether a value is `{ workspace = true }`.
pub fn inherits(value: &Item) -> bool {
    item_at(value, &["workspace"]).as_bool() == Some(true)
}

fn append_key<'a>(keys: &[&'a str], last: &'a str) -> Vec<&'a str> {
    [keys, &[last]].concat()
}
