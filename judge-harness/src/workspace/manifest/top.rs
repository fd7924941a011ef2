//! Reads the `Cargo.toml` at the root of a workspace.

use super::document::{self, item_at};
use super::judge_table;
use super::placement::{self, OneWordKeys};
use crate::model::problem::MANIFEST;
use crate::model::settings::WorkspaceSettings;
use crate::os;
use anyhow::{Context, Result, anyhow};
use std::path::Path;
use std::sync::Arc;
use toml_edit::{Document, Item, Value};

/// An entry of `workspace.members` is a glob if it contains one of these characters.
pub(super) const GLOB_CHARACTERS: [char; 3] = ['*', '?', '['];

pub struct TopManifest {
    /// The paths of the workspace members, relative to the root and sorted. Globs are already
    /// expanded.
    pub members: Vec<String>,
    /// The settings in `[workspace.metadata.judge]`, which all problems share.
    pub shared: Arc<WorkspaceSettings>,
    /// The `[workspace.package]` table, whose values a member inherits with `key.workspace = true`.
    inheritable: Item,
}

impl TopManifest {
    pub fn read(root: &Path) -> Result<TopManifest> {
        let manifest = document::read(root, MANIFEST)?;
        TopManifest::parse(root, &manifest).context(MANIFEST)
    }

    pub(super) fn inherited(&self, key: &str) -> Option<&str> {
        self.inheritable.get(key)?.as_str()
    }

    fn parse(root: &Path, manifest: &Document<String>) -> Result<TopManifest> {
        placement::check(manifest, OneWordKeys::MayBeForOtherTools)?;

        let workspace = item_at(manifest.as_item(), &["workspace"]);
        let mut shared: WorkspaceSettings = judge_table::parse(judge_table::find(workspace))?;
        shared.root = root.to_owned();

        Ok(TopManifest {
            members: member_paths(root, workspace)?,
            shared: Arc::new(shared),
            inheritable: item_at(workspace, &["package"]).clone(),
        })
    }
}

fn member_paths(root: &Path, workspace: &Item) -> Result<Vec<String>> {
    let excluded = path_list(workspace, "exclude")?;

    let mut paths = Vec::new();
    for entry in path_list(workspace, "members")? {
        if entry.contains(GLOB_CHARACTERS) {
            paths.extend(crates_matching(root, entry, &excluded)?);
        } else {
            paths.push(os::with_slashes(Path::new(entry)));
        }
    }

    paths.sort_unstable();
    paths.dedup();
    Ok(paths)
}

/// Returns the paths in one list of the `[workspace]` table, such as `members`. A leading `./` and
/// a trailing `/` are removed.
pub(super) fn path_list<'a>(workspace: &'a Item, key: &str) -> Result<Vec<&'a str>> {
    let Some(item) = workspace.get(key) else {
        return Ok(Vec::new());
    };

    let paths: Vec<&str> = item
        .as_array()
        .and_then(|array| array.iter().map(Value::as_str).collect())
        .with_context(|| format!("`workspace.{key}` must be a list of strings"))?;

    Ok(paths
        .iter()
        .map(|path| path.trim_start_matches("./").trim_end_matches('/'))
        .collect())
}

/// Returns the folders that match the glob `pattern`, contain a `Cargo.toml`, and are not in
/// `excluded`. The paths are relative to `root`.
fn crates_matching(root: &Path, pattern: &str, excluded: &[&str]) -> Result<Vec<String>> {
    let escaped_root = glob::Pattern::escape(&os::with_slashes(root));
    let manifests = glob::glob(&format!("{escaped_root}/{pattern}/{MANIFEST}"))
        .map_err(|_| anyhow!("the pattern {pattern:?} in `members` is not valid; correct it"))?;

    let mut paths = Vec::new();
    for manifest in manifests.flatten() {
        if let Some(folder) = manifest.parent()
            && let Ok(path) = folder.strip_prefix(root)
            && !excluded.iter().any(|entry| path.starts_with(entry))
        {
            paths.push(os::with_slashes(path));
        }
    }
    Ok(paths)
}
