//! Has the compiler check a draft, and tells the library's errors from the solution's errors.

use super::draft::Draft;
use crate::language::{Diagnostic, Source, Toolbox};
use crate::library::render::Rendered;
use crate::model::Problem;
use crate::text::fingerprint;
use crate::workspace::template;
use anyhow::Result;
use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The words with which rustc points from an error in a macro's rules to the call of the macro.
const MACRO_CALL_LABEL: &str = "in this macro invocation";

/// A draft together with what the compiler says about it.
pub struct Candidate {
    pub draft: Draft,
    /// The errors of the whole source.
    pub errors: Vec<Diagnostic>,
    /// The first error that the copy has even without the solution's code.
    pub library_error: Option<Diagnostic>,
}

impl Candidate {
    pub fn compiles(&self) -> bool {
        self.errors.is_empty()
    }

    /// The first error that lies in the copy. A wrong call of a library macro does not count,
    /// although the compiler reports it in the macro's rules.
    pub fn error_inside_copy(&self) -> Option<&Diagnostic> {
        let copy_lines = &self.draft.copy_lines;
        self.errors
            .iter()
            .filter(|error| !error.text.contains(MACRO_CALL_LABEL))
            .find(|error| error.line.is_some_and(|line| copy_lines.contains(&line)))
    }
}

/// Remembers the sources that have compiled, so that the problems of a round, which start from one
/// template, do not each need the compiler.
#[derive(Default)]
pub struct CleanSources {
    fingerprints: Mutex<HashSet<u128>>,
}

impl CleanSources {
    fn lock(&self) -> MutexGuard<'_, HashSet<u128>> {
        self.fingerprints
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

/// Checks texts as if they were the solution of one problem. No executable is built.
pub struct Compiler<'a> {
    pub toolbox: &'a Toolbox,
    pub clean_sources: &'a CleanSources,
    pub problem: &'a Problem,
    /// The solution as it is on disk, which gives its file name to the compiler's messages.
    pub source: &'a Source,
}

impl Compiler<'_> {
    pub fn check(&self, draft: Draft) -> Result<Candidate> {
        let errors = self.errors_in(&draft.text)?;
        let library_error = if errors.is_empty() {
            None
        } else {
            self.first_error_in_copy(&draft.copy, self.problem.edition())?
        };
        Ok(Candidate {
            draft,
            errors,
            library_error,
        })
    }

    /// The errors of a whole source in the problem's edition.
    pub fn errors_in(&self, text: &str) -> Result<Vec<Diagnostic>> {
        self.errors_in_edition(text, self.problem.edition())
    }

    /// Checks a copy with an empty `main`. The solution's own errors could otherwise hide an error
    /// of the library, or look like one.
    pub fn first_error_in_copy(
        &self,
        copy: &Rendered,
        edition: &str,
    ) -> Result<Option<Diagnostic>> {
        let program = format!("{}fn main() {{}}", copy.text);
        let errors = self.errors_in_edition(&program, edition)?;
        Ok(errors.into_iter().next())
    }

    fn errors_in_edition(&self, text: &str, edition: &str) -> Result<Vec<Diagnostic>> {
        let mut flags = vec![format!("--edition={edition}")];
        if let Some(cfg) = self.problem.site.cfg {
            flags.push(format!("--cfg={cfg}"));
        }

        let question = format!("{flags:?}{}", template::without_url(text));
        let fingerprint = fingerprint(question.as_bytes());
        if self.clean_sources.lock().contains(&fingerprint) {
            return Ok(Vec::new());
        }

        let source = Source {
            code: text.into(),
            ..self.source.clone()
        };

        let mut diagnostics = self.toolbox.rustc.check(self.toolbox, &source, flags)?;
        diagnostics.retain(|diagnostic| diagnostic.is_error);

        if diagnostics.is_empty() {
            self.clean_sources.lock().insert(fingerprint);
        }
        Ok(diagnostics)
    }
}
