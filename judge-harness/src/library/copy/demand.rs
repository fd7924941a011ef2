//! Decides whether a solution needs a copy of the library, without running the compiler.

use crate::library::index::Index;
use crate::library::needs::{self, Extent};
use crate::library::tree::Library;
use crate::library::{crates, marks, solution};
use crate::model::settings::WorkspaceSettings;
use anyhow::Result;

/// How certain it is that a solution needs a copy of the library.
#[derive(PartialEq)]
pub enum Demand {
    /// The solution mentions nothing that the library defines.
    None,
    /// The solution contains a word that is also a top-level name in the library, such as `gcd`.
    Possible,
    /// The solution already has a copy of the library, or has a path that starts with the name of
    /// the library's crate.
    Certain,
}

pub fn of(index: &Index, source: &str) -> Demand {
    let library = index.library;
    let names = solution::names(source, &library.name);
    if marks::has_copy(source) || solution::mentions_library_crate(&names, &library.name) {
        return Demand::Certain;
    }

    let needed = needs::find(index, &names, &[], Extent::Modules);
    if needed.iter().any(|id| library.nodes[id].is_code()) {
        Demand::Possible
    } else {
        Demand::None
    }
}

/// Loads the library if a solution may need it, and otherwise returns `None`. `source` is the text
/// of the solution.
///
/// A library that cannot be read is an error only if the solution mentions the library's crate by
/// name. So a broken library does not stop other solutions.
pub fn library_wanted_by(source: &str, shared: &WorkspaceSettings) -> Result<Option<Library>> {
    match Library::load(shared) {
        Ok(library) if of(&Index::new(&library), source) == Demand::None => Ok(None),
        Ok(library) => Ok(Some(library)),
        Err(error) => {
            let name = crates::likely_name(&shared.library_folder());
            if solution::mentions_library_crate(&solution::names(source, &name), &name) {
                Err(error)
            } else {
                Ok(None)
            }
        }
    }
}
