//! Refuses a library macro whose `crate::` path would find another item in the copy.
//!
//! In a macro, `$crate::N` is the library's `N`. But `crate::N` is the `N` of the crate that calls
//! the macro. The library and the solution are one crate after the copy, and `paste` makes both
//! paths lead to the library. That is wrong only if the solution has an `N` of its own.

use super::refusal::place_in_library;
use crate::library::index::Index;
use crate::library::names::Names;
use crate::library::render::Origin;
use crate::library::tree::ROOT;
use crate::model::Problem;
use anyhow::{Result, bail};

pub fn ensure_none_means_solution(
    index: &Index,
    solution: &Names,
    problem: &Problem,
) -> Result<()> {
    let library = index.library;
    for node in index.resolver.macros_used_by(ROOT, solution) {
        for (name, line) in &library.nodes[node].names_in_caller {
            if has_own_item(solution, name, &library.name) {
                let origin = Origin { node, line: *line };
                let place = place_in_library(Some(origin), library, problem);
                bail!(
                    "a copy of {place} could give a different result\n  \
                     In this macro, `crate::{name}` means your solution's `{name}`. After copying, \
                     it would refer to the library.\n  \
                     Write `{name}` for your solution's item, or `$crate::{name}` for the \
                     library's."
                );
            }
        }
    }
    Ok(())
}

/// Returns whether the solution may define or import something called `name`, other than the
/// library's top-level item with that name.
pub fn has_own_item(solution: &Names, name: &str, library_name: &str) -> bool {
    let mut imports = solution.imports.iter();
    let is_imported = imports.any(|import| {
        import.is_named(name) && solution.expand(&import.path) != ["crate", library_name, name]
    });
    is_imported || solution.declared.contains(name) || solution.modules.contains(name)
}
