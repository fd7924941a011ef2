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

#[derive(Debug, Clone)]
pub struct Source {
    /// The file's path, relative to the workspace root. Compile errors and panics show this path.
    pub path: String,
    /// The path at which the file can be opened.
    pub file: PathBuf,
    pub language: Language,
    pub code: Vec<u8>,
}

impl Source {
    /// A file with an unknown extension is treated as Rust.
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

    pub(super) fn folder(&self) -> PathBuf {
        self.file.with_file_name("")
    }

    /// Writes a copy of this source file into a new, otherwise empty folder inside `folder`. For
    /// example, `a/main.cpp` is copied to `FOLDER/source/a/main.cpp`.
    pub(super) fn copy_into(&self, folder: &Path) -> Result<LoneCopy> {
        // Drop path components such as `..`, which would put the file outside the new folder.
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

/// A copy of a solution in an otherwise empty folder, because the site also gets only this one
/// file.
pub(super) struct LoneCopy {
    pub root: PathBuf,
    /// The path of the copied file, relative to `root`. It equals the original file's path in the
    /// workspace, so error messages show a path that the user knows.
    pub path: String,
}

impl LoneCopy {
    pub fn file(&self) -> PathBuf {
        self.root.join(&self.path)
    }
}
