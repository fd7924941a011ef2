//! Verifies an output with the brute force or the checker, for a case that has no answer file.

use super::{Answer, Judge, Subject, compare, evidence};
use crate::cases::Case;
use crate::model::{Evaluation, Limit, Note, Outcome, SnapshotState, Verdict, VerifiedBy};
use crate::roles::{Build, Solved};
use anyhow::Result;

pub(super) enum Opinion {
    /// Neither the brute force nor the checker rejected the output. The value says which of them
    /// confirmed it, if any did.
    NoObjection(VerifiedBy),
    /// The brute force or the checker rejected the output, or failed to run.
    Objection(Outcome),
}

/// The caller decides whether the opinion changes the case's verdict.
pub(super) fn ask(judge: &Judge, case: &Case, output: &[u8]) -> Opinion {
    match verify_with_brute_or_checker(judge, case, output) {
        Ok(opinion) => opinion,
        Err(error) => Opinion::Objection(Outcome::error(error)),
    }
}

/// Replaces the outcome of a run with `objection`, which came from the brute force or the checker.
/// The run's measured time and memory are kept.
pub(super) fn apply_objection(
    judge: &Judge,
    case: &Case,
    objection: Outcome,
    evaluation: &mut Evaluation,
) {
    evaluation.outcome = Outcome {
        usage: evaluation.outcome.usage,
        ..objection
    };
    evaluation.snapshot = SnapshotState::Irrelevant;

    let trial = judge.trial(Subject::Case(case), Build::Checked);
    evidence::add(trial, evaluation);
}

/// Compares the output with the brute force's answer. If there is no brute force, or it runs out of
/// time or memory, only the checker is used.
fn verify_with_brute_or_checker(judge: &Judge, case: &Case, output: &[u8]) -> Result<Opinion> {
    let trial = judge.trial(Subject::Case(case), Build::Checked);
    let mut brute_broke = None;

    if let Some(brute) = judge.brute()? {
        match &judge.ask_brute(brute, &case.read_input()?)? {
            Solved::Answer(text) => {
                let origin = &brute.source.path;
                let outcome = compare::with_answer(trial, Answer::Known { text, origin }, output)?;
                return Ok(if outcome.passed() {
                    Opinion::NoObjection(VerifiedBy::Brute)
                } else {
                    Opinion::Objection(outcome.with_note(Note::BruteDisagrees))
                });
            }
            Solved::TooLarge(failure) if failure.verdict() == Verdict::MemoryLimit => {
                brute_broke = Some(Limit::Memory);
            }
            Solved::TooLarge(_) => brute_broke = Some(Limit::Time),
        }
    }

    // No answer is known. If there is no checker either, this comparison accepts every output.
    let outcome = compare::with_answer(trial, Answer::OwnOutput, output)?;
    if !outcome.passed() {
        return Ok(Opinion::Objection(outcome));
    }

    let verified_by = if judge.checker.is_some() {
        VerifiedBy::Checker
    } else {
        VerifiedBy::Nothing { brute_broke }
    };
    Ok(Opinion::NoObjection(verified_by))
}
