//! Tells the user when the library code that was copied into a solution is out of date.

use crate::cli::toolbox;
use crate::hint;
use crate::judge::{Judge, JudgedCase};
use crate::language::Toolbox;
use crate::library::copy::{CleanSources, Compiles, Copier, Staleness};
use crate::library::{self, Library};
use crate::model::problem::MANIFEST;
use crate::model::{Note, Verdict};
use crate::report::table;
use anyhow::Result;
use rayon::prelude::*;
use std::sync::Arc;

/// Returns a note for each failing solution whose copy of the library is out of date. The library
/// is read only if a failing solution contains a copy. If it cannot be read, no notes are returned.
pub fn notes_for_failures(cases: &[JudgedCase]) -> Vec<String> {
    // The cases of one solution are next to each other and share one `Judge`. Take at most one
    // failure for each solution.
    let failures: Vec<&JudgedCase> = cases
        .chunk_by(|left, right| Arc::ptr_eq(&left.judge, &right.judge))
        .filter_map(failure_with_a_copy)
        .collect();
    let Some(first) = failures.first() else {
        return Vec::new();
    };

    let shared = &first.judge.problem.shared;
    let tools = rayon::join(|| toolbox::open(&shared.root), || Library::load(shared));
    let (Ok(toolbox), Ok(library)) = tools else {
        return Vec::new();
    };

    failures
        .par_iter()
        .filter_map(|failure| note_for_failure(&toolbox, failure, &library))
        .collect()
}

/// Returns the first failed case in `cases`, which must all belong to one problem. Returns `None`
/// if the solution contains no copy of the library, or is still the unchanged template.
pub fn failure_with_a_copy(cases: &[JudgedCase]) -> Option<&JudgedCase> {
    let failure = cases.iter().find(|case| !case.outcome.passed())?;
    (has_copy(&failure.judge) && !table::is_not_started(cases)).then_some(failure)
}

/// Returns a note for the user if the solution that failed has an outdated copy of the library.
fn note_for_failure(toolbox: &Toolbox, failure: &JudgedCase, library: &Library) -> Option<String> {
    // `Note::InLibrary` already tells the user to run `judge use`, so a second note is not needed.
    let mut notes = failure.outcome.notes.iter();
    if notes.any(|note| matches!(note, Note::InLibrary)) {
        return None;
    }

    let compiles = match failure.outcome.verdict() {
        Verdict::CompileError => Compiles::No,
        _ => Compiles::Yes,
    };
    message_if_outdated(toolbox, &failure.judge, library, compiles).ok()?
}

/// Returns a warning for `judge submit` if the solution's copy of the library is out of date. Also
/// returns a warning if the library cannot be read, because the user may be in the middle of fixing
/// a bug in the library.
pub fn warning_for_submission(toolbox: &Toolbox, judge: &Judge) -> Option<String> {
    let shared = &judge.problem.shared;
    if !has_copy(judge) || !shared.library_folder().join(MANIFEST).exists() {
        return None;
    }

    match Library::load(shared)
        .and_then(|library| message_if_outdated(toolbox, judge, &library, Compiles::Yes))
    {
        Ok(message) => message,
        Err(error) => Some(format!(
            "the copy in {} could not be compared with the library: {error:#}",
            judge.solution.source.path
        )),
    }
}

/// Returns whether the solution contains code that `judge use` copied from the library.
fn has_copy(judge: &Judge) -> bool {
    library::has_copy(&String::from_utf8_lossy(&judge.solution.source.code))
}

/// Compares the library code in the solution with the library. Returns a message for the user if
/// the copy is out of date. `compiles` says whether the solution compiles at present.
fn message_if_outdated(
    toolbox: &Toolbox,
    judge: &Judge,
    library: &Library,
    compiles: Compiles,
) -> Result<Option<String>> {
    let source = &judge.solution.source;
    let copier = Copier {
        toolbox,
        library,
        clean_sources: &CleanSources::default(),
    };

    let path = &source.path;
    let command = hint::quoted(&["use", &judge.problem.command_line_name()]);
    Ok(match copier.staleness(&judge.problem, source, compiles)? {
        Staleness::Current => None,
        Staleness::Outdated => Some(format!(
            "the copy of the library in {path} is out of date; {command} refreshes it"
        )),
        Staleness::Blocked => Some(format!(
            "the library has changed, but its new code cannot be copied into {path}; \
             {command} says why"
        )),
    })
}
