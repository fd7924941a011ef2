//! Tells whether the copy in a solution is out of date. Nothing here changes a file.

use super::{Copier, rust_text};
use crate::language::Source;
use crate::library::changes::{self, Difference};
use crate::library::marks::SplitSolution;
use crate::library::tree::Library;
use crate::model::Problem;
use anyhow::Result;

#[derive(Clone, Copy, PartialEq)]
pub enum Staleness {
    /// The copy has the library's code, as far as the solution uses it. A copy that the user has
    /// edited counts as current too, because it is the user's own code.
    Current,
    /// `judge use` would bring in other code.
    Outdated,
    /// The library has other code, but `judge use` would refuse to bring it in.
    Blocked,
}

/// Whether the solution compiles with the copy that it has.
#[derive(Clone, Copy, PartialEq)]
pub enum Compiles {
    Yes,
    No,
}

impl Copier<'_> {
    /// Compares the copy in `source` with the library. The compiler runs only if the two differ.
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
        let is_changed = match changes::between(&copy, self.library, text) {
            Difference::Changed => true,
            Difference::Missing if compiles == Compiles::No => false,
            Difference::Missing | Difference::Same => return Ok(Staleness::Current),
        };

        // Trying the update makes sure that the command which the user is given will help.
        let force = false;
        Ok(match self.plan(problem, source, &[], force) {
            Ok(Some(plan)) if plan.update.has_changed && (is_changed || plan.compiles) => {
                Staleness::Outdated
            }
            Err(_) if is_changed => Staleness::Blocked,
            _ => Staleness::Current,
        })
    }
}
