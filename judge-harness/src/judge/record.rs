//! The one rule for when a solution's output may be recorded as the snapshot of a case.

use super::Judge;
use super::second_opinion::{self, Opinion};
use crate::cases::{Case, snapshot};
use crate::model::{Evaluation, Note, Outcome, SnapshotState, VerifiedBy};
use crate::roles::Build;
use anyhow::Result;

/// The largest output that [`RecordPolicy::CheckableAndSmall`] records beside an answer file.
const SMALL_OUTPUT_BYTES: usize = 1 << 20;

/// Which snapshots the user has asked for. An outdated snapshot counts as missing.
#[derive(Clone, Copy, PartialEq)]
pub enum RecordPolicy {
    /// Record a missing snapshot only if there is an answer file or a brute force to ask.
    Checkable,
    /// Record as `Checkable` does, but leave out a large output that has an answer file.
    CheckableAndSmall,
    /// Record every missing snapshot.
    Missing,
    /// Record every missing snapshot, and replace each snapshot that differs from the output.
    MissingAndChanged,
}

/// Whether an output may become the snapshot of its case.
pub enum RecordDecision {
    /// The output may be recorded. The value tells what vouches for the output.
    Record(VerifiedBy),
    Refuse(Refusal),
}

/// Why an output is not recorded.
pub enum Refusal {
    /// The case needs no new snapshot, may not have one, or is not covered by the policy.
    NotWanted,
    /// The output matches its answer file, but is too large for the policy.
    TooLarge,
    /// The brute force or the checker rejected the output, or was itself broken.
    Objection(Outcome),
}

/// Judges a case, and records its snapshot if nothing speaks against the output.
pub fn record(judge: &Judge, case: &Case, policy: RecordPolicy) -> Outcome {
    let before = snapshot::Before::of(case);
    let mut evaluation = judge.judge_case(case, Build::Checked);

    match decide(judge, case, &evaluation, policy) {
        RecordDecision::Record(verified_by) => {
            let saved = save(judge, case, before, &evaluation.output, verified_by);
            Outcome {
                usage: evaluation.outcome.usage,
                ..saved.unwrap_or_else(Outcome::error)
            }
        }
        RecordDecision::Refuse(refusal) => {
            refusal.apply(judge, case, &mut evaluation);
            evaluation.outcome
        }
    }
}

/// Decides whether the output of a judged case may be recorded. For a case without an answer file,
/// this runs the brute force and the checker. The caller must [apply](Refusal::apply) a refusal.
pub fn decide(
    judge: &Judge,
    case: &Case,
    evaluation: &Evaluation,
    policy: RecordPolicy,
) -> RecordDecision {
    // A stray file may be the case's real answer, and a snapshot belongs to `src/main.rs` alone.
    let may_have_snapshot = !case.has_stray && judge.problem.has_own_solution();
    if !may_have_snapshot || !policy.covers(evaluation.snapshot) {
        return RecordDecision::Refuse(Refusal::NotWanted);
    }

    if !case.answers.is_empty() {
        let is_large = evaluation.output.len() > SMALL_OUTPUT_BYTES;
        if is_large && policy == RecordPolicy::CheckableAndSmall {
            return RecordDecision::Refuse(Refusal::TooLarge);
        }
        return RecordDecision::Record(VerifiedBy::Answer);
    }

    let verified_by = match second_opinion::ask(judge, case, &evaluation.output) {
        Opinion::NoObjection(verified_by) => verified_by,
        Opinion::Objection(objection) => {
            return RecordDecision::Refuse(Refusal::Objection(objection));
        }
    };
    if policy.needs_answer_or_brute() && !matches!(judge.brute(), Ok(Some(_))) {
        return RecordDecision::Refuse(Refusal::NotWanted);
    }
    RecordDecision::Record(verified_by)
}

impl RecordPolicy {
    /// Whether the policy asks for a new snapshot when the present snapshot is in this state.
    fn covers(self, state: SnapshotState) -> bool {
        match state {
            SnapshotState::Missing | SnapshotState::Outdated => true,
            SnapshotState::Differs => self == RecordPolicy::MissingAndChanged,
            SnapshotState::Agrees | SnapshotState::Irrelevant => false,
        }
    }

    fn needs_answer_or_brute(self) -> bool {
        match self {
            RecordPolicy::Checkable | RecordPolicy::CheckableAndSmall => true,
            RecordPolicy::Missing | RecordPolicy::MissingAndChanged => false,
        }
    }
}

impl Refusal {
    /// Makes the evaluation tell why nothing was recorded. An objection replaces the verdict.
    pub fn apply(self, judge: &Judge, case: &Case, evaluation: &mut Evaluation) {
        match self {
            Refusal::NotWanted => {}
            Refusal::TooLarge => evaluation.outcome.notes.push(Note::TooLargeToRecord),
            Refusal::Objection(objection) => {
                second_opinion::apply_objection(judge, case, objection, evaluation);
                evaluation.outcome.notes.push(Note::NotRecorded);
            }
        }
    }
}

/// Writes the snapshot, and returns a passing outcome that says so. `before` is the state of the
/// case before its run. An error in reading that state matters only if a snapshot is written.
fn save(
    judge: &Judge,
    case: &Case,
    before: Result<snapshot::Before>,
    output: &[u8],
    verified_by: VerifiedBy,
) -> Result<Outcome> {
    snapshot::save(case, before?, output, &judge.problem.comparison())?;

    Ok(Outcome::accepted().with_note(Note::Recorded {
        replaced: case.snapshot.is_some(),
        verified_by,
    }))
}
