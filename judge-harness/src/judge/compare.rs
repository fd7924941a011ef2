//! Decides whether an output is right: by an answer, a snapshot, a checker or an interactor.

use super::evidence::FEW_ROWS;
use super::{Subject, Trial};
use crate::cases::{Case, snapshot};
use crate::hint;
use crate::model::{Cause, Evaluation, ExcerptKind, Note, Outcome, SnapshotState};
use crate::process::OnLine;
use crate::roles::{Helper, Passes};
use crate::text::{self, excerpt};
use anyhow::{Result, bail, ensure};

/// Problems have two or three, so more means a helper that never accepts.
const MOST_PASSES: usize = 100;

/// What an output is compared with.
#[derive(Clone, Copy)]
pub enum Answer<'a> {
    /// `origin` tells where the text is from.
    Known {
        text: &'a [u8],
        origin: &'a str,
    },
    /// A checker can still tell whether an output is valid, with that as the answer too.
    OwnOutput,
    Unchecked,
}

/// Answers come first: a snapshot only tells what the solution once printed.
pub(super) fn with_case(trial: Trial, case: &Case, evaluation: &mut Evaluation) -> Result<Outcome> {
    let (output, state) = (&evaluation.output, &mut evaluation.snapshot);
    let mut by_answer = Outcome::new(Cause::NoAnswer);
    for file in &case.answers {
        let (text, origin) = (&file.read()?, &file.to_string());
        by_answer = with_answer(trial, Answer::Known { text, origin }, output)?;
        // A first pass's output is no answer for the later ones.
        if !by_answer.passed()
            || by_answer
                .notes
                .iter()
                .any(|note| matches!(note, Note::Pass(_)))
        {
            return Ok(by_answer);
        }
    }
    let Some(file) = &case.snapshot else {
        *state = SnapshotState::Missing;
        return Ok(by_answer);
    };
    let Some(recorded) = snapshot::parse(file.read_raw()?) else {
        *state = SnapshotState::Differs;
        let update = hint::quoted(&["accept", "--update", &case.id]);
        bail!("{file} is not an insta snapshot; restore it, or record it anew with {update}");
    };
    if !recorded.is_current(case)? {
        *state = SnapshotState::Outdated;
        return Ok(by_answer.with_note(Note::SnapshotOutdated));
    }
    let (text, origin) = (&recorded.output, &file.to_string());
    let outcome = with_answer(trial, Answer::Known { text, origin }, output)?;
    let matches_answer = !case.answers.is_empty();
    Ok(match outcome.cause {
        Cause::Passed(_) => {
            *state = SnapshotState::Agrees;
            if matches_answer { by_answer } else { outcome }
        }
        Cause::Rejected { .. } if !matches_answer => outcome.with_note(Note::SnapshotWasTheAnswer),
        _ => {
            *state = SnapshotState::Differs;
            outcome.with_note(Note::SnapshotDiffers { matches_answer })
        }
    })
}

/// By the checker, if there is one.
pub fn with_answer(trial: Trial, answer: Answer, output: &[u8]) -> Result<Outcome> {
    let (text, origin) = match (answer, &trial.judge.checker) {
        (Answer::Known { .. } | Answer::OwnOutput, Some(checker)) => {
            return by_checker(trial, checker, answer, output);
        }
        (Answer::Known { text, origin }, None) => (text, origin),
        (Answer::OwnOutput | Answer::Unchecked, _) => return Ok(Outcome::pass()),
    };
    let comparison = trial.judge.problem.comparison();
    let Some(mismatch) = comparison.first_mismatch(text, output) else {
        return Ok(Outcome::pass());
    };
    let difference = text::difference(text, output, mismatch);
    let mut outcome = Outcome::new(Cause::Differs {
        summary: difference.summary,
        offset: mismatch.actual,
    });
    outcome
        .notes
        .extend(text::near_miss(comparison, text, output).map(Note::NearMiss));
    outcome.show(
        ExcerptKind::Expected(origin.to_owned()),
        difference.expected,
    );
    outcome.show(ExcerptKind::Actual, difference.actual);
    Ok(outcome)
}

fn by_checker(trial: Trial, checker: &Helper, answer: Answer, output: &[u8]) -> Result<Outcome> {
    let passes = Passes::start(checker)?;
    let check = |input: &[u8], output: &[u8]| {
        let Answer::Known { text, origin } = answer else {
            let suspect = ", or the solution, whose output stood in for the answer";
            return passes.check(input, output, output, suspect);
        };
        let mut outcome = passes.check(
            input,
            output,
            text,
            &format!(", or {origin} if that is wrong"),
        )?;
        if !outcome.passed() {
            let kind = ExcerptKind::OneRightAnswer(origin.to_owned());
            outcome.show(kind, excerpt::view(text, FEW_ROWS));
            outcome.show(ExcerptKind::Actual, excerpt::view(output, FEW_ROWS));
        }
        Ok(outcome)
    };
    let first = check(&trial.subject.input()?, output)?;
    let last = run_later_passes(trial, &passes, first.into(), |input| {
        let mut run = trial
            .judge
            .solution
            .run(trial.build, Some(input.into()), trial.limits)?;
        if run.outcome.passed() {
            run.conclude(check(input, &run.output)?);
        }
        Ok(run)
    });
    Ok(last?.outcome)
}

/// A Kattis helper that leaves another input has not accepted yet.
fn run_later_passes(
    trial: Trial,
    passes: &Passes,
    mut last: Evaluation,
    run_pass: impl Fn(&[u8]) -> Result<Evaluation>,
) -> Result<Evaluation> {
    let mut number = 1;
    while last.outcome.passed()
        && let Some(input) = passes.take_next_input()?
    {
        number += 1;
        ensure!(
            number <= MOST_PASSES,
            passes.helper.error(format!(
                "asks for more than {MOST_PASSES} passes; correct it"
            ))
        );
        let earlier = last.outcome.usage;
        last = run_pass(&input)?;
        last.outcome.usage = last
            .outcome
            .usage
            .map(|used| used.max(earlier.unwrap_or_default()));
        last.outcome.notes.push(Note::Pass(number));
        if !last.outcome.passed() {
            let origin = &format!("pass {number}");
            let subject = Subject::Input {
                text: &input,
                origin,
                answer: Answer::Unchecked,
            };
            last = Trial { subject, ..trial }.with_evidence(last);
        }
    }
    Ok(last)
}

/// The interactor is the evidence, so a case needs no answer and no snapshot.
pub(super) fn by_interactor(
    trial: Trial,
    interactor: &Helper,
    on_line: Option<OnLine>,
) -> Result<Evaluation> {
    let (answer, origin) = match trial.subject {
        Subject::Case(Case { answers, .. }) if !answers.is_empty() => {
            (Some(answers[0].read()?), answers[0].to_string())
        }
        Subject::Input {
            answer: Answer::Known { text, origin },
            ..
        } => (Some(text.to_vec()), origin.to_owned()),
        _ => (None, "the lack of a .out".to_owned()),
    };
    let (passes, solution) = (
        Passes::start(interactor)?,
        (&trial.judge.solution, trial.build, trial.limits),
    );
    let interact = |input: &[u8]| passes.interact(solution, input, answer.as_deref(), on_line);
    let mut evaluation =
        run_later_passes(trial, &passes, interact(&trial.subject.input()?)?, interact)?;
    // What a testlib interactor wrote down is the output, for the checker or else the answer.
    let is_judged =
        trial.judge.checker.is_some() || answer.is_some() && !evaluation.output.is_empty();
    if evaluation.outcome.passed() && interactor.has_tout() && is_judged {
        let answer = Answer::Known {
            text: answer.as_deref().unwrap_or_default(),
            origin: &origin,
        };
        let outcome = with_answer(trial, answer, &evaluation.output);
        evaluation.conclude(outcome.unwrap_or_else(Outcome::error));
    }
    Ok(evaluation)
}
