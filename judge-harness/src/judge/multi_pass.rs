//! Runs the later passes of a multi-pass problem.
//!
//! A Kattis checker or interactor may accept a run and leave a new input. The solution must then
//! run on that input too. The case passes only when the helper accepts and leaves no more input.

use super::{Answer, Subject, Trial, evidence};
use crate::model::{Evaluation, Note, Outcome};
use crate::roles::Passes;
use anyhow::Result;

/// Real problems have two or three passes, so a helper that asks for more than this never stops.
const MOST_PASSES: usize = 100;

/// Calls `run_pass` on each input that the helper leaves, until a pass fails or no input is left.
/// Returns the evaluation of the last pass, with the highest usage of all passes.
pub(super) fn run_later_passes(
    trial: Trial,
    passes: &Passes,
    first_pass: Evaluation,
    run_pass: impl Fn(&[u8]) -> Result<Evaluation>,
) -> Result<Evaluation> {
    let mut latest = first_pass;
    let mut pass_number = 1;

    while latest.outcome.passed()
        && let Some(input) = passes.take_next_input()?
    {
        pass_number += 1;
        if pass_number > MOST_PASSES {
            let complaint = format!("asks for more than {MOST_PASSES} passes; correct it");
            return Err(passes.helper.error(complaint));
        }

        let earlier_usage = latest.outcome.usage.unwrap_or_default();
        latest = run_pass(&input)?;
        latest.outcome.usage = latest.outcome.usage.map(|usage| usage.max(earlier_usage));
        latest.outcome.notes.push(Note::EndedInPass(pass_number));

        if !latest.outcome.passed() {
            add_evidence_of_pass(trial, pass_number, &input, &mut latest);
        }
    }
    Ok(latest)
}

/// Whether the outcome is from a later pass than the first.
pub(super) fn had_several_passes(outcome: &Outcome) -> bool {
    let mut notes = outcome.notes.iter();
    notes.any(|note| matches!(note, Note::EndedInPass(_)))
}

/// Adds evidence that shows the input of the failed pass, in place of the input of the case.
fn add_evidence_of_pass(
    trial: Trial,
    pass_number: usize,
    input: &[u8],
    evaluation: &mut Evaluation,
) {
    let subject = Subject::Input {
        text: input,
        origin: &format!("pass {pass_number}"),
        answer: Answer::Unchecked,
    };
    evidence::add(Trial { subject, ..trial }, evaluation);
}
