//! Finds the workspace, its problems and their cases.

use crate::case::{self, Case, Fault, Owners};
use crate::hint;
use crate::problem::Problem;
use anyhow::{Context, Result, anyhow, bail};
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::{env, fs};
use toml_edit::{Document, Item};

pub const MANIFEST: &str = "Cargo.toml";

pub struct Workspace {
    pub root: PathBuf,
    /// Every member, problem or not.
    pub members: Vec<Member>,
    /// Files in `cases/` that are part of no case.
    pub strays: Vec<Fault>,
}

pub struct Member {
    /// The package's name, or the folder's if the manifest cannot be read.
    pub name: String,
    pub folder: PathBuf,
    /// `None` for a crate that is no problem; an error for a manifest that is broken.
    pub problem: Option<Result<Problem, String>>,
    pub cases: Vec<Case>,
}

/// The nearest folder, from the current one upward, whose manifest has `[workspace]`.
pub fn find_root() -> Result<PathBuf> {
    let start = env::current_dir().context("cannot tell the current folder")?;
    let is_root = |folder: &&Path| {
        let text = fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();
        // A broken manifest must not send the search on to some workspace further up.
        Document::parse(&text)
            .map_or(text.contains("[workspace"), |toml| toml.contains_key("workspace"))
    };
    let root = start.ancestors().find(is_root).with_context(|| {
        format!("no workspace in {} or above; to start one, write a {MANIFEST} that holds the line [workspace]", start.display())
    })?;
    Ok(root.to_owned())
}

pub fn read_manifest(folder: &Path, shown: &str) -> Result<Document<String>> {
    let text = fs::read_to_string(folder.join(MANIFEST))
        .map_err(|error| anyhow!("cannot read {shown}: {error}; restore it as UTF-8, or correct the workspace's member list"))?;
    Document::parse(text).map_err(|error| {
        anyhow!("{shown} is not valid TOML; correct it\n{}", error.to_string().trim_end())
    })
}

impl Workspace {
    pub fn find() -> Result<Workspace> {
        Workspace::load(&find_root()?)
    }

    pub fn load(root: &Path) -> Result<Workspace> {
        let paths = member_paths(root)?;
        let mut members: Vec<Member> =
            paths.par_iter().map(|path| Member::load(root, path)).collect();
        members.sort_by_cached_key(|member| case::natural_key(&member.name));
        if let Some([a, b]) = members.windows(2).find(|pair| pair[0].name == pair[1].name) {
            bail!(
                "{} and {} are both called `{}`; rename one package",
                a.folder.display(),
                b.folder.display(),
                a.name
            );
        }
        let problems = members.iter().filter(|member| member.problem.is_some());
        let owners = Owners::new(problems.map(|member| member.name.as_str()));
        let (mut cases, strays) = case::scan(&root.join(case::FOLDER), &owners);
        for member in &mut members {
            member.cases = cases.remove(&member.name).unwrap_or_default();
        }
        Ok(Workspace { root: root.to_owned(), members, strays })
    }

    /// The members that are problems, broken ones included.
    pub fn problems(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.problem.is_some())
    }

    /// The problem with this name, or whose folder holds this path, and its cases.
    pub fn problem(&self, name: &str) -> Result<(&Problem, &[Case])> {
        let member = self.member(name);
        match member.and_then(|member| member.problem.as_ref().zip(Some(&member.cases))) {
            Some((Ok(problem), cases)) => Ok((problem, cases)),
            Some((Err(message), _)) => bail!("{message}"),
            None => {
                let names = self.problems().map(|member| member.name.as_str());
                match hint::nearest(name, names, hint::TYPO) {
                    Some(meant) => bail!("no problem is called `{name}`; did you mean `{meant}`?"),
                    None => bail!(
                        "no problem is called `{name}`; create it with {}",
                        hint::quoted(&["new", name])
                    ),
                }
            }
        }
    }

    pub fn member(&self, name: &str) -> Option<&Member> {
        self.problems().find(|member| member.name == name).or_else(|| {
            let path = fs::canonicalize(name).ok()?;
            self.problems().find(|member| path.starts_with(&member.folder))
        })
    }
}

fn member_paths(root: &Path) -> Result<Vec<String>> {
    let manifest = read_manifest(root, MANIFEST)?;
    let list = |key: &str| -> Result<Vec<&str>> {
        let Some(item) = manifest.get("workspace").and_then(|table| table.get(key)) else {
            return Ok(Vec::new());
        };
        let strings = item.as_array().and_then(|array| {
            array
                .iter()
                .map(|value| Some(value.as_str()?.trim_start_matches("./").trim_end_matches('/')))
                .collect()
        });
        strings.with_context(|| format!("{MANIFEST}: `workspace.{key}` must be a list of strings"))
    };
    let excluded = list("exclude")?;
    let mut paths = Vec::new();
    for entry in list("members")? {
        if !entry.contains(['*', '?', '[']) {
            paths.push(entry.to_owned());
            continue;
        }
        let pattern =
            format!("{}/{entry}/{MANIFEST}", glob::Pattern::escape(&root.to_string_lossy()));
        let matches = glob::glob(&pattern)
            .with_context(|| format!("{MANIFEST}: correct the member pattern {entry:?}"))?;
        for manifest in matches.flatten() {
            let folder = manifest.parent().and_then(|folder| folder.strip_prefix(root).ok());
            let folder =
                folder.filter(|folder| !excluded.iter().any(|path| folder.starts_with(path)));
            paths.extend(folder.map(|folder| folder.to_string_lossy().into_owned()));
        }
    }
    paths.sort_unstable();
    paths.dedup();
    Ok(paths)
}

impl Member {
    fn load(root: &Path, path: &str) -> Member {
        let folder = root.join(path);
        let shown = format!("{path}/{MANIFEST}");
        let mut name = path.rsplit('/').next().unwrap_or(path).to_owned();
        let problem = read_manifest(&folder, &shown).and_then(|manifest| {
            let package = manifest.get("package").unwrap_or(&Item::None);
            let package_name = package.get("name").and_then(Item::as_str);
            name = package_name
                .with_context(|| format!("{shown} has no package name; add one"))?
                .to_owned();
            let judge = package.get("metadata").and_then(|table| table.get("judge"));
            let parsed =
                judge.map(|judge| Problem::parse(&name, path, folder.clone(), package, judge));
            parsed.transpose().with_context(|| format!("{shown}, [package.metadata.judge]"))
        });
        let problem = problem.map_err(|error| format!("{error:#}")).transpose();
        Member { name, folder, problem, cases: Vec::new() }
    }
}
