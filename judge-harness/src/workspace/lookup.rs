//! What a name on the command line stands for.

use super::{Member, Workspace, current_folder, helpers};
use crate::cases::{self, Case};
use crate::model::problem::SOLUTION;
use crate::text::names;
use crate::{files, hint, os};
use anyhow::{Error, Result, anyhow, bail};
use std::cmp::Reverse;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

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
                let file = os::relative(&path, &member.folder);
                if helpers::is_another_solution(&file) && !path.is_dir() {
                    return Some(Target::Solution(member, file));
                }
                return Some(Target::Problem(member));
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
        let path = self.locate(name).unwrap_or_default();
        let is_named = |it: &&Member| it.name == name || path.starts_with(&it.folder);
        if let Some(member) = self
            .unlisted
            .iter()
            .filter(|it| it.is_problem())
            .find(is_named)
        {
            let (name, path, remedy) = (&member.name, &member.path, member.how_to_list());
            return anyhow!("`{name}` is in {path}, but is no member of the workspace; {remedy}");
        }
        let start = name.replace('\\', "/");
        let start = start.trim_start_matches("cases/");
        if let Some(stray) = self
            .strays
            .iter()
            .find(|stray| !start.is_empty() && stray.path.starts_with(start))
        {
            return anyhow!("`{name}` matches no case: {}", stray.message);
        }
        let ids = self
            .problems()
            .flat_map(|member| &member.cases)
            .map(|case| &case.id);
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

    /// Writes out the prefix in `[ROUND/]PREFIX[.CASE]`. Any other name stays as it is.
    pub fn expand(&self, name: &str) -> Result<String> {
        let (round, rest) = name
            .rsplit_once(['/', MAIN_SEPARATOR])
            .unwrap_or(("", name));
        let (prefix, case) = rest.split_at(rest.find('.').unwrap_or(rest.len()));
        let is_whole =
            round.is_empty() && self.crates().any(|it| it.is_problem() && it.name == prefix);
        if prefix.is_empty() || is_whole || self.target(name).is_some() {
            return Ok(name.to_owned());
        }
        let mut found: Vec<&Member> = self
            .problems()
            .filter(|member| starts_with(member, prefix))
            .collect();
        if !round.is_empty() {
            let folder = self.locate(round);
            found.retain(|member| {
                folder
                    .as_ref()
                    .is_some_and(|it| member.folder.starts_with(it))
            });
            prefer(&mut found, |member| member.name == prefix);
        } else if found.len() > 1 {
            for round in [self.round_here(), self.round_edited_last()]
                .iter()
                .flatten()
            {
                prefer(&mut found, |member| self.is_in_round(member, round));
            }
        }
        // `d` is the label of `d_sums`, and only the start of `donation`.
        prefer(&mut found, |member| {
            member
                .name
                .get(prefix.len()..)
                .is_some_and(|rest| rest.starts_with('_'))
        });
        match found[..] {
            [] => Ok(name.to_owned()),
            [member] => Ok(format!("{}{case}", member.name)),
            _ => {
                let names: Vec<&str> = found.iter().map(|member| &member.name[..]).collect();
                bail!(
                    "`{prefix}` starts several names; type more of one, or ROUND/{prefix}: {}",
                    names.join(", ")
                )
            }
        }
    }

    /// The problem of the current round that this name would stand for, were it not another's whole name.
    pub fn hidden_by(&self, name: &str) -> Option<&Member> {
        let name = name.split('.').next()?;
        let winner = self.problems().find(|member| member.name == name)?;
        let mut others = self
            .problems()
            .filter(|it| it.name != name && starts_with(it, name))
            .peekable();
        others.peek()?;
        let (round, here) = (
            self.round_here().or_else(|| self.round_edited_last())?,
            current_folder().ok()?,
        );
        let is_elsewhere = !self.is_in_round(winner, &round);
        others
            .find(|it| here.starts_with(&it.folder) || is_elsewhere && self.is_in_round(it, &round))
    }

    /// The problem for a command that names none, and why it is that one.
    pub fn default_problem(&self) -> Result<(&Member, &'static str)> {
        let here = current_folder()?;
        if let Some(member) = self.problem_around(&here) {
            return Ok((member, "whose folder this is"));
        }
        if self
            .unlisted
            .iter()
            .any(|it| it.is_problem() && here.starts_with(&it.folder))
        {
            return Err(self.no_match("."));
        }
        // Inside a round's folder, only its problems count.
        let mut near: Vec<&Member> = self.problems().collect();
        prefer(&mut near, |member| member.folder.starts_with(&here));
        near.sort_by_cached_key(|member| Reverse(edit_time(member)));
        let last = near
            .iter()
            .find(|member| member.is_started())
            .or(near.first());
        Ok((last.ok_or_else(no_problems)?, "which was edited last"))
    }

    /// The started problem that was edited last, and then those that were created since.
    pub fn edited_last(&self) -> Vec<&Member> {
        let mut members: Vec<&Member> = self.problems().collect();
        members.sort_by_cached_key(|member| edit_time(member));
        members.split_off(
            members
                .iter()
                .rposition(|member| member.is_started())
                .unwrap_or(0),
        )
    }

    fn round_here(&self) -> Option<PathBuf> {
        let here = current_folder().ok()?;
        match self.problem_around(&here) {
            Some(member) => member.folder.parent().map(Path::to_owned),
            None => Some(here)
                .filter(|here| *here != self.root && self.problems_in(here).next().is_some()),
        }
    }

    /// An import counts as an edit.
    fn round_edited_last(&self) -> Option<PathBuf> {
        self.problems()
            .max_by_key(|member| edit_time(member))?
            .folder
            .parent()
            .map(Path::to_owned)
    }

    /// As a round, the root has only the problems that lie directly in it.
    fn is_in_round(&self, member: &Member, round: &Path) -> bool {
        member.folder.parent() == Some(round)
            || round != self.root && member.folder.starts_with(round)
    }

    /// Reports give paths from the root, so those work from any folder. A file that is a link
    /// stands for itself, as it may lead into another problem.
    pub fn locate(&self, path: &str) -> Option<PathBuf> {
        let places = [Path::new(".").join(path), self.root.join(path)];
        let found = places
            .into_iter()
            .find(|place| !path.is_empty() && place.exists())?;
        if found.is_dir() {
            return os::canonical(&found).ok();
        }
        Some(
            os::canonical(found.parent()?)
                .ok()?
                .join(found.file_name()?),
        )
    }

    fn problem_around(&self, path: &Path) -> Option<&Member> {
        self.problems()
            .find(|member| path.starts_with(&member.folder))
    }

    fn problems_in(&self, folder: &Path) -> impl Iterator<Item = &Member> + use<'_> {
        let folder = folder.to_owned();
        self.problems()
            .filter(move |member| member.folder.starts_with(&folder))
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
        let path = places
            .map(|place| place.join(name))
            .into_iter()
            .find(in_folder);
        let file_name = path.as_deref().and_then(Path::file_name);
        self.problems().find_map(|member| {
            let after_problem = name
                .strip_prefix(&member.name)
                .and_then(|rest| rest.strip_prefix('.'));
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

fn starts_with(member: &Member, prefix: &str) -> bool {
    member
        .name
        .to_lowercase()
        .starts_with(&prefix.to_lowercase())
}

/// Keeps only those that fit, if any does.
fn prefer(members: &mut Vec<&Member>, fits: impl Fn(&Member) -> bool) {
    if members.iter().any(|member| fits(member)) {
        members.retain(|member| fits(member));
    }
}

fn edit_time(member: &Member) -> Option<std::time::SystemTime> {
    files::modified(&member.folder.join(SOLUTION))
}

pub(super) fn no_problems() -> Error {
    anyhow!(
        "the workspace has no problems; create one with {}",
        hint::quoted(&["new", "NAME"])
    )
}
