//! Finds the values in a `Cargo.toml` that can break when the crate is moved: paths, and values
//! inherited from the workspace.

use super::document::{self, item_at};
use crate::model::problem::MANIFEST;
use crate::workspace::paths::join_lexically;
use serde::Deserialize;
use serde::de::IntoDeserializer;
use std::path::{Path, PathBuf};
use toml_edit::{Document, Item};

/// The names of the `Cargo.toml` tables that list dependencies. Cargo also accepts the old
/// spellings with `_`.
const DEPENDENCY_TABLES: [&str; 5] = [
    "dependencies",
    "dev-dependencies",
    "dev_dependencies",
    "build-dependencies",
    "build_dependencies",
];

/// A parsed `Cargo.toml`, and the folder that contains it.
pub struct Manifest {
    pub folder: PathBuf,
    document: Document<String>,
}

/// A value in a `Cargo.toml` that is the path of a folder, such as the `path` of a dependency.
pub struct PathValue {
    /// The TOML keys of the value, such as `["dependencies", "library", "path"]`.
    pub keys: Vec<String>,
    pub written: PathBuf,
    /// The path in `written`, made absolute.
    pub target: PathBuf,
}

impl Manifest {
    /// Reads the `Cargo.toml` in `folder`. Returns `None` if the file is missing or is not valid
    /// TOML.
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

    /// Returns the `path` of every path dependency. This includes the entries of
    /// `[workspace.dependencies]`, `[patch]` and `[replace]`.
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

    /// Returns the value of `package.workspace`, which is the path from a crate to the root of its
    /// workspace.
    pub fn root_path(&self) -> Option<PathValue> {
        self.path_value(&["package", "workspace"])
    }

    /// Returns the keys of each value that this crate inherits from the workspace's `Cargo.toml`.
    /// For `edition.workspace = true`, the keys are `["workspace", "package", "edition"]`.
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

    /// Returns the value at these nested TOML keys as JSON. JSON has no comments or spacing, so
    /// values from two files can be compared.
    pub fn plain_value(&self, keys: &[&str]) -> Option<serde_json::Value> {
        let value = self.item(keys).clone().into_value().ok()?;
        serde_json::Value::deserialize(value.into_deserializer()).ok()
    }

    /// Returns the keys of every table that can list this crate's dependencies, such as
    /// `["dependencies"]` or `["target", "cfg(unix)", "dependencies"]`.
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

    /// Returns the full keys of each entry in a table. For the table `["patch"]`, one result could
    /// be `["patch", "crates-io"]`.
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

/// Returns whether a TOML value is `{ workspace = true }`.
pub(super) fn inherits(value: &Item) -> bool {
    item_at(value, &["workspace"]).as_bool() == Some(true)
}

fn with_key<'a>(keys: &[&'a str], last: &'a str) -> Vec<&'a str> {
    [keys, &[last]].concat()
}
