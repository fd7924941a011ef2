//! Runs the solution again in problems where one case needs several runs. Each run is a *pass*.
//!
//! A checker or an interactor in the Kattis format may accept a run and write a new input file. The
//! solution must then run on that input too. The case is accepted only when the checker or
//! interactor accepts a run and writes no new input.

use super::{Answer, Subject, Trial, evidence};
use crate::model::{Evaluation, Note, Outcome};
use crate::roles::Passes;
use anyhow::Result;

/// Real problems need two or three passes. A helper that asks for more than this is assumed to be
/// in an endless loop.
const MAX_PASSES: usize = 100;

/// Calls `run_pass` on each new input that the checker or interactor writes, until a run fails or
/// there is no new input. Returns the result of the last run, with the highest time and memory
/// usage of all runs.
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
        if pass_number > MAX_PASSES {
            let complaint = format!(
                "asks for more than {MAX_PASSES} passes; it must not write nextpass.in after the \
                 last pass"
            );
            return Err(passes.helper.error(complaint));
        }

        let earlier_usage = latest.outcome.usage.unwrap_or_default();
        latest = run_pass(&input)?;
        latest.outcome.usage = latest.outcome.usage.map(|usage| usage.max(earlier_usage));
        latest.outcome.notes.push(Note::EndedInPass(pass_number));

        if !latest.outcome.passed() {
            // The report shows the input of this pass, and not the case's input file.
            let subject = Subject::Input {
                text: &input,
                origin: &format!("pass {pass_number}"),
                answer: Answer::Unchecked,
            };
            evidence::add(Trial { subject, ..trial }, &mut latest);
        }
    }
    Ok(latest)
}

pub(super) fn had_several_passes(outcome: &Outcome) -> bool {
    let mut notes = outcome.notes.iter();
    notes.any(|note| matches!(note, Note::EndedInPass(_)))
}
