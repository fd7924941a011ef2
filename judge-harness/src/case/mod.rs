//! A case: the files in `cases/` that share a name.

mod owners;
mod scan;

pub use owners::Owners;
pub use scan::scan;

use crate::{excerpt, text};
use anyhow::{Context, Result, ensure};
use std::fmt;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

pub const FOLDER: &str = "cases";

/// A file directly in `cases/`. It displays as its path from the workspace root.
#[derive(Debug, Clone, PartialEq)]
pub struct CaseFile(pub PathBuf);

impl CaseFile {
    pub fn read(&self) -> Result<Vec<u8>> {
        text::decode(self.read_raw()?).with_context(|| self.to_string())
    }

    pub fn read_raw(&self) -> Result<Vec<u8>> {
        // Opening a named pipe would wait for ever.
        ensure!(
            self.0.is_file() || !self.0.exists(),
            "{self} is not a regular file; replace it with one"
        );
        text::read_raw(&self.0).with_context(|| self.to_string())
    }
}

impl fmt::Display for CaseFile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let name = self.0.file_name().unwrap_or_default().as_encoded_bytes();
        write!(formatter, "{FOLDER}/{}", excerpt::escape(name))
    }
}

#[derive(Debug, Clone)]
pub struct Case {
    /// The files' name without its extension; as a filter, it selects this case.
    pub id: String,
    /// The part of `id` after the problem.
    pub name: String,
    pub input: CaseFile,
    pub answers: Vec<CaseFile>,
    pub snapshot: Option<CaseFile>,
}

impl Case {
    /// The file with this extension, whether or not it exists.
    pub fn sibling(&self, extension: &str) -> CaseFile {
        CaseFile(self.input.0.with_extension(extension))
    }

    pub fn files(&self) -> impl Iterator<Item = &CaseFile> {
        [&self.input].into_iter().chain(&self.answers).chain(&self.snapshot)
    }
}

/// Something that keeps a problem or a file from being judged. No run passes with one.
#[derive(Debug, Clone, PartialEq)]
pub struct Fault {
    /// The problems it may concern; none if that is anyone's guess.
    pub problems: Vec<String>,
    pub message: String,
}

/// Everything below a folder that is not litter, through links too.
pub fn walk(folder: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let entries = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
    entries.filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy()))
}

/// What editors, file managers and merges leave behind.
fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#']) || name.starts_with("~$") || name == "__MACOSX"
}

/// Orders `2` before `10`.
pub fn natural_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec()))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn numbered_cases_sort_by_their_numbers(a in 0..2000u32, b in 0..2000u32) {
            let key = |number: u32| natural_key(&format!("sample{number}x"));
            prop_assert_eq!(key(a).cmp(&key(b)), a.cmp(&b));
        }
    }
}
