//! Reads what a manifest says about one dependency.

use crate::model::problem::MANIFEST;
use crate::os;
use crate::workspace::manifest::{self, inherits, item_at};
use crate::workspace::root_around;
use anyhow::Result;
use std::path::{Path, PathBuf};
use toml_edit::Item;

/// One dependency in a `Cargo.toml`, such as `gcd = { path = "../gcd" }`.
pub struct DependencyEntry {
    pub folder: Option<PathBuf>,
    /// Whether the entry has `package = …`, so that code calls the crate by the entry's key.
    pub is_renamed: bool,
    /// The features that the entry asks for, including `default`.
    pub features: Vec<String>,
}

impl DependencyEntry {
    /// Reads a dependency entry of the `Cargo.toml` in `folder`. If the entry has
    /// `workspace = true`, the matching entry of `[workspace.dependencies]` is read too.
    /// Messages show paths relative to `root`.
    pub fn read(key: &str, entry: &Item, folder: &Path, root: &Path) -> Result<DependencyEntry> {
        let mut entry = entry.clone();
        let mut path_base = folder.to_owned();
        let mut features = strings(item_at(&entry, &["features"]));
        if inherits(&entry)
            && let Some(workspace) = root_around(folder)
        {
            let top = read_manifest(&workspace, root)?;
            entry = item_at(&top, &["workspace", "dependencies", key]).clone();
            features.extend(strings(item_at(&entry, &["features"])));
            path_base = workspace;
        }
        if !turns_off_default_features(&entry) {
            features.push("default".to_owned());
        }

        let path = item_at(&entry, &["path"]).as_str();
        Ok(DependencyEntry {
            folder: path.map(|path| path_base.join(path)),
            is_renamed: !item_at(&entry, &["package"]).is_none(),
            features,
        })
    }
}

pub fn for_all_platforms(manifest: &Item) -> impl Iterator<Item = (&str, &Item)> {
    entries(item_at(manifest, &["dependencies"]))
}

pub fn for_platforms(manifest: &Item) -> impl Iterator<Item = (&str, &Item)> {
    entries(item_at(manifest, &["target"])).flat_map(|(_, target)| for_all_platforms(target))
}

fn entries(table: &Item) -> impl Iterator<Item = (&str, &Item)> {
    let table = table.as_table_like();
    table.into_iter().flat_map(|table| table.iter())
}

pub fn read_manifest(folder: &Path, root: &Path) -> Result<Item> {
    let shown_path = os::relative(&folder.join(MANIFEST), root);
    let document = manifest::read(folder, &shown_path)?;
    Ok(document.as_item().clone())
}

fn turns_off_default_features(entry: &Item) -> bool {
    ["default-features", "default_features"]
        .iter()
        .any(|spelling| item_at(entry, &[spelling]).as_bool() == Some(false))
}

pub fn strings(list: &Item) -> Vec<String> {
    let Some(array) = list.as_array() else {
        return Vec::new();
    };
    array
        .iter()
        .filter_map(|value| value.as_str())
        .map(str::to_owned)
        .collect()
}
