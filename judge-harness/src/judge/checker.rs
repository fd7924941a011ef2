//! Judges an output with the problem's checker.

use super::evidence::FEW_ROWS;
use super::{Answer, Trial, multi_pass, trust};
use crate::model::{Cause, ExcerptKind, Outcome};
use crate::roles::{Helper, Passes};
use crate::text::excerpt;
use anyhow::Result;

/// A checker asks for another run of the solution by writing the file `nextpass.in`.
const NEXT_PASS: &str = "nextpass";

/// Runs the checker on an output. In a multi-pass problem, the checker can reply with a new input.
/// The solution then runs on that input, and its new output is checked too.
pub(super) fn run(
    trial: Trial,
    checker: &Helper,
    answer: Answer,
    output: &[u8],
) -> Result<Outcome> {
    let passes = Passes::start(checker)?;
    let input = trial.subject.input()?;
    let first_pass = check_one_pass(&passes, &input, output, answer)?;

    let last_pass = multi_pass::run_later_passes(trial, &passes, first_pass.into(), |input| {
        let mut run = trial.run_solution(input.into())?;
        if run.outcome.passed() {
            run.conclude(check_one_pass(&passes, input, &run.output, answer)?);
        }
        Ok(run)
    })?;

    if last_pass.outcome.passed() {
        let answer = answer.text().unwrap_or(output);
        trust::require_of_checker(trial.judge, checker, &input, output, answer)?;
    }
    Ok(last_pass.outcome)
}

pub(super) fn is_multi_pass(checker: &Helper) -> bool {
    String::from_utf8_lossy(&checker.source.code).contains(NEXT_PASS)
}

/// Returns whether the checker would reject a solution that prints exactly `answer`.
///
/// Returns `false` for a multi-pass checker, which makes the solution run several times. The answer
/// file then describes the last run, so the checker may rightly reject it in the first run.
pub(super) fn rejects_answer(trial: Trial, answer: &[u8]) -> bool {
    let Some(checker) = &trial.judge.checker else {
        return false;
    };
    if is_multi_pass(checker) {
        return false;
    }

    check_answer_as_output(trial, checker, answer).is_ok_and(|outcome| {
        matches!(
            outcome.cause,
            Cause::Rejected {
                is_partial: false,
                ..
            }
        )
    })
}

fn check_answer_as_output(trial: Trial, checker: &Helper, answer: &[u8]) -> Result<Outcome> {
    let input = trial.subject.input()?;
    Passes::start(checker)?.check(&input, answer, answer, "the answer")
}

fn check_one_pass(passes: &Passes, input: &[u8], output: &[u8], answer: Answer) -> Result<Outcome> {
    // If the checker gives no verdict, the error says to fix either the checker or `other_suspect`.
    let Answer::Known { text, origin } = answer else {
        let other_suspect = "the solution. There is no answer file, so the checker got the \
                             solution's output as the answer too";
        return passes.check(input, output, output, other_suspect);
    };

    let other_suspect = format!("{origin} if that file is wrong");
    let mut outcome = passes.check(input, output, text, &other_suspect)?;
    if !outcome.passed() {
        let answer_kind = ExcerptKind::OneRightAnswer(origin.to_owned());
        outcome.add_excerpt(answer_kind, excerpt::view(text, FEW_ROWS));
        outcome.add_excerpt(ExcerptKind::Actual, excerpt::view(output, FEW_ROWS));
    }
    Ok(outcome)
}
