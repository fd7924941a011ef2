//! Chooses the failed cases that are shown in full under the table of verdicts, and formats them.

use super::about::{About, about};
use super::grouping::{are_many, by_problem, does_not_compile, fails_as_template};
use super::outcome::{in_full, in_full_with_label};
use super::rerun::Rerun;
use super::style::paint;
use crate::judge::JudgedCase;
use crate::language::Diagnostic;
use crate::model::{Cause, Outcome, Verdict};

const MOST_FAILURES_PER_PROBLEM: usize = 3;
/// A report on many problems shows details for at most this many problems, one failed case each.
const MOST_DETAILED_PROBLEMS: usize = 3;

/// Returns the indices in `cases` of the failed cases whose details a report prints.
pub fn positions_shown_in_full(cases: &[JudgedCase]) -> Vec<usize> {
    let problems = by_problem(cases);
    let mut positions = Vec::new();
    let mut problem_start = 0;

    for problem_cases in &problems {
        let most_failures = if are_many(&problems) || does_not_compile(problem_cases) {
            1
        } else {
            MOST_FAILURES_PER_PROBLEM
        };
        let mut failures = failures_worth_showing(problem_cases);
        failures.truncate(most_failures);
        positions.extend(failures.iter().map(|position| problem_start + position));
        problem_start += problem_cases.len();
    }

    if are_many(&problems) {
        positions.truncate(MOST_DETAILED_PROBLEMS);
    }
    positions
}

fn failures_worth_showing(problem_cases: &[JudgedCase]) -> Vec<usize> {
    let mut positions = Vec::new();
    let mut previous_cause = None;

    for (position, judged) in problem_cases.iter().enumerate() {
        if judged.outcome.passed() || fails_as_template(judged) {
            continue;
        }

        // A broken helper fails every case with the same error, which is shown only once.
        let cause = &judged.outcome.cause;
        let repeats_an_error = matches!(cause, Cause::Error(_)) && previous_cause == Some(cause);
        if !repeats_an_error {
            positions.push(position);
        }
        previous_cause = Some(cause);
    }
    positions
}

pub fn details(judged: &JudgedCase, rerun: Rerun) -> String {
    let outcome = &judged.outcome;
    if fails_as_template(judged) {
        let title = about(judged).title();
        let label = paint(Verdict::New, &format!("not started {title}"));
        return in_full_with_label(&label, about(judged), outcome, Some(&rerun(judged)));
    }

    match outcome.verdict() {
        Verdict::CompileError => in_full(About::problem(&judged.judge.problem), outcome, None),
        Verdict::Accepted => in_full(about(judged), outcome, None),
        _ => in_full(about(judged), outcome, Some(&rerun(judged))),
    }
}

/// Formats the details of every case of one problem, or else all of its compile errors.
pub fn all_details(problem_cases: &[JudgedCase], rerun: Rerun) -> String {
    let first = &problem_cases[0];

    if let Cause::DoesNotCompile(errors) = &first.outcome.cause {
        // `in_full` prints only the first few compile errors. The errors are joined into one, so
        // that all of them are printed.
        let texts: Vec<&str> = errors.iter().map(|error| error.text.as_str()).collect();
        let joined = Diagnostic::error(&texts.join("\n\n"));
        let outcome = Outcome {
            cause: Cause::DoesNotCompile(vec![joined]),
            ..first.outcome.clone()
        };
        return in_full(About::problem(&first.judge.problem), &outcome, None);
    }

    let mut text = String::new();
    for judged in problem_cases {
        text += &details(judged, rerun);
    }
    text
}
