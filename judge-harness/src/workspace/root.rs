//! Finds the root folder of a workspace, or turns a folder into a workspace.

use super::cargo_rules;
use crate::files::{self, atomic};
use crate::model::problem::MANIFEST;
use crate::{hint, os};
use anyhow::{Result, bail};
use std::fs;
use std::path::{Path, PathBuf};
use toml_edit::Document;

const NEW_MANIFEST: &str = "[workspace]\nresolver = \"2\"\nmembers = [\n]\n";
const NEW_GITIGNORE: &[u8] = b"/target/\n*.snap.new\n.judge-*\n";

/// Finds the root of the workspace that contains the current folder.
pub fn find_root() -> Result<PathBuf> {
    let here = current_folder()?;

    match root_around(&here) {
        Some(root) => Ok(root),
        None => bail!(
            "there is no workspace in {} or above; to create one, run {} in a folder without a \
             Cargo.toml, or add the line [workspace] to a Cargo.toml",
            here.display(),
            hint::quoted(&["new", "NAME"])
        ),
    }
}

/// Returns the absolute path of the current folder, with symbolic links resolved.
pub fn current_folder() -> Result<PathBuf> {
    let here = Path::new(".");
    os::canonical(here).map_err(files::read_error(here))
}

pub fn root_around(folder: &Path) -> Option<PathBuf> {
    folder
        .ancestors()
        .find(|ancestor| is_root(ancestor))
        .map(Path::to_owned)
}

pub fn is_root(folder: &Path) -> bool {
    let text = fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();

    match Document::parse(&text) {
        Ok(manifest) => manifest.contains_key("workspace"),
        // The file is not valid TOML, so search its text. Otherwise a typing error in this file
        // would make `judge` use a different workspace in a parent folder.
        Err(_) => text.contains("[workspace"),
    }
}

/// Does nothing if `root` already is the root of a workspace.
pub fn start_workspace(root: &Path) -> Result<()> {
    // Another `judge` process may have just created the workspace, which is not an error.
    if let Some(objection) = cargo_rules::objection_to_new_root(root)
        && !is_root(root)
    {
        bail!(
            "there is no workspace here, and {} cannot become one, because it {objection}; run \
             the command in an empty folder",
            root.display()
        );
    }
    start_workspace_with(root, "")
}

/// `more_tables` is TOML text that is appended to the new `Cargo.toml`.
pub(super) fn start_workspace_with(root: &Path, more_tables: &str) -> Result<()> {
    let manifest = root.join(MANIFEST);

    // Write `.gitignore` before `Cargo.toml`. If the command is killed between the two, the folder
    // is not yet a workspace, so the next attempt completes it.
    if !manifest.exists() {
        // If the user already has a `.gitignore`, this write fails and that file is kept.
        let _ = atomic::create(&root.join(".gitignore"), NEW_GITIGNORE);
    }
    let created = atomic::create(&manifest, format!("{NEW_MANIFEST}{more_tables}").as_bytes());

    // Ignore a failed write if another `judge` process has just created the workspace.
    if is_root(root) { Ok(()) } else { created }
}
