//! What a name on the command line stands for.

use super::{Member, Workspace, current_folder, helpers};
use crate::cases::{self, Case};
use crate::model::problem::SOLUTION;
use crate::text::names;
use crate::{hint, os};
use anyhow::{Error, Result, anyhow, bail};
use std::path::{Path, PathBuf};

pub enum Target<'a> {
    Everything,
    /// The problems in a folder.
    Folder(Vec<&'a Member>),
    Problem(&'a Member),
    /// A problem, with this file of its folder in place of `main.rs`.
    Solution(&'a Member, String),
    /// Several only if their loose names agree.
    Cases(&'a Member, Vec<&'a Case>),
}

impl Workspace {
    /// By a whole name or a path.
    pub fn target(&self, name: &str) -> Option<Target<'_>> {
        if let Some(member) = self.problems().find(|member| member.name == name) {
            return Some(Target::Problem(member));
        }
        if let Some(path) = self.locate(name) {
            if let Some(member) = self.problem_around(&path) {
                let file = os::with_slashes(path.strip_prefix(&member.folder).unwrap_or(&path));
                let is_solution = helpers::is_another_solution(&file) && !path.is_dir();
                return Some(if is_solution {
                    Target::Solution(member, file)
                } else {
                    Target::Problem(member)
                });
            }
            if path == self.root || Some(&path) == self.cases_folder().as_ref() {
                return Some(Target::Everything);
            }
            let inside: Vec<&Member> = self.problems_in(&path).collect();
            if !inside.is_empty() {
                return Some(Target::Folder(inside));
            }
        }
        self.cases_named(name)
    }

    /// A problem, listed or not, by its whole name or the path of its folder.
    pub fn crate_named(&self, name: &str) -> Option<&Member> {
        let problems = || self.crates().filter(|member| member.is_problem());
        let folder = self.locate(name).unwrap_or_else(|| self.root.join(name));
        problems()
            .find(|member| member.name == name)
            .or_else(|| problems().find(|member| member.folder == folder))
    }

    /// The error for a name that has no target.
    pub fn no_match(&self, name: &str) -> Error {
        let start = name.replace('\\', "/");
        let start = start.trim_start_matches("cases/");
        if let Some(stray) =
            self.strays.iter().find(|stray| !start.is_empty() && stray.path.starts_with(start))
        {
            return anyhow!("`{name}` matches no case: {}", stray.message);
        }
        let ids = self.problems().flat_map(|member| &member.cases).map(|case| &case.id);
        let known = self.problems().map(|member| &member.name).chain(ids);
        let expanded = self.expand(name).ok().filter(|whole| whole != name);
        let remedy = match expanded.or_else(|| names::nearest(name, known)) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None if name.is_empty() || name.contains(['.', '/', '\\']) => {
                "give a problem, PROBLEM.CASE, or the path of a file in cases/".to_owned()
            }
            None => format!("{} creates that problem", hint::quoted(&["new", name])),
        };
        anyhow!("`{name}` matches no problem or case; {remedy}")
    }

    /// Writes out a problem's prefix, in `PREFIX` or `PREFIX.CASE`. Any other name stays as it is.
    pub fn expand(&self, name: &str) -> Result<String> {
        let (prefix, case) = name.split_at(name.find('.').unwrap_or(name.len()));
        if prefix.is_empty()
            || self.target(name).is_some()
            || self.problems().any(|member| member.name == prefix)
        {
            return Ok(name.to_owned());
        }
        let starts =
            |member: &&Member| member.name.to_lowercase().starts_with(&prefix.to_lowercase());
        let found: Vec<&str> =
            self.problems().filter(starts).map(|member| &member.name[..]).collect();
        match found[..] {
            [] => Ok(name.to_owned()),
            [whole] => Ok(format!("{whole}{case}")),
            _ => bail!("`{prefix}` starts several names; type more of one: {}", found.join(", ")),
        }
    }

    /// The problem for a command that names none, and why it is that one.
    pub fn default_problem(&self) -> Result<(&Member, &'static str)> {
        let here = current_folder()?;
        if let Some(member) = self.problem_around(&here) {
            return Ok((member, "whose folder this is"));
        }
        // Inside a round's folder, only its problems count.
        let last = self.problems_in(&here).max_by_key(|member| edit_time(member));
        let last = last.or_else(|| self.problems().max_by_key(|member| edit_time(member)));
        Ok((last.ok_or_else(no_problems)?, "which was edited last"))
    }

    /// Reports give paths from the root, so those work from any folder. A file that is a link
    /// stands for itself, as it may lead into another problem.
    pub fn locate(&self, path: &str) -> Option<PathBuf> {
        let places = [Path::new(".").join(path), self.root.join(path)];
        let found = places.into_iter().find(|place| !path.is_empty() && place.exists())?;
        if found.is_dir() {
            return os::canonical(&found).ok();
        }
        Some(os::canonical(found.parent()?).ok()?.join(found.file_name()?))
    }

    fn problem_around(&self, path: &Path) -> Option<&Member> {
        self.problems().find(|member| path.starts_with(&member.folder))
    }

    fn problems_in(&self, folder: &Path) -> impl Iterator<Item = &Member> + use<'_> {
        let folder = folder.to_owned();
        self.problems().filter(move |member| member.folder.starts_with(&folder))
    }

    fn cases_folder(&self) -> Option<PathBuf> {
        os::canonical(&self.root.join(cases::FOLDER)).ok()
    }

    /// By `PROBLEM.CASE`, or by a file's name or path.
    fn cases_named(&self, name: &str) -> Option<Target<'_>> {
        let folder = self.cases_folder();
        let in_folder =
            |path: &PathBuf| path.parent().and_then(|parent| os::canonical(parent).ok()) == folder;
        let places = [Path::new("."), &self.root, &self.root.join(cases::FOLDER)];
        let path = places.map(|place| place.join(name)).into_iter().find(in_folder);
        let file_name = path.as_deref().and_then(Path::file_name);
        self.problems().find_map(|member| {
            let after_problem =
                name.strip_prefix(&member.name).and_then(|rest| rest.strip_prefix('.'));
            let is_named = |case: &&Case| {
                case.id == name
                    || after_problem == Some(&case.name)
                    || case.files().any(|file| file.0.file_name() == file_name)
            };
            let cases: Vec<&Case> = member.cases.iter().filter(is_named).collect();
            (!cases.is_empty()).then_some(Target::Cases(member, cases))
        })
    }
}

fn edit_time(member: &Member) -> Option<std::time::SystemTime> {
    member.folder.join(SOLUTION).metadata().and_then(|file| file.modified()).ok()
}

pub(super) fn no_problems() -> Error {
    anyhow!("the workspace has no problems; create one with {}", hint::quoted(&["new", "NAME"]))
}
