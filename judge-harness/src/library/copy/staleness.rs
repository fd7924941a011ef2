//! Finds out whether the copy of the library in a solution is out of date.
//!
//! The answer depends on the names that the solution uses, and it is kept in the library's
//! [`Summary`]. So that most edits need no new answer, a wider question is asked first: would the
//! copy be up to date if the solution used all of it, and called every method?

use super::Effort;
use super::loader::Loader;
use super::summary::{Question, Summary};
use crate::language::Source;
use crate::library::marks::SplitSolution;
use crate::library::names::{Names, RustPath};
use crate::library::tree::{Kind, Library};
use crate::library::{changes, solution};
use crate::model::Problem;
use anyhow::Result;
use std::collections::{HashMap, HashSet};

/// One solution's copy of the library, and how the solution uses it.
pub struct CopyInUse<'a> {
    loader: &'a Loader,
    summary: &'a Summary,
    problem: &'a Problem,
    copy: String,
    names: Names,
    is_too_large: bool,
}

impl<'a> CopyInUse<'a> {
    /// Returns `None` if the solution has no copy. An edited copy counts as the user's own code.
    pub fn of(text: &str, loader: &'a Loader, problem: &'a Problem) -> Result<Option<Self>> {
        let Some(split) = SplitSolution::with_unedited_copy(text) else {
            return Ok(None);
        };
        let summary = loader.summary(&problem.shared)?;
        Ok(Some(CopyInUse {
            loader,
            summary,
            problem,
            copy: split.copy,
            names: solution::names(text, &summary.crate_name),
            is_too_large: problem.site.source_excess(text.as_bytes()).is_some(),
        }))
    }

    /// A copy that makes the file too large for the site counts as out of date too.
    pub fn is_outdated(&self, effort: Effort) -> Result<bool> {
        if let Some(is_current) = self.summary.answer_to(self.exact_question()) {
            return Ok(!is_current);
        }
        if self.is_too_large {
            return Ok(true);
        }
        if effort == Effort::Quick && self.is_current_for_any_use()? {
            return Ok(false);
        }

        let is_current = !changes::affect(&self.names, &self.parse()?, self.library()?);
        self.remember(self.exact_question(), is_current);
        Ok(!is_current)
    }

    /// Call this for a copy that was just made from the library.
    pub fn remember_as_current(&self) -> Result<()> {
        self.remember(self.exact_question(), true);
        // The library is in memory now, so the wider question is cheap to answer.
        self.is_current_for_any_use().map(|_| ())
    }

    fn exact_question(&self) -> Question {
        let subject = format!("is current: {}{}", self.copy, self.is_too_large);
        self.summary.question(&subject, &self.names)
    }

    fn is_current_for_any_use(&self) -> Result<bool> {
        let settled = self.summary.settled_names(&self.copy, || {
            Ok(settled_names(&self.parse()?, self.library()?))
        })?;
        let subject = format!("is current for any use: {}", self.copy);
        let question = self.summary.question(&subject, &self.without(&settled));
        if let Some(answer) = self.summary.answer_to(question) {
            return Ok(answer);
        }

        let copy = self.parse()?;
        let mut names = self.names.clone();
        names.members.extend(self.summary.methods.iter().cloned());
        names.after_dot.extend(self.summary.methods.iter().cloned());
        names.members.extend(settled);
        names.paths.extend(paths_of_all_items(&copy));

        let answer = !changes::affect(&names, &copy, self.library()?);
        self.remember(question, answer);
        Ok(answer)
    }

    /// Returns the solution's names that the wider question does not cover.
    fn without(&self, settled: &HashSet<String>) -> Names {
        let is_open = |name: &String| self.summary.has_name(name) && !settled.contains(name);
        let is_open_member = |name: &String| is_open(name) && !self.summary.methods.contains(name);
        let is_open_path =
            |path: &RustPath| is_open(&path[0]) || path[1..].iter().any(is_open_member);

        let mut names = self.names.clone();
        names.paths.retain(is_open_path);
        names.members.retain(is_open_member);
        names.macro_arguments.retain(is_open);
        names
            .imports
            .retain(|import| import.is_glob() || is_open_path(&import.path));
        names
    }

    fn parse(&self) -> Result<Library> {
        Library::from_copy(&self.copy, &self.problem.solution_path())
    }

    fn library(&self) -> Result<&Library> {
        self.loader.library(&self.problem.shared)
    }

    fn remember(&self, question: Question, answer: bool) {
        self.summary
            .remember(question, answer, &self.problem.shared);
    }
}

/// Returns the names for which the copy has every definition that the library has. A new use of
/// such a name cannot need more of the library.
fn settled_names(copy: &Library, library: &Library) -> HashSet<String> {
    let in_library = count_definitions(library);
    let in_copy = count_definitions(copy);
    let settled = in_copy
        .into_iter()
        .filter(|(name, count)| in_library.get(name) == Some(count));
    settled.map(|(name, _)| name.clone()).collect()
}

fn count_definitions(library: &Library) -> HashMap<&String, usize> {
    let mut counts = HashMap::from([(&library.name, 1)]);
    for node in &library.nodes {
        if node.kind != Kind::Method {
            for name in node.offered_names() {
                *counts.entry(name).or_default() += 1;
            }
        }
    }
    counts
}

fn paths_of_all_items(copy: &Library) -> Vec<RustPath> {
    let mut paths = Vec::new();
    for node in copy.nodes.iter().filter(|node| node.is_code()) {
        let module = copy.module_path(node.module);
        for name in &node.defines {
            let segments = module.split("::").filter(|segment| !segment.is_empty());
            paths.push(segments.chain([name.as_str()]).map(str::to_owned).collect());
        }
    }
    paths
}

/// Returns whether the user has edited the solution's copy, and the code that the solution uses now
/// differs from the library.
pub fn has_edited_copy_that_differs(
    loader: &Loader,
    problem: &Problem,
    source: &Source,
) -> Result<bool> {
    let text = String::from_utf8_lossy(&source.code);
    let split = SplitSolution::parse(&text, &source.path)?;
    if !split.is_copy_edited {
        return Ok(false);
    }

    let library = loader.library(&problem.shared)?;
    let copy = Library::from_copy(&split.copy, &source.path)?;
    let names = solution::names(&text, &library.name);
    Ok(changes::affect(&names, &copy, library))
}
