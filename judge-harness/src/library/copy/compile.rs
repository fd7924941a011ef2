//! Compiles a solution with a new copy of the library, and separates errors in the library from
//! errors in the user's own code.

use super::draft::Draft;
use super::lock;
use crate::language::{Diagnostic, Source, Toolbox};
use crate::library::render::Rendered;
use crate::model::Problem;
use crate::text::fingerprint;
use crate::workspace::template;
use anyhow::Result;
use std::collections::HashSet;
use std::sync::Mutex;

/// The label that rustc puts on a macro call when it reports an error inside the macro's rules.
const MACRO_CALL_LABEL: &str = "in this macro invocation";

pub struct Candidate {
    pub draft: Draft,
    /// The errors of the whole source.
    pub errors: Vec<Diagnostic>,
    /// The first error that the copied library code has when it is compiled without the solution.
    pub library_error: Option<Diagnostic>,
}

impl Candidate {
    pub fn compiles(&self) -> bool {
        self.errors.is_empty()
    }

    /// Returns the first error that is located in the copied library code.
    ///
    /// Errors inside an expanded macro are ignored. The compiler locates them in the macro's rules,
    /// even if the mistake is in the solution's arguments to the macro.
    pub fn error_inside_copy(&self) -> Option<&Diagnostic> {
        let copy_lines = &self.draft.copy_lines;
        self.errors
            .iter()
            .filter(|error| !error.text.contains(MACRO_CALL_LABEL))
            .find(|error| error.line.is_some_and(|line| copy_lines.contains(&line)))
    }
}

/// A cache of the sources that compiled without errors. The new solutions of a contest all start
/// from the same template, so the compiler needs to check only one of them.
#[derive(Default)]
pub struct CleanSources {
    fingerprints: Mutex<HashSet<u128>>,
}

/// Checks source texts for compile errors, with the settings of one problem. It builds no
/// executable.
pub struct Compiler<'a> {
    pub toolbox: &'a Toolbox,
    pub clean_sources: &'a CleanSources,
    pub problem: &'a Problem,
    /// The solution as it is on disk. Its file name appears in the compiler's messages.
    pub source: &'a Source,
}

impl Compiler<'_> {
    /// Compiles a draft. If there are errors, the copied library code is also compiled alone, to
    /// find out whether the library is at fault.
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

    pub fn errors_in(&self, text: &str) -> Result<Vec<Diagnostic>> {
        self.errors_in_edition(text, self.problem.edition())
    }

    /// Compiles the copied library code with only an empty `main`, and returns the first error. The
    /// solution is left out, because its errors could hide a library error or be mistaken for one.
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

        // The problem's URL is left out, so that new solutions from one template share a key.
        let cache_key = format!("{flags:?}{}", template::without_url(text));
        let fingerprint = fingerprint(cache_key.as_bytes());
        if lock(&self.clean_sources.fingerprints).contains(&fingerprint) {
            return Ok(Vec::new());
        }

        let rustc = &self.toolbox.rustc;
        let errors = rustc.errors_in(self.toolbox, self.source, text.as_bytes(), flags)?;
        if errors.is_empty() {
            lock(&self.clean_sources.fingerprints).insert(fingerprint);
        }
        Ok(errors)
    }
}
