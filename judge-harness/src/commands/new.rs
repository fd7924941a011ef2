//! `judge new`, and creating a problem's crate.

use super::{Status, atomic, console, crate_name, member_list};
use crate::problem::{self, SOLUTION};
use crate::site::{self, Site};
use crate::workspace::{self, MANIFEST, Workspace};
use crate::{excerpt, hint, scratch};
use anyhow::{Result, bail};
use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use toml_edit::{DocumentMut, Item, Table, value};

const TEMPLATE: &str = include_str!("../../assets/solution.rs");

#[derive(clap::Args)]
pub struct Arguments {
    /// The name of the crate and its folder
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
    let listed = member_list::with_member(original.raw(), blueprint.name)?;
    let folder = root.join(blueprint.name);
    let write_crate = || -> io::Result<()> {
        let staged = tempfile::Builder::new()
            .prefix(atomic::TEMPORARY_PREFIX)
            .permissions(Permissions::from_mode(0o777))
            .tempdir_in(root)?;
        fs::create_dir(staged.path().join("src"))?;
        fs::write(staged.path().join(SOLUTION), solution(blueprint.url))?;
        fs::write(staged.path().join(MANIFEST), manifest(blueprint))?;
        fs::rename(staged.path(), &folder)
    };
    write_crate().map_err(|error| atomic::failed(&folder, error))?;
    atomic::replace(&root.join(MANIFEST), listed.as_bytes()).inspect_err(|_| {
        let _ = fs::remove_dir_all(&folder);
    })
}

/// Escaped, so that no URL can leave its comment.
fn solution(url: Option<&str>) -> String {
    let line = format!("// Source: {}", excerpt::escape(url.unwrap_or("")));
    TEMPLATE.replacen("// Source:", line.trim_end(), 1)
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
