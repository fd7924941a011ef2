//! Converts the data from a problem's web page into the problem's settings, such as its time limit.
//! Also compares that data with the settings in an existing `Cargo.toml`.

use super::page::Page;
use crate::model::problem::MANIFEST;
use crate::model::settings::{self, Settings};
use crate::model::{Problem, Site};
use std::iter::zip;
use std::ops::RangeInclusive;

/// On some sites, Competitive Companion sends the number 2 for "2 GB". A number in this range is
/// read as GB. It cannot mean MB, because even an empty Rust program needs about 2 MiB.
const MEMORY_IN_GB: RangeInclusive<f64> = 1.0..=2.0;

/// A time or memory limit is `None` if it is missing or out of range.
pub fn on_page(page: &Page) -> Settings {
    let site = Site::of_url(page.url().unwrap_or(""));
    let time_ms = page.time_limit.map(|ms| ms as u64);
    // A page gives the memory limit in "MB", and the size of that unit depends on the site.
    let memory_kib = page
        .memory_limit
        .map(|number| {
            if MEMORY_IN_GB.contains(&number) {
                number * 1024.0
            } else {
                number
            }
        })
        .map(|units| (units * site.kib_per_page_unit as f64) as u64);

    Settings {
        site: Some(site.name.to_owned()),
        url: page.url().map(str::to_owned),
        time_limit_ms: time_ms.filter(|ms| settings::TIME_MS_RANGE.contains(ms)),
        memory_limit_kib: memory_kib.filter(|kib| settings::MEMORY_KIB_RANGE.contains(kib)),
        interactive: page.is_interactive().then_some(true),
        input_file: page.input_file(),
        output_file: page.output_file(),
        ..Settings::default()
    }
}

/// If the page has no time or memory limit, the default value is written, so that the user has a
/// line to edit.
pub fn for_new_problem(on_page: &Settings) -> Settings {
    Settings {
        time_limit_ms: on_page.time_limit_ms.or(Some(settings::DEFAULT_TIME_MS)),
        memory_limit_kib: on_page
            .memory_limit_kib
            .or(Some(settings::DEFAULT_MEMORY_KIB)),
        ..on_page.clone()
    }
}

/// Returns a warning for each stored setting that differs from the problem's page.
pub fn differences(problem: &Problem, on_page: &Settings) -> Vec<String> {
    let manifest = problem.path(MANIFEST);
    let stored = problem.limits();
    let mut warnings = Vec::new();

    for (key, page_limit, stored_limit) in [
        ("time-limit-ms", on_page.time_limit_ms, stored.cpu_ms),
        (
            "memory-limit-kib",
            on_page.memory_limit_kib,
            stored.memory_kib,
        ),
    ] {
        if let Some(page_limit) = page_limit
            && page_limit != stored_limit
        {
            warnings.push(format!(
                "the problem's page has {key} = {page_limit}, but {manifest} has {stored_limit}; \
                 if the page is right, correct the setting in {manifest}"
            ));
        }
    }

    for (page_line, stored_line) in zip(
        input_and_output(on_page),
        input_and_output(&problem.settings),
    ) {
        if page_line != stored_line {
            warnings.push(format!(
                "the problem's page has {page_line}, but {manifest} has {stored_line}; \
                 if the page is right, correct the setting in {manifest}"
            ));
        }
    }

    warnings
}

/// Describes each setting that says how a solution reads and writes.
fn input_and_output(settings: &Settings) -> [String; 3] {
    let describe_file = |key, name: &Option<String>| match name {
        Some(name) => format!("{key} = {name:?}"),
        None => format!("no {key}"),
    };
    [
        format!("interactive = {}", settings.interactive.unwrap_or(false)),
        describe_file("input-file", &settings.input_file),
        describe_file("output-file", &settings.output_file),
    ]
}
