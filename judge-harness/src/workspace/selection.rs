//! What a list of filters picks out of a workspace.

use super::{Member, Target, Workspace, helpers, lookup, state};
use crate::cases::{self, Case};
use crate::files::Stamps;
use crate::hint;
use crate::model::Problem;
use crate::model::problem::MANIFEST;
use anyhow::Result;
use std::collections::HashSet;

pub struct Selected {
    pub problem: Problem,
    pub cases: Vec<Case>,
    /// Whether those are all of its cases.
    pub is_whole: bool,
    /// Of all its files, before any was read.
    pub digest: u64,
}

impl Selected {
    /// Keeps the verdict for `judge list`. A failure tells of the problem, and a pass only if it is whole.
    pub fn remember(&self, passed: bool, also_read: Stamps) {
        if self.problem.has_own_solution() && (self.is_whole || !passed) {
            state::save(&self.problem, passed, self.digest, also_read);
        }
    }
}

#[derive(Default)]
pub struct Selection {
    pub problems: Vec<Selected>,
    /// What keeps part of the selection from being judged. With any, nothing counts as passed.
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
}

impl Selection {
    /// Without filters, everything. Each is a whole name or a path, and must match something.
    pub fn new(workspace: &Workspace, filters: &[String]) -> Result<Selection> {
        let target = |filter: &String| {
            workspace
                .target(filter)
                .ok_or_else(|| workspace.no_match(filter))
        };
        let mut targets: Vec<Target> = filters.iter().map(target).collect::<Result<_>>()?;
        if filters.is_empty() {
            targets.push(Target::Everything);
        }
        Ok(Selection::of(workspace, &targets))
    }

    pub fn of(workspace: &Workspace, targets: &[Target]) -> Selection {
        let (mut everything, mut whole, mut single) = (false, HashSet::new(), Vec::<&Case>::new());
        let mut others = Vec::new();
        for target in targets {
            match target {
                Target::Everything => everything = true,
                Target::Folder(members) => whole.extend(members.iter().map(|member| &member.name)),
                Target::Problem(member) => whole.extend([&member.name]),
                Target::Solution(member, file) => others.push((member, file)),
                Target::Cases(_, cases) => single.extend(cases),
            }
        }
        let mut selection = Selection::default();
        let ids: HashSet<&String> = single.iter().map(|case| &case.id).collect();
        for member in workspace.problems() {
            let is_whole = everything || whole.contains(&member.name);
            let cases = member
                .cases
                .iter()
                .filter(|case| is_whole || ids.contains(&case.id));
            let cases: Vec<Case> = cases.cloned().collect();
            if is_whole || !cases.is_empty() {
                selection.add(member, member.problem().cloned(), cases);
            }
        }
        for (member, file) in others {
            selection.add(member, member.problem_with(file), member.cases.clone());
            whole.insert(&member.name);
        }
        for stray in &workspace.strays {
            let is_near = |it: &Selected| stray.problems.contains(&it.problem.name);
            if everything
                || stray.problems.iter().any(|name| whole.contains(name))
                || single.iter().any(|case| stray.is_named_after(case))
            {
                selection.errors.push(stray.message.clone());
            } else if stray.problems.is_empty() || selection.problems.iter().any(is_near) {
                selection.warnings.push(stray.message.clone());
            }
        }
        if workspace.problems().next().is_none() {
            selection.errors.push(lookup::no_problems().to_string());
        }
        selection
    }

    fn add(&mut self, member: &Member, problem: Result<Problem>, cases: Vec<Case>) {
        let problem = match problem.and_then(|it| helpers::require_interactor(&it).map(|()| it)) {
            Ok(problem) => problem,
            Err(error) => return self.errors.push(format!("{error:#}")),
        };
        let name = &problem.name;
        if cases.is_empty() {
            let add = hint::quoted(&["add", name]);
            return self.errors.push(format!(
                "`{name}` has no cases; add cases/{name}.NAME.in, or use {add}"
            ));
        }
        self.warnings.extend(cases::ownership_warning(name, &cases));
        let (site, used) = (problem.site.name, problem.edition());
        if let Some(edition) = problem
            .manifest_edition
            .as_ref()
            .filter(|&edition| edition != used)
        {
            let path = problem.path(MANIFEST);
            self.warnings.push(format!(
                "{path} has edition {edition}, which {site} does not offer; \
                 {used} is used, so set `edition = \"{used}\"`"
            ));
        }
        let (is_whole, digest) = (
            cases.len() == member.cases.len(),
            state::digest(&problem, &member.cases),
        );
        self.problems.push(Selected {
            problem,
            cases,
            is_whole,
            digest,
        });
    }
}
