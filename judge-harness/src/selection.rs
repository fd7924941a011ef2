//! What a list of filters picks out of a workspace.

use crate::case::{self, Case};
use crate::hint;
use crate::problem::Problem;
use crate::workspace::{Member, Workspace};
use anyhow::{Result, bail};
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Selection<'a> {
    pub problems: Vec<(&'a Problem, Vec<&'a Case>)>,
    /// What keeps part of the selection from being judged. With any, nothing counts as passed.
    pub faults: Vec<String>,
    /// Files that are no case, and may or may not be meant for a selected problem.
    pub warnings: Vec<String>,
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

        let mut selection = Selection::default();
        for member in workspace.problems() {
            let all = everything || whole.contains(&member.name.as_str());
            let picked = |case: &&Case| all || single.iter().any(|other| other.id == case.id);
            let cases: Vec<&Case> = member.cases.iter().filter(picked).collect();
            match &member.problem {
                _ if !all && cases.is_empty() => {}
                Some(Ok(problem)) if cases.is_empty() => selection.faults.push(no_cases(problem)),
                Some(Ok(problem)) => selection.problems.push((problem, cases)),
                Some(Err(message)) => selection.faults.push(message.clone()),
                None => {}
            }
        }
        for stray in &workspace.strays {
            if everything || stray.problems.iter().any(|name| whole.contains(&name.as_str())) {
                selection.faults.push(stray.message.clone());
            } else if stray.problems.is_empty() {
                selection.warnings.push(stray.message.clone());
            }
        }
        if workspace.problems().next().is_none() {
            let remedy = hint::quoted(&["new", "NAME"]);
            selection
                .faults
                .push(format!("the workspace has no problems; create one with {remedy}"));
        }
        Ok(selection)
    }
}

fn no_cases(problem: &Problem) -> String {
    let name = &problem.name;
    format!(
        "`{name}` has no cases; add {}/{name}.NAME.in, or use {}",
        case::FOLDER,
        hint::quoted(&["add", name])
    )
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
    let names_filter = |message: &str| {
        message.starts_with(&format!("{}/{}", case::FOLDER, filter.trim_start_matches("cases/")))
    };
    if let Some(stray) =
        workspace.strays.iter().find(|stray| !filter.is_empty() && names_filter(&stray.message))
    {
        bail!("`{filter}` matches no case: {}", stray.message);
    }
    let ids = workspace.problems().flat_map(|member| &member.cases).map(|case| case.id.as_str());
    let names = workspace.problems().map(|member| member.name.as_str());
    match hint::nearest(filter, names.chain(ids), hint::TYPO) {
        Some(meant) => bail!("`{filter}` matches no problem or case; did you mean `{meant}`?"),
        None => bail!(
            "`{filter}` matches no problem or case; give a problem, PROBLEM.CASE, or the path of a file in {}/",
            case::FOLDER
        ),
    }
}
