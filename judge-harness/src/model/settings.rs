//! The settings that the user writes in the `metadata.judge` tables of `Cargo.toml` files.
//!
//! The names of the fields are the keys in those tables, so they must not change.

use super::site::{self, Site};
use crate::text::compare::Mode;
use crate::text::names;
use anyhow::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::env;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

pub const DEFAULT_TIME_MS: u64 = 2000;
pub const DEFAULT_MEMORY_KIB: u64 = 256 * 1024;

/// A time limit can be up to one hour.
pub const TIME_MS_RANGE: RangeInclusive<u64> = 1..=60 * 60 * 1000;

/// A memory limit can be from 1 MiB to 1 TiB.
pub const MEMORY_KIB_RANGE: RangeInclusive<u64> = 1024..=1024 * 1024 * 1024;

/// An output can be no larger than the largest file that `judge` reads.
const OUTPUT_KIB_RANGE: RangeInclusive<u64> = 1..=crate::files::MAX_FILE_BYTES / 1024;

const DEFAULT_LIBRARY: &str = "library";

/// The settings of one problem, from `[package.metadata.judge]` in its `Cargo.toml`. A field is
/// `None` if the user did not set it, and a default is then used.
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
    /// The largest accepted difference between a number in the output and the expected number. It
    /// applies as an absolute or as a relative error.
    pub float_tolerance: Option<f64>,
    /// A problem can be interactive before the user has written its interactor.
    pub interactive: Option<bool>,
    pub protocol: Option<Protocol>,
    /// The file that the solution reads instead of stdin.
    pub input_file: Option<String>,
    /// The file that the solution writes instead of stdout.
    pub output_file: Option<String>,
    /// Only a generator in C++ or Python gets these arguments.
    pub generator_arguments: Option<Vec<String>>,
    /// Extra arguments for the checker, which follow the arguments that its protocol defines. A
    /// Kattis interactor gets them too, because it also does the checker's job.
    pub checker_arguments: Option<Vec<String>>,
    pub validator_arguments: Option<Vec<String>>,
}

impl Settings {
    pub fn named_site(&self) -> Result<&'static Site> {
        match &self.site {
            Some(name) => Site::named(name),
            None => Ok(&site::OTHER),
        }
    }

    pub fn file_names(&self) -> impl Iterator<Item = &String> {
        self.input_file.iter().chain(&self.output_file)
    }
}

/// The convention for the arguments and exit codes of a checker, interactor or validator. It is
/// either that of the library testlib or that of the Kattis problem format.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
}

/// The settings that all problems of a workspace share, from `[workspace.metadata.judge]`.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorkspaceSettings {
    /// The root of the workspace. This field is not a setting, and is filled in after parsing.
    #[serde(skip)]
    pub root: PathBuf,
    template: Option<String>,
    library: Option<String>,
}

impl WorkspaceSettings {
    /// Returns the path of the user's code library as it is written in the settings, for use in
    /// messages.
    pub fn library(&self) -> &str {
        self.library.as_deref().unwrap_or(DEFAULT_LIBRARY)
    }

    pub fn library_folder(&self) -> PathBuf {
        self.resolve(self.library())
    }

    pub fn template_file(&self) -> Option<PathBuf> {
        self.template.as_deref().map(|path| self.resolve(path))
    }

    /// Returns a copy of these settings for another workspace, which will use the same library and
    /// template. A relative path starts at the workspace root, so `change` must convert each such
    /// path for the new root, for example `library` to `../old/library`.
    pub fn with_relative_paths_changed(&self, change: impl Fn(&Path) -> String) -> Self {
        let changed = |path: &str| {
            if path.starts_with("~/") || Path::new(path).is_absolute() {
                path.to_owned()
            } else {
                change(Path::new(path))
            }
        };

        WorkspaceSettings {
            root: PathBuf::new(),
            template: self.template.as_deref().map(changed),
            library: Some(changed(self.library())),
        }
    }

    /// Makes a path from a setting absolute. `~/` means the home folder. Any other relative path
    /// starts at the workspace root.
    fn resolve(&self, path: &str) -> PathBuf {
        if let Some(path_in_home) = path.strip_prefix("~/")
            && let Some(home) = env::home_dir()
        {
            return home.join(path_in_home);
        }

        self.root.join(path)
    }
}

/// A type that is parsed from `[package.metadata.judge]` or `[workspace.metadata.judge]` in a
/// `Cargo.toml`.
pub trait JudgeTable: Default + Serialize + DeserializeOwned {
    /// Returns whether every setting is within its allowed range. Parsing checks only the types of
    /// the values.
    fn is_in_range(&self) -> bool;

    /// Returns the names of all valid settings. They are found by serialising the default value, so
    /// they always match the struct's fields.
    fn keys() -> Vec<String> {
        match serde_json::to_value(Self::default()) {
            Ok(serde_json::Value::Object(fields)) => fields.keys().cloned().collect(),
            _ => Vec::new(),
        }
    }
}

impl JudgeTable for WorkspaceSettings {
    fn is_in_range(&self) -> bool {
        true
    }
}

impl JudgeTable for Settings {
    fn is_in_range(&self) -> bool {
        let tolerance_is_valid = self
            .float_tolerance
            .is_none_or(|tolerance| 0.0 < tolerance && tolerance < 1.0);

        is_unset_or_within(self.time_limit_ms, TIME_MS_RANGE)
            && is_unset_or_within(self.memory_limit_kib, MEMORY_KIB_RANGE)
            && is_unset_or_within(self.output_limit_kib, OUTPUT_KIB_RANGE)
            && self.file_names().all(|name| names::is_plain(name))
            && tolerance_is_valid
    }
}

fn is_unset_or_within(limit: Option<u64>, range: RangeInclusive<u64>) -> bool {
    limit.is_none_or(|limit| range.contains(&limit))
}

/// Describes the valid values of a setting, such as "true or false". An error message puts this
/// text after "`key` must be".
pub fn describe_valid_values(key: &str) -> String {
    match key {
        "time-limit-ms" => describe_range(TIME_MS_RANGE),
        "memory-limit-kib" => describe_range(MEMORY_KIB_RANGE),
        "output-limit-kib" => describe_range(OUTPUT_KIB_RANGE),
        "compare" => r#""lines", "tokens" or "exact""#.to_owned(),
        "protocol" => r#""testlib" or "kattis""#.to_owned(),
        "input-file" | "output-file" => "a plain file name, without a folder".to_owned(),
        "ignore-case" | "interactive" => "true or false".to_owned(),
        "generator-arguments" => r#"a list of strings, such as ["8", "{seed}"]"#.to_owned(),
        "checker-arguments" | "validator-arguments" => {
            r#"a list of strings, such as ["--max", "100"]"#.to_owned()
        }
        "float-tolerance" => "a number between 0 and 1, such as 1e-6".to_owned(),
        _ => "a string".to_owned(),
    }
}

fn describe_range(range: RangeInclusive<u64>) -> String {
    format!("a whole number from {} to {}", range.start(), range.end())
}
