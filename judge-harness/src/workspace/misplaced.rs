//! Finds our settings where they would have no effect, since Cargo at most warns of them.

use crate::model::problem::{HELPERS, SOLUTION};
use crate::model::settings::{Shared, Table};
use crate::model::{ManifestFault, Settings};
use std::sync::LazyLock;
use toml_edit::{Item, TableLike};

pub const OURS: &str = "judge";

static KEYS: LazyLock<Vec<String>> = LazyLock::new(Settings::keys);
static SHARED_KEYS: LazyLock<Vec<String>> = LazyLock::new(Shared::keys);

/// The first such setting or table in a manifest.
pub fn setting(manifest: &dyn TableLike, is_problem: bool) -> Option<ManifestFault> {
    search(manifest, &[], is_problem)
}

fn search(table: &dyn TableLike, path: &[&str], is_problem: bool) -> Option<ManifestFault> {
    let in_metadata = matches!(path, ["package" | "workspace", "metadata"]);
    let in_dependencies = path.last().is_some_and(|last| last.ends_with("dependencies"));
    // There, a table may be called anything.
    let names_are_free = in_dependencies || matches!(path, ["profile" | "patch", ..]);
    table.iter().find_map(|(key, item)| {
        let is_shared = SHARED_KEYS.iter().any(|shared| shared == key);
        let fault =
            || ManifestFault::Misplaced { key: key.to_owned(), table: path.join("."), is_shared };
        let inner = [path, &[key]].concat();
        if let Some(table) = item.as_table_like() {
            return match key {
                OURS if path == ["package", "metadata"] => None,
                OURS if in_metadata => search(table, &inner, true),
                _ if is_like_ours(key) && !names_are_free => Some(fault()),
                // Another tool's table may use the same plain words.
                _ => search(table, &inner, is_problem && !in_metadata),
            };
        }
        if let Some(tables) = item.as_array_of_tables() {
            return tables.iter().find_map(|table| search(table, &inner, is_problem));
        }
        let key = key.replace('_', "-");
        let is_version = in_dependencies
            && item.as_str().is_some_and(|text| !text.starts_with(char::is_alphabetic));
        let is_ours = KEYS.contains(&key) && (key.contains('-') || is_problem)
            || is_shared && matches!(path, [] | ["workspace"] | ["workspace", "metadata"]);
        (is_ours && !is_version).then(fault)
    })
}

fn is_like_ours(key: &str) -> bool {
    strsim::damerau_levenshtein(&key.to_lowercase(), OURS) <= 1
}

/// A `[[bin]]` that Cargo builds in place of the solution. Helpers may be listed for an editor.
pub fn binary(manifest: &dyn TableLike) -> Option<ManifestFault> {
    let binaries = manifest.get("bin").unwrap_or(&Item::None);
    let paths = (0..)
        .map_while(|index: usize| binaries.get(index))
        .filter_map(|bin| bin.get("path")?.as_str());
    let mut paths = paths.map(|path| path.replace('\\', "/").trim_start_matches("./").to_owned());
    paths
        .find(|path| path != SOLUTION && !path.starts_with(&format!("{HELPERS}/")))
        .map(ManifestFault::OtherBinary)
}
