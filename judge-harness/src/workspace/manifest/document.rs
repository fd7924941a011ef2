//! Reads a `Cargo.toml` as a TOML document, and finds values in it.

use crate::model::problem::MANIFEST;
use anyhow::{Result, anyhow};
use std::fs;
use std::path::Path;
use toml_edit::{Document, Item};

/// Parses the `Cargo.toml` in `folder`. Error messages use `shown_path` as the name of the file.
pub fn read(folder: &Path, shown_path: &str) -> Result<Document<String>> {
    let text = fs::read_to_string(folder.join(MANIFEST)).map_err(|cause| {
        anyhow!(
            "cannot read {shown_path}: {cause}; make sure that the file exists and is saved as \
             UTF-8, or correct `members` in the workspace's Cargo.toml"
        )
    })?;

    Document::parse(text)
        .map_err(|error| anyhow!("{shown_path} is not valid TOML; correct it\n{error}"))
}

/// Returns the value at a path of nested keys, such as `["package", "name"]`. Returns `Item::None`
/// if a key is missing.
pub fn item_at<'a>(table: &'a Item, keys: &[&str]) -> &'a Item {
    keys.iter()
        .try_fold(table, |item, key| item.get(key))
        .unwrap_or(&Item::None)
}
