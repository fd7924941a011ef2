//! The files in `cases/`, and those on their way there.

pub mod pairs;
mod scan;
pub mod snapshot;
pub mod store;

pub use scan::{Outsiders, Stray, scan};

use crate::files;
use crate::text::{self, excerpt};
use anyhow::{Context, Result, ensure};
use std::fmt;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

pub const FOLDER: &str = "cases";
/// Starts the name of a case that stress saved.
pub const STRESS: &str = "stress-";

/// The files in `cases/` that share a name.
#[derive(Debug, Clone)]
pub struct Case {
    /// The files' name without its extension; as a filter, it selects this case.
    pub id: String,
    /// The part of `id` after the problem.
    pub name: String,
    pub input: CaseFile,
    pub answers: Vec<CaseFile>,
    pub snapshot: Option<CaseFile>,
    /// A stray may be its answer, so its output is not recorded.
    pub has_stray: bool,
}

impl Case {
    /// The file with this extension, whether or not it exists.
    pub fn sibling(&self, extension: &str) -> CaseFile {
        CaseFile(self.input.0.with_extension(extension))
    }

    pub fn is_from_stress(&self) -> bool {
        self.name.starts_with(STRESS)
    }

    /// With what `cargo test` left for review.
    pub fn paths(&self) -> Vec<PathBuf> {
        let pending = Some(self.sibling("snap.new").0).filter(|path| path.exists());
        self.files()
            .map(|file| file.0.clone())
            .chain(pending)
            .collect()
    }

    /// Whether its loose name also reads as a longer problem's, as `a_2.mine` does.
    pub fn may_be_anothers(&self, problem: &str) -> bool {
        let rest = self.id.get(problem.len()..).unwrap_or("");
        rest.starts_with(['_', '-']) && rest[1..].contains(['.', '_', '-', ' '])
    }

    pub fn files(&self) -> impl Iterator<Item = &CaseFile> {
        [&self.input]
            .into_iter()
            .chain(&self.answers)
            .chain(&self.snapshot)
    }
}

/// The warning for those of a problem's cases that may be another's.
pub fn ownership_warning(problem: &str, cases: &[Case]) -> Option<String> {
    let doubtful: Vec<&Case> = cases
        .iter()
        .filter(|case| case.may_be_anothers(problem))
        .collect();
    let Case { input, name, .. } = doubtful.first()?;
    let more = text::and_the_rest(doubtful.len());
    Some(format!(
        "{input}{more} counts for `{problem}`, but may be another problem's, so it is never removed or moved; rename it to {problem}.{name}.in, or put it aside"
    ))
}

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
        files::read_raw(&self.0).with_context(|| self.to_string())
    }

    pub fn holds(&self, text: &[u8]) -> bool {
        self.read()
            .is_ok_and(|saved| text::fingerprint(&saved) == text::fingerprint(text))
    }
}

impl fmt::Display for CaseFile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let name = self.0.file_name().unwrap_or_default().as_encoded_bytes();
        write!(formatter, "{FOLDER}/{}", excerpt::escape(name))
    }
}

/// What a file is to its case.
#[derive(Debug, Clone, Copy, PartialEq)]
enum FileKind {
    Input,
    Answer,
    Snapshot,
}

impl FileKind {
    fn of(extension: &str) -> Option<FileKind> {
        match extension.trim().to_lowercase().as_str() {
            "in" => Some(FileKind::Input),
            "out" | "ans" => Some(FileKind::Answer),
            "snap" => Some(FileKind::Snapshot),
            _ => None,
        }
    }
}

/// Everything below a folder that is not litter, through links too.
fn walk(folder: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let entries = WalkDir::new(folder)
        .min_depth(1)
        .follow_links(true)
        .into_iter();
    entries.filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy()))
}

/// What editors, file managers and merges leave behind.
fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#']) || name.starts_with("~$") || name == "__MACOSX"
}
