//! Chooses how much to copy: a narrow copy that compiles, made smaller if the site requires it.
//!
//! The first candidate has the modules that the solution uses, as they stand in the library. Each
//! later step tries another candidate only if the best one so far has a certain fault:
//!
//! | fault | what is tried |
//! |---|---|
//! | an error names the library's crate | the solution's paths, rewritten to start with `crate::` |
//! | there is any error | a glob import, for names such as `Dsu` without the crate's name |
//! | there is any error | the whole library |
//! | the file is too large | no indentation and comments, and then only the used items |

use super::compile::{Candidate, Compiler};
use super::draft::Drafter;
use crate::language::Diagnostic;
use crate::library::extern_paths;
use crate::library::needs::Extent;
use crate::library::prelude;
use crate::library::render::{Layout, ShortNames};
use anyhow::Result;

/// The best candidate, which may still have errors or be too large.
pub struct Choice {
    pub candidate: Candidate,
    /// Sentences that tell the user what was done beyond the usual.
    pub notes: Vec<String>,
    /// The first error of a smaller copy that was given up, although the file is too large.
    pub error_of_smaller_copy: Option<Diagnostic>,
}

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

struct Chooser<'a> {
    drafter: Drafter<'a>,
    compiler: &'a Compiler<'a>,
    best: Candidate,
    notes: Vec<String>,
    error_of_smaller_copy: Option<Diagnostic>,
}

/// One way to make a copy smaller, in addition to the compact layout.
struct Reduction {
    extent: Extent,
    /// What the smaller copy lacks, in the words of the note to the user.
    left_out: &'static str,
}

impl Chooser<'_> {
    /// Rewrites the paths that treat the library as a crate. This changes the user's own code, so
    /// it is done only if the compiler complains about the library's name.
    fn try_rewriting_extern_paths(&mut self) -> Result<()> {
        let name = &self.drafter.index.library.name;
        if !self.best.errors.iter().any(|error| quotes(error, name)) {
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

        self.best = self.candidate(Extent::Modules, Layout::Original)?;
        self.notes.push(format!(
            "`{name}` is a module here and no crate, so some paths now start with `crate::{name}`"
        ));
        Ok(())
    }

    /// Adds the glob import if the solution needs it. The glob can hide names of the prelude, so
    /// other solutions do not get it.
    fn try_short_names(&mut self) -> Result<()> {
        if self.best.compiles() {
            return Ok(());
        }

        self.drafter.short_names = ShortNames::On;
        let with_glob = self.candidate(Extent::Modules, Layout::Original)?;
        if !with_glob.compiles() && !finds_a_missing_name(&self.best, &with_glob) {
            self.drafter.short_names = ShortNames::Off;
            return Ok(());
        }

        self.best = with_glob;
        self.try_keeping_prelude()
    }

    /// Gives the names that the glob hides back to the prelude, if that removes errors.
    fn try_keeping_prelude(&mut self) -> Result<()> {
        let hidden = prelude::hidden_by(self.drafter.index.library, &self.drafter.solution_names);
        if self.best.compiles() || hidden.is_empty() {
            return Ok(());
        }

        self.drafter.short_names = ShortNames::BehindPrelude;
        let with_prelude = self.candidate(Extent::Modules, Layout::Original)?;
        if with_prelude.errors.len() < self.best.errors.len() {
            self.best = with_prelude;
        } else {
            self.drafter.short_names = ShortNames::On;
        }
        Ok(())
    }

    /// Takes the whole library if that removes errors. The search by names can miss a needed item.
    fn try_whole_library(&mut self) -> Result<()> {
        if self.best.compiles() {
            return Ok(());
        }

        let whole = self.candidate(Extent::Everything, Layout::Original)?;
        let mends_copy = self.best.library_error.is_some() && whole.library_error.is_none();
        if whole.compiles() || mends_copy {
            self.best = whole;
            self.notes
                .push("less does not compile, so the whole library was copied".to_owned());
        }
        Ok(())
    }

    /// Makes the copy smaller in steps, until the file fits the site's limit. A step that adds
    /// errors is skipped.
    fn try_to_fit_site(&mut self) -> Result<()> {
        let site = self.compiler.problem.site;
        let reductions = [
            Reduction {
                extent: self.best.draft.extent,
                left_out: "indentation and comments",
            },
            Reduction {
                extent: Extent::Items,
                left_out: "indentation, comments and unused items",
            },
        ];

        let mut left_out = None;
        for reduction in reductions {
            let excess = site.source_excess(self.best.draft.text.as_bytes());
            if excess.is_none() {
                break;
            }

            let smaller = self.candidate(reduction.extent, Layout::Compact)?;
            self.error_of_smaller_copy = first_added_error(&self.best, &smaller).cloned();
            if self.error_of_smaller_copy.is_none() {
                self.best = smaller;
                left_out = Some(reduction.left_out);
            }
        }

        if let Some(left_out) = left_out {
            let note = format!("to fit {}, the copy leaves out {left_out}", site.name);
            self.notes.push(note);
        }
        Ok(())
    }

    fn candidate(&self, extent: Extent, layout: Layout) -> Result<Candidate> {
        self.compiler.check(self.drafter.draft(extent, layout))
    }
}

/// Whether the `new` candidate has some name that the compiler could not find in the `old` one.
fn finds_a_missing_name(old: &Candidate, new: &Candidate) -> bool {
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

/// The first error that the `new` candidate has beyond those of the user's unfinished code.
fn first_added_error<'a>(old: &Candidate, new: &'a Candidate) -> Option<&'a Diagnostic> {
    let is_added = |error: &&Diagnostic| old.errors.iter().all(|old| old.message != error.message);
    new.errors
        .iter()
        .find(is_added)
        .or(new.library_error.as_ref())
}

/// Whether a message of the compiler quotes this name, or a path that starts with it.
fn quotes(error: &Diagnostic, name: &str) -> bool {
    let mut quoted = error.message.split('`').skip(1).step_by(2);
    quoted.any(|path| path.split("::").next() == Some(name))
}
