//! Finds the likely cause when a solution does not compile, and adds it as a note.

use super::{edition, io_block};
use crate::judge::Judge;
use crate::language::Diagnostic;
use crate::library::{self, Library};
use crate::model::{Cause, Note, Outcome, Problem};
use crate::roles::Build;

/// Returns the outcome for a solution that does not compile, with notes on how to fix it.
pub fn compile_error(judge: &Judge, build: Build, errors: &[Diagnostic]) -> Outcome {
    let problem = &judge.problem;
    let source = String::from_utf8_lossy(&judge.solution.source.code);
    let shown_errors = errors.iter().map(|error| error_for_report(error, &source));
    let mut outcome = Outcome::new(Cause::DoesNotCompile(shown_errors.collect()));

    if let Some(note) = io_block::note_if_changed(judge, build, errors) {
        outcome.notes.push(note);
    } else if library_has_any(problem, &missing_names(errors, &source)) {
        outcome.notes.push(Note::InLibrary);
    } else if let Some(name) = errors.iter().find_map(Diagnostic::missing_crate) {
        outcome.notes.push(Note::NoCrates(name.to_owned()));
    } else if let Some(name) = errors
        .iter()
        .find_map(|error| io_block::unwritable_type(error, &source))
    {
        outcome.notes.push(Note::IoCannotWrite(name.to_owned()));
    }

    let is_rust = problem.solution.ends_with(".rs");
    if is_rust && let Some(edition) = edition::that_compiles(judge, build, errors) {
        outcome.notes.push(Note::CompilesInEdition(edition));
    }
    outcome
}

/// Returns a compile error as the report will show it. An error about a type that `Io` cannot write
/// is shortened, and other errors are unchanged.
fn error_for_report(error: &Diagnostic, source: &str) -> Diagnostic {
    let mut shown = error.clone();
    if io_block::unwritable_type(error, source).is_some() {
        shown.text = io_block::without_details(&error.text);
    }
    shown
}

/// Returns the names that the compiler could not find, and that the user's library might define.
fn missing_names<'a>(errors: &'a [Diagnostic], source: &str) -> Vec<&'a str> {
    let mut names = Vec::new();

    for error in errors {
        // An unknown method is probably a typo. But if the solution contains code copied from the
        // user's library, that copy may lack a method which the library has.
        if error.is_unknown_method() && !library::has_copy(source) {
            continue;
        }
        for path in error.missing_names() {
            names.extend(path.split("::"));
        }
    }

    // If the solution already defines a function, copying it from the library would not help.
    names.retain(|name| !source.contains(&format!("fn {name}(")));
    names
}

/// Returns whether the user's library defines an item with one of these names.
fn library_has_any(problem: &Problem, names: &[&str]) -> bool {
    // Loading the library takes time, so it is done only if there is a name to look for.
    if names.is_empty() {
        return false;
    }

    match Library::load(&problem.shared) {
        Ok(library) => names.iter().any(|name| library.offers_name(name)),
        Err(_) => false,
    }
}
