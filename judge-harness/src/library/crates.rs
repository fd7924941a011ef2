//! Finds the library's crate and the crates that it depends on by path, each with the features
//! that Cargo would turn on.

use super::dependency_entry::{self, DependencyEntry, read_manifest, strings};
use super::tokens;
use crate::language::DEFAULT_EDITION;
use crate::model::problem::MANIFEST;
use crate::workspace::manifest::{inherits, item_at};
use crate::workspace::root_around;
use crate::{files, os};
use anyhow::{Result, ensure};
use proc_macro2::TokenTree;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use toml_edit::Item;

/// The position of a crate in the list that `load` returns.
pub type CrateId = usize;

pub const LIBRARY_CRATE: CrateId = 0;

/// The library's own crate, or a crate that the library depends on by path.
pub struct Crate {
    /// The crate's name as it is written in code, with `_` instead of `-`.
    pub name: String,
    pub root_file: PathBuf,
    /// The Rust edition in `Cargo.toml`, or the one that it inherits from its workspace.
    pub manifest_edition: Option<String>,
    pub features: BTreeSet<String>,
    /// The dependencies that are turned on, by their keys in `Cargo.toml`. An optional dependency
    /// is included only if a feature turns it on.
    pub dependencies: BTreeMap<String, Dependency>,
    pub folder: PathBuf,
    manifest: Item,
}

#[derive(Clone, Copy)]
pub enum Dependency {
    /// A dependency without a `path`, such as one from crates.io. It cannot be copied into a
    /// solution.
    Foreign,
    Local {
        id: CrateId,
        /// Whether the entry in `Cargo.toml` has `package = …`. If so, code refers to the crate by
        /// the entry's key, and not by the crate's own name.
        is_renamed: bool,
    },
}

/// Reads the crate in `folder`, and every crate that it depends on by path. Messages show paths
/// relative to `root`.
pub fn load(folder: &Path, root: &Path) -> Result<Vec<Crate>> {
    let mut loader = Loader {
        root,
        crates: Vec::new(),
    };
    loader.add_crate(folder)?;
    loader.turn_on_feature(LIBRARY_CRATE, "default")?;

    for id in 0..loader.crates.len() {
        loader.turn_on_weak_features(id)?;
    }
    Ok(loader.crates)
}

/// Returns the name of the crate in `folder`. If its manifest cannot be read, returns the folder's
/// name as a guess.
pub fn likely_name(folder: &Path) -> String {
    match Crate::read(folder.to_owned(), folder) {
        Ok(found) => found.name,
        Err(_) => folder
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .replace('-', "_"),
    }
}

/// Reads crates and turns on their features and dependencies, as Cargo would.
struct Loader<'a> {
    root: &'a Path,
    crates: Vec<Crate>,
}

impl Loader<'_> {
    /// Loads the crate in `folder` and its non-optional dependencies, unless it is already loaded.
    fn add_crate(&mut self, folder: &Path) -> Result<CrateId> {
        let folder = os::canonical(folder).map_err(files::read_error(folder))?;
        if let Some(id) = self.crates.iter().position(|known| known.folder == folder) {
            return Ok(id);
        }

        let id = self.crates.len();
        self.crates.push(Crate::read(folder, self.root)?);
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
        let Some(entry) = self.crates[owner].dependency_entry(key, self.root)? else {
            return Ok(None);
        };

        // `Foreign` is stored first, and is replaced below if the dependency has a path. This stops
        // the recursion if two crates depend on each other.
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

    /// Turns on a feature of the crate `id`, and everything that the feature implies. `feature` may
    /// have any form that is allowed in `[features]`: `name`, `dep:key`, `key/name` or `key?/name`.
    fn turn_on_feature(&mut self, id: CrateId, feature: &str) -> Result<()> {
        let is_new = self.crates[id].features.insert(feature.to_owned());
        // A weak feature, `key?/name`, is only recorded. `turn_on_weak_features` applies it later.
        if !is_new || feature.contains("?/") {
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
        // A name that is not in `[features]` may be an optional dependency: `key` or `dep:key`.
        if definition.is_none() {
            self.turn_on_dependency(id, feature.trim_start_matches("dep:"))?;
            return Ok(());
        }
        for implied in strings(definition) {
            self.turn_on_feature(id, &implied)?;
        }
        Ok(())
    }

    /// Applies a crate's weak features. `key?/name` turns on the feature `name` of the dependency
    /// `key`, but only if something else has turned on that dependency.
    fn turn_on_weak_features(&mut self, id: CrateId) -> Result<()> {
        for feature in self.crates[id].features.clone() {
            if let Some((key, inner_feature)) = feature.split_once("?/")
                && self.crates[id].dependencies.contains_key(key)
            {
                self.turn_on_feature(id, &format!("{key}/{inner_feature}"))?;
            }
        }
        Ok(())
    }
}

impl Crate {
    /// Reads a crate's `Cargo.toml`. The caller must then turn on its features and the entries of
    /// its `[dependencies]`.
    fn read(folder: PathBuf, root: &Path) -> Result<Crate> {
        let manifest = read_manifest(&folder, root)?;
        let manifest_path = os::relative(&folder.join(MANIFEST), root);

        ensure!(
            manifest.get("package").is_some() || manifest.get("workspace").is_none(),
            "{manifest_path} is a workspace, but the library must be one crate. Create one crate \
             that depends on the others by path, and re-exports them with `pub use`. Then set \
             `library` to that crate's folder in [workspace.metadata.judge] of the top Cargo.toml"
        );

        let lib_name = item_at(&manifest, &["lib", "name"]).as_str();
        let package_name = item_at(&manifest, &["package", "name"]).as_str();
        let name = lib_name.or(package_name).unwrap_or("").replace('-', "_");
        ensure!(
            matches!(tokens::lex(&name).as_deref(), Ok([TokenTree::Ident(_)])),
            "{manifest_path} has no valid package name; correct `name` in its [package] table"
        );

        let lib_path = item_at(&manifest, &["lib", "path"]).as_str();
        Ok(Crate {
            name,
            root_file: folder.join(lib_path.unwrap_or("src/lib.rs")),
            manifest_edition: edition_of(&manifest, &folder, root)?,
            features: BTreeSet::new(),
            dependencies: platform_dependencies(&manifest, &manifest_path, &folder, root)?,
            folder,
            manifest,
        })
    }

    fn required_dependencies(&self) -> Vec<String> {
        dependency_entry::for_all_platforms(&self.manifest)
            .filter(|(_, entry)| item_at(entry, &["optional"]).as_bool() != Some(true))
            .map(|(key, _)| key.to_owned())
            .collect()
    }

    fn dependency_entry(&self, key: &str, root: &Path) -> Result<Option<DependencyEntry>> {
        let entry = item_at(&self.manifest, &["dependencies", key]);
        if entry.is_none() {
            return Ok(None);
        }
        DependencyEntry::read(key, entry, &self.folder, root).map(Some)
    }

    /// Returns the Rust edition that Cargo gives to this crate.
    pub fn edition(&self) -> &str {
        self.manifest_edition.as_deref().unwrap_or(DEFAULT_EDITION)
    }

    pub fn has_default_features(&self) -> bool {
        !strings(item_at(&self.manifest, &["features", "default"])).is_empty()
    }
}

fn edition_of(manifest: &Item, folder: &Path, root: &Path) -> Result<Option<String>> {
    let mut edition = item_at(manifest, &["package", "edition"]).clone();
    if inherits(&edition)
        && let Some(workspace) = root_around(folder)
    {
        let top = read_manifest(&workspace, root)?;
        edition = item_at(&top, &["workspace", "package", "edition"]).clone();
    }
    Ok(edition.as_str().map(str::to_owned))
}

/// Returns the platform-specific dependencies, those in `[target.….dependencies]`.
///
/// Fails if such a dependency has a `path`. Whether that crate and its features must be copied
/// depends on the site's platform, which is not known here.
fn platform_dependencies(
    manifest: &Item,
    manifest_path: &str,
    folder: &Path,
    root: &Path,
) -> Result<BTreeMap<String, Dependency>> {
    let mut dependencies = BTreeMap::new();
    for (key, entry) in dependency_entry::for_platforms(manifest) {
        ensure!(
            DependencyEntry::read(key, entry, folder, root)?
                .folder
                .is_none(),
            "{manifest_path} has `{key}` in [target.….dependencies], but `judge` cannot copy a \
             crate that is only for some platforms; move `{key}` to [dependencies]"
        );

        if item_at(manifest, &["dependencies", key]).is_none() {
            dependencies.insert(key.to_owned(), Dependency::Foreign);
        }
    }
    Ok(dependencies)
}
