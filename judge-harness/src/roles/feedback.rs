//! Reads the *feedback folder* of the Kattis problem format. A checker or interactor writes files
//! into this folder: a message, a score, and the next input if the solution must run again.

use crate::files::{self, RunFolder};
use crate::text::{self, in_one_line};
use anyhow::Result;
use std::fs;
use std::path::PathBuf;

/// The file in which a Kattis checker or interactor may write the fraction of the full score that
/// the solution gets, as a number from 0 to 1.
pub(super) const SHARE_FILE: &str = "score_multiplier.txt";

/// The content of [`SHARE_FILE`].
pub(super) enum Share {
    Full,
    Partial(String),
    /// The file does not contain a number from 0 to 1.
    Invalid(String),
}

pub(super) struct FeedbackFolder {
    path: PathBuf,
}

impl FeedbackFolder {
    pub fn create(run_folder: &RunFolder) -> Result<FeedbackFolder> {
        let path = run_folder.path("feedback");

        // The temporary folder is reused, so it may still contain the files from an earlier case.
        let _ = fs::remove_dir_all(&path);
        fs::create_dir(&path).map_err(files::write_error(&path))?;

        Ok(FeedbackFolder { path })
    }

    /// Kattis passes the folder's path with a slash at the end.
    pub fn as_argument(&self) -> PathBuf {
        self.path.join("")
    }

    pub fn message(&self) -> Option<String> {
        self.read_as_one_line("judgemessage.txt")
    }

    pub fn score(&self) -> Option<String> {
        self.read_as_one_line("score.txt")
    }

    /// Without a [`SHARE_FILE`], the solution gets the full score.
    pub fn share(&self) -> Share {
        if !self.path.join(SHARE_FILE).exists() {
            return Share::Full;
        }

        let text = self.read_as_one_line(SHARE_FILE).unwrap_or_default();
        match text.parse::<f64>() {
            Ok(1.0) => Share::Full,
            Ok(0.0..1.0) => Share::Partial(text),
            _ => Share::Invalid(text),
        }
    }

    /// Reads and deletes `nextpass.in`, if it exists. A checker or interactor writes that file when
    /// the solution must run again, with the file's content as its input.
    pub fn take_next_input(&self) -> Result<Option<Vec<u8>>> {
        let file = self.path.join("nextpass.in");
        if !file.exists() {
            return Ok(None);
        }

        let input = fs::read(&file).map_err(files::read_error(&file))?;
        fs::remove_file(&file).map_err(files::write_error(&file))?;
        Ok(Some(input))
    }

    /// Returns `None` if the file is missing or blank.
    fn read_as_one_line(&self, name: &str) -> Option<String> {
        let content = fs::read(self.path.join(name)).ok()?;
        let line = in_one_line(&text::from_bytes(&content));
        if line.is_empty() { None } else { Some(line) }
    }
}
