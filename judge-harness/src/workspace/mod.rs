//! The user's files: finding problems and cases, and adding to them.

mod blueprint;
pub mod cases;
pub mod crate_name;
mod editor;
pub mod helpers;
pub mod library;
mod manifest;
mod member_list;
mod misplaced;
mod removal;
mod selection;
mod stamps;
pub mod template;
mod unlisted;

pub use blueprint::Blueprint;
pub use editor::Editor;
pub use manifest::{find_root, start};
pub use removal::Removal;
pub use selection::Selection;
pub use stamps::Stamps;

use crate::model::{Case, Fault, Problem, Result, Stray, case};
use crate::text::names;

use crate::model::problem::SOLUTION;
use crate::os;
use rayon::prelude::*;
use std::path::{Path, PathBuf};

pub struct Workspace {
    pub root: PathBuf,
    /// Every member, problem or not.
    pub members: Vec<Member>,
    /// Crates that the member list lacks.
    pub unlisted: Vec<Member>,
    pub strays: Vec<Stray>,
    top: manifest::Top,
}

pub struct Member {
    /// The package's name, or the folder's if the manifest cannot be read.
    pub name: String,
    /// The folder, from the root.
    pub path: String,
    pub folder: PathBuf,
    /// `None` for a crate that is no problem; a fault for a manifest that is broken.
    pub problem: Option<Result<Problem>>,
    pub cases: Vec<Case>,
}

impl Member {
    /// Its problem, if it is one and its manifest is right.
    pub fn sound(&self) -> Option<&Problem> {
        self.problem.as_ref()?.as_ref().ok()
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
        let mut unlisted: Vec<Member> =
            unlisted::find(root, &top.members).iter().map(load).collect();
        members.sort_by_cached_key(|member| names::natural_key(&member.name));
        if let Some([a, b]) = members.windows(2).find(|pair| pair[0].name == pair[1].name) {
            let folders = [a, b].map(|member| member.folder.display().to_string());
            return Err(Fault::SameName { name: a.name.clone(), folders });
        }
        let (mut cases, strays) = cases::scan(&root.join(case::FOLDER), &members, &unlisted);
        for member in
            members.iter_mut().chain(&mut unlisted).filter(|member| member.problem.is_some())
        {
            member.cases = cases.remove(&member.name).unwrap_or_default();
        }
        Ok(Workspace { root: root.to_owned(), members, unlisted, strays, top })
    }

    /// The members that are problems, broken ones included.
    pub fn problems(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.problem.is_some())
    }

    /// The problem with this name or prefix, or whose folder holds this path.
    pub fn problem(&self, name: &str) -> Result<&Problem> {
        let member =
            self.member(name).map_or_else(|| self.by_prefix(name), |member| Ok(Some(member)))?;
        match member.and_then(|member| member.problem.as_ref()) {
            Some(problem) => problem.as_ref().map_err(Fault::clone),
            None => {
                let known = self.problems().map(|member| &member.name);
                let meant = names::nearest(name, known, names::TYPO);
                Err(Fault::NoSuchProblem { name: name.to_owned(), meant })
            }
        }
    }

    fn member(&self, name: &str) -> Option<&Member> {
        self.problems().find(|member| member.name == name).or_else(|| {
            let path = self.locate(name)?;
            self.problems().find(|member| path.starts_with(&member.folder))
        })
    }

    /// Reports give paths from the root, so those work from any folder.
    fn locate(&self, path: &str) -> Option<PathBuf> {
        let from_root = || os::canonical(&self.root.join(path)).ok().filter(|_| !path.is_empty());
        os::canonical(Path::new(path)).ok().or_else(from_root)
    }

    fn by_prefix(&self, prefix: &str) -> Result<Option<&Member>> {
        let lowercase = prefix.to_lowercase();
        let starts = |member: &&Member| {
            !prefix.is_empty() && member.name.to_lowercase().starts_with(&lowercase)
        };
        let found: Vec<&Member> = self.problems().filter(starts).collect();
        if found.len() > 1 {
            let candidates = found.iter().map(|member| member.name.clone()).collect();
            return Err(Fault::Ambiguous { prefix: prefix.to_owned(), candidates });
        }
        Ok(found.first().copied())
    }

    /// The problem whose folder we are in.
    pub fn problem_here(&self) -> Option<&Member> {
        self.member(".")
    }

    /// Inside a round's folder, only its problems count.
    pub fn problem_edited_last(&self) -> Option<&Member> {
        let here = self
            .locate(".")
            .filter(|here| self.problems().any(|member| member.folder.starts_with(here)));
        let near = self
            .problems()
            .filter(|member| here.as_ref().is_none_or(|here| member.folder.starts_with(here)));
        near.max_by_key(|member| {
            member.folder.join(SOLUTION).metadata().and_then(|file| file.modified()).ok()
        })
    }
}
