//! One line in a table of verdicts.

use super::about::about;
use super::style::{code, paint, usage};
use super::{advice, reason};
use crate::judge::JudgedCase;
use crate::model::{Problem, Verdict};
use crate::process::Usage;
use crate::text::{count, excerpt};
use unicode_width::UnicodeWidthStr;

/// Names are padded to at most this width, so that one long name does not widen every line.
const MOST_NAME_WIDTH: usize = 44;

/// The columns of one line in the table of verdicts. A line describes one case, or several cases of
/// one problem.
pub struct Line {
    /// The verdict in the first column. A problem that is not started has no verdict.
    verdict: Option<Verdict>,
    name: String,
    /// The time and memory that were used. The string is empty if there is nothing to show.
    usage: String,
    /// The last column: why the case failed, or the notes on a case that passed. It may be empty.
    remark: String,
}

impl Line {
    pub fn of_case(judged: &JudgedCase) -> Line {
        Line {
            verdict: Some(judged.outcome.verdict()),
            name: about(judged).title(),
            usage: usage_column(judged.outcome.usage, &judged.judge.problem),
            remark: remark(judged),
        }
    }

    /// Makes one table line for several cases of one problem, with their highest time and memory.
    /// Its last column describes the first failed case. If no case failed, it describes the first
    /// case that has a note.
    pub fn of_cases<'a>(cases: impl IntoIterator<Item = &'a JudgedCase>) -> Line {
        let cases: Vec<&JudgedCase> = cases.into_iter().collect();
        let problem = &cases[0].judge.problem;

        let worst_usage = cases
            .iter()
            .filter_map(|judged| judged.outcome.usage)
            .reduce(Usage::max);

        let mut line = Line {
            verdict: Some(Verdict::Accepted),
            name: format!(
                "{} ({})",
                problem.command_line_name(),
                describe_case_count(&cases)
            ),
            usage: usage_column(worst_usage, problem),
            remark: String::new(),
        };
        if let Some(judged) = case_for_remark(&cases) {
            let case_name = excerpt::escape(&judged.case.name);
            line.verdict = Some(judged.outcome.verdict());
            line.remark = format!("{case_name}: {}", remark(judged));
        }
        line
    }

    /// Makes the table line for a problem whose solution is still the unedited template.
    pub fn not_started(problem_cases: &[JudgedCase]) -> Line {
        let name = problem_cases[0].judge.problem.command_line_name();

        Line {
            verdict: None,
            name: format!("{name} ({})", count(problem_cases.len(), "case")),
            usage: String::new(),
            remark: "not started".to_owned(),
        }
    }

    /// Clears the last column. This is used when the details of the case are printed under the
    /// table.
    pub fn without_remark(self) -> Line {
        Line {
            remark: String::new(),
            ..self
        }
    }

    fn render(&self, name_width: usize) -> String {
        let code = match self.verdict {
            Some(verdict) => paint(verdict, &format!("{:<4}", code(verdict))),
            None => "-   ".to_owned(),
        };
        let padding = " ".repeat(name_width.saturating_sub(self.name.width()));
        let mut text = format!("{code} {}{padding}", self.name);

        for column in [&self.usage, &self.remark] {
            if !column.is_empty() {
                text += "  ";
                text += column;
            }
        }
        format!("{}\n", text.trim_end())
    }
}

/// Formats the lines as a table with aligned columns.
pub fn render(lines: &[Line]) -> String {
    let widest_name = lines.iter().map(|line| line.name.width()).max();
    let name_width = widest_name.unwrap_or(0).min(MOST_NAME_WIDTH);

    lines.iter().map(|line| line.render(name_width)).collect()
}

fn usage_column(used: Option<Usage>, problem: &Problem) -> String {
    match used {
        Some(used) => usage(used, &problem.limits()),
        None => String::new(),
    }
}

/// Returns the last column of a case's line: the reason for the verdict, and the notes if the case
/// passed.
fn remark(judged: &JudgedCase) -> String {
    let outcome = &judged.outcome;
    let mut parts = vec![reason::message(outcome)];

    // No details are printed for a case that passed, so its notes must go into its table line.
    if outcome.passed() {
        let advice = advice::all(about(judged), outcome);
        parts.extend(advice.iter().map(excerpt::escape));
    }

    parts.retain(|part| !part.is_empty());
    parts.join("; ")
}

/// Chooses the case that the last column describes when several cases share a line. That is the
/// first failed case. If no case failed, it is the first case that has a note.
fn case_for_remark<'a>(cases: &[&'a JudgedCase]) -> Option<&'a JudgedCase> {
    let failure = cases.iter().find(|judged| !judged.outcome.passed());
    let with_note = cases.iter().find(|judged| !judged.outcome.notes.is_empty());
    failure.or(with_note).copied()
}

/// Returns a text such as "5 cases". If some but not all cases failed, the text is like "2 of 5
/// cases", where 2 is the number that failed.
fn describe_case_count(cases: &[&JudgedCase]) -> String {
    let total = count(cases.len(), "case");
    let failed = cases
        .iter()
        .filter(|judged| !judged.outcome.passed())
        .count();

    if 0 < failed && failed < cases.len() {
        format!("{failed} of {total}")
    } else {
        total
    }
}
