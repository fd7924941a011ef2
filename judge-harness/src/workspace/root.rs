//! Finds the root folder of a workspace, or turns a folder into a workspace.

use crate::files::{self, atomic};
use crate::model::problem::MANIFEST;
use crate::{hint, os};
use anyhow::{Result, bail};
use std::fs;
use std::path::{Path, PathBuf};
use toml_edit::Document;

const NEW_MANIFEST: &str = "[workspace]\nresolver = \"2\"\nmembers = [\n]\n";
const NEW_GITIGNORE: &[u8] = b"/target/\n*.snap.new\n.judge-*\n";

/// The root of the workspace that contains the current folder.
pub fn find_root() -> Result<PathBuf> {
    let here = current_folder()?;

    match root_around(&here) {
        Some(root) => Ok(root),
        None => bail!(
            "no workspace in {} or above; {} starts one in a folder without a Cargo.toml, \
             as does a Cargo.toml that holds the line [workspace]",
            here.display(),
            hint::quoted(&["new", "NAME"])
        ),
    }
}

/// The absolute path of the current folder, with symbolic links resolved.
pub fn current_folder() -> Result<PathBuf> {
    let here = Path::new(".");
    os::canonical(here).map_err(files::read_error(here))
}

/// The nearest workspace root at or above `folder`.
pub fn root_around(folder: &Path) -> Option<PathBuf> {
    folder
        .ancestors()
        .find(|ancestor| is_root(ancestor))
        .map(Path::to_owned)
}

/// Whether the folder has a manifest with a `[workspace]` table.
pub fn is_root(folder: &Path) -> bool {
    let text = fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();

    match Document::parse(&text) {
        Ok(manifest) => manifest.contains_key("workspace"),
        // A broken manifest must not send the search on to some workspace further up.
        Err(_) => text.contains("[workspace"),
    }
}

/// Makes a folder the root of a workspace, unless the folder is a root already.
pub fn start_workspace(root: &Path) -> Result<()> {
    start_workspace_with(root, "")
}

/// Does the same as [`start_workspace`], and ends the new manifest with `more_tables`.
pub(super) fn start_workspace_with(root: &Path, more_tables: &str) -> Result<()> {
    let manifest = root.join(MANIFEST);

    // The manifest is written last, so that a killed command leaves no workspace that is half made.
    if !manifest.exists() {
        // This write fails if the user already has a `.gitignore`, and the user's file stays.
        let _ = atomic::create(&root.join(".gitignore"), NEW_GITIGNORE);
    }
    let created = atomic::create(&manifest, format!("{NEW_MANIFEST}{more_tables}").as_bytes());

    // Another `judge` process may have written the manifest first, which is just as good.
    if is_root(root) { Ok(()) } else { created }
}
