//! Pages to crates and their cases.

use super::identity::{Address, may_be_translation};
use super::page::{Page, Refusal, Samples};
use crate::files::{self, atomic};
use crate::model::settings::{self, Settings};
use crate::model::{Case, CaseFile, Problem, Result, Site};
use crate::workspace::cases::store::{CaseStore, Name, Saved};
use crate::workspace::{Blueprint, Editor, Member, crate_name, helpers, template};
use std::collections::{HashMap, HashSet};

pub const TRANSCRIPTS: &str = "samples.txt";

pub struct Importer {
    editor: Editor,
    by_address: HashMap<Address, Vec<String>>,
    /// The problems that pages of this import went to. Another title cannot be one of these.
    met: HashSet<String>,
}

pub struct Imported {
    pub problem: Problem,
    pub is_new: bool,
    pub samples_added: usize,
    pub remarks: Vec<Remark>,
}

pub enum Remark {
    NoTimeLimit,
    NoMemoryLimit,
    NoSamples,
    OddFileName,
    TemplateOpensNoFiles,
    Interactive,
    TranscriptsDiffer,
    /// The stored problem is read or written in another way.
    KindDiffers,
    LimitDiffers {
        key: &'static str,
        stored: u64,
        on_page: u64,
    },
    SampleDiffers {
        number: usize,
        stored: CaseFile,
    },
}

impl Importer {
    pub fn new(editor: Editor) -> Result<Importer> {
        let workspace = &editor.workspace;
        // A broken one may be on one of the pages, and would then be created a second time.
        workspace.problems().try_for_each(|member| workspace.problem(&member.name).map(drop))?;
        let mut by_address: HashMap<Address, Vec<String>> = HashMap::new();
        for problem in workspace.members.iter().chain(&workspace.unlisted).filter_map(Member::sound)
        {
            let address = Address::new(problem.settings.url.as_deref(), problem.title.as_deref());
            by_address.entry(address).or_default().push(problem.name.clone());
        }
        Ok(Importer { editor, by_address, met: HashSet::new() })
    }

    pub fn import(&mut self, page: &Page) -> std::result::Result<Imported, Refusal> {
        self.store(page, &page.samples()?).map_err(Refusal::Fault)
    }

    pub fn finish(mut self) -> Result<()> {
        self.editor.finish()
    }

    fn store(&mut self, page: &Page, samples: &Samples) -> Result<Imported> {
        let address = Address::new(page.url(), Some(&page.name));
        let known = self.recognise(page, &address, samples);
        let is_new = known.is_none();
        let name = known.unwrap_or_else(|| crate_name::suggest(&page.name, &self.editor));
        let on_page = settings_of(page);
        let mut remarks = Vec::new();
        if is_new {
            remarks.extend(on_page.time_limit_ms.is_none().then_some(Remark::NoTimeLimit));
            remarks.extend(on_page.memory_limit_kib.is_none().then_some(Remark::NoMemoryLimit));
            remarks.extend(page.has_odd_file_name().then_some(Remark::OddFileName));
            let mut settings = on_page.clone();
            settings.time_limit_ms.get_or_insert(settings::DEFAULT_TIME_MS);
            settings.memory_limit_kib.get_or_insert(settings::DEFAULT_MEMORY_KIB);
            self.editor.create(&Blueprint { name: &name, title: Some(&page.name), settings })?;
            self.by_address.entry(address).or_default().push(name.clone());
        } else {
            self.editor.adopt(&name);
        }
        self.met.insert(name.clone());
        let problem = self.editor.workspace.problem(&name)?.clone();
        remarks.extend(limits_that_differ(&problem, &on_page));
        let kind = |it: &Settings| {
            (it.interactive == Some(true), it.input_file.clone(), it.output_file.clone())
        };
        remarks.extend((kind(&problem.settings) != kind(&on_page)).then_some(Remark::KindDiffers));
        let has_files = on_page.input_file.is_some() || on_page.output_file.is_some();
        remarks.extend(
            (is_new && has_files && !template::opens_its_files(&problem))
                .then_some(Remark::TemplateOpensNoFiles),
        );
        let samples_added =
            match page.is_interactive() || problem.settings.interactive == Some(true) {
                true => store_transcripts(&problem, samples, &mut remarks)?,
                false => {
                    store_samples(CaseStore::open(&mut self.editor, &name)?, samples, &mut remarks)?
                }
            };
        Ok(Imported { problem, is_new, samples_added, remarks })
    }

    fn recognise(&self, page: &Page, address: &Address, samples: &Samples) -> Option<String> {
        let workspace = &self.editor.workspace;
        let member = |name: &String| {
            workspace.members.iter().chain(&workspace.unlisted).find(|it| it.name == *name)
        };
        let candidates: Vec<&Member> =
            self.by_address.get(address)?.iter().filter_map(member).collect();
        let title = |member: &Member| member.sound().and_then(|problem| problem.title.clone());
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
        let found = candidates.iter().find(by_title).or_else(|| candidates.iter().find(by_address));
        found.map(|member| member.name.clone())
    }
}

fn settings_of(page: &Page) -> Settings {
    let site = Site::of_url(page.url().unwrap_or(""));
    let [input_file, output_file] = page.files();
    let memory_kib = page.memory_limit.map(|units| (units * site.kib_per_page_unit as f64) as u64);
    Settings {
        site: Some(site.name.to_owned()),
        url: page.url().map(str::to_owned),
        time_limit_ms: page
            .time_limit
            .map(|ms| ms as u64)
            .filter(|ms| settings::TIME_MS.contains(ms)),
        memory_limit_kib: memory_kib.filter(|kib| settings::MEMORY_KIB.contains(kib)),
        interactive: page.is_interactive().then_some(true),
        input_file,
        output_file,
        ..Settings::default()
    }
}

fn limits_that_differ(problem: &Problem, on_page: &Settings) -> impl Iterator<Item = Remark> {
    let limits = [
        ("time-limit-ms", problem.limits().cpu_ms, on_page.time_limit_ms),
        ("memory-limit-kib", problem.limits().memory_kib, on_page.memory_limit_kib),
    ];
    limits.into_iter().filter_map(|(key, stored, on_page)| {
        Some(Remark::LimitDiffers {
            key,
            stored,
            on_page: on_page.filter(|&limit| limit != stored)?,
        })
    })
}

/// An interactive problem's samples are talks and not cases, so they are kept for reading.
fn store_transcripts(
    problem: &Problem,
    samples: &Samples,
    remarks: &mut Vec<Remark>,
) -> Result<usize> {
    remarks.extend(helpers::lacks_interactor(problem).map(|_| Remark::Interactive));
    let talk = |(number, (input, output)): (usize, &(Vec<u8>, Vec<u8>))| {
        let [input, output] =
            [input, output].map(|text| String::from_utf8_lossy(text.trim_ascii_end()).into_owned());
        format!(
            "# Sample {number}: the solution reads\n{input}\n\n# Sample {number}: the solution writes\n{output}\n"
        )
    };
    let text = (1..).zip(samples).map(talk).collect::<Vec<String>>().join("\n");
    let path = problem.folder.join(TRANSCRIPTS);
    atomic::sweep(&problem.folder);
    if path.exists() {
        remarks.extend(
            (files::read_text(&path)? != text.as_bytes()).then_some(Remark::TranscriptsDiffer),
        );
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
    remarks: &mut Vec<Remark>,
) -> Result<usize> {
    // Some pages give only inputs.
    let has_answers = samples.iter().any(|(_, output)| !output.trim_ascii().is_empty());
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
        remarks.extend(differing.map(|stored| Remark::SampleDiffers { number, stored }));
        added += usize::from(saved != Saved::Present);
    }
    remarks.extend(samples.is_empty().then_some(Remark::NoSamples));
    Ok(added)
}
