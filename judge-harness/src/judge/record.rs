//! The one rule for recording a snapshot.

use super::{Answer, Judge, Subject, compare};
use crate::cases::{Case, snapshot};
use crate::model::{Evaluation, Note, Outcome, SnapshotState, VerifiedBy};
use crate::roles::Build;
use anyhow::Result;

const SMALL_BYTES: usize = 1 << 20;

/// Which snapshots the user has asked for.
#[derive(Clone, Copy, PartialEq)]
pub enum RecordPolicy {
    /// Missing ones, where a `.out` or the brute force is there to be asked.
    Checkable,
    /// The same, but not of a large output that has a `.out`.
    CheckableAndSmall,
    Missing,
    MissingAndChanged,
}

/// Judges a case, and records its snapshot if nothing speaks against the output.
pub fn record(judge: &Judge, case: &Case, policy: RecordPolicy) -> Outcome {
    let before = snapshot::Before::of(case);
    let mut evaluation = judge.case(case, Build::Checked);
    let Some(verified_by) = may_record(judge, case, &mut evaluation, policy) else {
        return evaluation.outcome;
    };
    let comparison = judge.problem.comparison();
    let saved =
        before.and_then(|before| snapshot::save(case, before, &evaluation.output, &comparison));
    let recorded = Note::Recorded {
        replaced: case.snapshot.is_some(),
        verified_by,
    };
    let outcome = saved.map_or_else(Outcome::error, |()| Outcome::pass().with_note(recorded));
    Outcome {
        usage: evaluation.outcome.usage,
        ..outcome
    }
}

/// `None` if the output is not to be recorded. An objection to it then becomes the outcome.
pub fn may_record(
    judge: &Judge,
    case: &Case,
    evaluation: &mut Evaluation,
    policy: RecordPolicy,
) -> Option<VerifiedBy> {
    let is_wanted = match evaluation.snapshot {
        SnapshotState::Missing | SnapshotState::Outdated => true,
        SnapshotState::Differs => policy == RecordPolicy::MissingAndChanged,
        SnapshotState::Agrees | SnapshotState::Irrelevant => false,
    };
    if !is_wanted || case.has_stray || !judge.problem.has_own_solution() {
        return None;
    }
    if !case.answers.is_empty() {
        if policy == RecordPolicy::CheckableAndSmall && evaluation.output.len() > SMALL_BYTES {
            evaluation.outcome.notes.push(Note::TooLargeToRecord);
            return None;
        }
        return Some(VerifiedBy::Answer);
    }
    let Some(verified_by) = ask_helpers(judge, case, evaluation) else {
        evaluation.outcome.notes.push(Note::NotRecorded);
        return None;
    };
    let needs_brute = matches!(
        policy,
        RecordPolicy::Checkable | RecordPolicy::CheckableAndSmall
    );
    (!needs_brute || matches!(judge.brute(), Ok(Some(_)))).then_some(verified_by)
}

/// Passes a case without an answer, if the brute force or the checker vouches for the output.
pub(super) fn judge_by_helpers(judge: &Judge, case: &Case, evaluation: &mut Evaluation) {
    let verified_by = ask_helpers(judge, case, evaluation);
    if let Some(by @ (VerifiedBy::Brute | VerifiedBy::Checker)) = verified_by {
        let usage = evaluation.outcome.usage;
        evaluation.outcome = Outcome {
            usage,
            ..Outcome::pass().with_note(Note::Vouched(by))
        };
    }
}

/// `None` if they object, which then is the outcome.
fn ask_helpers(judge: &Judge, case: &Case, evaluation: &mut Evaluation) -> Option<VerifiedBy> {
    let objection = match second_opinion(judge, case, &evaluation.output) {
        Ok((opinion, verified_by)) if opinion.passed() => return Some(verified_by),
        Ok((objection, _)) => objection,
        Err(error) => Outcome::error(error),
    };
    evaluation.outcome = Outcome {
        usage: evaluation.outcome.usage,
        ..objection
    };
    evaluation.snapshot = SnapshotState::Irrelevant;
    super::evidence::add(judge.trial(Subject::Case(case), Build::Checked), evaluation);
    None
}

/// Asks the brute force and the checker about an output that no `.out` vouches for.
fn second_opinion(judge: &Judge, case: &Case, output: &[u8]) -> Result<(Outcome, VerifiedBy)> {
    let (trial, brute) = (
        judge.trial(Subject::Case(case), Build::Checked),
        judge.brute()?,
    );
    if let Some(brute) = brute
        && let Ok(text) = &brute.solve(&case.input.read()?)?
    {
        let answer = Answer::Known {
            text,
            origin: &brute.source.path,
        };
        let mut outcome = compare::with_answer(trial, answer, output)?;
        if !outcome.passed() {
            outcome.notes.push(Note::BruteDisagrees);
        }
        return Ok((outcome, VerifiedBy::Brute));
    }
    let verified_by = match judge.checker {
        Some(_) => VerifiedBy::Checker,
        None => VerifiedBy::Nothing {
            brute_is_too_slow: brute.is_some(),
        },
    };
    Ok((
        compare::with_answer(trial, Answer::OwnOutput, output)?,
        verified_by,
    ))
}
