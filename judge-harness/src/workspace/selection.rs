//! What a list of filters picks out of a workspace.

use super::{Member, Workspace};
use crate::model::{Case, Fault, Problem, Result, Stray, case};
use crate::text::names;
use std::collections::HashSet;
use std::fs;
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
        let folder = fs::canonicalize(workspace.root.join(case::FOLDER)).ok();
        let mut everything = filters.is_empty();
        for filter in filters {
            match workspace.member(filter) {
                Some(member) => whole.push(&member.name),
                None if folder.is_some() && fs::canonicalize(filter).ok() == folder => {
                    everything = true
                }
                None => single.extend(cases_matching(workspace, folder.as_deref(), filter)?),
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
                Some(Ok(problem)) if cases.is_empty() => {
                    selection.faults.push(Fault::NoCases { problem: problem.name.clone() })
                }
                Some(Ok(problem)) => {
                    selection.warnings.extend(problem.edition_warning());
                    selection.problems.push((problem, cases));
                }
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

fn cases_matching<'a>(
    workspace: &'a Workspace,
    folder: Option<&Path>,
    filter: &str,
) -> Result<Vec<&'a Case>> {
    // Reports give paths from the root, so those work from any folder.
    let in_folder = |path: &PathBuf| {
        path.parent().and_then(|parent| parent.canonicalize().ok()).as_deref() == folder
    };
    let places = [Path::new("."), &workspace.root, &workspace.root.join(case::FOLDER)];
    let path = places.map(|place| place.join(filter)).into_iter().find(in_folder);
    let file_name = path.as_deref().and_then(Path::file_name);
    let matches = |member: &Member, case: &Case| {
        let after_problem =
            filter.strip_prefix(&member.name).and_then(|rest| rest.strip_prefix('.'));
        case.id == filter
            || after_problem == Some(&case.name)
            || case.files().any(|file| file.0.file_name() == file_name)
    };
    let found: Vec<&Case> = workspace
        .problems()
        .flat_map(|member| member.cases.iter().filter(|case| matches(member, case)))
        .collect();
    if !found.is_empty() {
        return Ok(found);
    }
    let start = filter.trim_start_matches("cases/");
    let is_named = |stray: &&Stray| !filter.is_empty() && stray.path.starts_with(start);
    if let Some(stray) = workspace.strays.iter().find(is_named) {
        return Err(Fault::FilterIsStray { filter: filter.to_owned(), stray: stray.clone() });
    }
    let ids = workspace.problems().flat_map(|member| &member.cases).map(|case| &case.id);
    let known = workspace.problems().map(|member| &member.name).chain(ids);
    Err(Fault::NoMatch {
        filter: filter.to_owned(),
        meant: names::nearest(filter, known, names::TYPO),
    })
}
