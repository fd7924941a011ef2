//! The results of running a program, alone or together with an interactor.

use super::transcript::Transcript;
use crate::os::{Ending, Usage};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    /// What the program wrote to stderr. If it wrote a lot, only the start and the end are kept.
    pub stderr: String,
    /// How many bytes are missing from the middle of `stderr`.
    pub stderr_cut_bytes: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Interaction {
    pub solution: Run,
    pub interactor: Run,
    pub end: End,
    pub transcript: Transcript,
}

/// The event that ended the exchange between a solution and its interactor. If both programs fail,
/// this shows which program caused the failure.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum End {
    /// The interactor ended while its stdin was still open. So it did not end because the solution
    /// exited.
    InteractorFirst,
    /// The solution ended or closed its output while the interactor was still running.
    SolutionFirst,
    /// Both programs were waiting, and neither was going to continue.
    Deadlock,
}
