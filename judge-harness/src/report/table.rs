//! Many outcomes: a line each, some failures in full, and a summary.

use super::outcome::{self, About};
use super::{advice, code, paint, usage};
use crate::cases::Case;
use crate::hint;
use crate::judge::JudgedCase;
use crate::language::Diagnostic;
use crate::model::{Cause, Outcome, Problem, Verdict};
use crate::process::Usage;
use crate::text::{count, excerpt};
use std::collections::BTreeMap;
use std::ptr;
use std::sync::Arc;
use unicode_width::UnicodeWidthStr;

/// With more cases than this, a problem's passes share one line.
const FOLD_ABOVE: usize = 24;
/// So many failures of a problem are shown in full. With more problems than this, each gets one
/// line, and so many of them get their first failure in full.
const FEW: usize = 3;

/// Gives the command that repeats a case.
pub type Rerun<'a> = &'a dyn Fn(&JudgedCase) -> String;

pub fn by_problem(cases: &[JudgedCase]) -> Vec<&[JudgedCase]> {
    cases
        .chunk_by(|a, b| Arc::ptr_eq(&a.judge, &b.judge))
        .collect()
}

/// Whether a problem fails only because it is still its template.
pub fn is_not_started(problem: &[JudgedCase]) -> bool {
    let failure = problem.iter().find(|case| !case.outcome.passed());
    let is_error = |case: &JudgedCase| {
        matches!(
            case.outcome.verdict(),
            Verdict::CompileError | Verdict::Fail
        )
    };
    failure.is_some_and(|case| !case.judge.is_started && !is_error(case))
}

fn does_not_compile(problem: &[JudgedCase]) -> bool {
    problem[0].outcome.verdict() == Verdict::CompileError
}

/// The positions of the failures that [`cases`] shows in full.
pub fn detailed(cases: &[JudgedCase]) -> Vec<usize> {
    let (problems, mut all, mut start) = (by_problem(cases), Vec::new(), 0);
    for problem in &problems {
        let mut failures: Vec<usize> = (start..start + problem.len()).collect();
        start += problem.len();
        failures.retain(|&at| !cases[at].outcome.passed() && !is_not_started(problem));
        // One broken helper fails every case in the same way.
        let cause = |at: usize| &cases[at].outcome.cause;
        failures.dedup_by(|a, b| matches!(cause(*a), Cause::Error(_)) && cause(*a) == cause(*b));
        failures.truncate(if problems.len() > FEW || does_not_compile(problem) {
            1
        } else {
            FEW
        });
        all.extend(failures);
    }
    all.truncate(if problems.len() > FEW {
        FEW
    } else {
        usize::MAX
    });
    all
}

pub fn cases(cases: &[JudgedCase], rerun: Rerun) -> String {
    let (problems, mut rows) = (by_problem(cases), Vec::new());
    let detailed: Vec<&JudgedCase> = detailed(cases).into_iter().map(|at| &cases[at]).collect();
    let is_detailed = |case: &JudgedCase| detailed.iter().any(|&it| ptr::eq(it, case));
    for problem in &problems {
        if is_not_started(problem) {
            let row = Row::of_many(&Vec::from_iter(*problem));
            rows.push(Row {
                usage: String::new(),
                remark: "not started".to_owned(),
                ..row
            });
        } else if problems.len() > FEW || does_not_compile(problem) {
            rows.push(
                Row::of_many(&Vec::from_iter(*problem)).brief_if(problem.iter().any(is_detailed)),
            );
        } else {
            let is_plain_pass =
                |case: &&JudgedCase| case.outcome.passed() && case.outcome.notes.is_empty();
            let passes: Vec<&JudgedCase> = problem.iter().filter(is_plain_pass).collect();
            let folds = cases.len() > FOLD_ABOVE && passes.len() > 1;
            if folds {
                rows.push(Row::of_many(&passes));
            }
            let others = problem
                .iter()
                .filter(|case| !(folds && is_plain_pass(case)));
            rows.extend(others.map(|case| Row::of_one(case).brief_if(is_detailed(case))));
        }
    }
    render(&rows) + &String::from_iter(detailed.iter().map(|case| details(case, rerun)))
}

/// Every case in full.
pub fn verbose(cases: &[JudgedCase], rerun: Rerun) -> String {
    let mut text = render(&Vec::from_iter(
        cases.iter().map(|case| Row::of_one(case).brief_if(true)),
    ));
    for problem in by_problem(cases) {
        let Cause::DoesNotCompile(errors) = &problem[0].outcome.cause else {
            text.extend(problem.iter().map(|case| details(case, rerun)));
            continue;
        };
        // As one error, all of them are shown.
        let all: Vec<&str> = errors.iter().map(|error| &error.text[..]).collect();
        let cause = Cause::DoesNotCompile(vec![Diagnostic::error(&all.join("\n\n"))]);
        let outcome = Outcome {
            cause,
            ..problem[0].outcome.clone()
        };
        text += &outcome::in_full(About::problem(&problem[0].judge.problem), &outcome, None);
    }
    text
}

pub fn details(case: &JudgedCase, rerun: Rerun) -> String {
    match case.outcome.verdict() {
        Verdict::CompileError => {
            outcome::in_full(About::problem(&case.judge.problem), &case.outcome, None)
        }
        Verdict::Accepted => outcome::in_full(about(case), &case.outcome, None),
        _ => outcome::in_full(about(case), &case.outcome, Some(&rerun(case))),
    }
}

/// One line for the cases of one problem.
pub fn folded(cases: &[JudgedCase]) -> String {
    render(&[Row::of_many(&Vec::from_iter(cases)).brief_if(true)])
}

pub fn about(case: &JudgedCase) -> About<'_> {
    About {
        id: &case.case.id,
        problem: &case.judge.problem,
    }
}

pub fn rerun_by_test(case: &JudgedCase) -> String {
    test_command(&case.judge.problem, &case.case)
}

pub fn test_command(problem: &Problem, case: &Case) -> String {
    let filter = if problem.has_own_solution() {
        &case.id
    } else {
        &problem.argument()
    };
    hint::command(&["test", filter])
}

struct Row {
    verdict: Verdict,
    name: String,
    usage: String,
    remark: String,
}

impl Row {
    fn of_one(case: &JudgedCase) -> Row {
        let (outcome, limits) = (&case.outcome, case.judge.problem.limits());
        let mut remarks = vec![outcome::message(outcome)];
        if outcome.passed() {
            remarks.extend(
                advice::all(about(case), outcome)
                    .iter()
                    .map(excerpt::escape),
            );
        }
        remarks.retain(|remark| !remark.is_empty());
        Row {
            verdict: outcome.verdict(),
            name: about(case).title(),
            usage: outcome
                .usage
                .map(|used| usage(used, &limits))
                .unwrap_or_default(),
            remark: remarks.join("; "),
        }
    }

    /// Shows the worst time and memory among them, and their first failure or note.
    fn of_many(cases: &[&JudgedCase]) -> Row {
        let failures: Vec<_> = cases.iter().filter(|case| !case.outcome.passed()).collect();
        let noted = cases.iter().find(|case| !case.outcome.notes.is_empty());
        let telling = failures.first().copied().or(noted);
        let (first, problem) = (telling.unwrap_or(&cases[0]), &cases[0].judge.problem);
        let worst = cases
            .iter()
            .filter_map(|case| case.outcome.usage)
            .reduce(Usage::max);
        let mut number = count(cases.len(), "case");
        if (1..cases.len()).contains(&failures.len()) {
            number = format!("{} of {number}", failures.len());
        }
        let remark = format!(
            "{}: {}",
            excerpt::escape(&first.case.name),
            Row::of_one(first).remark
        );
        let row = Row {
            verdict: first.outcome.verdict(),
            name: format!("{} ({number})", problem.argument()),
            usage: worst
                .map(|used| usage(used, &problem.limits()))
                .unwrap_or_default(),
            remark,
        };
        row.brief_if(telling.is_none())
    }

    fn brief_if(self, is_brief: bool) -> Row {
        if is_brief {
            Row {
                remark: String::new(),
                ..self
            }
        } else {
            self
        }
    }
}

fn render(rows: &[Row]) -> String {
    let width = rows
        .iter()
        .map(|row| row.name.width())
        .max()
        .unwrap_or(0)
        .min(44);
    let line = |Row {
                    verdict,
                    name,
                    usage,
                    remark,
                }: &Row| {
        let code = paint(*verdict, &format!("{:<4}", code(*verdict)));
        let start = format!(
            "{code} {name}{}",
            " ".repeat(width.saturating_sub(name.width()))
        );
        let parts = [&start[..], usage, remark]
            .into_iter()
            .filter(|part| !part.is_empty());
        format!("{}\n", parts.collect::<Vec<&str>>().join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

/// `errors` counts what kept cases from being judged at all.
pub fn summary(cases: &[JudgedCase], errors: usize) -> String {
    let mut failures: BTreeMap<Verdict, usize> = BTreeMap::new();
    for case in cases.iter().filter(|case| !case.outcome.passed()) {
        *failures.entry(case.outcome.verdict()).or_default() += 1;
    }
    let failed: usize = failures.values().sum();
    let mut text = format!("{} passed, {failed} failed", cases.len() - failed);
    if failed > 0 {
        let counts = failures
            .iter()
            .map(|(&verdict, count)| format!("{count} {}", code(verdict)));
        text += &format!(" ({})", counts.collect::<Vec<String>>().join(", "));
    }
    if errors > 0 {
        text += &format!(", {} in the workspace", count(errors, "error"));
    }
    let tone = if failed + errors == 0 {
        Verdict::Accepted
    } else {
        Verdict::WrongAnswer
    };
    format!("\n{}\n", paint(tone, &text))
}
