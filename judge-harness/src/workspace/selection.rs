//! Selects the problems and cases to judge, from the names and paths on the command line.

use super::lookup::no_match::no_problems;
use super::{Member, Target, Workspace, downloads, helpers, state};
use crate::cases::{self, Case, Stray};
use crate::files::Stamps;
use crate::hint;
use crate::model::Problem;
use crate::model::problem::MANIFEST;
use anyhow::Result;
use std::collections::HashSet;

/// The problems and cases that a command will judge.
#[derive(Default)]
pub struct Selection {
    pub problems: Vec<Selected>,
    /// The problems that can be compiled but not judged, because they lack cases or an interactor.
    /// `errors` has a message for each of them.
    pub compile_only: Vec<Selected>,
    /// A message for each selected problem or case that cannot be judged. The command fails if this
    /// list is not empty.
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
}

pub struct Selected {
    pub problem: Problem,
    pub cases: Vec<Case>,
    has_all_cases: bool,
    /// The hashes of the problem's files, computed before judging starts.
    pub digest: state::Digest,
}

impl Selected {
    /// Saves the result for `judge list`. `also_read` lists the other files that the compiler read,
    /// such as headers.
    pub fn remember(&self, passed: bool, also_read: Stamps) {
        // One failed case proves that the solution is wrong. A pass proves that it is right only if
        // all cases were run.
        let is_conclusive = self.has_all_cases || !passed;

        if is_conclusive && self.problem.has_own_solution() {
            state::save(&self.problem, passed, self.digest, also_read);
        }
    }
}

impl Selection {
    /// Selects the problems and cases in `filters`, or everything if `filters` is empty. Each
    /// filter is a complete name or a path. Fails if a filter matches nothing.
    pub fn new(workspace: &Workspace, filters: &[String]) -> Result<Selection> {
        if filters.is_empty() {
            return Ok(Selection::of(workspace, &[Target::Everything]));
        }

        let mut targets = Vec::new();
        for filter in filters {
            match workspace.target(filter) {
                Some(target) => targets.push(target),
                None => return Err(workspace.no_match(filter)),
            }
        }
        Ok(Selection::of(workspace, &targets))
    }

    /// Selects the problems and cases that `targets` refer to. Problems are in the same order as in
    /// the workspace. Solution files other than `src/main.rs` come last.
    pub fn of(workspace: &Workspace, targets: &[Target]) -> Selection {
        let request = Request::of(targets);
        let mut selection = Selection::default();

        selection.add_main_solutions(workspace, &request);
        for other in &request.other_solutions {
            let problem = other.member.problem_with(other.file);
            selection.add(other.member, problem, other.member.cases.clone());
        }

        for member in workspace.problems() {
            if (request.everything || request.has_all_cases_of(&member.name))
                && let Ok(problem) = member.problem()
                && let Err(error) = downloads::check_all_are_added(problem, &member.cases)
            {
                selection.errors.push(format!("{error:#}"));
            }
        }
        for stray in &workspace.strays {
            selection.report_stray(stray, &request);
        }
        if workspace.problems().next().is_none() {
            selection.errors.push(no_problems().to_string());
        }
        selection
    }

    fn add_main_solutions(&mut self, workspace: &Workspace, request: &Request) {
        let case_ids: HashSet<&String> = request.cases.iter().map(|case| &case.id).collect();

        for member in workspace.problems() {
            if request.everything || request.whole_problems.contains(member.name.as_str()) {
                self.add(member, member.problem().cloned(), member.cases.clone());
                continue;
            }

            let cases: Vec<Case> = member
                .cases
                .iter()
                .filter(|case| case_ids.contains(&case.id))
                .cloned()
                .collect();
            if !cases.is_empty() {
                self.add(member, member.problem().cloned(), cases);
            }
        }
    }

    fn add(&mut self, member: &Member, problem: Result<Problem>, cases: Vec<Case>) {
        let problem = match problem {
            Ok(problem) => problem,
            Err(error) => return self.errors.push(format!("{error:#}")),
        };
        let selected = Selected {
            has_all_cases: cases.len() == member.cases.len(),
            digest: state::digest(&problem, &member.cases),
            problem,
            cases,
        };

        let Selected { problem, cases, .. } = &selected;
        let name = &problem.name;
        if let Err(error) = helpers::require_interactor(problem) {
            self.errors.push(format!("{error:#}"));
            self.compile_only.push(selected);
        } else if cases.is_empty() {
            self.errors.push(format!(
                "`{name}` has no cases; add cases/{name}.NAME.in, or use {}",
                hint::quoted(&["add", name])
            ));
            self.compile_only.push(selected);
        } else {
            self.warnings.extend(cases::ownership_warning(name, cases));
            self.warnings.extend(edition_warning(problem));
            self.problems.push(selected);
        }
    }

    /// A stray is an error if it may be a case that the user asked to judge. It is not reported if
    /// it seems to belong only to problems that are not selected.
    fn report_stray(&mut self, stray: &Stray, request: &Request) {
        if request.may_include(stray) {
            self.errors.push(stray.message.clone());
            return;
        }

        let may_concern_any_problem = stray.problems.is_empty();
        let concerns_a_selected_problem = self
            .problems
            .iter()
            .any(|selected| stray.problems.contains(&selected.problem.name));
        if may_concern_any_problem || concerns_a_selected_problem {
            self.warnings.push(stray.message.clone());
        }
    }
}

#[derive(Default)]
struct Request<'a> {
    everything: bool,
    whole_problems: HashSet<&'a str>,
    other_solutions: Vec<OtherSolution<'a>>,
    /// The cases that the user selected individually.
    cases: Vec<&'a Case>,
}

struct OtherSolution<'a> {
    member: &'a Member,
    file: &'a str,
}

impl<'a> Request<'a> {
    fn of(targets: &'a [Target]) -> Request<'a> {
        let mut request = Request::default();

        for target in targets {
            match target {
                Target::Everything => request.everything = true,
                Target::Folder(members) => {
                    let names = members.iter().map(|member| member.name.as_str());
                    request.whole_problems.extend(names);
                }
                Target::Problem(member) => {
                    request.whole_problems.insert(&member.name);
                }
                Target::Solution(member, file) => {
                    request.other_solutions.push(OtherSolution { member, file });
                }
                Target::Cases(_, cases) => request.cases.extend(cases),
            }
        }
        request
    }

    /// Returns whether `stray` might be part of this request if it had a correct name.
    fn may_include(&self, stray: &Stray) -> bool {
        self.everything
            || stray
                .problems
                .iter()
                .any(|name| self.has_all_cases_of(name))
            || self.cases.iter().any(|case| stray.is_named_after(case))
    }

    fn has_all_cases_of(&self, problem: &str) -> bool {
        self.whole_problems.contains(problem)
            || self
                .other_solutions
                .iter()
                .any(|other| other.member.name == problem)
    }
}

fn edition_warning(problem: &Problem) -> Option<String> {
    let edition = problem.manifest_edition.as_ref()?;
    let used = problem.edition();
    if edition == used {
        return None;
    }

    let path = problem.path(MANIFEST);
    let site = problem.site.name;
    Some(format!(
        "{path} has edition {edition}, which {site} does not offer; `judge` uses edition {used} \
         instead, so set `edition = \"{used}\"`"
    ))
}
