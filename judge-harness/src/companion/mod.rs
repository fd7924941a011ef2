//! Turns pages from the browser extension Competitive Companion into crates and their cases.

mod identity;
pub mod listen;
mod page;

pub use page::pages;

use crate::cases::Case;
use crate::cases::store::{CaseStore, Name, Saved};
use crate::files::{self, atomic};
use crate::hint;
use crate::model::problem::{MANIFEST, SOLUTION};
use crate::model::settings::{self, Settings};
use crate::model::{Problem, Site};
use crate::workspace::{LockedWorkspace, Member, crate_name, helpers, template};
use anyhow::Result;
use identity::{Address, may_be_translation};
use page::{Page, Samples};
use std::collections::{HashMap, HashSet};

pub const TRANSCRIPTS: &str = "samples.txt";

pub struct Importer {
    locked: LockedWorkspace,
    by_address: HashMap<Address, Vec<String>>,
    /// The problems that pages of this import went to. Another title cannot be one of these.
    met: HashSet<String>,
}

pub struct Imported {
    pub problem: Problem,
    pub is_new: bool,
    pub samples_added: usize,
    pub warnings: Vec<String>,
}

impl Importer {
    pub fn new(locked: LockedWorkspace) -> Result<Importer> {
        // A broken one may be on one of the pages, and would then be created a second time.
        locked
            .workspace
            .problems()
            .try_for_each(|member| member.problem().map(drop))?;
        let mut by_address: HashMap<Address, Vec<String>> = HashMap::new();
        for problem in locked.workspace.crates().flat_map(Member::problem) {
            let address = Address::new(problem.settings.url.as_deref(), problem.title.as_deref());
            by_address
                .entry(address)
                .or_default()
                .push(problem.name.clone());
        }
        Ok(Importer {
            locked,
            by_address,
            met: HashSet::new(),
        })
    }

    pub fn import(&mut self, page: &Page) -> Result<Imported> {
        let (samples, address) = (page.samples()?, Address::new(page.url(), Some(&page.name)));
        let known = self.recognise(page, &address, &samples).cloned();
        let (is_new, mut warnings) = (known.is_none(), Vec::new());
        let problem = match known {
            Some(problem) => {
                self.locked.adopt(&problem.name);
                warnings = differences(&problem, &settings_of(page));
                problem
            }
            None => {
                let problem = self.create(page, &mut warnings)?;
                self.by_address
                    .entry(address)
                    .or_default()
                    .push(problem.name.clone());
                problem
            }
        };
        self.met.insert(problem.name.clone());
        let samples_added = if page.is_interactive() || problem.settings.interactive == Some(true) {
            store_transcripts(&problem, &samples, &mut warnings)?
        } else {
            if samples.is_empty() {
                let add = hint::quoted(&["add", &problem.name]);
                warnings.push(format!("the page has no samples; add a case with {add}"));
            }
            store_samples(self.locked.case_store(&problem)?, &samples, &mut warnings)?
        };
        Ok(Imported {
            problem,
            is_new,
            samples_added,
            warnings,
        })
    }

    pub fn finish(mut self) -> Result<()> {
        self.locked.finish()
    }

    fn create(&mut self, page: &Page, warnings: &mut Vec<String>) -> Result<Problem> {
        let (name, on_page) = (
            crate_name::suggest(&page.name, &self.locked),
            settings_of(page),
        );
        let mut settings = on_page.clone();
        settings
            .time_limit_ms
            .get_or_insert(settings::DEFAULT_TIME_MS);
        settings
            .memory_limit_kib
            .get_or_insert(settings::DEFAULT_MEMORY_KIB);
        let problem = self.locked.create(&name, Some(&page.name), &settings)?;
        let (manifest, solution) = (problem.path(MANIFEST), problem.path(SOLUTION));
        for (kind, limit) in [
            ("time", on_page.time_limit_ms),
            ("memory", on_page.memory_limit_kib),
        ] {
            if limit.is_none() {
                warnings.push(format!(
                    "the page has no usable {kind} limit; check the default in {manifest}"
                ));
            }
        }
        if page.has_odd_file_name() {
            warnings.push(format!(
                "the page has no plain name for a file; \
                 check `input-file` and `output-file` in {manifest}"
            ));
        }
        if !template::opens_its_files(&problem) {
            warnings.push(format!(
                "your template does not open the files that {manifest} names; do that in {solution}"
            ));
        }
        Ok(problem)
    }

    fn recognise(&self, page: &Page, address: &Address, samples: &Samples) -> Option<&Problem> {
        let member = |name: &String| self.locked.workspace.crates().find(|it| it.name == *name);
        let candidates: Vec<&Member> = self
            .by_address
            .get(address)?
            .iter()
            .filter_map(member)
            .collect();
        let title = |member: &Member| member.problem().ok()?.title.clone();
        let shares_sample = |member: &Member| {
            samples.first().is_some_and(|(input, output)| {
                let has_answer =
                    |case: &Case| case.answers.iter().any(|answer| answer.holds(output));
                member.cases.iter().any(|case| {
                    case.input.holds(input) && (case.answers.is_empty() || has_answer(case))
                })
            })
        };
        let by_title = |member: &&&Member| {
            title(member).as_ref() == Some(&page.name)
                && (page.url().is_some()
                    || samples.is_empty()
                    || member.cases.is_empty()
                    || shares_sample(member))
        };
        let by_address = |member: &&&Member| match title(member) {
            _ if address.is_one_problem => true,
            _ if page.url().is_none() || self.met.contains(&member.name) => false,
            // Made by `new --url`.
            None => member.cases.is_empty() || shares_sample(member),
            Some(title) => may_be_translation(&title, &page.name) && shares_sample(member),
        };
        let found = candidates
            .iter()
            .find(by_title)
            .or_else(|| candidates.iter().find(by_address));
        found?.problem().ok()
    }
}

fn settings_of(page: &Page) -> Settings {
    let site = Site::of_url(page.url().unwrap_or(""));
    let [input_file, output_file] = page.files();
    let time_ms = page.time_limit.map(|ms| ms as u64);
    let memory_kib = page
        .memory_limit
        .map(|units| (units * site.kib_per_page_unit as f64) as u64);
    Settings {
        site: Some(site.name.to_owned()),
        url: page.url().map(str::to_owned),
        time_limit_ms: time_ms.filter(|ms| settings::TIME_MS.contains(ms)),
        memory_limit_kib: memory_kib.filter(|kib| settings::MEMORY_KIB.contains(kib)),
        interactive: page.is_interactive().then_some(true),
        input_file,
        output_file,
        ..Settings::default()
    }
}

/// Where a page that is imported again differs from what is stored.
fn differences(problem: &Problem, on_page: &Settings) -> Vec<String> {
    let (manifest, mut warnings) = (problem.path(MANIFEST), Vec::new());
    for (key, stored, on_page) in [
        (
            "time-limit-ms",
            problem.limits().cpu_ms,
            on_page.time_limit_ms,
        ),
        (
            "memory-limit-kib",
            problem.limits().memory_kib,
            on_page.memory_limit_kib,
        ),
    ] {
        if let Some(limit) = on_page.filter(|&limit| limit != stored) {
            warnings.push(format!(
                "a limit differs: the page has {key} = {limit}, and {manifest} keeps {stored}"
            ));
        }
    }
    let kind = |it: &Settings| {
        (
            it.interactive == Some(true),
            it.input_file.clone(),
            it.output_file.clone(),
        )
    };
    if kind(&problem.settings) != kind(on_page) {
        warnings.push(format!(
            "the page differs in `interactive`, `input-file` or `output-file` \
             from {manifest}, which is kept"
        ));
    }
    warnings
}

/// An interactive problem's samples are transcripts and not cases, so they are kept for reading.
fn store_transcripts(
    problem: &Problem,
    samples: &Samples,
    warnings: &mut Vec<String>,
) -> Result<usize> {
    if let Err(error) = helpers::require_interactor(problem) {
        warnings.push(error.to_string());
    }
    let transcript = |(number, (input, output)): (usize, &(Vec<u8>, Vec<u8>))| {
        let [input, output] =
            [input, output].map(|text| String::from_utf8_lossy(text.trim_ascii_end()).into_owned());
        format!(
            "# Sample {number}: the solution reads\n{input}\n\n# Sample {number}: the solution writes\n{output}\n"
        )
    };
    let text = (1..)
        .zip(samples)
        .map(transcript)
        .collect::<Vec<String>>()
        .join("\n");
    let path = problem.folder.join(TRANSCRIPTS);
    atomic::sweep(&problem.folder);
    if path.exists() {
        if files::read_text(&path)? != text.as_bytes() {
            warnings.push(format!(
                "the page's samples differ from {}, which is kept",
                problem.path(TRANSCRIPTS)
            ));
        }
    } else if !samples.is_empty() {
        atomic::create(&path, text.as_bytes())?;
        return Ok(samples.len());
    }
    Ok(0)
}

/// Returns how many were added.
fn store_samples(
    mut store: CaseStore,
    samples: &Samples,
    warnings: &mut Vec<String>,
) -> Result<usize> {
    // Some pages give only inputs.
    let has_answers = samples
        .iter()
        .any(|(_, output)| !output.trim_ascii().is_empty());
    let mut added = 0;
    for (number, (input, output)) in (1..).zip(samples) {
        let name = format!("sample{number}");
        let namesake = store.named(&name).map(|case| case.input.clone());
        let (saved, case) =
            store.save_input_once(Name::Like(&name), input, has_answers.then_some(output))?;
        let differing = match saved {
            Saved::New => namesake,
            Saved::Present
                if has_answers && !case.answers.iter().any(|file| file.holds(output)) =>
            {
                case.answers.first().cloned()
            }
            _ => None,
        };
        if let Some(stored) = differing {
            warnings.push(format!(
                "sample {number} on the page differs from {stored}, which is kept; \
                 if the page is right, delete that case and import again"
            ));
        }
        added += usize::from(saved != Saved::Present);
    }
    Ok(added)
}
