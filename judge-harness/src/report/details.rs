//! Selects the failed cases whose details (input, answer and output) are printed under the table of
//! verdicts, and formats those details.

use super::about::{About, about};
use super::grouping::{are_many, by_problem, does_not_compile, fails_as_template};
use super::outcome::{in_full, in_full_as_not_started};
use super::rerun::Rerun;
use crate::judge::JudgedCase;
use crate::language::Diagnostic;
use crate::model::{Cause, Outcome, Verdict};

/// For each problem, details are printed for at most this many failed cases.
const MOST_FAILURES_PER_PROBLEM: usize = 3;
/// When many problems are tested, details are printed for at most this many problems, and only for
/// the first failed case of each.
const MOST_DETAILED_PROBLEMS: usize = 3;

/// Returns the indices in `cases` of the failed cases whose details a report prints.
pub fn positions_shown_in_full(cases: &[JudgedCase]) -> Vec<usize> {
    let problems = by_problem(cases);
    let mut positions = Vec::new();
    // The index in `cases` of the first case of the current problem.
    let mut problem_start = 0;

    for problem_cases in &problems {
        let most_failures = if are_many(&problems) || does_not_compile(problem_cases) {
            1
        } else {
            MOST_FAILURES_PER_PROBLEM
        };
        for position in failures_worth_showing(problem_cases)
            .into_iter()
            .take(most_failures)
        {
            positions.push(problem_start + position);
        }
        problem_start += problem_cases.len();
    }

    if are_many(&problems) {
        positions.truncate(MOST_DETAILED_PROBLEMS);
    }
    positions
}

/// Returns the indices of one problem's failed cases, except for two kinds: a case that repeats the
/// error of the previous failed case, and a case that fails only because the solution is still the
/// unedited template.
fn failures_worth_showing(problem_cases: &[JudgedCase]) -> Vec<usize> {
    let mut positions = Vec::new();
    let mut previous_cause = None;

    for (position, judged) in problem_cases.iter().enumerate() {
        if judged.outcome.passed() || fails_as_template(judged) {
            continue;
        }

        // A broken helper program, such as a checker, fails every case with the same error. That
        // error is shown only once.
        let cause = &judged.outcome.cause;
        let repeats_an_error = matches!(cause, Cause::Error(_)) && previous_cause == Some(cause);
        if !repeats_an_error {
            positions.push(position);
        }
        previous_cause = Some(cause);
    }
    positions
}

/// Formats the details of one case. If the case failed, the text ends with the command that runs
/// the case again.
pub fn details(judged: &JudgedCase, rerun: Rerun) -> String {
    let outcome = &judged.outcome;
    if fails_as_template(judged) {
        return in_full_as_not_started(about(judged), outcome, &rerun(judged));
    }

    match outcome.verdict() {
        Verdict::CompileError => in_full(About::problem(&judged.judge.problem), outcome, None),
        Verdict::Accepted => in_full(about(judged), outcome, None),
        _ => in_full(about(judged), outcome, Some(&rerun(judged))),
    }
}

/// Formats the details of every case of one problem. If the solution does not compile, it formats
/// all compile errors instead.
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
