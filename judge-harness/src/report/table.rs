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

/// With more problems than this, each gets one line, and this many failing ones get details.
const FEW_PROBLEMS: usize = 3;

/// Gives the command that repeats a case.
pub type Rerun<'a> = &'a dyn Fn(&CaseOutcome) -> String;

#[derive(Default)]
struct Table {
    rows: Vec<Row>,
    details: String,
}

pub fn cases(cases: &[CaseOutcome], rerun: Rerun) -> String {
    let problems: Vec<&[CaseOutcome]> = cases.chunk_by(|a, b| a.problem == b.problem).collect();
    let (mut table, mut detailed) = (Table::default(), 0);
    for problem in &problems {
        let failure = problem.iter().find(|case| !case.outcome.passed());
        let is_template =
            failure.is_some_and(|case| !case.is_started && case.outcome.verdict() != Verdict::Fail);
        let is_one_fault =
            failure.is_some_and(|case| case.outcome.verdict() == Verdict::CompileError);
        if problems.len() <= FEW_PROBLEMS && !is_template && !is_one_fault {
            table.add_cases(problem, cases.len() > FOLD_ABOVE, rerun);
            continue;
        }
        let mut row = Row::of_many(&Vec::from_iter(*problem));
        match failure {
            Some(_) if is_template => {
                (row.usage, row.remark) = (String::new(), "not started".to_owned())
            }
            Some(case) if detailed < FEW_PROBLEMS => {
                detailed += 1;
                table.add_details(case, rerun);
                row.remark.clear();
            }
            _ => {}
        }
        table.rows.push(row);
    }
    table.render()
}

/// Every case in full.
pub fn verbose(cases: &[CaseOutcome], rerun: Rerun) -> String {
    let mut table = Table::default();
    for problem in cases.chunk_by(|a, b| a.problem == b.problem) {
        let is_one_fault = problem[0].outcome.verdict() == Verdict::CompileError;
        table
            .rows
            .extend(problem.iter().map(|case| Row { remark: String::new(), ..Row::of_one(case) }));
        problem
            .iter()
            .take(if is_one_fault { 1 } else { usize::MAX })
            .for_each(|case| table.add_details(case, rerun));
    }
    table.render()
}

impl Table {
    fn add_cases(&mut self, problem: &[CaseOutcome], may_fold: bool, rerun: Rerun) {
        let is_plain_pass =
            |case: &&CaseOutcome| case.outcome.passed() && case.outcome.notes.is_empty();
        let fold = may_fold && problem.iter().filter(is_plain_pass).count() > 1;
        if fold {
            self.rows.push(Row::of_many(&problem.iter().filter(is_plain_pass).collect::<Vec<_>>()));
        }
        let mut shown: Vec<&Cause> = Vec::new();
        for case in problem.iter().filter(|case| !(fold && is_plain_pass(case))) {
            let (mut row, cause) = (Row::of_one(case), &case.outcome.cause);
            // One broken helper fails every case in the same way.
            let repeats = row.verdict == Verdict::Fail && shown.contains(&cause);
            if !case.outcome.passed() && shown.len() < DETAILED_FAILURES && !repeats {
                shown.push(cause);
                self.add_details(case, rerun);
                row.remark.clear();
            }
            self.rows.push(row);
        }
    }

    fn add_details(&mut self, case: &CaseOutcome, rerun: Rerun) {
        self.details += &match case.outcome.verdict() {
            Verdict::CompileError => {
                outcome::in_full(About::problem(&case.problem), &case.outcome, None)
            }
            Verdict::Accepted => outcome::in_full(about(case), &case.outcome, None),
            _ => outcome::in_full(about(case), &case.outcome, Some(&rerun(case))),
        };
    }

    fn render(&self) -> String {
        let width = self.rows.iter().map(|row| row.name.width()).max().unwrap_or(0).min(44);
        self.rows.iter().map(|row| row.render(width)).collect::<String>() + &self.details
    }
}

/// One line for cases of one problem that all have one verdict.
pub fn folded(cases: &[CaseOutcome]) -> String {
    Row { remark: String::new(), ..Row::of_many(&Vec::from_iter(cases)) }.render(0)
}

pub fn about(case: &CaseOutcome) -> About<'_> {
    About { id: &case.id, problem: &case.problem }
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

    /// Shows the worst time and memory among them, and their first failure or note.
    fn of_many(cases: &[&CaseOutcome]) -> Row {
        let failures: Vec<_> = cases.iter().filter(|case| !case.outcome.passed()).collect();
        let noted = cases.iter().find(|case| !case.outcome.notes.is_empty());
        let telling = failures.first().copied().or(noted);
        let first = telling.unwrap_or(&cases[0]);
        let worst = cases.iter().filter_map(|case| case.outcome.usage).reduce(Usage::max);
        let failing = if (1..cases.len()).contains(&failures.len()) {
            format!("{} of ", failures.len())
        } else {
            String::new()
        };
        Row {
            verdict: first.outcome.verdict(),
            name: format!("{} ({failing}{})", first.problem, count(cases.len(), "case")),
            usage: worst.map(|used| usage(used, &first.limits)).unwrap_or_default(),
            remark: telling
                .map(|case| {
                    format!("{}: {}", excerpt::escape(&case.case), Row::of_one(case).remark)
                })
                .unwrap_or_default(),
        }
    }

    fn render(&self, name_width: usize) -> String {
        let code = paint(self.verdict, &format!("{:<4}", self.verdict.code()));
        let padding = " ".repeat(name_width.saturating_sub(self.name.width()));
        let line =
            [format!("{code} {}{padding}", self.name), self.usage.clone(), self.remark.clone()];
        let line =
            line.into_iter().filter(|part| !part.is_empty()).collect::<Vec<String>>().join("  ");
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
