//! What a list of filters picks out of a workspace.

use super::{Member, Workspace, helpers};
use crate::model::{Case, Fault, Problem, Result, case};
use crate::os;
use crate::text::names;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Selection<'a> {
    pub problems: Vec<(&'a Problem, Vec<&'a Case>)>,
    /// What keeps part of the selection from being judged. With any, nothing counts as passed.
    pub faults: Vec<Fault>,
    /// Files that are no case, and may or may not be meant for a selected problem.
    pub warnings: Vec<Fault>,
}

impl<'a> Selection<'a> {
    /// Without filters, everything. Each filter must match something.
    pub fn new(workspace: &'a Workspace, filters: &[String]) -> Result<Selection<'a>> {
        let mut whole: Vec<&str> = Vec::new();
        let mut single: Vec<&Case> = Vec::new();
        let mut everything = filters.is_empty();
        for filter in filters {
            let path = workspace.locate(filter);
            let is_inside = |member: &&Member| {
                path.as_ref().is_some_and(|path| member.folder.starts_with(path))
            };
            let inside: Vec<&Member> = workspace.problems().filter(is_inside).collect();
            if let Some(member) = workspace.member(filter) {
                whole.push(&member.name);
            } else if path.is_some()
                && (path == workspace.cases_folder() || path.as_ref() == Some(&workspace.root))
            {
                everything = true;
            } else if !inside.is_empty() {
                whole.extend(inside.iter().map(|member| member.name.as_str()));
            } else {
                match workspace.cases_matching(filter) {
                    Ok(cases) => single.extend(cases),
                    Err(fault) => whole.push(&workspace.by_prefix(filter)?.ok_or(fault)?.name),
                }
            }
        }
        Ok(Selection::of(workspace, everything, &whole, &single))
    }

    /// `whole` names problems.
    pub fn of(
        workspace: &'a Workspace,
        everything: bool,
        whole: &[&str],
        single: &[&Case],
    ) -> Selection<'a> {
        let mut selection = Selection::default();
        let ids: HashSet<&String> = single.iter().map(|case| &case.id).collect();
        for member in workspace.problems() {
            let all = everything || whole.contains(&member.name.as_str());
            let cases: Vec<&Case> =
                member.cases.iter().filter(|case| all || ids.contains(&case.id)).collect();
            match &member.problem {
                _ if !all && cases.is_empty() => {}
                Some(Ok(problem)) => match helpers::lacks_interactor(problem) {
                    Some(fault) => selection.faults.push(fault),
                    None if cases.is_empty() => {
                        selection.faults.push(Fault::NoCases { problem: problem.name.clone() })
                    }
                    None => {
                        selection.warnings.extend(problem.edition_warning());
                        selection.problems.push((problem, cases));
                    }
                },
                Some(Err(fault)) => selection.faults.push(fault.clone()),
                None => {}
            }
        }
        for stray in &workspace.strays {
            let concerns = |name: &str| stray.problems.iter().any(|problem| problem == name);
            let is_near = |(problem, _): &(&Problem, _)| concerns(&problem.name);
            if everything
                || whole.iter().any(|name| concerns(name))
                || single.iter().any(|case| stray.touches(case))
            {
                selection.faults.push(Fault::Stray(stray.clone()));
            } else if stray.problems.is_empty() || selection.problems.iter().any(is_near) {
                selection.warnings.push(Fault::Stray(stray.clone()));
            }
        }
        if workspace.problems().next().is_none() {
            selection.faults.push(Fault::NoProblems);
        }
        selection
    }
}

impl Workspace {
    fn cases_folder(&self) -> Option<PathBuf> {
        os::canonical(&self.root.join(case::FOLDER)).ok()
    }

    /// By `PROBLEM.CASE`, where a prefix may stand for the problem, or by a file's path.
    pub fn cases_matching(&self, filter: &str) -> Result<Vec<&Case>> {
        let mut found = self.cases_named(filter);
        if found.is_empty()
            && let Some((prefix, name)) = filter.split_once('.')
            && self.problems().all(|member| member.name != prefix)
            && let Some(member) = self.by_prefix(prefix)?
        {
            found.extend(member.cases.iter().filter(|case| case.name == name));
        }
        if !found.is_empty() {
            return Ok(found);
        }
        let start = filter.replace('\\', "/");
        let start = start.trim_start_matches("cases/");
        if let Some(stray) =
            self.strays.iter().find(|stray| !start.is_empty() && stray.path.starts_with(start))
        {
            return Err(Fault::FilterIsStray { filter: filter.to_owned(), stray: stray.clone() });
        }
        let ids = self.problems().flat_map(|member| &member.cases).map(|case| &case.id);
        let known = self.problems().map(|member| &member.name).chain(ids);
        Err(Fault::NoMatch {
            filter: filter.to_owned(),
            meant: names::nearest(filter, known, names::TYPO),
        })
    }

    /// By a whole name, or by a file's path.
    pub(super) fn cases_named(&self, filter: &str) -> Vec<&Case> {
        let folder = self.cases_folder();
        let in_folder =
            |path: &PathBuf| path.parent().and_then(|parent| os::canonical(parent).ok()) == folder;
        let places = [Path::new("."), &self.root, &self.root.join(case::FOLDER)];
        let path = places.map(|place| place.join(filter)).into_iter().find(in_folder);
        let file_name = path.as_deref().and_then(Path::file_name);
        let matches = |member: &Member, case: &Case| {
            let after_problem =
                filter.strip_prefix(&member.name).and_then(|rest| rest.strip_prefix('.'));
            case.id == filter
                || after_problem == Some(&case.name)
                || case.files().any(|file| file.0.file_name() == file_name)
        };
        self.problems()
            .flat_map(|member| member.cases.iter().filter(move |case| matches(member, case)))
            .collect()
    }
}
