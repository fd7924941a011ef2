//! Verdicts in words, and as JSON.

pub mod advice;
pub mod outcome;
pub mod screen;
pub mod stress;
pub mod table;

use crate::judge::{Batch, JudgedCase};
use crate::model::{Note, Verdict};
use crate::process::{Limits, Usage};
use crate::text;
use anstyle::AnsiColor;
use serde_json::{Value, json};

pub fn code(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "AC",
        Verdict::WrongAnswer => "WA",
        Verdict::TimeLimit => "TLE",
        Verdict::MemoryLimit => "MLE",
        Verdict::RuntimeError => "RE",
        Verdict::OutputLimit => "OLE",
        Verdict::CompileError => "CE",
        Verdict::New => "NEW",
        Verdict::Fail => "FAIL",
    }
}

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
    let (memory, most) = (
        used.memory_kib as f64 / 1024.0,
        text::size(limits.memory_kib),
    );
    format!(
        "{:>4} / {} ms  {memory:>6.1} / {most}",
        used.cpu_ms, limits.cpu_ms
    )
}

/// `--json`. Its fields are a promise: they are added to, and never renamed.
pub fn json(batch: &Batch) -> String {
    let case = |JudgedCase {
                    judge,
                    case,
                    outcome,
                }: &JudgedCase| {
        let used = outcome.usage.unwrap_or_default();
        let mut object = json!({
            "problem": judge.problem.name,
            "case": case.name,
            "verdict": code(outcome.verdict()),
            "cpu_ms": used.cpu_ms,
            "memory_kib": used.memory_kib,
            "message": outcome::message(outcome),
        });
        for note in &outcome.notes {
            if let Note::InputLines { first, last } = note {
                object["input_lines"] = json!([first, last]);
            }
        }
        if !judge.problem.has_own_solution() {
            object["solution"] = judge.problem.argument().into();
        }
        object
    };
    let cases: Vec<Value> = batch.cases.iter().map(case).collect();
    let errors: Vec<Value> = batch
        .errors
        .iter()
        .map(|error| json!({ "message": error }))
        .collect();
    format!("{}\n", json!({ "cases": cases, "errors": errors }))
}
