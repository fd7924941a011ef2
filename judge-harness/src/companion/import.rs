//! A page to a crate and its cases.

use super::page::{Page, Refusal, Samples};
use crate::model::settings::{self, Settings};
use crate::model::{Case, Problem, Result, Site};
use crate::workspace::cases::store::{CaseStore, Name, Saved};
use crate::workspace::{Blueprint, Editor, crate_name};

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
}

pub fn import(editor: &mut Editor, page: &Page) -> std::result::Result<Imported, Refusal> {
    store(editor, page, &page.samples()?).map_err(Refusal::Fault)
}

fn store(editor: &mut Editor, page: &Page, samples: &Samples) -> Result<Imported> {
    let mut known = None;
    for member in editor.workspace.problems() {
        // A broken one may be this very problem, and would then be created a second time.
        let problem = editor.workspace.problem(&member.name)?;
        if known.is_none() && is_same(page, problem, &member.cases, samples) {
            known = Some(problem.name.clone());
        }
    }
    let (is_new, mut remarks) = (known.is_none(), Vec::new());
    let name = known.unwrap_or_else(|| crate_name::suggest(&page.name, &editor.workspace));
    if is_new {
        let settings = settings_of(page, &mut remarks);
        editor.create(&Blueprint { name: &name, title: Some(&page.name), settings })?;
    }

    let mut store = CaseStore::open(editor, &name)?;
    let mut samples_added = 0;
    for (number, (input, output)) in (1..).zip(samples) {
        // Some pages give an input without its answer.
        let answer = Some(output.as_slice()).filter(|output| !output.trim_ascii().is_empty());
        let (saved, _) =
            store.save_input_once(Name::Like(&format!("sample{number}")), input, answer)?;
        samples_added += usize::from(saved != Saved::Present);
    }
    remarks.extend(samples.is_empty().then_some(Remark::NoSamples));
    Ok(Imported {
        problem: editor.workspace.problem(&name)?.clone(),
        is_new,
        samples_added,
        remarks,
    })
}

fn settings_of(page: &Page, remarks: &mut Vec<Remark>) -> Settings {
    let time = page.time_limit.map(|ms| ms as u64).filter(|ms| settings::TIME_MS.contains(ms));
    let memory = page.memory_limit.map(|mib| (mib * 1024.0) as u64);
    let memory = memory.filter(|kib| settings::MEMORY_KIB.contains(kib));
    remarks.extend(time.is_none().then_some(Remark::NoTimeLimit));
    remarks.extend(memory.is_none().then_some(Remark::NoMemoryLimit));
    Settings {
        site: Some(Site::of_url(page.url().unwrap_or("")).name.to_owned()),
        url: page.url().map(str::to_owned),
        time_limit_ms: time.or(Some(settings::DEFAULT_TIME_MS)),
        memory_limit_kib: memory.or(Some(settings::DEFAULT_MEMORY_KIB)),
        ..Settings::default()
    }
}

/// The URL alone does not tell: some contests have one page for all their problems. Nor
/// does the title, which changes with the site's language.
fn is_same(page: &Page, problem: &Problem, cases: &[Case], samples: &Samples) -> bool {
    let address = |url: &str| {
        url.split_once("://").map_or(url, |(_, rest)| rest).trim_end_matches('/').to_owned()
    };
    if page.url().map(address) != problem.settings.url.as_deref().map(address) {
        return false;
    }
    let has_sample = |(input, output): &(Vec<u8>, Vec<u8>)| {
        let has_answer = |case: &Case| case.answers.iter().any(|answer| answer.holds(output));
        cases.iter().any(|case| case.input.holds(input) && has_answer(case))
    };
    let shares_samples = || samples.first().is_some_and(has_sample);
    let same_title = problem.title.as_ref() == Some(&page.name);
    match page.url() {
        Some(_) => same_title || problem.title.is_none() || shares_samples(),
        None => same_title && (samples.is_empty() || cases.is_empty() || shares_samples()),
    }
}
