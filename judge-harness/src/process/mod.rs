//! Measured, limited runs of programs. `runner` asks for them, and a `supervisor` does them.

mod interaction;
mod monitored;
mod runner;
pub mod supervisor;
mod transcript;

pub use crate::os::{Ending, Limits, Usage};
pub use interaction::{End, Interaction, InteractionJob};
pub use runner::{OnLine, Runner};
pub use transcript::{Speaker, Transcript};

use crate::os;
use serde::{Deserialize, Serialize};
use std::ffi::{OsStr, OsString};

pub const OUTPUT_LIMIT: u64 = 64 << 20;

/// A path, an argument or a variable. Plain text travels as such, since JSON would spell out an
/// `OsString` byte by byte, and that took a tenth of a stress round.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum OsText {
    Text(String),
    Raw(OsString),
}

impl<T: Into<OsString>> From<T> for OsText {
    fn from(word: T) -> OsText {
        word.into()
            .into_string()
            .map_or_else(OsText::Raw, OsText::Text)
    }
}

impl OsText {
    pub fn as_os_str(&self) -> &OsStr {
        match self {
            OsText::Text(text) => text.as_ref(),
            OsText::Raw(raw) => raw,
        }
    }
}

/// Where a program's input comes from, or its output goes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Stream {
    Nothing,
    File(OsText),
    /// What `judge` itself reads or writes.
    Terminal,
    /// To or from the other program of an interaction. For stderr, into the `Run`.
    Pipe,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Job {
    pub program: OsText,
    pub arguments: Vec<OsText>,
    /// The program's whole environment.
    pub environment: Vec<(OsText, OsText)>,
    pub folder: OsText,
    pub input: Stream,
    pub output: Stream,
    pub stderr: Stream,
    /// A file that the output limit covers too.
    pub output_file: Option<OsText>,
    pub limits: Limits,
    /// How often they are checked.
    pub sample_ms: u64,
}

impl Job {
    pub fn new(program: impl Into<OsText>, folder: impl Into<OsText>, limits: Limits) -> Job {
        Job {
            program: program.into(),
            arguments: Vec::new(),
            environment: os::PROGRAM_VARIABLES
                .iter()
                .filter_map(|name| inherited(name))
                .collect(),
            folder: folder.into(),
            input: Stream::Nothing,
            output: Stream::Nothing,
            stderr: Stream::Pipe,
            output_file: None,
            limits,
            sample_ms: monitored::TICK_MS.into(),
        }
    }

    pub fn add_arguments(&mut self, words: impl IntoIterator<Item = impl Into<OsText>>) {
        self.arguments.extend(words.into_iter().map(Into::into));
    }
}

/// One of our own variables, to pass on.
pub fn inherited(name: &str) -> Option<(OsText, OsText)> {
    Some((name.into(), std::env::var_os(name)?.into()))
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    /// Of a long one, the start and the end.
    pub stderr: String,
    /// How many bytes are missing from its middle.
    pub stderr_cut: usize,
}
