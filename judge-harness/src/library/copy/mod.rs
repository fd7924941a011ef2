//! Brings the library's copy in one solution up to date.
//!
//! `asked` settles the paths that the user named. `draft` writes the source for one choice of what
//! to copy, `compile` has the compiler check that source, and `choose` picks the best choice.
//! `refusal` and `size` word the bad results. Only this file writes to the solution.

mod asked;
mod choose;
mod compile;
mod draft;
mod refusal;
mod size;

use super::index::Index;
use super::marks::{self, SplitSolution};
use super::solution;
use super::tree::Library;
use crate::files::atomic;
use crate::language::{Language, Source, Toolbox};
use crate::model::Problem;
use anyhow::{Result, anyhow, bail, ensure};
use asked::IfGone;
use compile::{Candidate, Compiler};
use draft::Drafter;
use size::ModuleSizes;
use std::fmt;
use std::path::Path;

/// What a solution holds after an update, for the message to the user.
pub struct Update {
    /// The names of the modules that have code in the copy.
    pub modules: Vec<String>,
    pub has_changed: bool,
    /// The size of the whole solution, including the copy.
    pub source_bytes: usize,
    /// What was done beyond the usual, such as leaving out comments.
    pub notes: Vec<String>,
    /// A warning if the solution is still too large for the site.
    pub warning: Option<String>,
}

/// The error for a copy that the user has changed by hand.
#[derive(Debug)]
pub struct Edited {
    solution_path: String,
}

impl std::error::Error for Edited {}

impl fmt::Display for Edited {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "the library's copy in {} has been edited, and is left as it is; \
             move your edits to the library, or drop them with --force",
            self.solution_path
        )
    }
}

/// Copies what a solution needs of the library into it, together with the names in `asked`.
///
/// `force` replaces a copy that was edited, and forgets names that the library no longer has.
/// Returns `None` if there is no copy, and neither the solution nor the user asks for anything.
pub fn update(
    toolbox: &Toolbox,
    library: &Library,
    problem: &Problem,
    asked: &[String],
    force: bool,
) -> Result<Option<Update>> {
    let source = Source::read(problem.solution_file(), problem.solution_path())?;
    let old_text = rust_text(&source)?;
    let mut split = SplitSolution::parse(old_text, &source.path)?;
    if split.is_copy_edited && !force {
        bail!(Edited {
            solution_path: source.path.clone()
        });
    }

    let index = Index::new(library);
    let if_gone = if force { IfGone::Drop } else { IfGone::Refuse };
    split.asked = asked::merge(&index, &split.asked, asked, if_gone, &source.path)?;
    let is_anything_asked = !split.asked.is_empty();

    let drafter = Drafter {
        index: &index,
        solution_names: solution::names(old_text, &library.name),
        split,
    };
    let compiler = Compiler {
        toolbox,
        problem,
        source: &source,
    };
    let choice = choose::best_candidate(drafter, &compiler)?;
    let draft = &choice.candidate.draft;

    let sizes = ModuleSizes::of(library, &draft.copy);
    if sizes.is_empty() && !is_anything_asked && !marks::has_copy(old_text) {
        return Ok(None);
    }

    ensure_acceptable(&choice.candidate, old_text, library, &compiler)?;
    save(&source.file, old_text, &draft.text)?;

    Ok(Some(Update {
        modules: sizes.module_titles(),
        has_changed: draft.text != old_text,
        source_bytes: draft.text.len(),
        notes: choice.notes,
        warning: sizes.excess_warning(problem.site, &draft.text, &source.path),
    }))
}

/// The text of a solution, or an error if it is not Rust in UTF-8.
fn rust_text(source: &Source) -> Result<&str> {
    let path = &source.path;
    ensure!(
        source.language == Language::Rust,
        "{path} is not in Rust, so it cannot take the library"
    );
    str::from_utf8(&source.code)
        .map_err(|_| anyhow!("{path} is not UTF-8, as Rust must be; save it as UTF-8"))
}

/// Refuses a candidate whose copy has an error, or that would break a solution which compiles now.
/// Other errors are accepted, because the user's own code may be unfinished.
fn ensure_acceptable(
    candidate: &Candidate,
    old_text: &str,
    library: &Library,
    compiler: &Compiler,
) -> Result<()> {
    if let Some(error) = &candidate.library_error {
        let copy = &candidate.draft.copy;
        return Err(refusal::for_library_error(error, copy, library, compiler));
    }

    if let Some(error) = candidate.errors.first()
        && compiler.errors_in(old_text)?.is_empty()
    {
        return Err(refusal::for_broken_solution(error, &compiler.source.path));
    }
    Ok(())
}

/// Writes the new text, unless it is the same as the old text. If the user has saved the file in
/// the meantime, the user's version stays and this function fails.
fn save(file: &Path, old_text: &str, new_text: &str) -> Result<()> {
    let folder = file.with_file_name("");
    atomic::sweep(&folder);

    if new_text != old_text {
        atomic::replace(file, old_text.as_bytes(), new_text.as_bytes())?;
    }
    Ok(())
}
