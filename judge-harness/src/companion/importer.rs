//! Imports a problem from the data of its web page. Creates the problem's crate if it does not
//! exist yet, and saves the samples.
//!
//! Importing a problem again never overwrites a file. If the page differs from the stored files,
//! the user only gets a warning.

use super::known::KnownProblems;
use super::page::{DecodedSample, Page};
use super::{dialogue, samples, settings};
use crate::model::problem::{MANIFEST, SOLUTION};
use crate::model::{Problem, Settings};
use crate::workspace::{LockedWorkspace, crate_name, helpers, template};
use crate::{hint, text};
use anyhow::Result;

/// A memory limit of up to this many "MB" is rare, and may really be a number of GB.
const LARGEST_DOUBTFUL_MEMORY: f64 = 8.0;

/// The workspace stays locked while this value exists.
pub struct Importer {
    locked: LockedWorkspace,
    known: KnownProblems,
}

pub struct Imported {
    pub problem: Problem,
    pub is_new: bool,
    pub samples_added: usize,
    /// Whether the samples are dialogues, which are saved in a text file and not in `cases/`.
    pub is_interactive: bool,
    pub warnings: Vec<String>,
}

impl Importer {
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

        // The samples may suggest that the problem is interactive. If an existing problem has an
        // `interactive` setting, that setting has priority over this guess.
        let mut on_page = settings::on_page(page);
        let stored = existing
            .as_ref()
            .and_then(|problem| problem.settings.interactive);
        let looks_interactive = !page.is_interactive()
            && on_page.file_names().next().is_none()
            && samples.iter().any(dialogue::is_dialogue);
        if looks_interactive {
            on_page.interactive = stored.or(Some(true));
        }

        let problem = match existing {
            Some(problem) => {
                // If an earlier import was killed, the crate may exist but be missing from
                // `workspace.members`. `adopt` adds a missing crate to that list.
                self.locked.adopt(&problem.name)?;
                warnings.extend(settings::differences(&problem, &on_page));
                problem
            }
            None => {
                let name = crate_name::suggest(&page.name, &self.locked);
                let settings = settings::for_new_problem(&on_page);
                let problem = self.locked.create(&name, Some(&page.name), &settings)?;
                self.known.add(&problem);
                warnings.extend(warnings_for_new_problem(&problem, page, &on_page));
                problem
            }
        };
        self.known.mark_imported(&problem);

        if looks_interactive && stored.is_none() {
            warnings.push(format!(
                "the samples look like a dialogue with `?` and `!`, so `judge` assumes that the \
                 problem is interactive. If it is not, set `interactive = false` in {}, and \
                 import the problem again",
                problem.path(MANIFEST)
            ));
        }

        let is_interactive = on_page.interactive == Some(true) || stored == Some(true);
        let samples_added = self.save_samples(&problem, is_interactive, &samples, &mut warnings)?;
        Ok(Imported {
            problem,
            is_new,
            samples_added,
            is_interactive,
            warnings,
        })
    }

    pub fn finish(mut self) -> Result<()> {
        self.locked.finish()
    }

    /// Returns how many samples were added.
    fn save_samples(
        &mut self,
        problem: &Problem,
        is_interactive: bool,
        samples: &[DecodedSample],
        warnings: &mut Vec<String>,
    ) -> Result<usize> {
        if is_interactive {
            if let Err(error) = helpers::require_interactor(problem) {
                warnings.push(error.to_string());
            }
            return samples::save_as_transcripts(problem, samples, warnings);
        }

        if samples.is_empty() {
            let add = hint::quoted(&["add", &problem.name]);
            warnings.push(format!(
                "the problem's page has no samples; add a case with {add}"
            ));
        }
        let store = self.locked.case_store(problem)?;
        samples::save_as_cases(store, samples, warnings)
    }
}

fn warnings_for_new_problem(problem: &Problem, page: &Page, on_page: &Settings) -> Vec<String> {
    let manifest = problem.path(MANIFEST);
    let solution = problem.path(SOLUTION);
    let mut warnings = Vec::new();

    if on_page.time_limit_ms.is_none() {
        warnings.push(format!(
            "the problem's page has no usable time limit, so `judge` uses the default limit; \
             check `time-limit-ms` in {manifest}"
        ));
    }
    if on_page.memory_limit_kib.is_none() {
        warnings.push(format!(
            "the problem's page has no usable memory limit, so `judge` uses the default limit; \
             check `memory-limit-kib` in {manifest}"
        ));
    } else if let Some(number) = page.memory_limit
        && number <= LARGEST_DOUBTFUL_MEMORY
    {
        warnings.push(format!(
            "Competitive Companion sent a memory limit of {number} MB, but on some sites this \
             number means GB. `judge` set the limit to {}; if the statement has another limit, \
             correct `memory-limit-kib` in {manifest}",
            text::size(problem.limits().memory_kib)
        ));
    }

    if page.has_missing_or_unsafe_file_name() {
        warnings.push(format!(
            "the problem's web page gives no usable name for the input file or the output file; \
             check `input-file` and `output-file` in {manifest}"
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
