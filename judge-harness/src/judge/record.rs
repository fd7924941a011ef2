//! Decides when a solution's output may be saved as the snapshot of a case. Later runs are compared
//! with the snapshot, so a wrong output must not be saved. All commands use this module.

use super::Judge;
use super::second_opinion::{self, Opinion};
use crate::cases::{Case, snapshot};
use crate::model::{Evaluation, Note, Outcome, SnapshotState, VerifiedBy};
use crate::roles::Build;
use anyhow::Result;

const SMALL_OUTPUT_BYTES: usize = 1 << 20;

/// Says for which cases a command saves the solution's output as a snapshot. If a case's input or
/// answer has changed since its snapshot was saved, that snapshot counts as missing.
#[derive(Clone, Copy, PartialEq)]
pub enum RecordPolicy {
    /// Record a missing snapshot only if the case has a *reference* to verify the output with. A
    /// reference is an answer file or a brute-force solution. A checker alone is not enough.
    WithReference,
    /// The same as `WithReference`, with one exception: if the case has an answer file, an output
    /// larger than [`SMALL_OUTPUT_BYTES`] is not saved.
    WithReferenceAndSmall,
    /// Record every missing snapshot.
    Missing,
    /// Record every missing snapshot, and replace each snapshot that differs from the output.
    MissingAndChanged,
}

pub enum RecordDecision {
    /// The output may be saved. The value says what confirmed that the output is right: an answer
    /// file, the brute force, the checker, or nothing.
    Record(VerifiedBy),
    Refuse(Refusal),
}

pub enum Refusal {
    /// No new snapshot is needed, and the user gets no message. For example, the snapshot is
    /// already up to date, or the [`RecordPolicy`] does not cover the case.
    NotWanted,
    /// The output matches the answer file, but is larger than [`SMALL_OUTPUT_BYTES`], and the
    /// command saves only small outputs.
    TooLarge,
    /// The brute force or the checker rejected the output, or one of these programs failed.
    Objection(Outcome),
}

pub fn record(judge: &Judge, case: &Case, policy: RecordPolicy) -> Outcome {
    let mut before = snapshot::Before::of(case);
    let mut evaluation = judge.judge_case(case, Build::Checked);

    // Judging may have replaced an answer file that `stress` saved. The snapshot must belong to the
    // new answer file, so the case is then judged again.
    let mut notes = evaluation.outcome.notes.iter();
    let replacement = notes.find(|note| matches!(note, Note::AnswerReplaced(_)));
    let replacement = replacement.cloned();
    if replacement.is_some() {
        before = snapshot::Before::of(case);
        evaluation = judge.judge_case(case, Build::Checked);
    }

    let mut outcome = match decide(judge, case, &evaluation, policy) {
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
    };
    outcome.notes.extend(replacement);
    outcome
}

/// Decides whether the output in `evaluation` may be saved as the case's snapshot. If the case has
/// no answer file, the brute force and the checker are run to verify the output. After a refusal,
/// the caller must call [`Refusal::apply`].
pub fn decide(
    judge: &Judge,
    case: &Case,
    evaluation: &Evaluation,
    policy: RecordPolicy,
) -> RecordDecision {
    // A misnamed file such as `a.1.otu` may be the real answer, which a snapshot could contradict.
    // Also, only the output of `src/main.rs` is saved, not the output of other solution files.
    let may_have_snapshot = !case.has_misnamed_file && judge.problem.has_own_solution();
    if !may_have_snapshot || !policy.wants_new_snapshot(evaluation.snapshot) {
        return RecordDecision::Refuse(Refusal::NotWanted);
    }

    // A wrong output has the snapshot state `Irrelevant`, and was refused above. So if the case has
    // answer files, the output matches them.
    if !case.answers.is_empty() {
        let is_large = evaluation.output.len() > SMALL_OUTPUT_BYTES;
        if is_large && policy == RecordPolicy::WithReferenceAndSmall {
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
    fn wants_new_snapshot(self, state: SnapshotState) -> bool {
        match state {
            SnapshotState::Missing | SnapshotState::Outdated => true,
            SnapshotState::Differs => self == RecordPolicy::MissingAndChanged,
            SnapshotState::Agrees | SnapshotState::Irrelevant => false,
        }
    }

    fn needs_answer_or_brute(self) -> bool {
        match self {
            RecordPolicy::WithReference | RecordPolicy::WithReferenceAndSmall => true,
            RecordPolicy::Missing | RecordPolicy::MissingAndChanged => false,
        }
    }
}

impl Refusal {
    /// Adds a note to `evaluation` that says why no snapshot was saved, if the user needs to know.
    /// If the brute force or the checker rejected the output, this also replaces the verdict.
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

/// Writes the snapshot file, and returns a passing outcome with a note about the new snapshot.
///
/// `before` is the state of the case's files before the solution ran. The user may have edited the
/// files during the run. An edited snapshot must not be overwritten, and `output` is not valid for
/// an edited input. If the files could not be read, that error is reported only here, because it
/// matters only when a snapshot is written.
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
