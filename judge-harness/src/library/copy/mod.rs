//! Adds or updates the copy of the library in one solution.
//!
//! - `asked` resolves the names that the user gave to `judge use`.
//! - `draft` generates the solution's new source for one choice of what to copy.
//! - `compile` checks that source with the compiler.
//! - `choose` tries several choices and returns the best.
//! - `meaning` checks that the copy does the same as the crate. It uses `macro_paths` and
//!   `edition`, which uses `fragments` and `line_breaks`.
//! - `refusal` and `size` build the messages for a copy that has errors or is too large.
//! - `demand` decides whether a solution needs a copy at all.
//! - `editor` hides the copy from rust-analyzer.
//! - `features` checks that the copy has the same features as a build with Cargo.
//! - `refresh` decides when a command updates a copy without being asked to.
//! - `staleness` finds out whether a copy is out of date.
//! - `loader` reads the library, and `summary` remembers enough of it to avoid most reads.
//!
//! Only the code in this file writes to the solution.

mod asked;
mod choose;
mod compile;
mod demand;
mod draft;
mod edition;
mod editor;
mod features;
mod fragments;
mod line_breaks;
mod loader;
mod macro_paths;
mod meaning;
mod refresh;
mod refusal;
mod size;
mod staleness;
mod summary;

pub use compile::CleanSources;
pub use demand::library_wanted_by;
pub use refresh::{Refresh, Refresher};

use super::index::Index;
use super::marks::SplitSolution;
use super::render::ShortNames;
use super::tree::Library;
use super::{solution, tokens};
use crate::files::atomic;
use crate::hint;
use crate::language::{Diagnostic, Language, Source, Toolbox};
use crate::model::Problem;
use anyhow::{Context, Result, anyhow, bail, ensure};
use asked::IfGone;
use choose::Choice;
use compile::{Candidate, Compiler};
use demand::Demand;
use draft::Drafter;
use size::ModuleSizes;
use std::fmt;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The result of copying the library into a solution, for the message to the user.
pub struct Update {
    /// The names of the library's modules from which code was copied.
    pub modules: Vec<String>,
    pub has_changed: bool,
    /// The size of the whole solution, including the copied library code.
    pub source_bytes: usize,
    /// Notes for the user about any special step, such as removing comments to make the file
    /// smaller.
    pub notes: Vec<String>,
    /// A warning if the solution is still too large for the site.
    pub warning: Option<String>,
}

#[derive(Debug)]
pub struct Edited {
    solution_path: String,
    force_command: String,
}

impl std::error::Error for Edited {}

impl fmt::Display for Edited {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "the copied library code in {} has been edited, so it was not updated; \
             move your edits to the library, or discard them with {}",
            self.solution_path, self.force_command
        )
    }
}

/// How carefully a copy of the library is compared with the library.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Effort {
    /// Slow checks are left out if they are unlikely to find something.
    Quick,
    /// Every check is made. This is for a solution that is about to be submitted.
    Full,
}

pub struct Copier<'a> {
    pub toolbox: &'a Toolbox,
    pub library: &'a Library,
    pub clean_sources: &'a CleanSources,
}

/// A new source for a solution, with an updated copy of the library. The compiler has checked it,
/// but it is not saved yet.
struct Plan {
    new_text: String,
    errors: Vec<Diagnostic>,
    update: Update,
}

impl Copier<'_> {
    /// Copies into a solution the library code that it needs. `asked` has the modules and items
    /// that the user named in this `judge use` command, and they are copied too.
    ///
    /// With `force`, the copied code is overwritten even if the user has edited it. `force` also
    /// drops a name from an earlier `judge use` command if the library no longer has that name.
    ///
    /// Returns `None` if `asked` is empty, and the solution neither uses the library nor contains a
    /// copy of it.
    pub fn update(
        &self,
        problem: &Problem,
        asked: &[String],
        force: bool,
    ) -> Result<Option<Update>> {
        let source = Source::read(problem.solution_file(), problem.solution_path())?;
        let Some(plan) = self.plan(problem, &source, asked, force, Effort::Quick)? else {
            return Ok(None);
        };

        save(&source.file, rust_text(&source)?, &plan.new_text)?;
        Ok(Some(plan.update))
    }

    /// Prepares and checks the new source of a solution, but does not save it. The parameters and
    /// the meaning of `None` are those of [`Copier::update`].
    fn plan(
        &self,
        problem: &Problem,
        source: &Source,
        asked: &[String],
        force: bool,
        effort: Effort,
    ) -> Result<Option<Plan>> {
        let library = self.library;
        let old_text = rust_text(source)?;
        let mut split = SplitSolution::parse(old_text, &source.path)?;
        if split.is_copy_edited && !force {
            bail!(Edited {
                solution_path: source.path.clone(),
                force_command: force_command(problem),
            });
        }

        let index = Index::new(library);
        let if_gone = if force { IfGone::Drop } else { IfGone::Refuse };
        split.asked = asked::merge(&index, &split.asked, asked, if_gone, problem)?;

        let compiler = self.compiler(problem, source);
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
            editor_has_library: features::is_cargo_dependency(library, problem)?,
        };
        let choice = choose::best_candidate(drafter, &compiler)?;
        ensure_acceptable(&choice.candidate, old_text, library, &compiler)?;
        meaning::ensure_same(&index, &choice.candidate.draft.text, effort, &compiler)
            .with_context(|| format!("nothing was copied into {}", source.path))?;

        Ok(Some(Plan {
            update: describe_update(&choice, old_text, library, problem),
            errors: choice.candidate.errors,
            new_text: choice.candidate.draft.text,
        }))
    }

    fn compiler<'a>(&'a self, problem: &'a Problem, source: &'a Source) -> Compiler<'a> {
        Compiler {
            toolbox: self.toolbox,
            clean_sources: self.clean_sources,
            problem,
            source,
        }
    }
}

/// Returns the command that replaces an edited copy, for use in a message.
pub fn force_command(problem: &Problem) -> String {
    hint::quoted(&["use", &problem.command_line_name(), "--force"])
}

/// Returns whether a solution needs a copy of the library.
///
/// A word such as `gcd` may be a library function or the solution's own variable. If such words are
/// the only evidence, a copy is needed only if the solution does not compile without it.
fn needs_copy(index: &Index, text: &str, compiler: &Compiler) -> Result<bool> {
    match demand::of(index, text) {
        Demand::None => Ok(false),
        Demand::Possible => Ok(!compiler.errors_in(text)?.is_empty()),
        Demand::Certain => Ok(true),
    }
}

fn describe_update(
    choice: &Choice,
    old_text: &str,
    library: &Library,
    problem: &Problem,
) -> Update {
    let draft = &choice.candidate.draft;
    let sizes = ModuleSizes::of(library, &draft.copy);

    let mut warning = sizes.excess_warning(problem.site, &draft.text, &problem.solution_path());
    if let Some(warning) = &mut warning
        && let Some(error) = &choice.error_of_smaller_copy
    {
        *warning += "\nA smaller copy of the library, without its unused items, does not compile, \
             so it was not used. If the error below is about a missing item, use that item by its \
             name in your solution's code:\n";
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

fn rust_text(source: &Source) -> Result<&str> {
    let path = &source.path;
    ensure!(
        source.language == Language::Rust,
        "{path} is not in Rust, so the library cannot be copied into it"
    );
    str::from_utf8(&source.code)
        .map_err(|_| anyhow!("{path} is not UTF-8, which Rust requires; save it as UTF-8"))
}

/// Fails if the new source must not be saved. There are three such cases:
///
/// - The copied library code does not compile by itself.
/// - The copied library code conflicts with the solution's code.
/// - The solution compiles now, and would not compile with the new copy.
///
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

    // If the user's code has an unclosed quote or bracket, the compiler may report that error
    // inside the copied code. So this check applies only if the user's code can be lexed.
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

/// Writes `new_text` to the solution, unless it equals `old_text`. Fails without writing if the
/// user has changed the file since `old_text` was read.
fn save(file: &Path, old_text: &str, new_text: &str) -> Result<()> {
    let folder = file.with_file_name("");
    // An interrupted save may have left temporary files in the folder.
    atomic::sweep(&folder);

    if new_text != old_text {
        atomic::replace(file, old_text.as_bytes(), new_text.as_bytes())?;
    }
    Ok(())
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
