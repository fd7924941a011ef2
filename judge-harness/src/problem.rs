//! A problem: a crate whose manifest has `[package.metadata.judge]`.

use crate::compare::{Comparison, Mode};
use crate::compile::Source;
use crate::hint;
use crate::run::{Limits, OUTPUT_LIMIT};
use crate::site::{self, Site};
use anyhow::{Context, Result, anyhow, bail};
use std::fs;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use toml_edit::Item;

pub const SOLUTION: &str = "src/main.rs";
pub const BRUTE: &str = "judge/brute.rs";
pub const GENERATOR: &str = "judge/generate.rs";
pub const CHECKER: &str = "judge/check.rs";

pub const DEFAULT_TIME_MS: i64 = 2000;
pub const DEFAULT_MEMORY_KIB: i64 = 262_144;
pub const TIME_MS: RangeInclusive<i64> = 1..=3_600_000;
pub const MEMORY_KIB: RangeInclusive<i64> = 1024..=1 << 30;

const KEYS: [&str; 7] = [
    "site",
    "url",
    "time-limit-ms",
    "memory-limit-kib",
    "compare",
    "ignore-case",
    "float-tolerance",
];

#[derive(Debug, Clone)]
pub struct Problem {
    pub name: String,
    pub folder: PathBuf,
    /// The folder as the member list has it.
    pub member: String,
    /// The package's description, which `import` fills with the page's title.
    pub title: Option<String>,
    pub site: &'static Site,
    pub url: Option<String>,
    pub limits: Limits,
    pub comparison: Comparison,
}

impl Problem {
    /// `package` and `judge` are those tables of the manifest.
    pub fn parse(
        name: &str,
        member: &str,
        folder: PathBuf,
        package: &Item,
        judge: &Item,
    ) -> Result<Problem> {
        let table = judge.as_table_like().context("it must be a table")?;
        if let Some((key, _)) = table.iter().find(|(key, _)| !KEYS.contains(key)) {
            let meant = hint::nearest(key, KEYS, 0.0).unwrap_or_default();
            bail!("unknown key `{key}`; did you mean `{meant}`?");
        }
        let limit = |key: &str, range: RangeInclusive<i64>, default: i64| {
            let wanted = format!("a whole number from {} to {}", range.start(), range.end());
            let read = |item: &Item| item.as_integer().filter(|number| range.contains(number));
            anyhow::Ok(setting(judge, key, &wanted, read)?.unwrap_or(default) as u64)
        };
        let site = setting(judge, "site", "a string", Item::as_str)?
            .map_or(Ok(&site::OTHER), Site::named)?;
        let cpu_ms = limit("time-limit-ms", TIME_MS, DEFAULT_TIME_MS)?;
        let memory_kib = limit("memory-limit-kib", MEMORY_KIB, DEFAULT_MEMORY_KIB)?;
        let mode = setting(judge, "compare", r#""lines", "tokens" or "exact""#, |item| match item
            .as_str()?
        {
            "lines" => Some(Mode::Lines),
            "tokens" => Some(Mode::Tokens),
            "exact" => Some(Mode::Exact),
            _ => None,
        })?;
        let ignore_case = setting(judge, "ignore-case", "true or false", Item::as_bool)?;
        let float_tolerance =
            setting(judge, "float-tolerance", "a number between 0 and 1, such as 1e-6", |item| {
                item.as_float().filter(|&x| 0.0 < x && x < 1.0)
            })?;
        Ok(Problem {
            name: name.to_owned(),
            folder,
            member: member.to_owned(),
            title: package.get("description").and_then(Item::as_str).map(str::to_owned),
            site,
            url: setting(judge, "url", "a string", Item::as_str)?.map(str::to_owned),
            limits: Limits {
                cpu_ms,
                idle_ms: cpu_ms + 1000,
                memory_kib,
                stack_kib: Some(site.stack_kib.unwrap_or(memory_kib)),
                output_bytes: OUTPUT_LIMIT,
            },
            comparison: Comparison {
                mode: mode.unwrap_or(site.mode),
                // Whoever asks for `exact` does not expect a site's default to loosen it.
                ignore_case: ignore_case.unwrap_or(site.ignore_case && mode != Some(Mode::Exact)),
                float_tolerance,
            },
        })
    }

    /// The path of one of the problem's files, from the workspace root.
    pub fn path(&self, file: &str) -> String {
        format!("{}/{file}", self.member)
    }

    /// A broken link counts, so that reading it fails aloud.
    pub fn has(&self, file: &str) -> bool {
        self.folder.join(file).symlink_metadata().is_ok()
    }

    pub fn source(&self, file: &str) -> Result<Source> {
        let path = self.path(file);
        let code = fs::read(self.folder.join(file))
            .map_err(|error| anyhow!("cannot read {path}: {error}; restore that file"))?;
        Ok(Source { path, code })
    }
}

fn setting<'a, T>(
    table: &'a Item,
    key: &str,
    wanted: &str,
    read: impl Fn(&'a Item) -> Option<T>,
) -> Result<Option<T>> {
    let checked = |item: &'a Item| {
        read(item)
            .with_context(|| format!("`{key}` must be {wanted}, not {}", item.to_string().trim()))
    };
    table.get(key).map(checked).transpose()
}
