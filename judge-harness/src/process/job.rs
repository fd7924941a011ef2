//! Describes a program to run: its command line, its input and output, and its limits.

use crate::os::{self, Limits};
use serde::{Deserialize, Serialize};
use std::env;
use std::ffi::{OsStr, OsString};

/// The default limit on a program's output, in bytes. It applies if neither the online judge nor
/// the user's settings give a limit.
pub const OUTPUT_LIMIT: u64 = 64 << 20;

/// The maximum time between two checks of a running program, in milliseconds.
pub const TICK_MS: u8 = 10;

/// The command line, streams and limits for one run of a program.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Job {
    pub program: OsText,
    pub arguments: Vec<OsText>,
    /// The program's environment variables. It inherits no others.
    pub environment: Vec<(OsText, OsText)>,
    pub folder: OsText,
    pub input: Stream,
    pub output: Stream,
    pub stderr: Stream,
    /// A file that the program itself opens and writes. `limits.output_bytes` applies to this file
    /// too.
    pub output_file: Option<OsText>,
    pub limits: Limits,
    /// The time between two checks of the limits.
    pub sampling_period_ms: u64,
}

impl Job {
    pub fn new(program: impl Into<OsText>, folder: impl Into<OsText>, limits: Limits) -> Job {
        let environment = os::PROGRAM_VARIABLES
            .iter()
            .filter_map(|name| inherited_variable(name))
            .collect();

        Job {
            program: program.into(),
            arguments: Vec::new(),
            environment,
            folder: folder.into(),
            input: Stream::Nothing,
            output: Stream::Nothing,
            stderr: Stream::Pipe,
            output_file: None,
            limits,
            sampling_period_ms: TICK_MS.into(),
        }
    }

    pub fn add_arguments(&mut self, arguments: impl IntoIterator<Item = impl Into<OsText>>) {
        self.arguments.extend(arguments.into_iter().map(Into::into));
    }
}

/// Returns an entry for [`Job::environment`], or `None` if this process does not have the variable.
pub fn inherited_variable(name: &str) -> Option<(OsText, OsText)> {
    let value = env::var_os(name)?;
    Some((name.into(), value.into()))
}

/// A solution and an interactor that run together. Each reads what the other writes.
#[derive(Clone, Serialize, Deserialize)]
pub struct InteractionJob {
    pub solution: Job,
    pub interactor: Job,
    /// The exit code that the interactor uses to say that the solution is correct.
    pub accepting_code: i32,
    /// Whether each line that the two programs write is sent to `judge` at once, so that the user
    /// can watch the interaction live.
    pub is_watched: bool,
}

/// Where a program's input comes from, or where its output goes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Stream {
    /// The input is empty, or the output is discarded.
    Nothing,
    File(OsText),
    /// The input comes from a pipe that `judge` writes to while the program runs.
    Live,
    /// The program shares the stdout or the stderr of `judge`.
    Terminal,
    /// For stdin and stdout, this is a pipe to the other program of an interactive problem. For
    /// stderr, the text is captured and returned with the result of the run.
    Pipe,
}

/// A path, an argument or an environment variable, in a form that is quick to send as JSON.
///
/// serde writes an `OsString` as an array of numbers, which is slow. It would take a tenth of the
/// time that `judge stress` spends on each input. So valid Unicode is sent as a plain string.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum OsText {
    Text(String),
    Raw(OsString),
}

impl<T: Into<OsString>> From<T> for OsText {
    fn from(value: T) -> OsText {
        match value.into().into_string() {
            Ok(text) => OsText::Text(text),
            Err(raw) => OsText::Raw(raw),
        }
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
