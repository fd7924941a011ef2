//! The library's crate and those it depends on by path, with the features that Cargo would turn on.

use super::tokens;
use crate::model::problem::MANIFEST;
use crate::workspace::manifest::{self, at};
use crate::workspace::root_around;
use crate::{files, os};
use anyhow::{Result, ensure};
use proc_macro2::TokenTree;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use toml_edit::Item;

pub struct Crate {
    pub name: String,
    pub root_file: PathBuf,
    pub features: BTreeSet<String>,
    /// Those that are on, by their keys in the manifest: each crate's index, or `None` for a registry's.
    pub dependencies: BTreeMap<String, Option<usize>>,
    /// For a dependency that is called something else than its crate.
    pub renamed: BTreeSet<String>,
    folder: PathBuf,
    manifest: Item,
}

/// The library itself comes first.
pub fn load(folder: &Path) -> Result<Vec<Crate>> {
    let mut crates = Crates(Vec::new());
    crates.add(folder)?;
    crates.turn_on(0, "default")?;
    // `name?/feature` counts once something else has turned `name` on.
    for index in 0..crates.0.len() {
        for feature in crates.0[index]
            .features
            .clone()
            .iter()
            .filter(|it| it.contains("?/"))
        {
            if crates.0[index]
                .dependencies
                .contains_key(feature.split('?').next().unwrap_or(""))
            {
                crates.turn_on(index, &feature.replace('?', ""))?;
            }
        }
    }
    Ok(crates.0)
}

struct Crates(Vec<Crate>);

fn read(folder: &Path) -> Result<Item> {
    Ok(
        manifest::read(folder, &folder.join(MANIFEST).display().to_string())?
            .as_item()
            .clone(),
    )
}

fn strings(list: &Item) -> Vec<String> {
    list.as_array()
        .into_iter()
        .flatten()
        .filter_map(|it| it.as_str())
        .map(str::to_owned)
        .collect()
}

impl Crates {
    fn add(&mut self, folder: &Path) -> Result<usize> {
        let folder = os::canonical(folder).map_err(files::reading(folder))?;
        if let Some(known) = self.0.iter().position(|it| it.folder == folder) {
            return Ok(known);
        }
        let (index, manifest) = (self.0.len(), read(&folder)?);
        let text = |keys: [&str; 2]| at(&manifest, &keys).as_str();
        let name = text(["lib", "name"]).or(text(["package", "name"]));
        let name = name.unwrap_or("").replace('-', "_");
        ensure!(
            matches!(tokens::lex(&name).as_deref(), Ok([TokenTree::Ident(_)])),
            "{} has no valid package name; correct it",
            folder.join(MANIFEST).display()
        );
        let root_file = folder.join(text(["lib", "path"]).unwrap_or("src/lib.rs"));
        let listed = at(&manifest, &["dependencies"])
            .as_table_like()
            .into_iter()
            .flat_map(|it| it.iter());
        let required = listed.filter(|(_, entry)| at(entry, &["optional"]).as_bool() != Some(true));
        let required: Vec<String> = required.map(|(key, _)| key.to_owned()).collect();
        let (features, dependencies, renamed) = Default::default();
        self.0.push(Crate {
            name,
            root_file,
            features,
            dependencies,
            renamed,
            folder,
            manifest,
        });
        for key in required {
            self.depend(index, &key)?;
        }
        Ok(index)
    }

    /// Turns on the dependency with this key, and returns its index unless it is a registry's.
    fn depend(&mut self, index: usize, key: &str) -> Result<Option<usize>> {
        let this = &mut self.0[index];
        let mut entry = at(&this.manifest, &["dependencies", key]).clone();
        if entry.is_none() || this.dependencies.contains_key(key) {
            return Ok(this.dependencies.get(key).copied().flatten());
        }
        this.dependencies.insert(key.to_owned(), None);
        let (mut base, mut features) = (this.folder.clone(), strings(at(&entry, &["features"])));
        if at(&entry, &["workspace"]).as_bool() == Some(true)
            && let Some(root) = root_around(&base)
        {
            (entry, base) = (
                at(&read(&root)?, &["workspace", "dependencies", key]).clone(),
                root,
            );
            features.extend(strings(at(&entry, &["features"])));
        }
        let Some(path) = at(&entry, &["path"]).as_str() else {
            return Ok(None);
        };
        if !at(&entry, &["package"]).is_none() {
            this.renamed.insert(key.to_owned());
        }
        let is_off = |key: &str| at(&entry, &[key]).as_bool() == Some(false);
        if !is_off("default-features") && !is_off("default_features") {
            features.push("default".to_owned());
        }
        let other = self.add(&base.join(path))?;
        self.0[index]
            .dependencies
            .insert(key.to_owned(), Some(other));
        features
            .iter()
            .try_for_each(|feature| self.turn_on(other, feature))?;
        Ok(Some(other))
    }

    fn turn_on(&mut self, index: usize, feature: &str) -> Result<()> {
        if !self.0[index].features.insert(feature.to_owned()) {
            return Ok(());
        }
        if let Some((key, inner)) = feature.split_once('/') {
            // An optional dependency is a feature too.
            self.turn_on(index, key)?;
            return self
                .depend(index, key)?
                .map_or(Ok(()), |other| self.turn_on(other, inner));
        }
        let implied = at(&self.0[index].manifest, &["features", feature]).clone();
        if implied.is_none() {
            self.depend(index, feature.trim_start_matches("dep:"))?;
        }
        strings(&implied)
            .iter()
            .try_for_each(|feature| self.turn_on(index, feature))
    }
}
