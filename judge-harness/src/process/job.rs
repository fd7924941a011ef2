//! Describes what a supervisor is asked to run.

use crate::os::{self, Limits};
use serde::{Deserialize, Serialize};
use std::env;
use std::ffi::{OsStr, OsString};

/// The most bytes that a program may write, where no site or setting gives another limit.
pub const OUTPUT_LIMIT: u64 = 64 << 20;

/// The longest that a supervisor waits before it looks at its programs again.
pub const TICK_MS: u8 = 10;

/// Everything that is needed to run one program once.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Job {
    pub program: OsText,
    pub arguments: Vec<OsText>,
    /// The name and the value of each environment variable. The program gets no other variables.
    pub environment: Vec<(OsText, OsText)>,
    /// The program's working folder.
    pub folder: OsText,
    pub input: Stream,
    pub output: Stream,
    pub stderr: Stream,
    /// A file that the program opens and writes by itself. The output limit covers this file too.
    pub output_file: Option<OsText>,
    pub limits: Limits,
    /// The time between two checks of the limits.
    pub sampling_period_ms: u64,
}

impl Job {
    /// Describes a run with no arguments and no input. Its stdout is discarded, and its stderr is
    /// captured.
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

/// Copies an environment variable of `judge` for [`Job::environment`], if the variable is set.
pub fn inherited_variable(name: &str) -> Option<(OsText, OsText)> {
    let value = env::var_os(name)?;
    Some((name.into(), value.into()))
}

/// A solution and an interactor that run together. Each reads what the other writes.
#[derive(Clone, Serialize, Deserialize)]
pub struct InteractionJob {
    pub solution: Job,
    pub interactor: Job,
    /// The exit code with which the interactor accepts a solution.
    pub accepting_code: i32,
    /// Whether `judge` wants each line as soon as it is written, to show it to the user.
    pub is_watched: bool,
}

/// Where a program's input comes from, or where its output goes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Stream {
    /// The input is empty, or the output is discarded.
    Nothing,
    File(OsText),
    /// The input comes from a pipe that `judge` fills while the program runs.
    Live,
    /// The program shares the stdout or the stderr of `judge`.
    Terminal,
    /// Stdin and stdout lead to the other program of an interaction. Stderr is captured, and
    /// returned with the result of the run.
    Pipe,
}

/// A path, an argument or an environment variable, in a form that is quick to send as JSON.
///
/// JSON spells out an `OsString` byte by byte. That would take a tenth of the time that stress
/// spends on an input, so valid Unicode is sent as a plain string.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum OsText {
    Text(String),
    /// The value is not valid Unicode.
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
