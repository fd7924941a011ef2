//! A case: the files in `cases/` that share a name.

use super::Result;
use crate::files::{self, ErrorKind};
use crate::text::{self, excerpt};
use std::fmt;
use std::path::PathBuf;

pub const FOLDER: &str = "cases";

/// What a file is to its case.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Part {
    Input,
    Answer,
    Snapshot,
    /// Polygon's, which `add --from` takes and `cases/` does not.
    ForeignAnswer,
}

impl Part {
    pub const EXTENSIONS: [(&str, Part); 5] = [
        ("in", Part::Input),
        ("out", Part::Answer),
        ("ans", Part::Answer),
        ("snap", Part::Snapshot),
        ("a", Part::ForeignAnswer),
    ];

    pub fn of(extension: &str) -> Option<Part> {
        let is_it = |(known, _): &(&str, Part)| known.eq_ignore_ascii_case(extension.trim());
        Part::EXTENSIONS.into_iter().find(is_it).map(|(_, part)| part)
    }
}

/// A file directly in `cases/`. It displays as its path from the workspace root.
#[derive(Debug, Clone, PartialEq)]
pub struct CaseFile(pub PathBuf);

impl CaseFile {
    pub fn read(&self) -> Result<Vec<u8>> {
        Ok(files::decode(self.read_raw()?).map_err(|kind| files::Error::new(self, kind))?)
    }

    pub fn read_raw(&self) -> Result<Vec<u8>> {
        // Opening a named pipe would wait for ever.
        let is_regular = self.0.is_file() || !self.0.exists();
        let read = if is_regular { files::read_raw(&self.0) } else { Err(ErrorKind::NotRegular) };
        Ok(read.map_err(|kind| files::Error::new(self, kind))?)
    }

    pub fn holds(&self, text: &[u8]) -> bool {
        self.read().is_ok_and(|saved| text::fingerprint(&saved) == text::fingerprint(text))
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
    /// A stray may be its answer, so its output is not recorded.
    pub has_stray: bool,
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
