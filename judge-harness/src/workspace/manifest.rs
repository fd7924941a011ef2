//! Reads the `Cargo.toml` files.

use super::Member;
use crate::language::rust;
use crate::model::problem::{HELPERS, MANIFEST, SOLUTION};
use crate::model::settings::{Shared, Table};
use crate::model::{Problem, Settings, Site, site};
use crate::os;
use crate::text::names;
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::de::IntoDeserializer;
use std::fs;
use std::path::Path;
use std::sync::{Arc, LazyLock};
use toml_edit::{Document, InlineTable, Item, TableLike, Value};

/// The name of our table in `metadata`.
const OURS: &str = "judge";

pub fn is_root(folder: &Path) -> bool {
    let text = fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();
    // A broken manifest must not send the search on to some workspace further up.
    Document::parse(&text).map_or(text.contains("[workspace"), |toml| {
        toml.contains_key("workspace")
    })
}

/// `path` is what errors call the folder's manifest.
pub fn read(folder: &Path, path: &str) -> Result<Document<String>> {
    let text = fs::read_to_string(folder.join(MANIFEST)).map_err(|cause| {
        anyhow!(
            "cannot read {path}: {cause}; \
             restore it as UTF-8, or correct the workspace's member list"
        )
    })?;
    Document::parse(text).map_err(|error| anyhow!("{path} is not valid TOML; correct it\n{error}"))
}

/// What lies at the end of these keys.
pub fn at<'a>(table: &'a Item, keys: &[&str]) -> &'a Item {
    keys.iter()
        .try_fold(table, |item, key| item.get(key))
        .unwrap_or(&Item::None)
}

/// What the workspace's own manifest says.
pub struct Top {
    /// Sorted.
    pub members: Vec<String>,
    pub shared: Arc<Shared>,
    /// What members may inherit.
    package: Item,
}

pub fn top(root: &Path) -> Result<Top> {
    let manifest = read(root, MANIFEST)?;
    let workspace = at(manifest.as_item(), &["workspace"]);
    let parse = || -> Result<Top> {
        check_placement(manifest.as_table(), &[], false)?;
        let mut shared: Shared = parse_table(at(workspace, &["metadata", OURS]))?;
        shared.root = root.to_owned();
        let (members, package) = (
            expand_members(root, workspace)?,
            at(workspace, &["package"]).clone(),
        );
        Ok(Top {
            shared: Arc::new(shared),
            members,
            package,
        })
    };
    parse().context(MANIFEST)
}

fn expand_members(root: &Path, workspace: &Item) -> Result<Vec<String>> {
    let list = |key: &str| -> Result<Vec<&str>> {
        let Some(item) = workspace.get(key) else {
            return Ok(Vec::new());
        };
        let strings: Option<Vec<&str>> = item
            .as_array()
            .and_then(|array| array.iter().map(Value::as_str).collect());
        let strings =
            strings.with_context(|| format!("`workspace.{key}` must be a list of strings"))?;
        Ok(strings
            .iter()
            .map(|path| path.trim_start_matches("./").trim_end_matches('/'))
            .collect())
    };
    let excluded = list("exclude")?;
    let mut paths = Vec::new();
    for entry in list("members")? {
        if !entry.contains(['*', '?', '[']) {
            paths.push(os::with_slashes(Path::new(entry)));
            continue;
        }
        let pattern = format!(
            "{}/{entry}/{MANIFEST}",
            glob::Pattern::escape(&os::with_slashes(root))
        );
        let matches =
            glob::glob(&pattern).map_err(|_| anyhow!("correct the member pattern {entry:?}"))?;
        for manifest in matches.flatten() {
            let folder = manifest
                .parent()
                .and_then(|folder| folder.strip_prefix(root).ok());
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
    let (folder, shown) = (root.join(path), format!("{path}/{MANIFEST}"));
    let manifest = read(&folder, &shown);
    let name = manifest
        .as_ref()
        .ok()
        .and_then(|toml| at(toml.as_item(), &["package", "name"]).as_str());
    let name = name
        .unwrap_or(path.rsplit('/').next().unwrap_or(path))
        .to_owned();
    let problem = manifest.and_then(|manifest| problem(&manifest, top, path).context(shown));
    let problem = problem.map_err(|error| format!("{error:#}")).transpose();
    Member {
        name,
        path: path.to_owned(),
        folder,
        problem,
        cases: Vec::new(),
    }
}

fn problem(manifest: &Document<String>, top: &Top, path: &str) -> Result<Option<Problem>> {
    let package = at(manifest.as_item(), &["package"]);
    let text = |key: &str| {
        let own = package.get(key)?;
        own.as_str()
            .or_else(|| top.package.get(key)?.as_str())
            .map(str::to_owned)
    };
    let name = text("name").context("it has no package name; add one")?;
    let table = at(package, &["metadata", OURS]);
    check_placement(manifest.as_table(), &[], !table.is_none())?;
    if table.is_none() {
        return Ok(None);
    }
    // Helpers may be listed as binaries, for an editor's sake.
    for binary in (0..).map_while(|index: usize| manifest.get("bin")?.get(index)) {
        let file = at(binary, &["path"])
            .as_str()
            .unwrap_or(SOLUTION)
            .replace('\\', "/");
        let file = Path::new(file.trim_start_matches("./"));
        ensure!(
            file == Path::new(SOLUTION) || file.starts_with(HELPERS),
            "[[bin]] names {}, but only src/main.rs is judged and pasted; move the solution there, and drop `path`",
            file.display()
        );
    }
    let (settings, rust_version) = (parse_table::<Settings>(table)?, text("rust-version"));
    if let Some(version) = &rust_version {
        ensure!(
            rust::release(version).is_some(),
            "`rust-version` must be like \"1.92\", not {version:?}"
        );
    }
    Ok(Some(Problem {
        name,
        folder: top.shared.root.join(path),
        member: path.to_owned(),
        solution: SOLUTION.to_owned(),
        title: text("description"),
        manifest_edition: text("edition"),
        rust_version,
        site: settings
            .site
            .as_deref()
            .map_or(Ok(&site::OTHER), Site::named)?,
        settings,
        shared: Arc::clone(&top.shared),
    }))
}

/// serde's errors are prose, so the key at fault is found by trying each one alone.
fn parse_table<T: Table>(item: &Item) -> Result<T> {
    let attempt = |values: InlineTable| {
        T::deserialize(Value::InlineTable(values).into_deserializer())
            .ok()
            .filter(T::is_in_range)
    };
    let values = match item.clone().into_value() {
        Ok(Value::InlineTable(values)) => values,
        Err(Item::None) => return Ok(T::default()),
        _ => bail!("`metadata.judge` must be a table"),
    };
    if let Some(table) = attempt(values.clone()) {
        return Ok(table);
    }
    let is_wrong = |&entry: &(&str, &Value)| attempt(InlineTable::from_iter([entry])).is_none();
    let (key, value) = values
        .iter()
        .find(is_wrong)
        .context("correct `metadata.judge`")?;
    match names::nearest(key, T::keys()) {
        Some(meant) if meant == key => {
            bail!(
                "`{key}` must be {}, not {}",
                Settings::wanted(key),
                value.to_string().trim()
            )
        }
        Some(meant) => bail!("unknown key `{key}` in `metadata.judge`; did you mean `{meant}`?"),
        None => {
            bail!(
                "unknown key `{key}` in `metadata.judge`; the keys are {}",
                T::keys().join(", ")
            )
        }
    }
}

/// Finds our settings where they would have no effect, since Cargo at most warns of them. A key of
/// one word counts only where no other tool may mean it.
fn check_placement(table: &dyn TableLike, path: &[&str], single_words_count: bool) -> Result<()> {
    static KEYS: LazyLock<[Vec<String>; 2]> = LazyLock::new(|| [Settings::keys(), Shared::keys()]);
    let in_metadata = matches!(path, [_, "metadata"]);
    let is_near_top = matches!(path, [] | ["package" | "workspace"]) || in_metadata;
    for (key, item) in table.iter() {
        let (inner, spelled) = ([path, &[key]].concat(), key.replace('_', "-"));
        let is_shared =
            KEYS[1].contains(&spelled) && is_near_top && path.first() != Some(&"package");
        let is_misplaced = match item.as_table_like() {
            Some(_) if matches!(inner[..], ["features"] | ["package", "metadata", OURS]) => false,
            Some(ours) if in_metadata && key == OURS => {
                check_placement(ours, &inner, true).map(|()| false)?
            }
            Some(_) if is_near_top && names::nearest(key, [OURS]).is_some() => true,
            Some(other) => check_placement(other, &inner, single_words_count && !in_metadata)
                .map(|()| false)?,
            None => {
                is_shared
                    || KEYS[0].contains(&spelled) && (spelled.contains('-') || single_words_count)
            }
        };
        let home = if is_shared {
            "the top Cargo.toml's [workspace"
        } else {
            "a problem's [package"
        };
        let place = if path.is_empty() {
            "at the top".to_owned()
        } else {
            format!("in [{}]", path.join("."))
        };
        ensure!(
            !is_misplaced,
            "`{key}` has no effect {place}; it belongs in {home}.metadata.judge]"
        );
        for table in item.as_array_of_tables().into_iter().flatten() {
            check_placement(table, &inner, single_words_count)?;
        }
    }
    Ok(())
}
