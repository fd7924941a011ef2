//! Verdicts as text or JSON.

use crate::run::{Limits, Usage};
use crate::verdict::{Finding, Outcome, Verdict, mebibytes};
use crate::{excerpt, hint};
use anstyle::{AnsiColor, Style};
use std::collections::BTreeMap;
use unicode_width::UnicodeWidthStr;

/// With more cases than this, a problem's passes share one line.
const FOLD_ABOVE: usize = 24;
/// How many failures of one problem are shown in full.
const DETAILED_FAILURES: usize = 3;

const DIM: Style = Style::new().dimmed();

pub fn paint(verdict: Verdict, text: &str) -> String {
    let colour = match verdict {
        Verdict::Accepted => AnsiColor::Green,
        Verdict::New => AnsiColor::Yellow,
        Verdict::Fail => AnsiColor::Magenta,
        _ => AnsiColor::Red,
    };
    let style = colour.on_default().bold();
    format!("{style}{text}{style:#}")
}

pub fn usage(used: Usage, limits: &Limits) -> String {
    let memory = used.memory_kib as f64 / 1024.0;
    format!(
        "{:>4} / {} ms  {memory:>6.1} / {}",
        used.cpu_ms,
        limits.cpu_ms,
        mebibytes(limits.memory_kib)
    )
}

/// A line for each case, then the failures in full. `rerun` gives the command that repeats one.
pub fn cases(outcomes: &[Outcome], rerun: impl Fn(&Outcome) -> String) -> String {
    let mut rows: Vec<Row> = Vec::new();
    let mut details = String::new();
    for problem in outcomes.chunk_by(|a, b| a.problem == b.problem) {
        let is_plain_pass =
            |outcome: &&Outcome| outcome.finding.passed() && outcome.finding.advice.is_none();
        let fold = outcomes.len() > FOLD_ABOVE && problem.iter().filter(is_plain_pass).count() > 1;
        if fold {
            rows.push(Row::of_many(
                &problem.iter().filter(is_plain_pass).collect::<Vec<&Outcome>>(),
            ));
        }
        if problem[0].finding.verdict == Verdict::CompileError {
            rows.push(Row::of_many(&problem.iter().collect::<Vec<&Outcome>>()));
            details += &failure(&problem[0].problem, &problem[0].finding, None);
            continue;
        }
        let mut shown: Vec<&str> = Vec::new();
        for outcome in problem.iter().filter(|outcome| !(fold && is_plain_pass(outcome))) {
            let Finding { message, verdict, .. } = &outcome.finding;
            let mut row = Row::of_one(outcome);
            // One broken helper fails every case in the same words.
            let repeats = *verdict == Verdict::Fail && shown.contains(&message.as_str());
            if !outcome.finding.passed() && shown.len() < DETAILED_FAILURES && !repeats {
                shown.push(message);
                details += &failure(&row.name, &outcome.finding, Some(&rerun(outcome)));
                row.remark.clear();
            }
            rows.push(row);
        }
    }
    let width = rows.iter().map(|row| row.name.width()).max().unwrap_or(0).min(44);
    rows.iter().map(|row| row.render(width)).collect::<String>() + &details
}

/// One line for cases of one problem that all have one verdict.
pub fn folded(outcomes: &[Outcome]) -> String {
    Row::of_many(&outcomes.iter().collect::<Vec<&Outcome>>()).render(0)
}

struct Row {
    verdict: Verdict,
    name: String,
    usage: String,
    remark: String,
}

impl Row {
    fn of_one(outcome: &Outcome) -> Row {
        let finding = &outcome.finding;
        let advice = finding.advice.as_ref().filter(|_| finding.passed());
        Row {
            verdict: finding.verdict,
            name: excerpt::escape(&outcome.id),
            usage: outcome.usage.map(|used| usage(used, &outcome.limits)).unwrap_or_default(),
            remark: advice.unwrap_or(&finding.message).clone(),
        }
    }

    /// Shows the worst time and memory among them.
    fn of_many(outcomes: &[&Outcome]) -> Row {
        let first = outcomes[0];
        let worst = outcomes.iter().filter_map(|outcome| outcome.usage).reduce(Usage::max);
        Row {
            verdict: first.finding.verdict,
            name: format!("{} ({})", first.problem, hint::count(outcomes.len(), "case")),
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

/// One failure in full, within a screen.
pub fn failure(subject: &str, finding: &Finding, rerun: Option<&str>) -> String {
    let heading = paint(finding.verdict, &format!("{} {subject}", finding.verdict.code()));
    let mut text = format!("\n{heading}: {}\n", finding.message);
    for exhibit in &finding.exhibits {
        if !exhibit.title.is_empty() {
            text += &format!("  {DIM}{}{DIM:#}\n", exhibit.title);
        }
        text.extend(exhibit.lines.iter().map(|line| format!("{line}\n")));
    }
    let notes = [("note", finding.advice.as_deref()), ("rerun", rerun)];
    for (label, note) in notes {
        text.extend(note.map(|note| format!("  {DIM}{label}:{DIM:#} {}\n", excerpt::escape(note))));
    }
    text
}

pub fn rerun_by_test(outcome: &Outcome) -> String {
    hint::command(&["test", &outcome.id])
}

/// `faults` counts what kept cases from being judged at all.
pub fn summary(outcomes: &[Outcome], faults: usize) -> String {
    let mut failures: BTreeMap<Verdict, usize> = BTreeMap::new();
    for outcome in outcomes.iter().filter(|outcome| !outcome.finding.passed()) {
        *failures.entry(outcome.finding.verdict).or_default() += 1;
    }
    let failed: usize = failures.values().sum();
    let mut text = format!("{} passed, {failed} failed", outcomes.len() - failed);
    if failed > 0 {
        let counts = failures.iter().map(|(verdict, count)| format!("{count} {}", verdict.code()));
        text += &format!(" ({})", counts.collect::<Vec<String>>().join(", "));
    }
    if faults > 0 {
        text += &format!(", {} in the workspace", hint::count(faults, "error"));
    }
    let tone = if failed + faults == 0 { Verdict::Accepted } else { Verdict::WrongAnswer };
    format!("\n{}\n", paint(tone, &text))
}

pub fn json(outcomes: &[Outcome]) -> String {
    let case = |outcome: &Outcome| {
        let used = outcome.usage.unwrap_or_default();
        serde_json::json!({
            "problem": outcome.problem,
            "case": outcome.case,
            "verdict": outcome.finding.verdict.code(),
            "cpu_ms": used.cpu_ms,
            "memory_kib": used.memory_kib,
            "message": outcome.finding.message,
        })
    };
    let cases: Vec<serde_json::Value> = outcomes.iter().map(case).collect();
    format!("{}\n", serde_json::json!({ "cases": cases }))
}
