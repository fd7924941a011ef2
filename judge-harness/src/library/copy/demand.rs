//! Tells without the compiler whether a solution wants a copy of the library.

use crate::library::index::Index;
use crate::library::needs::{self, Extent};
use crate::library::tree::Library;
use crate::library::{crates, marks, solution};
use crate::model::settings::WorkspaceSettings;
use anyhow::Result;

#[derive(PartialEq)]
pub enum Demand {
    None,
    /// Some word of the solution is also a top-level name of the library.
    Possible,
    /// The solution has a copy, or writes the library's crate name.
    Certain,
}

pub fn of(index: &Index, source: &str) -> Demand {
    let library = index.library;
    let names = solution::names(source, &library.name);
    if marks::has_copy(source) || solution::names_the_crate(&names, &library.name) {
        return Demand::Certain;
    }

    let needed = needs::find(index, &names, &[], Extent::Modules);
    if needed.iter().any(|id| library.nodes[id].is_code()) {
        Demand::Possible
    } else {
        Demand::None
    }
}

/// Loads the library if this source may want a copy of it. A library that cannot be read is an
/// error only for a source that writes the library's crate name.
pub fn library_wanted_by(source: &str, shared: &WorkspaceSettings) -> Result<Option<Library>> {
    match Library::load(shared) {
        Ok(library) if of(&Index::new(&library), source) == Demand::None => Ok(None),
        Ok(library) => Ok(Some(library)),
        Err(error) => {
            let name = crates::likely_name(&shared.library_folder());
            if solution::names_the_crate(&solution::names(source, &name), &name) {
                Err(error)
            } else {
                Ok(None)
            }
        }
    }
}
