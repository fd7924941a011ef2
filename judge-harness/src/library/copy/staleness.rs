//! Finds out whether the copy of the library in a solution is out of date. The answers are kept in
//! the library's [`Summary`], so that the library is rarely read.

use super::loader::Loader;
use super::summary::{Question, Summary};
use crate::language::Source;
use crate::library::marks::SplitSolution;
use crate::library::names::Names;
use crate::library::tree::Library;
use crate::library::{changes, solution};
use crate::model::Problem;
use anyhow::Result;

/// Returns whether the solution's copy of the library is out of date, or makes the file too large
/// for the site. If the user has edited the copy, it counts as the user's own code, and the result
/// is false.
pub fn is_outdated(loader: &Loader, problem: &Problem, source: &Source) -> Result<bool> {
    let text = String::from_utf8_lossy(&source.code);
    let Some(split) = SplitSolution::with_unedited_copy(&text) else {
        return Ok(false);
    };

    let summary = loader.summary(&problem.shared)?;
    let is_too_large = problem.site.source_excess(&source.code).is_some();
    let question = |names| is_current(summary, &split.copy, names, is_too_large);

    // First assume that the solution calls every method in the library. If the copied code is up to
    // date even then, the answer stays valid when the user calls more methods.
    let own_names = solution::names(&text, &summary.crate_name);
    let with_all_methods = summary.with_all_methods(own_names.clone());
    let possible_names = [&with_all_methods, &own_names];

    let answers = possible_names.map(|names| summary.answer_to(question(names)));
    if answers.contains(&Some(true)) {
        return Ok(false);
    }
    if is_too_large || !answers.contains(&None) {
        return Ok(true);
    }

    let library = loader.library(&problem.shared)?;
    let copy = Library::from_copy(&split.copy, &source.path)?;
    for names in possible_names {
        let is_current = !changes::affect(names, &copy, library);
        summary.remember(question(names), is_current, &problem.shared);
        if is_current {
            return Ok(false);
        }
    }
    Ok(true)
}

/// `text` is a solution whose copy was just made from the library.
pub fn remember_as_current(loader: &Loader, problem: &Problem, text: &str) -> Result<()> {
    let summary = loader.summary(&problem.shared)?;
    let copy = SplitSolution::parse(text, &problem.solution_path())?.copy;
    let names = solution::names(text, &summary.crate_name);
    let is_too_large = problem.site.source_excess(text.as_bytes()).is_some();

    let question = is_current(summary, &copy, &names, is_too_large);
    summary.remember(question, true, &problem.shared);
    Ok(())
}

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

fn is_current(summary: &Summary, copy: &str, names: &Names, is_too_large: bool) -> Question {
    let subject = format!("is this copy current? {copy}{is_too_large}");
    summary.question(&subject, names)
}
