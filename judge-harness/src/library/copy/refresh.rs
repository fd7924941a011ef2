//! Updates the copy of the library in a solution, without the user asking for it.
//!
//! A new copy is prepared in two cases:
//!
//! - The copy is *out of date*: the library code that the solution uses has changed.
//! - The compiler cannot find a name that the library has.
//!
//! The caller decides which solutions are checked, and when.

use super::loader::Loader;
use super::staleness::{self, CopyInUse};
use super::{CleanSources, Copier, Effort, Plan, Update, lock, meaning, rust_text, save};
use crate::files::{Stamps, atomic};
use crate::language::{Diagnostic, Source, Toolbox};
use crate::library::index::Index;
use crate::library::marks::{self, SplitSolution};
use crate::model::Problem;
use crate::model::settings::WorkspaceSettings;
use crate::workspace::state;
use anyhow::{Context, Error, Result};
use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

pub enum Refresh {
    Unchanged,
    Written(Update),
    /// Another program saved the solution while `judge` prepared the new copy of the library.
    /// `judge` did not overwrite the file.
    Overtaken(Error),
}

/// Keeps the copied library code up to date in the solutions of one workspace. It reads the library
/// at most once, so each command, and each test run of `judge watch`, needs a new `Refresher`.
pub struct Refresher {
    pub toolbox: Arc<Toolbox>,
    pub effort: Effort,
    loader: Loader,
    clean_sources: CleanSources,
    /// The [`state::solution_digest`] of each solution that this `Refresher` wrote. The digest is
    /// computed right after the write.
    written: Mutex<HashMap<PathBuf, u64>>,
}

impl Refresher {
    pub fn new(toolbox: &Arc<Toolbox>) -> Refresher {
        Refresher {
            toolbox: Arc::clone(toolbox),
            effort: Effort::Quick,
            loader: Loader::default(),
            clean_sources: CleanSources::default(),
            written: Mutex::default(),
        }
    }

    /// Writes a new copy of the library into the solution `source` if it needs one. `errors` are
    /// the compile errors of `source`. After a failure, the solution is unchanged.
    pub fn refresh(
        &self,
        problem: &Problem,
        source: &Source,
        errors: &[Diagnostic],
    ) -> Result<Refresh> {
        // A file that is not UTF-8 needs no error here, because the compiler reports it.
        let Ok(text) = rust_text(source) else {
            return Ok(Refresh::Unchanged);
        };

        let cannot_read = || format!("nothing was copied into {}", source.path);
        let is_outdated = self
            .is_outdated(problem, source)
            .with_context(cannot_read)?;
        let lacked_names = self
            .lacked_names(problem, text, errors)
            .with_context(cannot_read)?;
        if !is_outdated && lacked_names.is_empty() {
            if errors.is_empty() {
                self.ensure_same_meaning(problem, source)?;
            }
            return Ok(Refresh::Unchanged);
        }

        let copier = self.copier(problem).with_context(cannot_read)?;
        let force = false;
        let Some(plan) = copier.plan(problem, source, &[], force, self.effort)? else {
            return Ok(Refresh::Unchanged);
        };

        // An unresolved name may match a library item by chance, as when a solution forgets
        // `use std::io;`. So save the new source only if it resolves those names. There are two
        // exceptions: the old copy is out of date, or the crate's own name is missing.
        let names_crate = lacked_names.contains(&copier.library.name.as_str());
        let is_still_lacking = missing_names(&plan.errors).any(|name| lacked_names.contains(&name));
        if !is_outdated && !names_crate && is_still_lacking {
            return Ok(Refresh::Unchanged);
        }

        self.remember_checks_of(&plan, problem)?;
        if !plan.update.has_changed {
            return Ok(Refresh::Unchanged);
        }

        let _workspace_lock = atomic::lock(&problem.shared.root)?;
        // This lock is held during the write, so that `judge watch` never sees the new file without
        // knowing who wrote it.
        let mut written = lock(&self.written);
        if let Err(error) = save(&source.file, text, &plan.new_text) {
            let is_overtaken = fs::read(&source.file).is_ok_and(|code| code != source.code);
            return if is_overtaken {
                Ok(Refresh::Overtaken(error))
            } else {
                Err(error)
            };
        }
        written.insert(source.file.clone(), state::solution_digest(problem));
        Ok(Refresh::Written(plan.update))
    }

    /// Returns whether [`Refresher::refresh`] would prepare a new copy of the library. This
    /// function does not change the solution.
    pub fn is_needed(&self, problem: &Problem, source: &Source, errors: &[Diagnostic]) -> bool {
        let text = String::from_utf8_lossy(&source.code);
        let lacked_names = self.lacked_names(problem, &text, errors);
        let lacks_nothing = lacked_names.is_ok_and(|names| names.is_empty());
        let is_current = matches!(self.is_outdated(problem, source), Ok(false));
        !(lacks_nothing && is_current)
    }

    /// Finds out whether the solution's copy of the library is out of date, and only remembers the
    /// answer. This can take as long as compiling the solution, so call it during that time.
    pub fn look_ahead(&self, problem: &Problem) {
        // An error is ignored here. `refresh` reports it if the answer is needed.
        if let Ok(source) = Source::read(problem.solution_file(), problem.solution_path()) {
            let _ = self.is_outdated(problem, &source);
        }
    }

    /// Remembers what was checked while `plan` was made, so that the next command can skip that.
    fn remember_checks_of(&self, plan: &Plan, problem: &Problem) -> Result<()> {
        let text = &plan.new_text;
        if let Some(copy) = CopyInUse::of(text, &self.loader, problem)? {
            copy.remember_as_current()?;
        }

        // Generic code and macros were compared only if the solution compiles.
        let summary = self.loader.summary(&problem.shared)?;
        if plan.errors.is_empty()
            && let Some(question) = meaning::question(summary, text, problem, self.effort)
        {
            summary.remember(question, true, &problem.shared);
        }
        Ok(())
    }

    fn is_outdated(&self, problem: &Problem, source: &Source) -> Result<bool> {
        let text = String::from_utf8_lossy(&source.code);
        match CopyInUse::of(&text, &self.loader, problem)? {
            Some(copy) => copy.is_outdated(self.effort),
            None => Ok(false),
        }
    }

    /// Fails if the solution's copy of the library, which is up to date, could behave differently
    /// from the library's crate. The solution may have changed since the copy was made.
    fn ensure_same_meaning(&self, problem: &Problem, source: &Source) -> Result<()> {
        let effort = self.effort;
        let text = String::from_utf8_lossy(&source.code);
        if SplitSolution::with_unedited_copy(&text).is_none() {
            return Ok(());
        }

        let summary = self.loader.summary(&problem.shared)?;
        let Some(question) = meaning::question(summary, &text, problem, effort) else {
            return Ok(());
        };
        if summary.answer_to(question).is_none() {
            let copier = self.copier(problem)?;
            let index = Index::new(copier.library);
            meaning::ensure_same(&index, &text, effort, &copier.compiler(problem, source))?;
            summary.remember(question, true, &problem.shared);
        }
        Ok(())
    }

    /// See [`staleness::has_edited_copy_that_differs`].
    pub fn has_edited_copy_that_differs(&self, problem: &Problem, source: &Source) -> bool {
        staleness::has_edited_copy_that_differs(&self.loader, problem, source).unwrap_or(false)
    }

    fn copier(&self, problem: &Problem) -> Result<Copier<'_>> {
        Ok(Copier {
            toolbox: &self.toolbox,
            library: self.loader.library(&problem.shared)?,
            clean_sources: &self.clean_sources,
        })
    }

    /// Returns the names that the compiler could not find in a solution, and that the library has.
    fn lacked_names<'a>(
        &self,
        problem: &Problem,
        text: &str,
        errors: &'a [Diagnostic],
    ) -> Result<Vec<&'a str>> {
        // A solution without a copy of the library has no library types. So an unknown method in
        // such a solution cannot be a method of those types.
        let has_copy = marks::has_copy(text);
        let lookups = errors
            .iter()
            .filter(|error| has_copy || !error.is_unknown_method());

        let mut names: Vec<&str> = missing_names(lookups).collect();
        names.retain(|name| !text.contains(&format!("fn {name}(")));
        if names.is_empty() {
            return Ok(names);
        }

        match self.loader.summary(&problem.shared) {
            Ok(summary) => names.retain(|name| summary.has_name(name)),
            Err(error) if errors.iter().any(|error| error.missing_crate().is_some()) => {
                return Err(error);
            }
            // The missing name is probably a typo. Do not hide the compiler's error behind an error
            // about the unreadable library.
            Err(_) => names.clear(),
        }
        Ok(names)
    }

    /// See [`Loader::files`].
    pub fn library_files(&self, shared: &WorkspaceSettings) -> Stamps {
        self.loader.files(shared)
    }

    /// Returns the [`state::solution_digest`] of the problem's solution as this `Refresher` wrote
    /// it, or `None` if it has not written that file.
    pub fn digest_of_written(&self, problem: &Problem) -> Option<u64> {
        lock(&self.written).get(&problem.solution_file()).copied()
    }
}

/// Returns every single name that the compiler could not find. The path `a::B` gives `a` and `B`.
fn missing_names<'a>(
    errors: impl IntoIterator<Item = &'a Diagnostic>,
) -> impl Iterator<Item = &'a str> {
    errors
        .into_iter()
        .flat_map(Diagnostic::missing_names)
        .flat_map(|path| path.split("::"))
}
