//! Reads a manifest as a TOML document, and looks up values in it.

use crate::model::problem::MANIFEST;
use anyhow::{Result, anyhow};
use std::fs;
use std::path::Path;
use toml_edit::{Document, Item};

/// Parses the manifest in `folder`. An error message calls the file `shown_path`.
pub fn read(folder: &Path, shown_path: &str) -> Result<Document<String>> {
    let text = fs::read_to_string(folder.join(MANIFEST)).map_err(|cause| {
        anyhow!(
            "cannot read {shown_path}: {cause}; \
             restore it as UTF-8, or correct the workspace's member list"
        )
    })?;

    Document::parse(text)
        .map_err(|error| anyhow!("{shown_path} is not valid TOML; correct it\n{error}"))
}

/// Follows a list of keys through nested tables. The result is `Item::None` if a key is missing.
pub fn item_at<'a>(table: &'a Item, keys: &[&str]) -> &'a Item {
    keys.iter()
        .try_fold(table, |item, key| item.get(key))
        .unwrap_or(&Item::None)
}
