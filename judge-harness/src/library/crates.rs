//! Finds the library's crate and the crates that it depends on by path, each with the features
//! that Cargo would turn on.

use super::tokens;
use crate::model::problem::MANIFEST;
use crate::workspace::manifest::{self, item_at};
use crate::workspace::root_around;
use crate::{files, os};
use anyhow::{Result, ensure};
use proc_macro2::TokenTree;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use toml_edit::Item;

/// The position of a crate in the list that `load` returns.
pub type CrateId = usize;

/// The library's own crate.
pub const LIBRARY_CRATE: CrateId = 0;

pub struct Crate {
    /// The crate's name as code writes it, with `_` in place of `-`.
    pub name: String,
    pub root_file: PathBuf,
    /// The features that are turned on.
    pub features: BTreeSet<String>,
    /// The dependencies that are turned on, by their keys in the manifest.
    pub dependencies: BTreeMap<String, Dependency>,
    folder: PathBuf,
    manifest: Item,
}

#[derive(Clone, Copy)]
pub enum Dependency {
    /// A crate without a path, such as one from a registry. It cannot be copied.
    Foreign,
    Local {
        id: CrateId,
        /// Whether the entry has `package = …`, so that code calls the crate by the entry's key.
        is_renamed: bool,
    },
}

/// Reads the crate in `folder`, and every crate that it depends on by path.
pub fn load(folder: &Path) -> Result<Vec<Crate>> {
    let mut loader = Loader { crates: Vec::new() };
    loader.add_crate(folder)?;
    loader.turn_on_feature(LIBRARY_CRATE, "default")?;

    for id in 0..loader.crates.len() {
        loader.turn_on_weak_features(id)?;
    }
    Ok(loader.crates)
}

struct Loader {
    crates: Vec<Crate>,
}

impl Loader {
    /// Adds the crate in `folder` with its required dependencies, unless it is known already.
    fn add_crate(&mut self, folder: &Path) -> Result<CrateId> {
        let folder = os::canonical(folder).map_err(files::read_error(folder))?;
        if let Some(id) = self.crates.iter().position(|known| known.folder == folder) {
            return Ok(id);
        }

        let id = self.crates.len();
        self.crates.push(Crate::read(folder)?);
        for key in self.crates[id].required_dependencies() {
            self.turn_on_dependency(id, &key)?;
        }
        Ok(id)
    }

    /// Turns on one entry of a crate's `[dependencies]`. Returns `None` if there is no such entry.
    fn turn_on_dependency(&mut self, owner: CrateId, key: &str) -> Result<Option<Dependency>> {
        if let Some(&known) = self.crates[owner].dependencies.get(key) {
            return Ok(Some(known));
        }
        let Some(entry) = self.crates[owner].dependency_entry(key)? else {
            return Ok(None);
        };

        // The key is stored before the other crate is read, so that a circle of dependencies ends.
        self.set_dependency(owner, key, Dependency::Foreign);
        let Some(folder) = entry.folder else {
            return Ok(Some(Dependency::Foreign));
        };

        let id = self.add_crate(&folder)?;
        let dependency = Dependency::Local {
            id,
            is_renamed: entry.is_renamed,
        };
        self.set_dependency(owner, key, dependency);

        for feature in &entry.features {
            self.turn_on_feature(id, feature)?;
        }
        Ok(Some(dependency))
    }

    fn set_dependency(&mut self, owner: CrateId, key: &str, dependency: Dependency) {
        let dependencies = &mut self.crates[owner].dependencies;
        dependencies.insert(key.to_owned(), dependency);
    }

    /// Turns on a feature and all that it implies. The feature may have any form that the lists in
    /// `[features]` allow: `name`, `dep:key`, `key/name` or `key?/name`.
    fn turn_on_feature(&mut self, id: CrateId, feature: &str) -> Result<()> {
        let is_new = self.crates[id].features.insert(feature.to_owned());
        if !is_new || split_weak_feature(feature).is_some() {
            return Ok(());
        }

        if let Some((key, inner_feature)) = feature.split_once('/') {
            // An optional dependency is also a feature of the crate that lists it.
            self.turn_on_feature(id, key)?;
            if let Some(Dependency::Local { id: other, .. }) = self.turn_on_dependency(id, key)? {
                self.turn_on_feature(other, inner_feature)?;
            }
            return Ok(());
        }

        let definition = item_at(&self.crates[id].manifest, &["features", feature]);
        if definition.is_none() {
            self.turn_on_dependency(id, feature.trim_start_matches("dep:"))?;
            return Ok(());
        }
        for implied in strings(definition) {
            self.turn_on_feature(id, &implied)?;
        }
        Ok(())
    }

    /// Turns on each `key?/name` of a crate whose dependency `key` is on for another reason.
    fn turn_on_weak_features(&mut self, id: CrateId) -> Result<()> {
        for feature in self.crates[id].features.clone() {
            if let Some((key, inner_feature)) = split_weak_feature(&feature)
                && self.crates[id].dependencies.contains_key(key)
            {
                self.turn_on_feature(id, &format!("{key}/{inner_feature}"))?;
            }
        }
        Ok(())
    }
}

/// Splits `key?/name` into the key of a dependency and the name of that dependency's feature.
fn split_weak_feature(feature: &str) -> Option<(&str, &str)> {
    feature.split_once("?/")
}

/// What a manifest says about one dependency.
struct DependencyEntry {
    /// The folder of the other crate, if the entry has a path.
    folder: Option<PathBuf>,
    is_renamed: bool,
    /// The features that the entry asks for, including `default`.
    features: Vec<String>,
}

impl Crate {
    /// Reads a crate's manifest. No feature or dependency is turned on yet.
    fn read(folder: PathBuf) -> Result<Crate> {
        let manifest = read_manifest(&folder)?;

        let lib_name = item_at(&manifest, &["lib", "name"]).as_str();
        let package_name = item_at(&manifest, &["package", "name"]).as_str();
        let name = lib_name.or(package_name).unwrap_or("").replace('-', "_");
        ensure!(
            is_identifier(&name),
            "{} has no valid package name; correct it",
            folder.join(MANIFEST).display()
        );

        let lib_path = item_at(&manifest, &["lib", "path"]).as_str();
        Ok(Crate {
            name,
            root_file: folder.join(lib_path.unwrap_or("src/lib.rs")),
            features: BTreeSet::new(),
            dependencies: BTreeMap::new(),
            folder,
            manifest,
        })
    }

    /// The keys of the dependencies that are not optional.
    fn required_dependencies(&self) -> Vec<String> {
        let Some(table) = item_at(&self.manifest, &["dependencies"]).as_table_like() else {
            return Vec::new();
        };
        table
            .iter()
            .filter(|(_, entry)| item_at(entry, &["optional"]).as_bool() != Some(true))
            .map(|(key, _)| key.to_owned())
            .collect()
    }

    /// Reads one entry of `[dependencies]`, following `workspace = true` to the workspace's entry.
    fn dependency_entry(&self, key: &str) -> Result<Option<DependencyEntry>> {
        let mut entry = item_at(&self.manifest, &["dependencies", key]).clone();
        if entry.is_none() {
            return Ok(None);
        }

        let mut path_base = self.folder.clone();
        let mut features = strings(item_at(&entry, &["features"]));
        if item_at(&entry, &["workspace"]).as_bool() == Some(true)
            && let Some(root) = root_around(&self.folder)
        {
            let root_manifest = read_manifest(&root)?;
            entry = item_at(&root_manifest, &["workspace", "dependencies", key]).clone();
            features.extend(strings(item_at(&entry, &["features"])));
            path_base = root;
        }
        if !refuses_default_features(&entry) {
            features.push("default".to_owned());
        }

        let path = item_at(&entry, &["path"]).as_str();
        Ok(Some(DependencyEntry {
            folder: path.map(|path| path_base.join(path)),
            is_renamed: !item_at(&entry, &["package"]).is_none(),
            features,
        }))
    }
}

fn read_manifest(folder: &Path) -> Result<Item> {
    let shown_path = folder.join(MANIFEST).display().to_string();
    let document = manifest::read(folder, &shown_path)?;
    Ok(document.as_item().clone())
}

fn refuses_default_features(entry: &Item) -> bool {
    ["default-features", "default_features"]
        .iter()
        .any(|spelling| item_at(entry, &[spelling]).as_bool() == Some(false))
}

fn is_identifier(text: &str) -> bool {
    matches!(tokens::lex(text).as_deref(), Ok([TokenTree::Ident(_)]))
}

/// The strings in a TOML array. Any other value has none.
fn strings(list: &Item) -> Vec<String> {
    let Some(array) = list.as_array() else {
        return Vec::new();
    };
    array
        .iter()
        .filter_map(|value| value.as_str())
        .map(str::to_owned)
        .collect()
}
