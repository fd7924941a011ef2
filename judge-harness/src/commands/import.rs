//! `judge import`: Competitive Companion's JSON to crates and cases.

use super::case_store::{CaseStore, Name, Saved, holds};
use super::new::{self, Blueprint};
use super::{Status, console, crate_name, listen};
use crate::case::Case;
use crate::problem::{self, Problem, SOLUTION};
use crate::site::Site;
use crate::verdict::mebibytes;
use crate::workspace::{self, Workspace};
use crate::{excerpt, hint, scratch, text};
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// A JSON file with one problem or several; - is stdin
    #[arg(required_unless_present = "listen", conflicts_with_all = ["listen", "port"])]
    file: Option<PathBuf>,
    /// Take problems from the browser extension's button, until Ctrl-C
    #[arg(long)]
    listen: bool,
    /// The port to listen on; the extension knows the default
    #[arg(long, value_name = "N", default_value_t = 10043)]
    port: u16,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object that describes a problem")]
struct Page {
    name: String,
    url: Option<String>,
    interactive: Option<bool>,
    /// In MB, which judges mean as MiB.
    memory_limit: Option<f64>,
    time_limit: Option<f64>,
    tests: Vec<Sample>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
struct Sample {
    input: String,
    output: String,
}

#[derive(Deserialize)]
struct Stream {
    #[serde(rename = "type")]
    kind: String,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let root = workspace::find_root()?;
    let Some(file) = &arguments.file else {
        return listen::serve(arguments.port, &|body| {
            let status =
                text::decode(body).and_then(|json| import_all(&root, &json, "the request"));
            status
                .inspect_err(|error| console::error(&format!("{error:#}")))
                .is_ok_and(|status| status == Status::Passed)
        });
    };
    let origin = if file == Path::new("-") { "stdin".into() } else { file.to_string_lossy() };
    import_all(&root, &text::read(file)?, &origin)
}

/// Takes an object, a list of them, or several in a row. One refusal stops no other problem.
fn import_all(root: &Path, json: &[u8], origin: &str) -> Result<Status> {
    let foreign = || format!("{origin} is not Competitive Companion's JSON");
    let mut pages = Vec::new();
    for value in serde_json::Deserializer::from_slice(json).into_iter() {
        match value.with_context(foreign)? {
            Value::Array(list) => pages.extend(list),
            single => pages.push(single),
        }
    }
    ensure!(!pages.is_empty(), "{}: it holds no problem", foreign());
    let mut status = Status::Passed;
    for page in pages {
        let imported = Page::deserialize(page).with_context(foreign).and_then(|page| {
            import(root, &page)
                .with_context(|| format!("\"{}\" was not imported", excerpt::clip(&page.name, 80)))
        });
        if let Err(error) = imported {
            console::error(&format!("{error:#}"));
            status = Status::Broken;
        }
    }
    Ok(status)
}

fn import(root: &Path, page: &Page) -> Result<()> {
    ensure!(page.interactive != Some(true), "it is interactive, and a case file cannot talk back");
    for (stream, standard) in [(&page.input, "stdin"), (&page.output, "stdout")] {
        match stream.as_ref().map_or(standard, |stream| &stream.kind) {
            "file" | "regex" => {
                bail!("it uses files for I/O, and only stdin and stdout are judged here")
            }
            kind => {
                ensure!(kind == standard, "its I/O type is {kind:?}, where {standard:?} is needed")
            }
        }
    }
    let decode = |sample: &Sample| {
        Ok((
            text::decode(sample.input.clone().into())?,
            text::decode(sample.output.clone().into())?,
        ))
    };
    let samples: Vec<(Vec<u8>, Vec<u8>)> =
        page.tests.iter().map(decode).collect::<Result<_>>().context("a sample")?;

    let _lock = scratch::lock(root)?;
    let workspace = Workspace::load(root)?;
    let mut known = None;
    for member in workspace.problems() {
        match &member.problem {
            Some(Ok(problem)) if page.is(problem, &member.cases, &samples) => {
                known = known.or(Some(problem))
            }
            // It may be this very problem, and would then be created a second time.
            Some(Err(message)) => bail!("{message}"),
            _ => {}
        }
    }
    let name = known.map_or_else(
        || crate_name::suggest(&page.name, &workspace),
        |problem| problem.name.clone(),
    );
    let news = match known {
        Some(_) => format!("kept {name}/{SOLUTION}, which exists"),
        None => page.create(root, &name)?,
    };

    let mut store = CaseStore::open(root, &name)?;
    let mut added = 0;
    for (number, (input, output)) in (1..).zip(&samples) {
        // Some pages give an input without its answer.
        let answer = Some(output.as_slice()).filter(|output| !output.trim_ascii().is_empty());
        let saved = store.save_input_once(Name::Like(&format!("sample{number}")), input, answer)?;
        added += usize::from(!matches!(saved, Saved::Present(_)));
    }
    console::print(&format!("{news}; {} added\n", hint::count(added, "sample")))?;
    if samples.is_empty() {
        console::note(&format!(
            "the page has no samples; add a case with {}",
            hint::quoted(&["add", &name])
        ));
    }
    Ok(())
}

impl Page {
    fn url(&self) -> Option<&str> {
        self.url.as_deref().filter(|url| !url.is_empty())
    }

    /// The URL alone does not tell: some contests have one page for all their problems. Nor
    /// does the title, which changes with the site's language.
    fn is(&self, problem: &Problem, cases: &[Case], samples: &[(Vec<u8>, Vec<u8>)]) -> bool {
        let address = |url: Option<&str>| {
            url.map(|url| {
                url.split_once("://").map_or(url, |(_, rest)| rest).trim_end_matches('/').to_owned()
            })
        };
        if address(self.url()) != address(problem.url.as_deref()) {
            return false;
        }
        let has_sample = |(input, output): &(Vec<u8>, Vec<u8>)| {
            cases.iter().any(|case| {
                holds(&case.input, input) && case.answers.iter().any(|answer| holds(answer, output))
            })
        };
        let shares_samples = || samples.first().is_some_and(has_sample);
        let same_title = problem.title.as_ref() == Some(&self.name);
        match self.url() {
            Some(_) => same_title || problem.title.is_none() || shares_samples(),
            None => same_title && (samples.is_empty() || cases.is_empty() || shares_samples()),
        }
    }

    /// Returns what to tell the user.
    fn create(&self, root: &Path, name: &str) -> Result<String> {
        let limit = |given: Option<f64>, range: RangeInclusive<i64>, default: i64, what: &str| {
            let usable = given.map(|number| number as i64).filter(|number| range.contains(number));
            usable.unwrap_or_else(|| {
                console::note(&format!(
                    "the page has no usable {what} limit; check the default in {name}/Cargo.toml"
                ));
                default
            })
        };
        let site = Site::of_url(self.url().unwrap_or(""));
        let time_limit_ms =
            limit(self.time_limit, problem::TIME_MS, problem::DEFAULT_TIME_MS, "time");
        let kib = self.memory_limit.map(|mib| mib * 1024.0);
        let memory_limit_kib =
            limit(kib, problem::MEMORY_KIB, problem::DEFAULT_MEMORY_KIB, "memory");
        let (title, url) = (Some(self.name.as_str()), self.url());
        new::create(root, &Blueprint { name, title, site, url, time_limit_ms, memory_limit_kib })?;
        let memory = mebibytes(memory_limit_kib as u64);
        Ok(format!("created {name}/{SOLUTION} ({}, {time_limit_ms} ms, {memory})", site.name))
    }
}
