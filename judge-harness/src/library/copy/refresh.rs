//! Updates the copy of the library in a solution, without the user asking for it.
//!
//! A new copy is prepared in two cases:
//!
//! - The copy is *out of date*: the library code that the solution uses has changed.
//! - The compiler cannot find a name that the library has.
//!
//! The caller decides which solutions are checked, and when.

use super::summary::Summary;
use super::{CleanSources, Copier, Update, lock, rust_text, save};
use crate::files::{Stamps, atomic};
use crate::language::{Diagnostic, Lazy, Source, Toolbox};
use crate::library::marks::{self, SplitSolution};
use crate::library::source_files::source_files;
use crate::library::tree::Library;
use crate::library::{changes, solution};
use crate::model::Problem;
use crate::model::problem::MANIFEST;
use crate::model::settings::WorkspaceSettings;
use crate::workspace::state;
use anyhow::{Context, Error, Result};
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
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
    library: Lazy<Library>,
    summary: Lazy<Summary>,
    clean_sources: CleanSources,
    library_files: Mutex<Stamps>,
    /// The [`state::solution_digest`] of each solution that this `Refresher` wrote. The digest is
    /// computed right after the write.
    written: Mutex<HashMap<PathBuf, u64>>,
}

impl Refresher {
    pub fn new(toolbox: &Arc<Toolbox>) -> Refresher {
        Refresher {
            toolbox: Arc::clone(toolbox),
            library: Lazy::default(),
            summary: Lazy::default(),
            clean_sources: CleanSources::default(),
            library_files: Mutex::default(),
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
            return Ok(Refresh::Unchanged);
        }

        let copier = Copier {
            toolbox: &self.toolbox,
            library: self.library(&problem.shared).with_context(cannot_read)?,
            clean_sources: &self.clean_sources,
        };
        let force = false;
        let Some(plan) = copier.plan(problem, source, &[], force)? else {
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

        let summary = self.summary(&problem.shared)?;
        let new_use = summary.use_of(
            &SplitSolution::parse(&plan.new_text, &source.path)?.copy,
            &solution::names(&plan.new_text, &summary.crate_name),
            problem
                .site
                .source_excess(plan.new_text.as_bytes())
                .is_some(),
        );
        summary.mark_as_current(new_use, &problem.shared);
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

    /// Returns whether the solution's copy of the library is out of date, or makes the file too
    /// large for the site. If the user has edited the copy, it counts as the user's own code, and
    /// the result is false.
    fn is_outdated(&self, problem: &Problem, source: &Source) -> Result<bool> {
        let text = String::from_utf8_lossy(&source.code);
        let split = match SplitSolution::parse(&text, &source.path) {
            Ok(split) if marks::has_copy(&text) && !split.is_copy_edited => split,
            _ => return Ok(false),
        };

        let summary = self.summary(&problem.shared)?;
        let is_too_large = problem.site.source_excess(&source.code).is_some();
        let use_of = |names| summary.use_of(&split.copy, names, is_too_large);

        // First assume that the solution calls every method in the library. If the copied code is
        // up to date even then, the cached result stays valid when the user calls more methods.
        let own_names = || solution::names(&text, &summary.crate_name);
        let possible_names = [summary.with_all_methods(own_names()), own_names()];
        if possible_names
            .iter()
            .any(|names| summary.is_current(use_of(names)))
        {
            return Ok(false);
        }
        if is_too_large {
            return Ok(true);
        }

        let library = self.library(&problem.shared)?;
        let copy = Library::from_copy(&split.copy, &source.path)?;
        for names in &possible_names {
            if !changes::affect(names, &copy, library) {
                summary.mark_as_current(use_of(names), &problem.shared);
                return Ok(false);
            }
        }
        Ok(true)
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

        match self.summary(&problem.shared) {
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

    fn summary(&self, shared: &WorkspaceSettings) -> Result<&Summary> {
        self.summary.get(|| {
            if let Some(saved) = Summary::load(shared) {
                lock(&self.library_files).0.extend(saved.files.0.clone());
                return Ok(saved);
            }

            let summary = Summary::of(self.library(shared)?, shared);
            summary.save(shared);
            Ok(summary)
        })
    }

    fn library(&self, shared: &WorkspaceSettings) -> Result<&Library> {
        self.library.get(|| {
            // If the library cannot be read, an edit to any of its files may fix the error. A new
            // file may fix it too, so the folders are watched as well as the files.
            let files = source_files(shared);
            let folders: Vec<PathBuf> = files
                .iter()
                .filter(|file| !file.ends_with(MANIFEST))
                .filter_map(|file| file.parent().map(Path::to_owned))
                .collect();
            let all_files = Stamps::of(files.into_iter().chain(folders));

            let library = Library::load(shared);
            let files = library.as_ref().map_or(&all_files, |read| &read.files);
            lock(&self.library_files).0.extend(files.0.clone());
            library
        })
    }

    /// Returns the library files that this `Refresher` has depended on so far. The library's
    /// `Cargo.toml` is always included, even if there is no library yet.
    pub fn library_files(&self, shared: &WorkspaceSettings) -> Stamps {
        let mut files = lock(&self.library_files).clone();
        files.add(shared.library_folder().join(MANIFEST));
        files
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
