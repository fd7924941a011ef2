//! Chooses how much of the library to copy into a solution. The result should compile, and should
//! fit the site's limit on source size.
//!
//! The first attempt copies the modules that the solution uses, with their original formatting.
//! Each later step makes another attempt only if the best one so far has a certain fault:
//!
//! | fault | what is tried |
//! |---|---|
//! | an error mentions the library's crate | rewrite the solution's paths to start with `crate::` |
//! | there is any error | add a glob import, so that `Dsu` works without the crate's name |
//! | there is any error | copy the whole library |
//! | the file is too large | remove indentation and comments, and then unused items |

use super::compile::{Candidate, Compiler};
use super::draft::Drafter;
use crate::language::Diagnostic;
use crate::library::extern_paths;
use crate::library::needs::Extent;
use crate::library::prelude;
use crate::library::render::{Layout, ShortNames};
use anyhow::Result;

/// The best new source that was found for a solution. It may still have errors or be too large.
pub struct Choice {
    pub candidate: Candidate,
    pub notes: Vec<String>,
    /// If the file is too large, and a smaller copy of the library was rejected because it did not
    /// compile, this is the first error of that smaller copy.
    pub error_of_smaller_copy: Option<Diagnostic>,
}

/// If every attempt fails, the returned source still has errors or is too large.
pub fn best_candidate(drafter: Drafter, compiler: &Compiler) -> Result<Choice> {
    let usual = compiler.check(drafter.draft(Extent::Modules, Layout::Original))?;
    let mut chooser = Chooser {
        drafter,
        compiler,
        best: usual,
        notes: Vec::new(),
        error_of_smaller_copy: None,
    };

    chooser.try_rewriting_extern_paths()?;
    chooser.try_short_names()?;
    chooser.try_whole_library()?;
    chooser.try_to_fit_site()?;

    Ok(Choice {
        candidate: chooser.best,
        notes: chooser.notes,
        error_of_smaller_copy: chooser.error_of_smaller_copy,
    })
}

/// The search for the best copy of the library. Each `try_…` method may replace `best`.
struct Chooser<'a> {
    drafter: Drafter<'a>,
    compiler: &'a Compiler<'a>,
    best: Candidate,
    notes: Vec<String>,
    error_of_smaller_copy: Option<Diagnostic>,
}

impl Chooser<'_> {
    /// Rewrites the solution's paths that treat the library as an external crate. This changes the
    /// user's own code, so it is done only if a compile error mentions the library's name.
    fn try_rewriting_extern_paths(&mut self) -> Result<()> {
        let name = &self.drafter.index.library.name;
        if !self
            .best
            .errors
            .iter()
            .any(|error| mentions_crate(error, name))
        {
            return Ok(());
        }

        let split = &mut self.drafter.split;
        let before = extern_paths::rewrite(&split.before, name);
        let after = extern_paths::rewrite(&split.after, name);
        if before == split.before && after == split.after {
            return Ok(());
        }
        split.before = before;
        split.after = after;

        self.best = self.compile_with(Extent::Modules, Layout::Original)?;
        self.notes.push(format!(
            "the copy of `{name}` is a module, not a crate, \
             so some paths in your solution were changed to start with `crate::{name}`"
        ));
        Ok(())
    }

    /// Adds `use self::library::*;` to the solution if that fixes a missing name, such as `Dsu`.
    /// The import is not added otherwise, because it can shadow names of std's prelude, such as
    /// `Result`.
    fn try_short_names(&mut self) -> Result<()> {
        if self.best.compiles() {
            return Ok(());
        }

        self.drafter.short_names = ShortNames::On;
        let with_glob = self.compile_with(Extent::Modules, Layout::Original)?;
        if !with_glob.compiles() && !fixes_a_missing_name(&self.best, &with_glob) {
            self.drafter.short_names = ShortNames::Off;
            return Ok(());
        }

        self.best = with_glob;
        self.try_keeping_prelude()
    }

    /// Imports names such as `Result` explicitly from std, because `use self::library::*;` may have
    /// shadowed them. The imports are kept only if they reduce the number of errors.
    fn try_keeping_prelude(&mut self) -> Result<()> {
        let hidden = prelude::hidden_by(self.drafter.index.library, &self.drafter.solution_names);
        if self.best.compiles() || hidden.is_empty() {
            return Ok(());
        }

        self.drafter.short_names = ShortNames::BehindPrelude;
        let with_prelude = self.compile_with(Extent::Modules, Layout::Original)?;
        if with_prelude.errors.len() < self.best.errors.len() {
            self.best = with_prelude;
        } else {
            self.drafter.short_names = ShortNames::On;
        }
        Ok(())
    }

    /// Copies the whole library if that fixes the compile errors. This can help because the search
    /// for needed items only compares names, and can miss an item.
    fn try_whole_library(&mut self) -> Result<()> {
        if self.best.compiles() {
            return Ok(());
        }

        let whole = self.compile_with(Extent::Everything, Layout::Original)?;
        let fixes_copy = self.best.library_error.is_some() && whole.library_error.is_none();
        if whole.compiles() || fixes_copy {
            self.best = whole;
            let note = "the whole library was copied, because the parts that you use did not \
                        compile alone";
            self.notes.push(note.to_owned());
        }
        Ok(())
    }

    /// Makes the copied library code smaller in steps, until the solution fits the site's size
    /// limit. A step that causes new compile errors is skipped.
    fn try_to_fit_site(&mut self) -> Result<()> {
        let site = self.compiler.problem.site;
        let reductions = [
            (self.best.draft.extent, "indentation and comments"),
            (Extent::Items, "indentation, comments and unused items"),
        ];

        let mut left_out = None;
        for (extent, removed_parts) in reductions {
            let excess = site.source_excess(self.best.draft.text.as_bytes());
            if excess.is_none() {
                break;
            }

            let smaller = self.compile_with(extent, Layout::Compact)?;
            self.error_of_smaller_copy = first_added_error(&self.best, &smaller).cloned();
            if self.error_of_smaller_copy.is_none() {
                self.best = smaller;
                left_out = Some(removed_parts);
            }
        }

        if let Some(left_out) = left_out {
            let site = site.name;
            let note = format!(
                "to fit the size limit of {site}, the copy of the library leaves out {left_out}"
            );
            self.notes.push(note);
        }
        Ok(())
    }

    fn compile_with(&self, extent: Extent, layout: Layout) -> Result<Candidate> {
        self.compiler.check(self.drafter.draft(extent, layout))
    }
}

fn fixes_a_missing_name(old: &Candidate, new: &Candidate) -> bool {
    let still_missing: Vec<&str> = new
        .errors
        .iter()
        .flat_map(Diagnostic::missing_names)
        .collect();
    old.errors
        .iter()
        .flat_map(Diagnostic::missing_names)
        .any(|name| !still_missing.contains(&name))
}

/// Returns the first compile error that `new` has and `old` does not have. Errors that both have
/// are ignored, because they come from the user's unfinished code.
///
/// The user's errors can hide an error in the copied library code. So if `new` adds no error, the
/// result is `new.library_error`, which was found by compiling the library code alone.
fn first_added_error<'a>(old: &Candidate, new: &'a Candidate) -> Option<&'a Diagnostic> {
    let is_added = |error: &&Diagnostic| old.errors.iter().all(|old| old.message != error.message);
    new.errors
        .iter()
        .find(is_added)
        .or(new.library_error.as_ref())
}

/// Returns whether a compile error contains `name` in backticks, alone or as the start of a path.
fn mentions_crate(error: &Diagnostic, name: &str) -> bool {
    let mut quoted = error.message.split('`').skip(1).step_by(2);
    quoted.any(|path| path.split("::").next() == Some(name))
}
