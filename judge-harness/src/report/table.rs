//! Reports many cases: a table of verdicts, and under the table some cases in full.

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

/// In a report on more cases than this, the plain passes of a problem share one line.
const FOLD_ABOVE: usize = 24;

/// The usual report: a table that stays short, and the first few failures in full.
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

/// The long report: a line for every case, and then every case in full.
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

/// The shortest report: one line for all the cases of one problem.
pub fn folded(cases: &[JudgedCase]) -> String {
    render(&[Line::of_cases(cases).without_remark()])
}

/// The facts about a whole report that decide which lines each problem gets.
struct Layout<'a> {
    /// The cases that follow the table in full. Their lines need no remark.
    shown_in_full: Vec<&'a JudgedCase>,
    has_many_problems: bool,
    has_many_cases: bool,
}

impl Layout<'_> {
    fn lines_of_problem(&self, problem_cases: &[JudgedCase]) -> Vec<Line> {
        if problem_cases.iter().any(fails_as_template) {
            self.lines_of_unstarted_problem(problem_cases)
        } else if self.has_many_problems || does_not_compile(problem_cases) {
            vec![self.line_of_whole_problem(problem_cases)]
        } else {
            self.lines_of_cases(problem_cases)
        }
    }

    /// Returns the line that says "not started", and a line for each case that could not be judged.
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

        if problem_cases.iter().any(|judged| self.is_in_full(judged)) {
            line.without_remark()
        } else {
            line
        }
    }

    /// Gives each case a line, except that the plain passes share one line in a long report.
    fn lines_of_cases(&self, problem_cases: &[JudgedCase]) -> Vec<Line> {
        let (plain_passes, others): (Vec<&JudgedCase>, Vec<&JudgedCase>) = problem_cases
            .iter()
            .partition(|judged| is_plain_pass(judged));

        let mut lines = Vec::new();
        if self.has_many_cases && plain_passes.len() > 1 {
            lines.push(Line::of_cases(plain_passes));
            lines.extend(others.iter().map(|judged| self.line_of_case(judged)));
        } else {
            lines.extend(problem_cases.iter().map(|judged| self.line_of_case(judged)));
        }
        lines
    }

    fn line_of_case(&self, judged: &JudgedCase) -> Line {
        let line = Line::of_case(judged);

        if self.is_in_full(judged) {
            line.without_remark()
        } else {
            line
        }
    }

    fn is_in_full(&self, judged: &JudgedCase) -> bool {
        let mut shown_cases = self.shown_in_full.iter();
        shown_cases.any(|&shown| ptr::eq(shown, judged))
    }
}

/// Whether a case passed with no note for the user to read.
fn is_plain_pass(judged: &JudgedCase) -> bool {
    judged.outcome.passed() && judged.outcome.notes.is_empty()
}
