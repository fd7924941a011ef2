//! A source file, and the language that it is written in.

use crate::files;
use anyhow::{Result, anyhow};
use std::fs;
use std::path::{Component, Path, PathBuf};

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

    /// Writes the code that was read into a new folder below `folder`, with no file beside it.
    pub(super) fn copy_into(&self, folder: &Path) -> Result<LoneCopy> {
        // A part such as `..` would lead out of the new folder.
        let names: Vec<_> = Path::new(&self.path)
            .components()
            .filter(|part| matches!(part, Component::Normal(_)))
            .map(|part| part.as_os_str().to_string_lossy())
            .collect();
        let copy = LoneCopy {
            root: folder.join("source"),
            path: names.join("/"),
        };

        let file = copy.file();
        let parent = file.with_file_name("");
        fs::create_dir_all(&parent).map_err(files::write_error(&parent))?;
        fs::write(&file, &self.code).map_err(files::write_error(&file))?;
        Ok(copy)
    }
}

/// A copy of a solution that is as alone as the file on the site.
pub(super) struct LoneCopy {
    /// The folder that stands in for the workspace root.
    pub root: PathBuf,
    /// The copy's path from `root`. It repeats the source's path, so messages name the user's file.
    pub path: String,
}

impl LoneCopy {
    pub fn file(&self) -> PathBuf {
        self.root.join(&self.path)
    }
}
