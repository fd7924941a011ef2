//! Our tables in the manifests, as they are stored.

use crate::text::compare::Mode;
use crate::text::names;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use std::path::PathBuf;

pub const DEFAULT_TIME_MS: u64 = 2000;
pub const DEFAULT_MEMORY_KIB: u64 = 262_144;
pub const TIME_MS: RangeInclusive<u64> = 1..=3_600_000;
pub const MEMORY_KIB: RangeInclusive<u64> = 1024..=1 << 30;
pub const OUTPUT_KIB: RangeInclusive<u64> = 1..=crate::files::MAX_BYTES >> 10;

/// `[package.metadata.judge]`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Settings {
    pub site: Option<String>,
    pub url: Option<String>,
    pub time_limit_ms: Option<u64>,
    pub memory_limit_kib: Option<u64>,
    pub output_limit_kib: Option<u64>,
    pub compare: Option<Mode>,
    pub ignore_case: Option<bool>,
    pub float_tolerance: Option<f64>,
    /// Known to be, whether or not there is an interactor yet.
    pub interactive: Option<bool>,
    pub protocol: Option<Protocol>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    /// For one in C++ or Python.
    pub generator_arguments: Option<Vec<String>>,
}

/// How checkers, interactors and validators are called.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
}

/// `[workspace.metadata.judge]`. Its paths start at the root, or with `~/`.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shared {
    #[serde(skip)]
    pub root: PathBuf,
    template: Option<String>,
    library: Option<String>,
}

impl Shared {
    pub fn library(&self) -> &str {
        self.library.as_deref().unwrap_or("library")
    }

    pub fn library_folder(&self) -> PathBuf {
        self.resolve(self.library())
    }

    pub fn template_file(&self) -> Option<PathBuf> {
        self.template.as_deref().map(|path| self.resolve(path))
    }

    fn resolve(&self, path: &str) -> PathBuf {
        let in_home = path.strip_prefix("~/").zip(std::env::home_dir());
        in_home.map_or_else(|| self.root.join(path), |(rest, home)| home.join(rest))
    }
}

impl Settings {
    /// What a key's value must be.
    pub fn wanted(key: &str) -> String {
        let number = |range: RangeInclusive<u64>| {
            format!("a whole number from {} to {}", range.start(), range.end())
        };
        match key {
            "time-limit-ms" => number(TIME_MS),
            "memory-limit-kib" => number(MEMORY_KIB),
            "output-limit-kib" => number(OUTPUT_KIB),
            "compare" => r#""lines", "tokens" or "exact""#.to_owned(),
            "protocol" => r#""testlib" or "kattis""#.to_owned(),
            "input-file" | "output-file" => "a plain file name, without a folder".to_owned(),
            "ignore-case" | "interactive" => "true or false".to_owned(),
            "generator-arguments" => r#"a list of strings, such as ["8", "{seed}"]"#.to_owned(),
            "float-tolerance" => "a number between 0 and 1, such as 1e-6".to_owned(),
            _ => "a string".to_owned(),
        }
    }
}

impl Table for Shared {}

/// A table of ours in a manifest.
pub trait Table: Default + Serialize + serde::de::DeserializeOwned {
    fn is_in_range(&self) -> bool {
        true
    }

    fn keys() -> Vec<String> {
        let blank = serde_json::to_value(Self::default()).unwrap_or_default();
        blank
            .as_object()
            .into_iter()
            .flat_map(|keys| keys.keys().cloned())
            .collect()
    }
}

impl Table for Settings {
    fn is_in_range(&self) -> bool {
        self.time_limit_ms.is_none_or(|ms| TIME_MS.contains(&ms))
            && self
                .memory_limit_kib
                .is_none_or(|kib| MEMORY_KIB.contains(&kib))
            && self
                .output_limit_kib
                .is_none_or(|kib| OUTPUT_KIB.contains(&kib))
            && self
                .input_file
                .iter()
                .chain(&self.output_file)
                .all(|name| names::is_plain(name))
            && self
                .float_tolerance
                .is_none_or(|tolerance| 0.0 < tolerance && tolerance < 1.0)
    }
}
