//! Decides whether an output is right, by comparing it with an answer or with a snapshot.

use super::{Answer, Trial, checker, multi_pass};
use crate::cases::{Case, snapshot};
use crate::hint;
use crate::model::{Cause, Evaluation, ExcerptKind, Note, Outcome, SnapshotState};
use crate::text;
use crate::text::compare::Comparison;
use anyhow::{Result, bail};

/// Compares a run's output with the answer files of a case, and then with its snapshot. The answer
/// files are checked first, because a snapshot is only an earlier output of the solution.
///
/// Sets `evaluation.snapshot` to say whether the snapshot is missing, outdated, equal or different.
pub(super) fn with_case(trial: Trial, case: &Case, evaluation: &mut Evaluation) -> Result<Outcome> {
    let mut answer_outcome = Outcome::new(Cause::NoAnswer);
    for file in &case.answers {
        let text = &file.read()?;
        let origin = &file.to_string();
        answer_outcome = with_answer(trial, Answer::Known { text, origin }, &evaluation.output)?;
        let had_several_passes = multi_pass::had_several_passes(&answer_outcome);

        // A checker that also rejects the answer file is probably wrong itself. A note tells the
        // user about that.
        let is_rejected = matches!(answer_outcome.cause, Cause::Rejected { .. });
        if is_rejected && !had_several_passes && checker::rejects_answer(trial, text) {
            answer_outcome
                .notes
                .push(Note::CheckerRejectsAnswer(origin.clone()));
        }

        // A multi-pass problem runs the solution several times, and is not compared with a
        // snapshot. A snapshot would contain only the first run's output, which is not the answer
        // for the later runs.
        if !answer_outcome.passed() || had_several_passes {
            return Ok(answer_outcome);
        }
    }

    with_snapshot(trial, case, evaluation, answer_outcome)
}

/// `answer_outcome` comes from the comparison with the answer files, and is returned if the case
/// has no up-to-date snapshot.
fn with_snapshot(
    trial: Trial,
    case: &Case,
    evaluation: &mut Evaluation,
    answer_outcome: Outcome,
) -> Result<Outcome> {
    let Some(file) = &case.snapshot else {
        evaluation.snapshot = SnapshotState::Missing;
        return Ok(answer_outcome);
    };
    let Some(recorded) = snapshot::parse(file.read_raw()?) else {
        evaluation.snapshot = SnapshotState::Differs;
        let update = hint::quoted(&["accept", "--update", &case.id]);
        bail!("{file} is not a valid snapshot file; restore it, or record it again with {update}");
    };
    if !recorded.is_current(case)? {
        evaluation.snapshot = SnapshotState::Outdated;
        return Ok(answer_outcome.with_note(Note::SnapshotOutdated));
    }

    let answer = Answer::Known {
        text: &snapshot::as_answer(recorded.output, case, &evaluation.output),
        origin: &file.to_string(),
    };
    let mut snapshot_outcome = with_answer(trial, answer, &evaluation.output)?;

    // This function is called only if the output matched every answer file that the case has.
    let matches_answer = !case.answers.is_empty();
    if matches_answer {
        // The output matches the answer file, so a note that suggests a less strict comparison
        // would be wrong.
        snapshot_outcome
            .notes
            .retain(|note| !matches!(note, Note::NearMiss(_)));
    }

    let outcome = match snapshot_outcome.cause {
        Cause::Passed(_) => {
            evaluation.snapshot = SnapshotState::Agrees;
            if matches_answer {
                answer_outcome
            } else {
                snapshot_outcome
            }
        }
        // The checker rejected the output. `evaluation.snapshot` stays `Irrelevant`, which prevents
        // `judge accept` from recording that output.
        Cause::Rejected { .. } if !matches_answer => {
            snapshot_outcome.with_note(Note::SnapshotWasTheAnswer)
        }
        _ => {
            evaluation.snapshot = SnapshotState::Differs;
            snapshot_outcome.with_note(Note::SnapshotDiffers { matches_answer })
        }
    };
    Ok(outcome)
}

pub fn with_answer(trial: Trial, answer: Answer, output: &[u8]) -> Result<Outcome> {
    if let Some(helper) = &trial.judge.checker
        && !matches!(answer, Answer::Unchecked)
    {
        return checker::run(trial, helper, answer, output);
    }

    match answer {
        Answer::Known { text, origin } => {
            let comparison = trial.judge.problem.comparison();
            Ok(compare_texts(comparison, text, origin, output))
        }
        Answer::OwnOutput | Answer::Unchecked => Ok(Outcome::accepted()),
    }
}

pub(super) fn compare_texts(
    comparison: Comparison,
    expected: &[u8],
    expected_origin: &str,
    output: &[u8],
) -> Outcome {
    let Some(mismatch) = comparison.first_mismatch(expected, output) else {
        return Outcome::accepted();
    };

    let difference = text::difference(expected, output, mismatch);
    let mut outcome = Outcome::new(Cause::Differs {
        summary: difference.summary,
        blamed_offset: text::blamed_offset(expected, output, mismatch),
    });
    if let Some(near_miss) = text::near_miss(comparison, expected, output) {
        outcome.notes.push(Note::NearMiss(near_miss));
    }

    let expected_kind = ExcerptKind::Expected(expected_origin.to_owned());
    outcome.add_excerpt(expected_kind, difference.expected);
    outcome.add_excerpt(ExcerptKind::Actual, difference.actual);
    outcome
}
