//! Changes one value in a `Cargo.toml`, and keeps the user's formatting and comments.

use super::document;
use crate::files::atomic;
use crate::model::problem::MANIFEST;
use crate::text::BOM;
use anyhow::{Context, Result};
use std::path::Path;
use toml_edit::{DocumentMut, Item};

pub(super) const CHANGED_MEANWHILE: &str =
    "Cargo.toml changed while this command was running; run the command again";

/// `keys` selects a value of the `Cargo.toml` in `folder`, such as `["package", "name"]`.
pub fn set_string(folder: &Path, keys: &[impl AsRef<str>], text: &str) -> Result<()> {
    let set_value = |document: &mut DocumentMut| {
        let value = keys
            .iter()
            .try_fold(document.as_item_mut(), |item, key| {
                item.get_mut(key.as_ref())
            })
            .and_then(Item::as_value_mut)
            .context(CHANGED_MEANWHILE)?;

        let spacing_and_comments = value.decor().clone();
        *value = text.into();
        *value.decor_mut() = spacing_and_comments;
        Ok(())
    };
    rewrite_file(folder, |manifest| edit_text(manifest, set_value))
}

/// Replaces the text of the `Cargo.toml` in `folder`. `change` receives the old text and returns
/// the new text. The file is not written if the text is unchanged.
pub(super) fn rewrite_file(
    folder: &Path,
    change: impl FnOnce(&str) -> Result<String>,
) -> Result<()> {
    let manifest = document::read(folder, MANIFEST)?;
    let old_text = manifest.raw();
    let new_text = change(old_text)?;
    if new_text == old_text {
        return Ok(());
    }

    let file = folder.join(MANIFEST);
    atomic::replace(&file, old_text.as_bytes(), new_text.as_bytes())
}

pub(super) fn edit_text(
    manifest: &str,
    change: impl FnOnce(&mut DocumentMut) -> Result<()>,
) -> Result<String> {
    let mut document: DocumentMut = manifest.parse()?;
    change(&mut document)?;

    // toml_edit keeps comments and spacing, but loses CRLF line ends and a byte order mark.
    let mut text = document.to_string();
    if manifest.contains("\r\n") {
        text = text.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    if manifest.starts_with(BOM) && !text.starts_with(BOM) {
        text.insert_str(0, BOM);
    }
    Ok(text)
}
