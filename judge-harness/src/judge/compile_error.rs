//! What may mend a source that does not compile.

use super::Judge;
use crate::language::{CompileError, Missing};
use crate::model::{Cause, Note, Outcome};
use crate::workspace::library::Library;

/// A path in an expression that starts with one of these is no typo.
const WELL_KNOWN_CRATES: [&str; 8] =
    ["proconio", "itertools", "ac_library", "num", "rand", "text_io", "superslice", "petgraph"];

impl Judge {
    pub(super) fn does_not_compile(&self, error: &CompileError) -> Outcome {
        let mut outcome = Outcome::new(Cause::DoesNotCompile(error.clone()));
        if let CompileError::Rejected { missing, .. } = error
            && !missing.is_empty()
        {
            outcome.notes = notes_on(missing, Library::of(&self.problem).ok());
        }
        let (site, edition) = (self.problem.site, self.problem.edition());
        outcome.notes.extend((edition != "2021").then_some(Note::Edition { site, edition }));
        outcome
    }
}

fn notes_on(missing: &[Missing], library: Option<Library>) -> Vec<Note> {
    let (mut modules, mut notes) = (Vec::new(), Vec::new());
    for Missing { path, is_import } in missing {
        let is_ours =
            |name: &str| name == "crate" || library.as_ref().is_some_and(|it| it.name == name);
        let inside = &path[usize::from(is_ours(&path[0]))..];
        let mut starts = (1..=inside.len()).rev().map(|length| inside[..length].join("::"));
        let found =
            library.as_ref().and_then(|library| starts.find_map(|start| library.find(&start)));
        let is_builtin =
            ["std", "core", "alloc", "self", "super", "contest_io"].contains(&path[0].as_str());
        let is_crate = *is_import
            && path[0].starts_with(char::is_lowercase)
            && !is_builtin
            && !is_ours(&path[0]);
        match found {
            Some(module) => modules.push(module),
            None if is_crate || WELL_KNOWN_CRATES.contains(&path[0].as_str()) => {
                notes.push(Note::NoCrates(path[0].clone()))
            }
            None => {}
        }
    }
    notes.dedup();
    modules.sort();
    modules.dedup();
    // `use library::dsu` fails at its first word, and rustc names no more of it.
    let name = library.map(|library| library.name);
    let lacks_library = missing.iter().any(|it| Some(&it.path[0]) == name.as_ref());
    notes.extend((lacks_library || !modules.is_empty()).then_some(Note::InLibrary(modules)));
    notes
}
