//! Decides whether the copy of the library in a solution is out of date. This changes no file.

use super::{Copier, rust_text};
use crate::language::Source;
use crate::library::changes::{self, Difference};
use crate::library::marks::SplitSolution;
use crate::library::tree::Library;
use crate::model::Problem;
use anyhow::Result;

#[derive(Clone, Copy, PartialEq)]
pub enum Staleness {
    /// The copied code that the solution uses is the same as in the library. A copy that the user
    /// has edited also counts as current, because it is now the user's own code.
    Current,
    /// The library has changed, and `judge use` would update the copy in the solution.
    Outdated,
    /// The library has changed, but `judge use` would fail to update the copy in the solution.
    Blocked,
}

/// Whether a solution compiles with its current copy of the library.
#[derive(Clone, Copy, PartialEq)]
pub enum Compiles {
    Yes,
    No,
}

impl Copier<'_> {
    /// Compares the library with its copy in the solution `source`. The compiler runs only if they
    /// differ.
    pub fn staleness(
        &self,
        problem: &Problem,
        source: &Source,
        compiles: Compiles,
    ) -> Result<Staleness> {
        let text = rust_text(source)?;
        let split = SplitSolution::parse(text, &source.path)?;
        if split.is_copy_edited {
            return Ok(Staleness::Current);
        }

        let copy = Library::from_copy(&split.copy, &source.file)?;
        // A copy that only lacks an item is good enough as long as the solution compiles.
        let has_used_code_changed = match changes::between(&copy, self.library, text) {
            Difference::Changed => true,
            Difference::Missing if compiles == Compiles::No => false,
            Difference::Missing | Difference::Same => return Ok(Staleness::Current),
        };

        // The update is tried without saving it, so that the user is told to run `judge use` only
        // if that command would help.
        let force = false;
        Ok(match self.plan(problem, source, &[], force) {
            Ok(Some(plan))
                if plan.update.has_changed && (has_used_code_changed || plan.compiles) =>
            {
                Staleness::Outdated
            }
            Err(_) if has_used_code_changed => Staleness::Blocked,
            _ => Staleness::Current,
        })
    }
}
