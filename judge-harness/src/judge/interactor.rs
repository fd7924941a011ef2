//! Judges a solution to an interactive problem.

use super::{Answer, Subject, Trial, compare, multi_pass, trust};
use crate::model::{Evaluation, Outcome};
use crate::process::OnLine;
use crate::roles::{Contestant, Helper, Passes};
use anyhow::Result;

struct KnownAnswer {
    text: Vec<u8>,
    origin: String,
}

/// Runs the solution together with the interactor. If the interactor asks for another run with a
/// new input, both programs run again. The interactor gives the verdict, so a case needs no answer
/// and no snapshot.
pub(super) fn run(
    trial: Trial,
    interactor: &Helper,
    on_line: Option<OnLine>,
) -> Result<Evaluation> {
    let answer = read_answer(trial.subject)?;
    let answer_text = answer.as_ref().map(|answer| answer.text.as_slice());
    let passes = Passes::start(interactor)?;
    let contestant = Contestant {
        solution: &trial.judge.solution,
        build: trial.build,
        limits: trial.limits,
    };

    let input = trial.subject.input()?;
    let first_pass = passes.interact(contestant, &input, answer_text, on_line)?;
    let mut evaluation = multi_pass::run_later_passes(trial, &passes, first_pass, |input| {
        passes.interact(contestant, input, answer_text, on_line)
    })?;
    if !evaluation.outcome.passed() {
        return Ok(evaluation);
    }

    let trusted =
        trust::require_of_interactor(trial.judge, interactor, &input, answer_text, &evaluation);
    if let Err(error) = trusted {
        evaluation.conclude(Outcome::error(error));
    } else if interactor.can_write_tout() {
        judge_interactor_output(trial, answer.as_ref(), &mut evaluation);
    }
    Ok(evaluation)
}

fn read_answer(subject: Subject) -> Result<Option<KnownAnswer>> {
    match subject {
        Subject::Case(case) => {
            let Some(file) = case.answers.first() else {
                return Ok(None);
            };
            Ok(Some(KnownAnswer {
                text: file.read()?,
                origin: file.to_string(),
            }))
        }
        Subject::Input { answer, .. } => {
            let Answer::Known { text, origin } = answer else {
                return Ok(None);
            };
            Ok(Some(KnownAnswer {
                text: text.to_vec(),
                origin: origin.to_owned(),
            }))
        }
    }
}

/// Judges the text that an interactor wrote to its output file, which testlib calls `tout`. If the
/// problem has a checker, the checker decides. Otherwise the text is compared with the answer,
/// unless the text is empty or there is no answer.
fn judge_interactor_output(
    trial: Trial,
    answer: Option<&KnownAnswer>,
    evaluation: &mut Evaluation,
) {
    // An interactor that gives the verdict alone leaves its output file empty.
    let is_comparable = answer.is_some() && !evaluation.output.is_empty();
    if trial.judge.checker.is_none() && !is_comparable {
        return;
    }

    // If there is no answer here, the problem has a checker. That checker gets an empty answer
    // file.
    let answer = match answer {
        Some(KnownAnswer { text, origin }) => Answer::Known { text, origin },
        None => Answer::Known {
            text: b"",
            origin: "the missing .out file",
        },
    };
    let compared = compare::with_answer(trial, answer, &evaluation.output);
    evaluation.conclude(compared.unwrap_or_else(Outcome::error));
}
