//! The user's problems: finding them, and changing which there are.

pub mod crate_name;
pub mod helpers;
mod locked;
mod lookup;
pub mod manifest;
mod member_list;
mod moving;
mod removal;
mod selection;
pub mod state;
pub mod template;

pub use locked::LockedWorkspace;
pub use lookup::Target;
pub use moving::Move;
pub use removal::Removal;
pub use selection::{Selected, Selection};

use crate::cases::{self, Case, Outsiders, Stray};
use crate::files::{self, atomic, names_in};
use crate::language::Language;
use crate::model::Problem;
use crate::model::problem::{MANIFEST, SOLUTION};
use crate::text::names;
use crate::{hint, os};
use anyhow::{Result, anyhow, bail, ensure};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub struct Workspace {
    pub root: PathBuf,
    /// Every member, problem or not.
    pub members: Vec<Member>,
    /// Crates that the member list lacks.
    pub unlisted: Vec<Member>,
    pub strays: Vec<Stray>,
    pub top: manifest::Top,
}

pub struct Member {
    /// The package's name, or the folder's if the manifest cannot be read.
    pub name: String,
    /// The folder, from the root.
    pub path: String,
    pub folder: PathBuf,
    /// `None` for a crate that is no problem; a message for a manifest that is broken.
    problem: Option<Result<Problem, String>>,
    pub cases: Vec<Case>,
}

impl Member {
    pub fn is_problem(&self) -> bool {
        self.problem.is_some()
    }

    pub fn problem(&self) -> Result<&Problem> {
        match &self.problem {
            Some(Ok(problem)) => Ok(problem),
            Some(Err(message)) => bail!("{message}"),
            None => bail!(
                "give {}/{MANIFEST} a [package.metadata.judge] table",
                self.path
            ),
        }
    }

    /// The problem with another file of its folder as the solution.
    pub fn problem_with(&self, file: &str) -> Result<Problem> {
        let path = &self.path;
        ensure!(
            Language::of(file).is_some(),
            "{path}/{file} cannot be judged; name a .rs, .cpp, .cc or .py file"
        );
        Ok(Problem {
            solution: file.to_owned(),
            ..self.problem()?.clone()
        })
    }

    /// False while the solution is still its template.
    pub fn is_started(&self) -> bool {
        let code = std::fs::read(self.folder.join(SOLUTION)).unwrap_or_default();
        !self
            .problem()
            .is_ok_and(|problem| template::is_untouched(problem, &code))
    }

    /// The remedy for one that the member list lacks.
    fn how_to_list(&self) -> String {
        let by_hand = format!("add \"{}\" to the members in Cargo.toml", self.path);
        let is_adoptable = self.problem().is_ok() && self.folder.ends_with(&self.name);
        if is_adoptable {
            format!("{by_hand}, as {} does", hint::quoted(&["new", &self.name]))
        } else {
            by_hand
        }
    }
}

pub fn current_folder() -> Result<PathBuf> {
    os::canonical(Path::new(".")).map_err(files::reading(Path::new(".")))
}

/// The nearest folder, from `start` upward, whose manifest has `[workspace]`.
pub fn root_around(start: &Path) -> Option<PathBuf> {
    start
        .ancestors()
        .find(|folder| manifest::is_root(folder))
        .map(Path::to_owned)
}

pub fn find_root() -> Result<PathBuf> {
    let start = current_folder()?;
    root_around(&start).ok_or_else(|| {
        let (start, new) = (start.display(), hint::quoted(&["new", "NAME"]));
        anyhow!(
            "no workspace in {start} or above; {new} starts one in a folder without a Cargo.toml, \
             as does a Cargo.toml that holds the line [workspace]"
        )
    })
}

/// Makes a folder a workspace.
pub fn start(root: &Path) -> Result<()> {
    // Another `judge` may have been first.
    let created = atomic::create(
        &root.join(MANIFEST),
        b"[workspace]\nresolver = \"2\"\nmembers = [\n]\n",
    );
    if created.is_ok() {
        // The user's own stays.
        let _ = atomic::create(
            &root.join(".gitignore"),
            b"/target/\n*.snap.new\n.judge-*.tmp\n",
        );
    }
    if manifest::is_root(root) {
        Ok(())
    } else {
        created
    }
}

impl Workspace {
    pub fn find() -> Result<Workspace> {
        Workspace::load(&find_root()?)
    }

    pub fn load(root: &Path) -> Result<Workspace> {
        let top = manifest::top(root)?;
        let load = |path: &String| manifest::member(root, &top, path);
        let mut members: Vec<Member> = top.members.par_iter().map(load).collect();
        let mut unlisted: Vec<Member> = unlisted_crates(root, &top.members)
            .iter()
            .map(load)
            .collect();
        members.sort_by_cached_key(|member| names::natural_key(&member.name));
        if let Some([a, b]) = members.windows(2).find(|pair| pair[0].name == pair[1].name) {
            bail!(
                "{} and {} are both called `{}`; rename one package",
                a.path,
                b.path,
                a.name
            );
        }
        let problems = members.iter().filter(|member| member.is_problem());
        let problems: Vec<&str> = problems.map(|member| member.name.as_str()).collect();
        let outsiders = outsiders(&members, &unlisted);
        let (mut cases, strays) = cases::scan(&root.join(cases::FOLDER), &problems, &outsiders);
        for member in members
            .iter_mut()
            .chain(&mut unlisted)
            .filter(|member| member.is_problem())
        {
            member.cases = cases.remove(&member.name).unwrap_or_default();
        }
        Ok(Workspace {
            root: root.to_owned(),
            members,
            unlisted,
            strays,
            top,
        })
    }

    /// The members that are problems, broken ones included.
    pub fn problems(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.is_problem())
    }

    /// A problem that was there a moment ago.
    pub fn member(&self, name: &str) -> Result<&Member> {
        self.problems()
            .find(|member| member.name == name)
            .ok_or_else(|| self.no_match(name))
    }

    /// Cargo refuses to build a crate in the workspace's folder that is neither listed nor excluded.
    pub fn library_warning(&self) -> Option<String> {
        let folder = os::canonical(&self.top.shared.library_folder()).ok()?;
        let path = os::with_slashes(folder.strip_prefix(&self.root).ok()?);
        let top = manifest::read(&self.root, MANIFEST).ok()?;
        let excluded = manifest::at(top.as_item(), &["workspace", "exclude"])
            .as_array()
            .into_iter()
            .flatten();
        let is_accepted = self.top.members.contains(&path)
            || root_around(&folder).as_ref() != Some(&self.root)
            || excluded
                .filter_map(|entry| entry.as_str())
                .any(|entry| folder.starts_with(self.root.join(entry)));
        let remedy = format!("add \"{path}\" to the members in Cargo.toml");
        (!is_accepted)
            .then(|| format!("Cargo will refuse to build or test {path}/ until you {remedy}"))
    }

    /// Listed or not.
    pub fn crates(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().chain(&self.unlisted)
    }
}

/// The crates that are not judged. They are known, so that their cases go to no other problem.
fn outsiders<'a>(members: &'a [Member], unlisted: &'a [Member]) -> Outsiders<'a> {
    let plain = members.iter().filter(|member| !member.is_problem());
    let plain = plain.filter_map(|member| Some((member, member.problem().err()?.to_string())));
    let mut outsiders = Outsiders::new();
    for (member, remedy) in
        plain.chain(unlisted.iter().map(|member| (member, member.how_to_list())))
    {
        // A copied crate may still have the name of its original.
        outsiders.insert(member.path.rsplit('/').next().unwrap_or(""), remedy.clone());
        outsiders.insert(&member.name, remedy);
    }
    for problem in members.iter().filter(|member| member.is_problem()) {
        outsiders.remove(problem.name.as_str());
    }
    outsiders
}

/// Their paths: up to four folders deep, and beside any member. `members` is sorted.
fn unlisted_crates(root: &Path, members: &[String]) -> BTreeSet<String> {
    let parents = members
        .iter()
        .filter_map(|path| Some(path.rsplit_once('/')?.0.to_owned() + "/"));
    let mut folders: BTreeSet<String> = parents.chain([String::new()]).collect();
    let mut crates = BTreeSet::new();
    while let Some(folder) = folders.pop_first() {
        for name in names_in(&root.join(&folder)) {
            let path = format!("{folder}{name}");
            if name.starts_with('.')
                || name == "target"
                || path == cases::FOLDER
                || members.binary_search(&path).is_ok()
            {
                continue;
            }
            if [MANIFEST, SOLUTION]
                .iter()
                .any(|file| root.join(&path).join(file).exists())
            {
                crates.insert(path);
            } else if path.matches('/').count() < 3 {
                folders.insert(path + "/");
            }
        }
    }
    crates
}
