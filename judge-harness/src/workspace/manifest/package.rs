//! Builds a [`Problem`] from the `Cargo.toml` of one crate.

use super::document::item_at;
use super::judge_table;
use super::placement::{self, OneWordKeys};
use super::references::inherits;
use super::top::TopManifest;
use crate::language::rust;
use crate::model::problem::{HELPERS_FOLDER, SOLUTION};
use crate::model::{Problem, Settings};
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;
use std::sync::Arc;
use toml_edit::{Document, Item};

pub fn name(manifest: &Document<String>) -> Option<&str> {
    item_at(manifest.as_item(), &["package", "name"]).as_str()
}

/// Returns `None` if the manifest has no `[package.metadata.judge]` table. `path` is the crate's
/// folder, relative to the workspace root.
pub fn problem(
    manifest: &Document<String>,
    top: &TopManifest,
    path: &str,
) -> Result<Option<Problem>> {
    let package = item_at(manifest.as_item(), &["package"]);
    let name = own_or_inherited(package, top, "name")?
        .context("the package has no name; add `name` to [package]")?;

    let table = judge_table::find(package);
    if table.is_none() {
        placement::check(manifest, OneWordKeys::MayBeForOtherTools)?;
        return Ok(None);
    }
    placement::check(manifest, OneWordKeys::AreOurs)?;
    check_binary_paths(manifest)?;

    let settings: Settings = judge_table::parse(table)?;
    let rust_version = own_or_inherited(package, top, "rust-version")?;
    if let Some(version) = &rust_version {
        ensure!(
            rust::major_and_minor(version).is_some(),
            "`rust-version` must be like \"1.92\", not {version:?}"
        );
    }

    Ok(Some(Problem {
        name,
        folder: top.shared.root.join(path),
        member: path.to_owned(),
        solution: SOLUTION.to_owned(),
        title: own_or_inherited(package, top, "description")?,
        manifest_edition: own_or_inherited(package, top, "edition")?,
        rust_version,
        site: settings.named_site()?,
        settings,
        shared: Arc::clone(&top.shared),
    }))
}

/// For `key.workspace = true`, the value comes from the workspace's `Cargo.toml`.
fn own_or_inherited(package: &Item, top: &TopManifest, key: &str) -> Result<Option<String>> {
    let Some(value) = package.get(key) else {
        return Ok(None);
    };
    if inherits(value) {
        return Ok(top.inherited(key).map(str::to_owned));
    }

    match value.as_str() {
        Some(text) => Ok(Some(text.to_owned())),
        None => bail!("`{key}` must be a string; put its value in quotes"),
    }
}

/// Fails if a `[[bin]]` table points to a solution other than `src/main.rs`. `judge` tests
/// `src/main.rs`, so Cargo and `judge` would build different programs.
fn check_binary_paths(manifest: &Document<String>) -> Result<()> {
    let Some(binaries) = manifest.get("bin") else {
        return Ok(());
    };

    // Access by index works both for `[[bin]]` tables and for an inline array.
    for binary in (0..).map_while(|index: usize| binaries.get(index)) {
        let path = item_at(binary, &["path"]).as_str().unwrap_or(SOLUTION);
        let path = path.replace('\\', "/");
        let file = Path::new(path.trim_start_matches("./"));

        // Files in `judge/`, such as a checker, are allowed. The user may list them as binaries so
        // that an editor checks their code.
        ensure!(
            file == Path::new(SOLUTION) || file.starts_with(HELPERS_FOLDER),
            "[[bin]] names {}, but only src/main.rs is judged and submitted; move the solution \
             there, and remove `path` from [[bin]]",
            file.display()
        );
    }
    Ok(())
}
