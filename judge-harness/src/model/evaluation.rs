//! An outcome while it is still being decided, with everything that the solution wrote.

use super::outcome::Outcome;
use crate::process::Transcript;

/// The smallest amount of stderr that can take a noticeable part of a time limit.
const MUCH_STDERR_KIB: u64 = 64;

/// An outcome with the whole texts of its run. The texts can be large, so only the outcome is kept
/// when a case is done.
pub struct Evaluation {
    pub outcome: Outcome,
    pub output: Vec<u8>,
    /// What the solution wrote to stderr. Of a long text, only the start and the end are kept.
    pub stderr: String,
    /// How many bytes are missing from the middle of `stderr`.
    pub stderr_cut_bytes: usize,
    /// What the solution and the interactor wrote to each other, in an interactive problem.
    pub transcript: Option<Transcript>,
    pub snapshot: SnapshotState,
}

/// How the snapshot of a case relates to the output that was just judged.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SnapshotState {
    /// The case was decided before its snapshot mattered, so nothing may be recorded.
    Irrelevant,
    Missing,
    /// The snapshot was recorded for another input or another answer.
    Outdated,
    Agrees,
    Differs,
}

impl Evaluation {
    /// Returns how many KiB the solution wrote to stderr, if that is enough to slow it down.
    pub fn much_stderr_kib(&self) -> Option<u64> {
        let kib = (self.stderr.len() + self.stderr_cut_bytes) as u64 / 1024;
        (kib >= MUCH_STDERR_KIB).then_some(kib)
    }

    /// Replaces the outcome with a later decision about the same run. The earlier notes are kept,
    /// and so is the highest use of time and memory.
    pub fn conclude(&mut self, mut outcome: Outcome) {
        if let Some(earlier) = self.outcome.usage {
            let highest = outcome.usage.map_or(earlier, |later| earlier.max(later));
            outcome.usage = Some(highest);
        }
        outcome.notes.append(&mut self.outcome.notes);

        self.outcome = outcome;
    }
}

impl From<Outcome> for Evaluation {
    fn from(outcome: Outcome) -> Evaluation {
        Evaluation {
            outcome,
            output: Vec::new(),
            stderr: String::new(),
            stderr_cut_bytes: 0,
            transcript: None,
            snapshot: SnapshotState::Irrelevant,
        }
    }
}
