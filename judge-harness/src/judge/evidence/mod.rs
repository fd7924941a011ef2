//! Collects the details that a report shows for a failed case: the input, the answer, the output,
//! stderr, and the likely causes.

mod compile_error;
mod edition;
mod interaction;
mod io_block;
mod likely_causes;
mod local_code;

pub use compile_error::compile_error;

use super::{Answer, Subject, Trial};
use crate::cases::{Case, snapshot};
use crate::language::crash;
use crate::model::{Cause, Evaluation, Excerpt, ExcerptKind, Failure, Note, Outcome};
use crate::text::excerpt;

pub const FEW_ROWS: usize = 4;
/// Without an answer, the user must read the output to see whether it is right. So the report shows
/// more rows of the output.
const UNCHECKED_OUTPUT_ROWS: usize = 10;

/// Adds excerpts of the input, answer, output and stderr to the outcome, and notes on the likely
/// causes of a failure. Does nothing if the outcome already has an excerpt of the input.
pub fn add(trial: Trial, evaluation: &mut Evaluation) {
    let much_stderr_kib = evaluation.much_stderr_kib();
    let outcome = &mut evaluation.outcome;
    let output = &evaluation.output;
    let solution_has_run = outcome.usage.is_some();

    // Do not add the excerpts twice. In a multi-pass problem, `run_later_passes` has already called
    // this function if the second or a later run of the solution failed.
    let first = outcome.excerpts.first();
    if first.is_some_and(|excerpt| matches!(excerpt.kind, ExcerptKind::Input(_))) {
        return;
    }

    if let Some(transcript) = &evaluation.transcript {
        outcome.excerpts.insert(0, interaction::excerpt(transcript));
    } else if solution_has_run && outcome.excerpts.is_empty() {
        // A comparison that found a difference would already have added these two excerpts.
        add_answer_excerpt(trial.subject, outcome);
        let most_rows = match outcome.cause {
            Cause::NoAnswer => UNCHECKED_OUTPUT_ROWS,
            _ => FEW_ROWS,
        };
        outcome.add_excerpt(ExcerptKind::Output, excerpt::view(output, most_rows));
    }
    let is_stderr_whole = trial.limits.keeps_all_stderr && evaluation.stderr_cut_bytes == 0;
    add_stderr_excerpt(&evaluation.stderr, is_stderr_whole, outcome);
    insert_input_excerpt_first(trial.subject, outcome);

    if outcome.cause == Cause::NoAnswer && !excerpt::is_small(output) {
        outcome.notes.push(Note::OutputIsCut);
    }

    let is_out_of_time = matches!(
        outcome.cause,
        Cause::Failed(Failure::Cpu { .. } | Failure::Idle { .. })
    );
    if is_out_of_time && let Some(kib) = much_stderr_kib {
        outcome.notes.push(Note::MuchStderr { kib });
    }

    let only_snapshot_differs = outcome.notes.contains(&Note::SnapshotDiffers {
        matches_answer: true,
    });
    let solution_may_be_wrong =
        !only_snapshot_differs && !matches!(outcome.cause, Cause::Passed(_) | Cause::Error(_));
    if solution_has_run && solution_may_be_wrong {
        likely_causes::add(trial, outcome);
        if let Subject::Case(case) = trial.subject {
            outcome.notes.extend(trial.judge.note_on_local_code(case));
        }
    }
}

fn insert_input_excerpt_first(subject: Subject, outcome: &mut Outcome) {
    let Ok(input) = subject.input() else {
        return;
    };
    let origin = match subject {
        Subject::Case(case) => case.input.to_string(),
        Subject::Input { origin, .. } => origin.to_owned(),
    };

    let excerpt = Excerpt {
        kind: ExcerptKind::Input(origin),
        rows: excerpt::view(&input, FEW_ROWS),
    };
    outcome.excerpts.insert(0, excerpt);
}

fn add_answer_excerpt(subject: Subject, outcome: &mut Outcome) {
    let answer = match subject {
        Subject::Case(case) => answer_excerpt_of_case(case),
        Subject::Input { answer, .. } => match answer {
            Answer::Known { text, origin } => Some(answer_excerpt(text, origin.to_owned())),
            Answer::OwnOutput | Answer::Unchecked => None,
        },
    };
    outcome.excerpts.extend(answer);
}

/// Returns an excerpt of the case's first answer file. Without an answer file, it uses the case's
/// snapshot (recorded output), if that is up to date.
fn answer_excerpt_of_case(case: &Case) -> Option<Excerpt> {
    if let Some(file) = case.answers.first() {
        let answer = file.read().ok()?;
        return Some(answer_excerpt(&answer, file.to_string()));
    }

    let file = case.snapshot.as_ref()?;
    let recorded = snapshot::parse(file.read_raw().ok()?)?;
    if !recorded.is_current(case).ok()? {
        return None;
    }
    Some(answer_excerpt(&recorded.output, file.to_string()))
}

fn answer_excerpt(answer: &[u8], origin: String) -> Excerpt {
    Excerpt {
        kind: ExcerptKind::Expected(origin),
        rows: excerpt::view(answer, FEW_ROWS),
    }
}

fn add_stderr_excerpt(stderr: &str, shows_all: bool, outcome: &mut Outcome) {
    let stderr = crash::without_boilerplate(stderr);
    if stderr.trim().is_empty() {
        return;
    }

    if shows_all {
        outcome.add_excerpt(ExcerptKind::AllOfStderr, excerpt::whole(stderr.as_bytes()));
    } else {
        outcome.add_excerpt(ExcerptKind::Stderr, excerpt::both_ends(&stderr));
    }
}
