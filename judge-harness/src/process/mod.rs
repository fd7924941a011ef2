//! Measured, limited runs of programs. `runner` asks for them, and a `supervisor` does them.

mod program;
mod runner;
pub mod supervisor;
pub mod talk;
mod transcript;

pub use crate::os::Usage;
pub use runner::Runner;
pub use transcript::{Speaker, Transcript};

use crate::os;
use serde::{Deserialize, Serialize};
use std::ffi::{OsStr, OsString};

pub const OUTPUT_LIMIT: u64 = 64 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub cpu_ms: u64,
    /// The wall-clock backstop. It counts time asleep and not time spent waiting for a core,
    /// so a loaded machine cannot trip it.
    pub idle_ms: u64,
    pub memory_kib: u64,
    /// `None` keeps the system's.
    pub stack_kib: Option<u64>,
    /// For each file written, stdout included.
    pub output_bytes: u64,
    /// Counts memory that is only reserved, which few judges do.
    pub reserved_kib: Option<u64>,
}

/// A path, an argument or a variable. Plain text travels as such, since JSON would spell out an
/// `OsString` byte by byte, and that took a tenth of a stress round.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Word {
    Text(String),
    Raw(OsString),
}

impl<T: Into<OsString>> From<T> for Word {
    fn from(word: T) -> Word {
        word.into().into_string().map_or_else(Word::Raw, Word::Text)
    }
}

impl Word {
    pub fn as_os_str(&self) -> &OsStr {
        match self {
            Word::Text(text) => text.as_ref(),
            Word::Raw(raw) => raw,
        }
    }
}

/// Where a program's input comes from, or its output goes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Stream {
    Nothing,
    File(Word),
    /// What `judge` itself reads or writes.
    Terminal,
    /// To or from the other program of a talk.
    Pipe,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Job {
    pub program: Word,
    pub arguments: Vec<Word>,
    /// The program's whole environment.
    pub environment: Vec<(Word, Word)>,
    pub folder: Word,
    pub input: Stream,
    pub output: Stream,
    /// Stderr goes to the terminal, and is not kept.
    pub shows_stderr: bool,
    /// A file that the output limit covers too.
    pub output_file: Option<Word>,
    pub limits: Limits,
}

impl Job {
    pub fn new(program: impl Into<Word>, folder: impl Into<Word>, limits: Limits) -> Job {
        Job {
            program: program.into(),
            arguments: Vec::new(),
            environment: os::PROGRAM_VARIABLES.iter().filter_map(|name| inherited(name)).collect(),
            folder: folder.into(),
            input: Stream::Nothing,
            output: Stream::Nothing,
            shows_stderr: false,
            output_file: None,
            limits,
        }
    }
}

/// One of our own variables, to pass on.
pub fn inherited(name: &str) -> Option<(Word, Word)> {
    Some((name.into(), std::env::var_os(name)?.into()))
}

/// How a run ended. A broken limit outranks the exit status.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Exit(i32),
    /// By a signal or an exception of this name.
    Killed(String),
    CpuLimit,
    IdleLimit,
    MemoryLimit,
    OutputLimit,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    /// Of a long one, the start and the end.
    pub stderr: String,
    /// Where the system gave it less than its limits.
    pub ceilings: Vec<os::Ceiling>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Error {
    CannotRun { program: String, cause: os::Error },
    SupervisorGone,
}
