//! Formats the report on many cases: a table of verdicts, and then the details of some cases.

pub use super::about::about;
pub use super::details::{details, positions_shown_in_full};
pub use super::grouping::is_not_started;
pub use super::rerun::rerun_by_test;
pub use super::summary::summary;

use super::details::all_details;
use super::grouping::{are_many, by_problem, does_not_compile, fails_as_template};
use super::line::{Line, render};
use super::rerun::Rerun;
use crate::judge::JudgedCase;
use crate::model::Verdict;
use std::ptr;

/// If a report has more cases than this, it shortens the table. For each problem, one line then
/// covers all cases that passed without a note.
const FOLD_ABOVE: usize = 24;

/// Formats the default report: a short table of verdicts, and the details of the first few
/// failures.
pub fn cases(cases: &[JudgedCase], rerun: Rerun) -> String {
    let problems = by_problem(cases);
    let shown_in_full: Vec<&JudgedCase> = positions_shown_in_full(cases)
        .iter()
        .map(|&position| &cases[position])
        .collect();

    // The details of a case contain its remark, so the table leaves that remark out.
    let has_details =
        |judged: &JudgedCase| shown_in_full.iter().any(|&shown| ptr::eq(shown, judged));
    let line_of_case = |judged: &JudgedCase| {
        let line = Line::of_case(judged);
        if has_details(judged) {
            line.without_remark()
        } else {
            line
        }
    };

    let mut lines = Vec::new();
    for &problem_cases in &problems {
        if problem_cases.iter().any(fails_as_template) {
            let not_judged = problem_cases
                .iter()
                .filter(|judged| judged.outcome.verdict() == Verdict::Fail);
            lines.push(Line::not_started(problem_cases));
            lines.extend(not_judged.map(line_of_case));
        } else if are_many(&problems) || does_not_compile(problem_cases) {
            let mut line = Line::of_cases(problem_cases);
            if problem_cases.iter().any(has_details) {
                line = line.without_remark();
            }
            lines.push(line);
        } else {
            let (plain_passes, others): (Vec<_>, Vec<_>) = problem_cases
                .iter()
                .partition(|judged| passed_without_note(judged));

            if cases.len() > FOLD_ABOVE && plain_passes.len() > 1 {
                lines.push(Line::of_cases(plain_passes));
                lines.extend(others.into_iter().map(line_of_case));
            } else {
                lines.extend(problem_cases.iter().map(line_of_case));
            }
        }
    }

    let mut text = render(&lines);
    for judged in shown_in_full {
        text += &details(judged, rerun);
    }
    text
}

/// Formats the `--verbose` report: a table line for every case, and then the details of every case.
pub fn verbose(cases: &[JudgedCase], rerun: Rerun) -> String {
    let mut lines = Vec::new();
    for problem_cases in by_problem(cases) {
        if problem_cases.iter().any(fails_as_template) {
            lines.push(Line::not_started(problem_cases));
        }
        for judged in problem_cases {
            if !fails_as_template(judged) {
                lines.push(Line::of_case(judged).without_remark());
            }
        }
    }

    let mut text = render(&lines);
    for problem_cases in by_problem(cases) {
        text += &all_details(problem_cases, rerun);
    }
    text
}

/// Formats all cases of one problem as a single table line.
pub fn folded(cases: &[JudgedCase]) -> String {
    render(&[Line::of_cases(cases).without_remark()])
}

fn passed_without_note(judged: &JudgedCase) -> bool {
    judged.outcome.passed() && judged.outcome.notes.is_empty()
}
