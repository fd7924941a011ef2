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

/// If a report has more cases than this, its table is shortened. The cases of a problem that passed
/// without a note then share one line.
const FOLD_ABOVE: usize = 24;

/// Formats the default report: a short table of verdicts, and the details of the first few
/// failures.
pub fn cases(cases: &[JudgedCase], rerun: Rerun) -> String {
    let problems = by_problem(cases);
    let layout = Layout {
        shown_in_full: positions_shown_in_full(cases)
            .iter()
            .map(|&position| &cases[position])
            .collect(),
        has_many_problems: are_many(&problems),
        has_many_cases: cases.len() > FOLD_ABOVE,
    };

    let mut lines = Vec::new();
    for problem_cases in problems {
        lines.extend(layout.lines_of_problem(problem_cases));
    }

    let mut text = render(&lines);
    for judged in layout.shown_in_full {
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

/// The properties of a whole report that decide which table lines each problem gets.
struct Layout<'a> {
    /// The cases whose details are printed under the table. Their table lines omit the reason for
    /// the verdict, because the details contain it.
    shown_in_full: Vec<&'a JudgedCase>,
    has_many_problems: bool,
    has_many_cases: bool,
}

impl Layout<'_> {
    /// Returns the table lines of one problem. The problem gets a single line if the report has
    /// many problems, or if the solution does not compile.
    fn lines_of_problem(&self, problem_cases: &[JudgedCase]) -> Vec<Line> {
        if problem_cases.iter().any(fails_as_template) {
            self.lines_of_unstarted_problem(problem_cases)
        } else if self.has_many_problems || does_not_compile(problem_cases) {
            vec![self.line_of_whole_problem(problem_cases)]
        } else {
            self.lines_of_cases(problem_cases)
        }
    }

    /// Returns the table lines of a problem whose solution is still the template: one that says
    /// "not started", and one for each case that could not be judged.
    fn lines_of_unstarted_problem(&self, problem_cases: &[JudgedCase]) -> Vec<Line> {
        let mut lines = vec![Line::not_started(problem_cases)];

        for judged in problem_cases {
            if judged.outcome.verdict() == Verdict::Fail {
                lines.push(self.line_of_case(judged));
            }
        }
        lines
    }

    fn line_of_whole_problem(&self, problem_cases: &[JudgedCase]) -> Line {
        let line = Line::of_cases(problem_cases);

        if problem_cases
            .iter()
            .any(|judged| self.has_details_below(judged))
        {
            line.without_remark()
        } else {
            line
        }
    }

    /// Returns one table line for each case. In a long report, the cases that passed without a note
    /// share one line.
    fn lines_of_cases(&self, problem_cases: &[JudgedCase]) -> Vec<Line> {
        let (cases_to_fold, others): (Vec<&JudgedCase>, Vec<&JudgedCase>) = problem_cases
            .iter()
            .partition(|judged| passed_without_note(judged));

        let mut lines = Vec::new();
        if self.has_many_cases && cases_to_fold.len() > 1 {
            lines.push(Line::of_cases(cases_to_fold));
            lines.extend(others.iter().map(|judged| self.line_of_case(judged)));
        } else {
            lines.extend(problem_cases.iter().map(|judged| self.line_of_case(judged)));
        }
        lines
    }

    fn line_of_case(&self, judged: &JudgedCase) -> Line {
        let line = Line::of_case(judged);

        if self.has_details_below(judged) {
            line.without_remark()
        } else {
            line
        }
    }

    /// Returns whether the details of this case are printed under the table.
    fn has_details_below(&self, judged: &JudgedCase) -> bool {
        let mut shown_cases = self.shown_in_full.iter();
        shown_cases.any(|&shown| ptr::eq(shown, judged))
    }
}

/// Returns whether a case passed and has no note for the user.
fn passed_without_note(judged: &JudgedCase) -> bool {
    judged.outcome.passed() && judged.outcome.notes.is_empty()
}
