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

/// A line describes one case, or several cases of one problem.
pub struct Line {
    /// The verdict is `None` if the problem's solution is still the unedited template.
    verdict: Option<Verdict>,
    name: String,
    usage: String,
    /// Why the case failed, or the notes on a case that passed.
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

    /// Makes one line for several cases of one problem, with their highest time and memory. The
    /// remark describes the first failed case, or else the first case that has a note.
    pub fn of_cases<'a>(cases: impl IntoIterator<Item = &'a JudgedCase>) -> Line {
        let cases: Vec<&JudgedCase> = cases.into_iter().collect();
        let problem = &cases[0].judge.problem;

        let worst_usage = cases
            .iter()
            .filter_map(|judged| judged.outcome.usage)
            .reduce(Usage::max);

        let mut failures = cases.iter().filter(|judged| !judged.outcome.passed());
        let failed = failures.clone().count();
        let mut counted = count(cases.len(), "case");
        if 0 < failed && failed < cases.len() {
            counted = format!("{failed} of {counted}");
        }

        let mut line = Line {
            verdict: Some(Verdict::Accepted),
            name: format!("{} ({counted})", problem.command_line_name()),
            usage: usage_column(worst_usage, problem),
            remark: String::new(),
        };

        let with_note = cases.iter().find(|judged| !judged.outcome.notes.is_empty());
        if let Some(judged) = failures.next().or(with_note) {
            let id = excerpt::escape(&judged.case.id);
            line.verdict = Some(judged.outcome.verdict());
            line.remark = format!("{id}: {}", remark(judged));
        }
        line
    }

    pub fn not_started(problem_cases: &[JudgedCase]) -> Line {
        let name = problem_cases[0].judge.problem.command_line_name();

        Line {
            verdict: None,
            name: format!("{name} ({})", count(problem_cases.len(), "case")),
            usage: String::new(),
            remark: "not started".to_owned(),
        }
    }

    /// Clears the remark, for a case whose details follow under the table.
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
