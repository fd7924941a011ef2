//! Chooses the failures that are shown in full under a table, and shows them.

use super::about::{About, about};
use super::grouping::{are_many, by_problem, does_not_compile, fails_as_template};
use super::outcome::in_full;
use super::rerun::Rerun;
use crate::judge::JudgedCase;
use crate::language::Diagnostic;
use crate::model::{Cause, Outcome, Verdict};

/// The most failures of one problem that are shown in full.
const MOST_FAILURES_PER_PROBLEM: usize = 3;
/// In a report on many problems, this many problems get their first failure shown in full.
const MOST_DETAILED_PROBLEMS: usize = 3;

/// The positions in `cases` of the failures that a report shows in full.
pub fn positions_shown_in_full(cases: &[JudgedCase]) -> Vec<usize> {
    let problems = by_problem(cases);
    let mut positions = Vec::new();
    let mut problem_start = 0;

    for problem_cases in &problems {
        let most = if are_many(&problems) || does_not_compile(problem_cases) {
            1
        } else {
            MOST_FAILURES_PER_PROBLEM
        };
        for position in failures_worth_showing(problem_cases).into_iter().take(most) {
            positions.push(problem_start + position);
        }
        problem_start += problem_cases.len();
    }

    if are_many(&problems) {
        positions.truncate(MOST_DETAILED_PROBLEMS);
    }
    positions
}

/// The positions of those failures of one problem that tell the user something new.
fn failures_worth_showing(problem_cases: &[JudgedCase]) -> Vec<usize> {
    let mut positions = Vec::new();
    let mut previous_cause = None;

    for (position, judged) in problem_cases.iter().enumerate() {
        if judged.outcome.passed() || fails_as_template(judged) {
            continue;
        }

        // One broken helper fails every case with the same error.
        let cause = &judged.outcome.cause;
        let repeats_an_error = matches!(cause, Cause::Error(_)) && previous_cause == Some(cause);
        if !repeats_an_error {
            positions.push(position);
        }
        previous_cause = Some(cause);
    }
    positions
}

/// Shows one case in full. A failure ends with the command that repeats the case.
pub fn details(judged: &JudgedCase, rerun: Rerun) -> String {
    let outcome = &judged.outcome;

    match outcome.verdict() {
        Verdict::CompileError => in_full(About::problem(&judged.judge.problem), outcome, None),
        Verdict::Accepted => in_full(about(judged), outcome, None),
        _ => in_full(about(judged), outcome, Some(&rerun(judged))),
    }
}

/// Shows every case of one problem in full, or every error if the solution does not compile.
pub fn all_details(problem_cases: &[JudgedCase], rerun: Rerun) -> String {
    let first = &problem_cases[0];

    if let Cause::DoesNotCompile(errors) = &first.outcome.cause {
        // A report shows only the first few errors, so all of them are joined into one.
        let texts: Vec<&str> = errors.iter().map(|error| error.text.as_str()).collect();
        let joined = Diagnostic::error(&texts.join("\n\n"));
        let outcome = Outcome {
            cause: Cause::DoesNotCompile(vec![joined]),
            ..first.outcome.clone()
        };
        return in_full(About::problem(&first.judge.problem), &outcome, None);
    }

    problem_cases
        .iter()
        .map(|judged| details(judged, rerun))
        .collect()
}
