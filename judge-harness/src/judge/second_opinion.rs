//! Asks the brute force and the checker about an output, for a case that has no answer file.

use super::{Answer, Judge, Subject, Trial, compare, evidence};
use crate::cases::Case;
use crate::model::{Evaluation, Limit, Note, Outcome, SnapshotState, Verdict, VerifiedBy};
use crate::roles::{Build, Solved};
use anyhow::Result;

/// What the helpers say about an output.
pub(super) enum Opinion {
    /// No helper found a fault. The value tells which helper looked, if any did.
    NoObjection(VerifiedBy),
    /// A helper rejected the output, or was itself broken. The outcome tells which.
    Objection(Outcome),
}

/// Runs the helpers on a case and its output. The caller decides what to do with their opinion.
pub(super) fn ask(judge: &Judge, case: &Case, output: &[u8]) -> Opinion {
    match run_helpers(judge, case, output) {
        Ok(opinion) => opinion,
        Err(error) => Opinion::Objection(Outcome::error(error)),
    }
}

/// Makes the helpers' objection the outcome of a run, and keeps what was measured of that run.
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

/// Compares the output with the brute force's answer. If there is no brute force, or the input is
/// too large for it, only the checker is asked.
fn run_helpers(judge: &Judge, case: &Case, output: &[u8]) -> Result<Opinion> {
    let trial = judge.trial(Subject::Case(case), Build::Checked);
    let mut brute_broke = None;

    if let Some(brute) = judge.brute()? {
        match &brute.solve(&case.read_input()?)? {
            Solved::Answer(text) => {
                let origin = &brute.source.path;
                return compare_with_brute(trial, Answer::Known { text, origin }, output);
            }
            Solved::TooLarge(failure) if failure.verdict() == Verdict::MemoryLimit => {
                brute_broke = Some(Limit::Memory);
            }
            Solved::TooLarge(_) => brute_broke = Some(Limit::Time),
        }
    }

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

fn compare_with_brute(trial: Trial, answer: Answer, output: &[u8]) -> Result<Opinion> {
    let outcome = compare::with_answer(trial, answer, output)?;
    if outcome.passed() {
        Ok(Opinion::NoObjection(VerifiedBy::Brute))
    } else {
        Ok(Opinion::Objection(outcome.with_note(Note::BruteDisagrees)))
    }
}
