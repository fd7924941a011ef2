//! Builds a Rust helper that uses the user's library.

use super::helper::{EDITION, Helper};
use crate::language::rust::Rlib;
use crate::language::{BuildOptions, Compiled, Diagnostic, Language, Source};
use crate::library::{self, Extent, HelperCrate, Library};
use crate::model::Problem;
use anyhow::{Error, Result};
use std::sync::OnceLock;

/// The file name that rustc and panics give to the code of a [`HelperCrate`].
const CRATE_PATH: &str = "<library>";

/// Links one helper with the library, if the helper uses it.
pub(super) struct LibraryLink {
    problem: Problem,
    /// The library code that is in the helper's program, once that has been built.
    linked: OnceLock<(HelperCrate, Rlib)>,
}

impl LibraryLink {
    pub fn new(problem: &Problem) -> LibraryLink {
        LibraryLink {
            problem: problem.clone(),
            linked: OnceLock::new(),
        }
    }

    /// Builds the helper, which may be in any language. An error in the library gives `Err`, and
    /// compile errors in the helper give `Ok(Err(_))`.
    pub fn build(&self, helper: &Helper, options: &BuildOptions) -> Result<Compiled> {
        let (toolbox, source, shared) = (&helper.toolbox, &helper.source, &self.problem.shared);
        let is_rust = source.language == Language::Rust;
        let code = is_rust.then(|| library::code_that_uses_library(source, shared));
        let Some(code) = code.flatten() else {
            return toolbox.build(source, options);
        };

        toolbox.note_files_read(source, library::source_files(shared));
        let library = Library::load(shared).map_err(|error| {
            helper.error(format!("uses the library, which cannot be read: {error:#}"))
        })?;
        toolbox.note_files_read(source, library.files.0.keys().cloned());

        // In edition 2015, a `use` item finds only the crates that the source declares.
        let mut source = source.clone();
        let declaration = format!("extern crate {};", library.name);
        if options.edition == "2015" && !code.contains(&declaration) {
            source.code.extend(format!("\n{declaration}\n").bytes());
        }

        let attempt = |extent, cache_name: &str| {
            let part = library.crate_for(&code, extent, &shared.root);
            let crate_source = Source {
                path: CRATE_PATH.to_owned(),
                code: part.code.clone().into_bytes(),
                ..source.clone()
            };
            // The library's code must also compile inside the solution, in the problem's edition.
            let usual_edition = self.problem.edition().max(EDITION);
            let crate_options = BuildOptions {
                name: &format!("{}-{cache_name}", source.path),
                edition: library.edition().unwrap_or(usual_edition),
                ..*options
            };
            let rlib = Rlib::build(toolbox, &crate_source, &library.name, &crate_options)?
                .map_err(|errors| library_error(helper, &errors[0], &part))?;

            let linked_options = BuildOptions {
                library: Some(&rlib),
                ..*options
            };
            let mut compiled = toolbox.build(&source, &linked_options)?;
            if let Err(errors) = &mut compiled {
                for error in errors {
                    error.text = with_real_places(&error.text, &part);
                }
            } else {
                self.linked.get_or_init(|| (part, rlib));
            }
            Ok(compiled)
        };

        // The search for the needed modules only compares names, and can miss a module. So if the
        // build fails, try again with the whole library.
        let with_modules = attempt(Extent::Modules, "library");
        if !matches!(with_modules, Ok(Ok(_)))
            && let Ok(Ok(program)) = attempt(Extent::Everything, "whole-library")
        {
            return Ok(Ok(program));
        }
        with_modules
    }

    /// Returns `None` until the helper has been built with the library.
    pub fn rlib(&self) -> Option<&Rlib> {
        self.linked.get().map(|(_, rlib)| rlib)
    }

    /// Makes a panic message in `stderr` show the real file and line in the user's library.
    pub fn correct_places(&self, stderr: &mut String) {
        if let Some((part, _)) = self.linked.get() {
            *stderr = with_real_places(stderr, part);
        }
    }
}

/// Replaces each location such as `<library>:57` with the real file and line in the library.
fn with_real_places(text: &str, part: &HelperCrate) -> String {
    let marker = format!("{CRATE_PATH}:");
    let mut pieces = text.split(&marker);

    let mut corrected = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
        let line = piece[..piece.len() - rest.len()].parse().ok();
        corrected += &match line.and_then(|line| part.place_of(line)) {
            Some((file, line)) => format!("{file}:{line}{rest}"),
            None => format!("{marker}{piece}"),
        };
    }
    corrected
}

fn library_error(helper: &Helper, error: &Diagnostic, part: &HelperCrate) -> Error {
    let place = match error.line.and_then(|line| part.place_of(line)) {
        Some((file, line)) => format!("{file}:{line}: "),
        None => String::new(),
    };
    let cause = match error.missing_crate() {
        Some(name) => format!("a helper cannot use the crate `{name}`; use only std in this code"),
        None => error.message.clone(),
    };
    helper.error(format!(
        "uses the library, which does not compile; fix this error:\n{place}{cause}"
    ))
}
