//! Defines [`CaseFile`]: the path of an input, an answer or a snapshot in `cases/`.

use crate::files;
use crate::text::{self, excerpt};
use anyhow::{Context, Result, ensure};
use std::fmt;
use std::path::PathBuf;

pub const FOLDER: &str = "cases";

/// The path of a file in `cases/`. `Display` prints the short form `cases/FILE_NAME`.
#[derive(Debug, Clone, PartialEq)]
pub struct CaseFile(pub PathBuf);

impl CaseFile {
    /// Reads the file, and converts its encoding and its line ends with [`text::decode`].
    pub fn read(&self) -> Result<Vec<u8>> {
        let bytes = self.read_raw()?;
        text::decode(bytes).with_context(|| self.to_string())
    }

    pub fn read_raw(&self) -> Result<Vec<u8>> {
        // Opening a named pipe would wait for ever.
        ensure!(
            self.0.is_file() || !self.0.exists(),
            "{self} is not a regular file; replace it with one"
        );
        files::read_raw(&self.0).with_context(|| self.to_string())
    }

    /// Returns whether the file's content equals `text`, ignoring final newlines. Returns false if
    /// the file cannot be read.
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
