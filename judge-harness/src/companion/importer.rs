//! Imports a problem from the data of its web page. Creates the problem's crate if it does not
//! exist yet, and saves the samples.
//!
//! Importing a problem again never overwrites a file. If the page differs from the stored files,
//! the user only gets a warning.

use super::known::KnownProblems;
use super::page::{DecodedSample, Page};
use super::{samples, settings};
use crate::hint;
use crate::model::Problem;
use crate::model::problem::{MANIFEST, SOLUTION};
use crate::workspace::{LockedWorkspace, crate_name, helpers, template};
use anyhow::Result;

/// Imports problems into a workspace. The workspace stays locked while this value exists.
pub struct Importer {
    locked: LockedWorkspace,
    known: KnownProblems,
}

/// The result of importing one problem.
pub struct Imported {
    pub problem: Problem,
    /// Whether this import created the problem's crate. It is false if the crate already existed.
    pub is_new: bool,
    pub samples_added: usize,
    pub warnings: Vec<String>,
}

impl Importer {
    /// Starts an import. Fails if the settings of any problem in the workspace cannot be read.
    pub fn new(locked: LockedWorkspace) -> Result<Importer> {
        // A problem's settings contain its URL, which is needed to see that the problem already
        // exists. If the settings could not be read, importing could create a duplicate problem.
        for member in locked.workspace.problems() {
            member.problem()?;
        }

        let known = KnownProblems::in_workspace(&locked.workspace);
        Ok(Importer { locked, known })
    }

    /// Creates the problem that `page` describes, unless the workspace already has it. In both
    /// cases, saves the samples that are not stored yet.
    pub fn import(&mut self, page: &Page) -> Result<Imported> {
        let samples = page.samples()?;
        let mut warnings = Vec::new();

        let workspace = &self.locked.workspace;
        let existing = self.known.find_existing(workspace, page, &samples).cloned();
        let is_new = existing.is_none();
        let problem = match existing {
            Some(problem) => {
                // If an earlier import was killed, the crate may exist but be missing from
                // `workspace.members`. `adopt` adds a missing crate to that list.
                self.locked.adopt(&problem.name);
                warnings.extend(settings::differences(&problem, page));
                problem
            }
            None => {
                let problem = self.create_problem(page)?;
                warnings.extend(warnings_for_new_problem(&problem, page));
                problem
            }
        };
        self.known.mark_imported(&problem);

        let samples_added = self.save_samples(&problem, page, &samples, &mut warnings)?;
        Ok(Imported {
            problem,
            is_new,
            samples_added,
            warnings,
        })
    }

    /// Completes the changes to the workspace, and releases the lock.
    pub fn finish(mut self) -> Result<()> {
        self.locked.finish()
    }

    fn create_problem(&mut self, page: &Page) -> Result<Problem> {
        let name = crate_name::suggest(&page.name, &self.locked);
        let settings = settings::for_new_problem(page);

        let problem = self.locked.create(&name, Some(&page.name), &settings)?;
        self.known.add(&problem, page);
        Ok(problem)
    }

    /// Saves the samples as test cases, and returns how many were added. The samples of an
    /// interactive problem cannot be run, so they are saved in a text file instead.
    fn save_samples(
        &mut self,
        problem: &Problem,
        page: &Page,
        samples: &[DecodedSample],
        warnings: &mut Vec<String>,
    ) -> Result<usize> {
        if page.is_interactive() || problem.settings.interactive == Some(true) {
            if let Err(error) = helpers::require_interactor(problem) {
                warnings.push(error.to_string());
            }
            return samples::save_as_transcripts(problem, samples, warnings);
        }

        if samples.is_empty() {
            let add = hint::quoted(&["add", &problem.name]);
            warnings.push(format!("the page has no samples; add a case with {add}"));
        }
        let store = self.locked.case_store(problem)?;
        samples::save_as_cases(store, samples, warnings)
    }
}

/// Returns warnings about anything that the user must check or complete in a newly imported
/// problem, such as a time limit that `page` did not give.
fn warnings_for_new_problem(problem: &Problem, page: &Page) -> Vec<String> {
    let manifest = problem.path(MANIFEST);
    let solution = problem.path(SOLUTION);
    let on_page = settings::on_page(page);
    let mut warnings = Vec::new();

    if on_page.time_limit_ms.is_none() {
        warnings.push(format!(
            "the page has no usable time limit, so the default is used; \
             check `time-limit-ms` in {manifest}"
        ));
    }
    if on_page.memory_limit_kib.is_none() {
        warnings.push(format!(
            "the page has no usable memory limit, so the default is used; \
             check `memory-limit-kib` in {manifest}"
        ));
    }

    if page.has_missing_or_unsafe_file_name() {
        warnings.push(format!(
            "the problem's web page gives no plain file name for the input or the output; check \
             `input-file` and `output-file` in {manifest}"
        ));
    }
    if !template::opens_its_files(problem) {
        warnings.push(format!(
            "{solution} was made from your template, and does not open the `input-file` or \
             `output-file` from {manifest}; add the code that opens those files"
        ));
    }

    warnings
}
