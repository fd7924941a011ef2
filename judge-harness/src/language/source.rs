//! A source file, and the language that it is written in.

use anyhow::{Result, anyhow};
use std::fs;
use std::path::PathBuf;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Language {
    Rust,
    Cpp,
    Python,
}

impl Language {
    /// The language that the extension of a file name stands for.
    pub fn of(file: &str) -> Option<Language> {
        let (_, extension) = file.rsplit_once('.')?;
        match extension {
            "rs" => Some(Language::Rust),
            "cpp" | "cc" => Some(Language::Cpp),
            "py" => Some(Language::Python),
            _ => None,
        }
    }
}

/// The source code of a solution or a helper.
#[derive(Debug, Clone)]
pub struct Source {
    /// The file's path from the workspace root. Compile errors and panics show this path.
    pub path: String,
    /// Where the file is on disk.
    pub file: PathBuf,
    pub language: Language,
    pub code: Vec<u8>,
}

impl Source {
    /// Reads a source file. A file with an unknown extension is taken to be Rust.
    pub fn read(file: PathBuf, path: String) -> Result<Source> {
        let code = fs::read(&file)
            .map_err(|cause| anyhow!("cannot read {path}: {cause}; restore that file"))?;
        let language = Language::of(&path).unwrap_or(Language::Rust);

        Ok(Source {
            path,
            file,
            language,
            code,
        })
    }

    /// The folder on disk that holds the source file.
    pub(super) fn folder(&self) -> PathBuf {
        self.file.with_file_name("")
    }
}
