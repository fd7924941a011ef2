//! Reads the `Cargo.toml` files.

use super::{Member, misplaced};
use crate::files::{self, atomic};
use crate::model::problem::MANIFEST;
use crate::model::settings::{Shared, Table};
use crate::model::{Fault, ManifestFault, Problem, Result, Settings};
use crate::os;
use crate::text::names;
use serde::de::IntoDeserializer;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use toml_edit::{Document, InlineTable, Item, Value};

type Parsed<T> = std::result::Result<T, ManifestFault>;

pub fn fault_in(path: &str) -> impl Fn(ManifestFault) -> Fault {
    move |fault| Fault::Manifest { path: path.to_owned(), fault: Box::new(fault) }
}

fn here() -> Result<PathBuf> {
    Ok(os::canonical(Path::new(".")).map_err(files::Error::reading(Path::new(".")))?)
}

/// Makes the current folder a workspace.
pub fn start() -> Result<PathBuf> {
    let root = here()?;
    match atomic::create(&root.join(MANIFEST), b"[workspace]\nresolver = \"2\"\nmembers = [\n]\n") {
        Ok(()) => Ok(root),
        // Another `judge` was first, or the folder is some other crate's.
        Err(_) if root.join(MANIFEST).exists() => find_root(),
        Err(error) => Err(error.into()),
    }
}

/// The nearest folder, from the current one upward, whose manifest has `[workspace]`.
pub fn find_root() -> Result<PathBuf> {
    let start = here()?;
    let is_root = |folder: &&Path| {
        let text = fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();
        // A broken manifest must not send the search on to some workspace further up.
        Document::parse(&text)
            .map_or(text.contains("[workspace"), |toml| toml.contains_key("workspace"))
    };
    let root = start.ancestors().find(is_root).map(Path::to_owned);
    root.ok_or_else(|| Fault::NoWorkspace { start: start.display().to_string() })
}

pub fn read(folder: &Path) -> Parsed<Document<String>> {
    let text = fs::read_to_string(folder.join(MANIFEST));
    let text = text.map_err(|error| ManifestFault::Unreadable(error.into()))?;
    Document::parse(text).map_err(|error| ManifestFault::NotToml(error.to_string()))
}

/// What the workspace's own manifest says.
pub struct Top {
    pub members: Vec<String>,
    pub shared: Arc<Shared>,
    /// For members that inherit theirs.
    edition: Option<String>,
}

pub fn top(root: &Path) -> Result<Top> {
    let top = read(root).and_then(|manifest| {
        misplaced::setting(manifest.as_table(), false).map_or(Ok(()), Err)?;
        let edition = manifest
            .get("workspace")
            .and_then(|table| table.get("package")?.get("edition")?.as_str());
        let table =
            manifest.get("workspace").and_then(|table| table.get("metadata")?.get(misplaced::OURS));
        let mut shared: Shared = table
            .map(|table| parse("workspace.metadata.judge", table))
            .transpose()?
            .unwrap_or_default();
        shared.root = root.to_owned();
        Ok(Top {
            shared: Arc::new(shared),
            members: expand_members(root, &manifest)?,
            edition: edition.map(str::to_owned),
        })
    });
    top.map_err(fault_in(MANIFEST))
}

fn expand_members(root: &Path, manifest: &Document<String>) -> Parsed<Vec<String>> {
    let list = |key: &'static str| -> Parsed<Vec<&str>> {
        let Some(item) = manifest.get("workspace").and_then(|table| table.get(key)) else {
            return Ok(Vec::new());
        };
        let strings: Option<Vec<&str>> =
            item.as_array().and_then(|array| array.iter().map(Value::as_str).collect());
        let strings = strings.ok_or(ManifestFault::NotAList { key })?.into_iter();
        Ok(strings.map(|path| path.trim_start_matches("./").trim_end_matches('/')).collect())
    };
    let excluded = list("exclude")?;
    let mut paths = Vec::new();
    for entry in list("members")? {
        if !entry.contains(['*', '?', '[']) {
            paths.push(os::with_slashes(Path::new(entry)));
            continue;
        }
        let pattern =
            format!("{}/{entry}/{MANIFEST}", glob::Pattern::escape(&os::with_slashes(root)));
        let matches = glob::glob(&pattern).map_err(|_| ManifestFault::BadPattern(entry.into()))?;
        for manifest in matches.flatten() {
            let folder = manifest.parent().and_then(|folder| folder.strip_prefix(root).ok());
            let folder =
                folder.filter(|folder| !excluded.iter().any(|path| folder.starts_with(path)));
            paths.extend(folder.map(os::with_slashes));
        }
    }
    paths.sort_unstable();
    paths.dedup();
    Ok(paths)
}

pub fn member(root: &Path, top: &Top, path: &str) -> Member {
    let folder = root.join(path);
    let mut name = path.rsplit('/').next().unwrap_or(path).to_owned();
    let problem = read(&folder).and_then(|manifest| {
        let package = manifest.get("package").unwrap_or(&Item::None);
        let text = |key: &str| package.get(key).and_then(Item::as_str).map(str::to_owned);
        name = text("name").ok_or(ManifestFault::NoPackageName)?;
        let table = package.get("metadata").and_then(|table| table.get(misplaced::OURS));
        misplaced::setting(manifest.as_table(), table.is_some()).map_or(Ok(()), Err)?;
        let Some(table) = table else {
            return Ok(None);
        };
        misplaced::binary(manifest.as_table()).map_or(Ok(()), Err)?;
        let settings: Settings = parse("package.metadata.judge", table)?;
        let unknown = |_| ManifestFault::UnknownSite(settings.site.clone().unwrap_or_default());
        Ok(Some(Problem {
            name: name.clone(),
            folder: folder.clone(),
            member: path.to_owned(),
            title: text("description"),
            manifest_edition: text("edition")
                .or_else(|| package.get("edition").and(top.edition.clone())),
            site: Problem::site_of(&settings).map_err(unknown)?,
            settings,
            shared: Arc::clone(&top.shared),
        }))
    });
    let problem = problem.map_err(fault_in(&format!("{path}/{MANIFEST}"))).transpose();
    Member { name, path: path.to_owned(), folder, problem, cases: Vec::new() }
}

/// serde's errors are prose, so the key at fault is found by trying each one alone.
fn parse<T: Table>(table: &'static str, item: &Item) -> Parsed<T> {
    let attempt = |values: InlineTable| {
        T::deserialize(Value::InlineTable(values).into_deserializer()).ok().filter(T::is_in_range)
    };
    let Ok(Value::InlineTable(values)) = item.clone().into_value() else {
        return Err(ManifestFault::NotATable { table });
    };
    attempt(values.clone()).ok_or_else(|| {
        let is_wrong = |&entry: &(&str, &Value)| attempt(InlineTable::from_iter([entry])).is_none();
        match values.iter().find(is_wrong).map(|(key, value)| (key.to_owned(), value)) {
            Some((key, value)) if T::keys().contains(&key) => {
                ManifestFault::BadValue { table, key, value: value.to_string().trim().to_owned() }
            }
            Some((key, _)) => {
                let meant = names::nearest(&key, T::keys(), 0.0).unwrap_or_default();
                ManifestFault::UnknownKey { table, key, meant }
            }
            None => ManifestFault::NotATable { table },
        }
    })
}
