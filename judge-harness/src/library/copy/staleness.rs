//! Finds out whether the copy of the library in a solution is out of date.
//!
//! The answer depends on the names that the solution uses, and it is kept in the library's
//! [`Summary`]. But most edits add some name, which would need a new answer each time.
//!
//! So a wider question is asked first: is the copy up to date for a solution that uses all of it?
//! If so, only an *open name* can make the copy out of date. That is the name of a library item
//! that the copy lacks, such as a method `len` in another module. A call of that `len` may still
//! compile, and reach another method through `Deref`.

use super::Effort;
use super::loader::Loader;
use super::summary::{Question, Summary};
use crate::language::Source;
use crate::library::marks::SplitSolution;
use crate::library::names::{Names, RustPath, parse_path};
use crate::library::tree::Library;
use crate::library::{changes, solution};
use crate::model::Problem;
use anyhow::Result;
use std::collections::HashSet;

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
        // A glob import decides which names can reach the library's items.
        let globs = self.names.imports.iter().filter(|import| import.is_glob());
        let globs: Vec<RustPath> = globs.map(|glob| self.names.expand(&glob.path)).collect();
        let subject = format!("is current for any use: {}{globs:?}", self.copy);
        let open = self
            .summary
            .open_names(&subject, || self.find_open_names())?;

        let mut names = self.names.clone();
        let has_open_name = |path: &RustPath| path.iter().any(|name| open.contains(name));
        names.paths.retain(has_open_name);
        names.imports.retain(|import| has_open_name(&import.path));
        names.members.retain(|name| open.contains(name));
        names.macro_arguments.retain(|name| open.contains(name));

        let question = self.summary.question(&subject, &names);
        if let Some(answer) = self.summary.answer_to(question) {
            return Ok(answer);
        }
        let copy = self.parse()?;
        let answer = !changes::affect(&self.with_all_of(&copy), &copy, self.library()?);
        self.remember(question, answer);
        Ok(answer)
    }

    /// Searches for the needed items as if the solution used every name of the library, both as a
    /// plain name and as a method. The items that the copy lacks give the open names.
    fn find_open_names(&self) -> Result<HashSet<String>> {
        let copy = self.parse()?;
        let mut names = self.with_all_of(&copy);
        for name in &self.summary.names {
            names.paths.insert(vec![name.clone()]);
            names.members.insert(name.clone());
            names.after_dot.insert(name.clone());
        }
        Ok(changes::names_missing_from(&copy, self.library()?, &names))
    }

    /// Returns the solution's names, together with a path to each item of `copy`.
    fn with_all_of(&self, copy: &Library) -> Names {
        let mut names = self.names.clone();
        for node in copy.nodes.iter().filter(|node| node.is_code()) {
            let module = copy.module_path(node.module);
            for name in &node.defines {
                let text = format!("{module}::{name}");
                let path = parse_path(text.trim_start_matches("::"));
                names.paths.insert(path);
            }
        }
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
