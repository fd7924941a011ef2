//! `judge new`, and creating a problem's crate.

use super::{Status, atomic, console, crate_name};
use crate::problem::{self, SOLUTION};
use crate::site::{self, Site};
use crate::text::BOM;
use crate::workspace::{self, MANIFEST, Workspace};
use crate::{hint, scratch};
use anyhow::{Context, Result, bail};
use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use toml_edit::{Array, DocumentMut, Item, RawString, Table, Value, value};

const TEMPLATE: &str = include_str!("../../assets/solution.rs");

#[derive(clap::Args)]
pub struct Arguments {
    name: String,
    /// newton-school, codeforces, atcoder, kattis or other [default: the URL's, or other]
    #[arg(long)]
    site: Option<String>,
    /// The problem's page
    #[arg(long)]
    url: Option<String>,
    /// CPU time
    #[arg(long, value_name = "N", default_value_t = problem::DEFAULT_TIME_MS)]
    #[arg(value_parser = clap::value_parser!(i64).range(problem::TIME_MS))]
    time_limit_ms: i64,
    /// Peak resident memory
    #[arg(long, value_name = "N", default_value_t = problem::DEFAULT_MEMORY_KIB)]
    #[arg(value_parser = clap::value_parser!(i64).range(problem::MEMORY_KIB))]
    memory_limit_kib: i64,
}

pub struct Blueprint<'a> {
    pub name: &'a str,
    pub title: Option<&'a str>,
    pub site: &'a Site,
    pub url: Option<&'a str>,
    pub time_limit_ms: i64,
    pub memory_limit_kib: i64,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (name, url) = (arguments.name.as_str(), arguments.url.as_deref());
    let site = match &arguments.site {
        Some(site) => Site::named(site)?,
        None => url.map_or(&site::OTHER, Site::of_url),
    };
    let root = workspace::find_root()?;
    let _lock = scratch::lock(&root)?;
    let workspace = Workspace::load(&root)?;
    if let Some(objection) = crate_name::objection(name, &workspace) {
        let suggestion = crate_name::suggest(name, &workspace);
        bail!("{objection}; try {}", hint::quoted(&["new", &suggestion]));
    }
    let (time_limit_ms, memory_limit_kib) = (arguments.time_limit_ms, arguments.memory_limit_kib);
    create(&root, &Blueprint { name, title: None, site, url, time_limit_ms, memory_limit_kib })?;
    console::print(&format!(
        "created {name}/{SOLUTION} (site: {})\nadd a case with {}\n",
        site.name,
        hint::quoted(&["add", name])
    ))?;
    Ok(Status::Passed)
}

/// Creates the crate and lists it, or does neither. The caller holds the root's lock.
pub fn create(root: &Path, blueprint: &Blueprint) -> Result<()> {
    let original = workspace::read_manifest(root, MANIFEST)?;
    let listed = with_member(original.raw(), blueprint.name)?;
    let folder = root.join(blueprint.name);
    let write_crate = || -> io::Result<()> {
        let staged = tempfile::Builder::new()
            .prefix(atomic::TEMPORARY_PREFIX)
            .permissions(Permissions::from_mode(0o777))
            .tempdir_in(root)?;
        fs::create_dir(staged.path().join("src"))?;
        fs::write(staged.path().join(SOLUTION), TEMPLATE)?;
        fs::write(staged.path().join(MANIFEST), manifest(blueprint))?;
        fs::rename(staged.path(), &folder)
    };
    write_crate().map_err(|error| atomic::failed(&folder, error))?;
    atomic::replace(&root.join(MANIFEST), listed.as_bytes()).inspect_err(|_| {
        let _ = fs::remove_dir_all(&folder);
    })
}

/// Built as TOML values, so that no title or URL can become anything but text.
fn manifest(blueprint: &Blueprint) -> String {
    let mut judge = Table::new();
    judge["site"] = value(blueprint.site.name);
    judge.extend(blueprint.url.map(|url| ("url", url)));
    judge["time-limit-ms"] = value(blueprint.time_limit_ms);
    judge["memory-limit-kib"] = value(blueprint.memory_limit_kib);
    let mut metadata = Table::from_iter([("judge", judge)]);
    metadata.set_implicit(true);

    let mut package = Table::new();
    package["name"] = value(blueprint.name);
    package.extend(blueprint.title.map(|title| ("description", title)));
    package["version"] = value("0.1.0");
    package["edition"] = value(blueprint.site.edition);
    package["publish"] = value(false);
    package["metadata"] = Item::Table(metadata);
    DocumentMut::from(Table::from_iter([("package", package)])).to_string()
}

fn with_member(manifest: &str, name: &str) -> Result<String> {
    let mut document: DocumentMut = manifest.parse()?;
    let table = document.get_mut("workspace").and_then(Item::as_table_like_mut);
    let members = table
        .and_then(|table| table.entry("members").or_insert(value(Array::new())).as_array_mut());
    append(
        members.with_context(|| format!("{MANIFEST}: `workspace.members` must be a list"))?,
        name,
    );
    // toml_edit keeps comments and spacing, but not these two.
    let mut text = document.to_string();
    if manifest.contains("\r\n") {
        text = text.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    if manifest.starts_with(BOM) && !text.starts_with(BOM) {
        text.insert_str(0, BOM);
    }
    Ok(text)
}

/// Adds an item in the list's own layout. A comment after the last item stays on its line.
fn append(list: &mut Array, item: &str) {
    let text = |raw: Option<&RawString>| raw.and_then(RawString::as_str).unwrap_or("").to_owned();
    let mut after_last = text(Some(list.trailing()));
    let has_comma = list.trailing_comma();
    if let Some(last) = list.iter_mut().last().filter(|_| !has_comma) {
        after_last.insert_str(0, &text(last.decor().suffix()));
        last.decor_mut().set_suffix("");
    }
    let before_last = list.iter().last().map(|last| text(last.decor().prefix()));
    let indent = before_last.as_deref().and_then(|prefix| Some(prefix.rsplit_once('\n')?.1));
    let (prefix, trailing) = match (after_last.rsplit_once('\n'), indent) {
        (Some((comments, closing)), _) => {
            (format!("{comments}\n{}", indent.unwrap_or("    ")), format!("\n{closing}"))
        }
        (None, Some(indent)) => (format!("\n{indent}"), after_last),
        (None, None) => (if list.is_empty() { "" } else { " " }.to_owned(), after_last),
    };
    if list.is_empty() {
        list.set_trailing_comma(prefix.contains('\n'));
    }
    list.push_formatted(Value::from(item).decorated(prefix, ""));
    list.set_trailing(trailing);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_member_list_keeps_its_layout() {
        for (before, after) in [
            ("", "members = [\"n\"]\n"),
            ("members = []\n", "members = [\"n\"]\n"),
            ("members = [\n]\n", "members = [\n    \"n\",\n]\n"),
            ("members = [ 'a' ] # all\n", "members = [ 'a', \"n\" ] # all\n"),
            ("members = [\n\t'a', # one\n]\n", "members = [\n\t'a', # one\n\t\"n\",\n]\n"),
            ("members = [\n  'a' # one\n]\n", "members = [\n  'a', # one\n  \"n\"\n]\n"),
            ("members = [\n  'a',\n  # 'b',\n]\n", "members = [\n  'a',\n  # 'b',\n  \"n\",\n]\n"),
        ] {
            for (start, line_end) in [("", "\n"), (BOM, "\r\n")] {
                let whole = |list: &str| {
                    format!("{start}# top\n[workspace]\n{list}\n[profile.dev]\n")
                        .replace('\n', line_end)
                };
                assert_eq!(with_member(&whole(before), "n").unwrap(), whole(after));
            }
        }
    }
}
