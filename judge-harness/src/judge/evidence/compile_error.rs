//! Finds the likely cause when a solution does not compile, and adds it as a note.

use super::{edition, io_block};
use crate::judge::{Judge, library_copy};
use crate::language::Diagnostic;
use crate::library;
use crate::model::{Cause, Note, Outcome};
use crate::roles::Build;

/// Returns the outcome for a solution that does not compile, with notes on how to fix it.
pub fn compile_error(judge: &Judge, build: Build, errors: &[Diagnostic]) -> Outcome {
    let problem = &judge.problem;
    let source = String::from_utf8_lossy(&judge.solution.source.code);
    let mut shown_errors = errors.to_vec();
    for error in &mut shown_errors {
        if io_block::unwritable_type(error, &source).is_some() {
            error.text = io_block::without_details(&error.text);
        }
    }
    let mut outcome = Outcome::new(Cause::DoesNotCompile(shown_errors));

    if let Some(note) = io_block::note_if_changed(judge, build, errors) {
        outcome.notes.push(note);
    } else if errors.iter().any(Diagnostic::is_missing_module_file) {
        outcome.notes.push(Note::ModuleFile);
    } else if let Some(name) = errors.iter().find_map(Diagnostic::missing_crate) {
        // The missing crate may be the user's library. A separate message then says why the library
        // could not be copied, so no note is needed.
        let is_library = library_copy::is_possible(problem)
            && name == library::likely_name(&problem.shared.library_folder());
        if !is_library {
            outcome.notes.push(Note::NoCrates(name.to_owned()));
        }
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
