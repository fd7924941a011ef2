//! Reads the library's files, and records them so that a later change can be detected.

use super::tokens;
use crate::files::{self, Stamps};
use crate::os;
use crate::text::BOM;
use anyhow::{Result, anyhow, ensure};
use proc_macro2::TokenTree;
use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};

/// No real library nests files this deeply with `mod` or `include!`. The limit stops the recursion
/// when a file loads itself.
const MAX_DEPTH: usize = 32;

#[derive(Default)]
pub struct FileReader {
    /// Messages show paths relative to this folder.
    pub root: PathBuf,
    pub files_read: RefCell<Stamps>,
}

impl FileReader {
    pub fn shown(&self, file: &Path) -> String {
        os::relative(file, &self.root)
    }

    pub fn bytes(&self, file: &Path) -> Result<Vec<u8>> {
        self.files_read.borrow_mut().add(file.to_owned());
        fs::read(file).map_err(files::read_error(Path::new(&self.shown(file))))
    }

    pub fn text(&self, file: &Path) -> Result<String> {
        String::from_utf8(self.bytes(file)?)
            .map_err(|_| anyhow!("{} is not UTF-8; save it as UTF-8", self.shown(file)))
    }

    /// Returns the text of a Rust file with LF line ends, and its tokens. `depth` is the number of
    /// files that have loaded each other on the way to this one.
    pub fn code(&self, file: &Path, depth: usize) -> Result<(String, Vec<TokenTree>)> {
        ensure!(
            depth < MAX_DEPTH,
            "{} includes itself; remove the `include!` or `#[path]` that causes this cycle",
            self.shown(file)
        );

        let text = self.text(file)?;
        let text = text.trim_start_matches(BOM).replace("\r\n", "\n");
        let tokens = tokens::lex_file(&text, &self.shown(file))?;
        Ok((text, tokens))
    }
}
