//! Finds the library's crate and the crates that it depends on by path, each with the features
//! that Cargo would turn on.

use super::dependency_entry::{self, DependencyEntry, read_manifest, strings};
use super::tokens;
use crate::model::problem::MANIFEST;
use crate::workspace::manifest::item_at;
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
    pub folder: PathBuf,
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

/// The name of the crate in `folder`, or else the folder's own name if the crate cannot be read.
pub fn likely_name(folder: &Path) -> String {
    match Crate::read(folder.to_owned()) {
        Ok(found) => found.name,
        Err(_) => folder
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .replace('-', "_"),
    }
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

impl Crate {
    /// Reads a crate's manifest. No feature is turned on yet, and nothing in `[dependencies]`.
    fn read(folder: PathBuf) -> Result<Crate> {
        let manifest = read_manifest(&folder)?;

        ensure!(
            manifest.get("package").is_some() || manifest.get("workspace").is_none(),
            "{} is a workspace, and the library must be one crate; \
             make a crate that depends on the others by path and re-exports them with `pub use`, \
             and set `library` to its folder in the top Cargo.toml's [workspace.metadata.judge]",
            folder.join(MANIFEST).display()
        );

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
            dependencies: platform_dependencies(&manifest, &folder)?,
            folder,
            manifest,
        })
    }

    /// The keys of the dependencies that are not optional.
    fn required_dependencies(&self) -> Vec<String> {
        dependency_entry::for_all_platforms(&self.manifest)
            .filter(|(_, entry)| item_at(entry, &["optional"]).as_bool() != Some(true))
            .map(|(key, _)| key.to_owned())
            .collect()
    }

    /// Reads one entry of `[dependencies]`.
    fn dependency_entry(&self, key: &str) -> Result<Option<DependencyEntry>> {
        let entry = item_at(&self.manifest, &["dependencies", key]);
        if entry.is_none() {
            return Ok(None);
        }
        DependencyEntry::read(key, entry, &self.folder).map(Some)
    }

    /// Whether turning off the default features would turn off anything.
    pub fn has_default_features(&self) -> bool {
        !strings(item_at(&self.manifest, &["features", "default"])).is_empty()
    }
}

/// The dependencies in a crate's `[target.….dependencies]`. One with a path is refused, because
/// only the site's compiler knows whether the copy needs that crate and its features.
fn platform_dependencies(manifest: &Item, folder: &Path) -> Result<BTreeMap<String, Dependency>> {
    let mut dependencies = BTreeMap::new();
    for (key, entry) in dependency_entry::for_platforms(manifest) {
        ensure!(
            DependencyEntry::read(key, entry, folder)?.folder.is_none(),
            "{} has `{key}` in [target.….dependencies], which the copy cannot follow; \
             move it to [dependencies]",
            folder.join(MANIFEST).display()
        );

        if item_at(manifest, &["dependencies", key]).is_none() {
            dependencies.insert(key.to_owned(), Dependency::Foreign);
        }
    }
    Ok(dependencies)
}

fn is_identifier(text: &str) -> bool {
    matches!(tokens::lex(text).as_deref(), Ok([TokenTree::Ident(_)]))
}
