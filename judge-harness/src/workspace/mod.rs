//! The user's files: finding problems and cases, and adding to them.

pub mod cases;
pub mod crate_name;
mod editor;
mod manifest;
mod member_list;
mod selection;
pub mod template;

pub use editor::{Blueprint, Editor};
pub use manifest::find_root;
pub use selection::Selection;

use crate::model::{Case, Fault, Problem, Result, Stray, case};
use crate::text::names;
use cases::Owners;
use rayon::prelude::*;
use std::fs;
use std::path::{Path, PathBuf};

pub struct Workspace {
    pub root: PathBuf,
    /// Every member, problem or not.
    pub members: Vec<Member>,
    pub strays: Vec<Stray>,
}

pub struct Member {
    /// The package's name, or the folder's if the manifest cannot be read.
    pub name: String,
    pub folder: PathBuf,
    /// `None` for a crate that is no problem; a fault for a manifest that is broken.
    pub problem: Option<Result<Problem>>,
    pub cases: Vec<Case>,
}

impl Workspace {
    pub fn find() -> Result<Workspace> {
        Workspace::load(&find_root()?)
    }

    pub fn load(root: &Path) -> Result<Workspace> {
        let paths = manifest::member_paths(root)?;
        let mut members: Vec<Member> =
            paths.par_iter().map(|path| manifest::member(root, path)).collect();
        members.sort_by_cached_key(|member| names::natural_key(&member.name));
        if let Some([a, b]) = members.windows(2).find(|pair| pair[0].name == pair[1].name) {
            let folders = [a, b].map(|member| member.folder.display().to_string());
            return Err(Fault::SameName { name: a.name.clone(), folders });
        }
        let problems = members.iter().filter(|member| member.problem.is_some());
        let owners = Owners::new(problems.map(|member| member.name.as_str()));
        let (mut cases, strays) = cases::scan(&root.join(case::FOLDER), &owners);
        for member in &mut members {
            member.cases = cases.remove(&member.name).unwrap_or_default();
        }
        Ok(Workspace { root: root.to_owned(), members, strays })
    }

    /// The members that are problems, broken ones included.
    pub fn problems(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.problem.is_some())
    }

    /// The problem with this name, or whose folder holds this path.
    pub fn problem(&self, name: &str) -> Result<&Problem> {
        match self.member(name).and_then(|member| member.problem.as_ref()) {
            Some(problem) => problem.as_ref().map_err(Fault::clone),
            None => {
                let known = self.problems().map(|member| &member.name);
                let meant = names::nearest(name, known, names::TYPO);
                Err(Fault::NoSuchProblem { name: name.to_owned(), meant })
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
