//! One file of a case.

use crate::files;
use crate::text::{self, excerpt};
use anyhow::{Context, Result, ensure};
use std::fmt;
use std::path::PathBuf;

/// The folder in the workspace root that holds the cases of all problems.
pub const FOLDER: &str = "cases";

/// A file directly in `cases/`. It displays as its path from the workspace root.
#[derive(Debug, Clone, PartialEq)]
pub struct CaseFile(pub PathBuf);

impl CaseFile {
    /// Reads the file, and converts its encoding and its line ends with [`text::decode`].
    pub fn read(&self) -> Result<Vec<u8>> {
        let bytes = self.read_raw()?;
        text::decode(bytes).with_context(|| self.to_string())
    }

    /// Reads the file's bytes exactly as they are stored.
    pub fn read_raw(&self) -> Result<Vec<u8>> {
        // Opening a named pipe would wait for ever.
        ensure!(
            self.0.is_file() || !self.0.exists(),
            "{self} is not a regular file; replace it with one"
        );
        files::read_raw(&self.0).with_context(|| self.to_string())
    }

    /// Whether the file can be read and has this text. Final newlines are ignored.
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

/// The part that a file plays in its case.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum FileKind {
    Input,
    Answer,
    Snapshot,
}

impl FileKind {
    pub fn from_extension(extension: &str) -> Option<FileKind> {
        match extension.trim().to_lowercase().as_str() {
            "in" => Some(FileKind::Input),
            "out" | "ans" => Some(FileKind::Answer),
            "snap" => Some(FileKind::Snapshot),
            _ => None,
        }
    }
}
