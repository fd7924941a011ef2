//! Many outcomes: a line each, the failures in full, and a summary.

use super::outcome::{self, About};
use super::{count, hint, paint, usage};
use crate::model::{CaseOutcome, Cause, Verdict};
use crate::process::Usage;
use crate::text::excerpt;
use std::collections::BTreeMap;
use unicode_width::UnicodeWidthStr;

/// With more cases than this, a problem's passes share one line.
const FOLD_ABOVE: usize = 24;
/// How many failures of one problem are shown in full.
const DETAILED_FAILURES: usize = 3;

/// `rerun` gives the command that repeats a case.
pub fn cases(cases: &[CaseOutcome], rerun: impl Fn(&CaseOutcome) -> String) -> String {
    let mut rows: Vec<Row> = Vec::new();
    let mut details = String::new();
    for problem in cases.chunk_by(|a, b| a.problem == b.problem) {
        let is_plain_pass =
            |case: &&CaseOutcome| case.outcome.passed() && case.outcome.notes.is_empty();
        let fold = cases.len() > FOLD_ABOVE && problem.iter().filter(is_plain_pass).count() > 1;
        if fold {
            rows.push(Row::of_many(&problem.iter().filter(is_plain_pass).collect::<Vec<_>>()));
        }
        if problem[0].outcome.verdict() == Verdict::CompileError {
            rows.push(Row::of_many(&problem.iter().collect::<Vec<_>>()));
            details +=
                &outcome::in_full(About { id: &problem[0].problem }, &problem[0].outcome, None);
            continue;
        }
        let mut shown: Vec<&Cause> = Vec::new();
        for case in problem.iter().filter(|case| !(fold && is_plain_pass(case))) {
            let (mut row, cause) = (Row::of_one(case), &case.outcome.cause);
            // One broken helper fails every case in the same way.
            let repeats = row.verdict == Verdict::Fail && shown.contains(&cause);
            if !case.outcome.passed() && shown.len() < DETAILED_FAILURES && !repeats {
                shown.push(cause);
                details += &outcome::in_full(about(case), &case.outcome, Some(&rerun(case)));
                row.remark.clear();
            }
            rows.push(row);
        }
    }
    let width = rows.iter().map(|row| row.name.width()).max().unwrap_or(0).min(44);
    rows.iter().map(|row| row.render(width)).collect::<String>() + &details
}

/// One line for cases of one problem that all have one verdict.
pub fn folded(cases: &[CaseOutcome]) -> String {
    Row::of_many(&cases.iter().collect::<Vec<_>>()).render(0)
}

pub fn about(case: &CaseOutcome) -> About<'_> {
    About { id: &case.id }
}

pub fn rerun_by_test(case: &CaseOutcome) -> String {
    hint::command(&["test", &case.id])
}

struct Row {
    verdict: Verdict,
    name: String,
    usage: String,
    remark: String,
}

impl Row {
    fn of_one(case: &CaseOutcome) -> Row {
        let advice = outcome::advice(about(case), &case.outcome);
        Row {
            verdict: case.outcome.verdict(),
            name: excerpt::escape(&case.id),
            usage: case.outcome.usage.map(|used| usage(used, &case.limits)).unwrap_or_default(),
            remark: match case.outcome.passed() && !advice.is_empty() {
                true => excerpt::escape(advice.join("; ")),
                false => outcome::message(&case.outcome),
            },
        }
    }

    /// Shows the worst time and memory among them.
    fn of_many(cases: &[&CaseOutcome]) -> Row {
        let first = cases[0];
        let worst = cases.iter().filter_map(|case| case.outcome.usage).reduce(Usage::max);
        Row {
            verdict: first.outcome.verdict(),
            name: format!("{} ({})", first.problem, count(cases.len(), "case")),
            usage: worst.map(|used| usage(used, &first.limits)).unwrap_or_default(),
            remark: String::new(),
        }
    }

    fn render(&self, name_width: usize) -> String {
        let code = paint(self.verdict, &format!("{:<4}", self.verdict.code()));
        let padding = " ".repeat(name_width.saturating_sub(self.name.width()));
        let line = format!("{code} {}{padding}  {}  {}", self.name, self.usage, self.remark);
        format!("{}\n", line.trim_end())
    }
}

/// `faults` counts what kept cases from being judged at all.
pub fn summary(cases: &[CaseOutcome], faults: usize) -> String {
    let mut failures: BTreeMap<Verdict, usize> = BTreeMap::new();
    for case in cases.iter().filter(|case| !case.outcome.passed()) {
        *failures.entry(case.outcome.verdict()).or_default() += 1;
    }
    let failed: usize = failures.values().sum();
    let mut text = format!("{} passed, {failed} failed", cases.len() - failed);
    if failed > 0 {
        let counts = failures.iter().map(|(verdict, count)| format!("{count} {}", verdict.code()));
        text += &format!(" ({})", counts.collect::<Vec<String>>().join(", "));
    }
    if faults > 0 {
        text += &format!(", {} in the workspace", count(faults, "error"));
    }
    let tone = if failed + faults == 0 { Verdict::Accepted } else { Verdict::WrongAnswer };
    format!("\n{}\n", paint(tone, &text))
}
