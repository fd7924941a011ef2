//! The folder in which a Kattis checker or interactor leaves its message, its score, and the input
//! of another pass.

use crate::files::{self, RunFolder};
use crate::text::{self, in_one_line};
use anyhow::Result;
use std::fs;
use std::path::PathBuf;

/// The file in which a helper may write which share of the full score the solution earns.
pub(super) const SHARE_FILE: &str = "score_multiplier.txt";

/// What [`SHARE_FILE`] says. Each text is as the helper wrote it.
pub(super) enum Share {
    Full,
    Partial(String),
    /// The file holds no number from 0 to 1.
    Invalid(String),
}

pub(super) struct FeedbackFolder {
    path: PathBuf,
}

impl FeedbackFolder {
    /// Creates an empty feedback folder inside a run folder.
    pub fn create(run_folder: &RunFolder) -> Result<FeedbackFolder> {
        let path = run_folder.path("feedback");

        // Run folders are reused, so the feedback on another case may still be there.
        let _ = fs::remove_dir_all(&path);
        fs::create_dir(&path).map_err(files::write_error(&path))?;

        Ok(FeedbackFolder { path })
    }

    /// The folder's path with a final slash, which is the form that Kattis passes to a helper.
    pub fn as_argument(&self) -> PathBuf {
        self.path.join("")
    }

    /// The helper's explanation of its verdict.
    pub fn message(&self) -> Option<String> {
        self.read_as_one_line("judgemessage.txt")
    }

    pub fn score(&self) -> Option<String> {
        self.read_as_one_line("score.txt")
    }

    /// The share of the full score that the helper gave. Without the file, the score is full.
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

    /// Reads and removes the input that the helper left for another pass.
    pub fn take_next_input(&self) -> Result<Option<Vec<u8>>> {
        let file = self.path.join("nextpass.in");
        if !file.exists() {
            return Ok(None);
        }

        let input = fs::read(&file).map_err(files::read_error(&file))?;
        fs::remove_file(&file).map_err(files::write_error(&file))?;
        Ok(Some(input))
    }

    /// Reads a file of the folder. A file that is missing or blank gives `None`.
    fn read_as_one_line(&self, name: &str) -> Option<String> {
        let content = fs::read(self.path.join(name)).ok()?;
        let line = in_one_line(&text::from_bytes(&content));
        if line.is_empty() { None } else { Some(line) }
    }
}
