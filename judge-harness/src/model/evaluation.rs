//! The state of a run while it is being judged.

use super::outcome::Outcome;
use crate::process::Transcript;

/// The smallest amount of stderr that can take a noticeable part of a time limit.
const MUCH_STDERR_KIB: u64 = 64;

/// An [`Outcome`] together with the complete stdout and stderr of the run. These texts can be
/// large, so only the `Outcome` is kept after a case has been judged.
pub struct Evaluation {
    pub outcome: Outcome,
    pub output: Vec<u8>,
    /// If stderr is long, only its start and its end are kept.
    pub stderr: String,
    /// How many bytes are missing from the middle of `stderr`.
    pub stderr_cut_bytes: usize,
    pub transcript: Option<Transcript>,
    pub snapshot: SnapshotState,
}

/// Whether the snapshot of a case matches the output that was just judged.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SnapshotState {
    /// The verdict was reached without the snapshot, for example after a crash. The output must not
    /// be recorded as a new snapshot.
    Irrelevant,
    Missing,
    /// The case's input or answer file has changed since the snapshot was recorded.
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

    /// Replaces the outcome of a run with `outcome`, which comes from a later step such as
    /// comparing the output. The notes of both outcomes are kept, and so are their highest time and
    /// memory.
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
