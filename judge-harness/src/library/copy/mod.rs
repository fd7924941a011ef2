//! Brings the library's copy in one solution up to date.
//!
//! `asked` settles the paths that the user named. `draft` writes the source for one choice of what
//! to copy, `compile` has the compiler check that source, and `choose` picks the best choice.
//! `refusal` and `size` word the bad results. Only this file writes to the solution.
//!
//! `demand` tells whether a solution wants a copy at all, `features` whether Cargo would build the
//! same code, and `stale` whether a copy is out of date.

mod asked;
mod choose;
mod compile;
mod demand;
mod draft;
mod features;
mod refusal;
mod size;
mod stale;

pub use compile::CleanSources;
pub use demand::library_wanted_by;
pub use stale::{Compiles, Staleness};

use super::index::Index;
use super::marks::SplitSolution;
use super::render::ShortNames;
use super::tree::Library;
use super::{solution, tokens};
use crate::files::atomic;
use crate::language::{Language, Source, Toolbox};
use crate::model::Problem;
use anyhow::{Result, anyhow, bail, ensure};
use asked::IfGone;
use choose::Choice;
use compile::{Candidate, Compiler};
use demand::Demand;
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

/// Makes copies of one library, for any number of solutions.
pub struct Copier<'a> {
    pub toolbox: &'a Toolbox,
    pub library: &'a Library,
    pub clean_sources: &'a CleanSources,
}

/// An update that has been compiled, and is not written yet.
struct Plan {
    new_text: String,
    compiles: bool,
    update: Update,
}

impl Copier<'_> {
    /// Copies what a solution needs of the library into it, together with the names in `asked`.
    ///
    /// `force` replaces a copy that was edited, and forgets names that the library no longer has.
    /// Returns `None` if there is no copy, and neither the solution nor the user asks for anything.
    pub fn update(
        &self,
        problem: &Problem,
        asked: &[String],
        force: bool,
    ) -> Result<Option<Update>> {
        let source = Source::read(problem.solution_file(), problem.solution_path())?;
        let Some(plan) = self.plan(problem, &source, asked, force)? else {
            return Ok(None);
        };

        save(&source.file, rust_text(&source)?, &plan.new_text)?;
        Ok(Some(plan.update))
    }

    fn plan(
        &self,
        problem: &Problem,
        source: &Source,
        asked: &[String],
        force: bool,
    ) -> Result<Option<Plan>> {
        let library = self.library;
        let old_text = rust_text(source)?;
        let mut split = SplitSolution::parse(old_text, &source.path)?;
        if split.is_copy_edited && !force {
            bail!(Edited {
                solution_path: source.path.clone()
            });
        }

        let index = Index::new(library);
        let if_gone = if force { IfGone::Drop } else { IfGone::Refuse };
        split.asked = asked::merge(&index, &split.asked, asked, if_gone, &source.path)?;

        let compiler = Compiler {
            toolbox: self.toolbox,
            clean_sources: self.clean_sources,
            problem,
            source,
        };
        let is_anything_asked = !split.asked.is_empty();
        if !is_anything_asked && !needs_copy(&index, old_text, &compiler)? {
            return Ok(None);
        }
        features::ensure_same_as_in_cargo(library, problem)?;

        let drafter = Drafter {
            index: &index,
            solution_names: solution::names(old_text, &library.name),
            split,
            short_names: ShortNames::Off,
        };
        let choice = choose::best_candidate(drafter, &compiler)?;
        ensure_acceptable(&choice.candidate, old_text, library, &compiler)?;

        Ok(Some(Plan {
            update: describe(&choice, old_text, library, problem),
            compiles: choice.candidate.compiles(),
            new_text: choice.candidate.draft.text,
        }))
    }
}

/// Whether a solution needs a copy. If only its short names suggest so, the compiler decides,
/// because a word such as `gcd` may be the solution's own variable.
fn needs_copy(index: &Index, text: &str, compiler: &Compiler) -> Result<bool> {
    match demand::of(index, text) {
        Demand::None => Ok(false),
        Demand::Possible => Ok(!compiler.errors_in(text)?.is_empty()),
        Demand::Certain => Ok(true),
    }
}

fn describe(choice: &Choice, old_text: &str, library: &Library, problem: &Problem) -> Update {
    let draft = &choice.candidate.draft;
    let sizes = ModuleSizes::of(library, &draft.copy);

    let mut warning = sizes.excess_warning(problem.site, &draft.text, &problem.solution_path());
    if let Some(warning) = &mut warning
        && let Some(error) = &choice.error_of_smaller_copy
    {
        *warning += "\nA copy without the unused items does not compile, so it was not taken. \
                     If its first error is about a missing item, name that item in your solution:\n";
        *warning += &error.text;
    }

    Update {
        modules: sizes.module_titles(),
        has_changed: draft.text != old_text,
        source_bytes: draft.text.len(),
        notes: choice.notes.clone(),
        warning,
    }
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

    // After an open quote or bracket, the compiler reads the copy as a part of the user's code.
    if let Some(error) = candidate.error_inside_copy()
        && tokens::lex(old_text).is_ok()
    {
        return Err(refusal::for_clash(
            error,
            &candidate.draft,
            library,
            compiler,
        ));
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
