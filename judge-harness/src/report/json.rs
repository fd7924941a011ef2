//! The output of `--json`. Other programs read it, so a field may be added but never renamed.

use super::reason::message;
use super::style::code;
use crate::judge::{Batch, JudgedCase};
use crate::model::Note;
use serde_json::{Value, json};

pub fn json(batch: &Batch) -> String {
    let cases: Vec<Value> = batch.cases.iter().map(case_object).collect();
    let mut errors: Vec<Value> = batch
        .errors
        .iter()
        .map(|error| json!({ "message": error }))
        .collect();
    for (problem, outcome) in &batch.compile_errors {
        let path = problem.solution_path();
        let error = format!("{path} does not compile: {}", message(outcome));
        errors.push(json!({ "message": error }));
    }

    let report = json!({ "cases": cases, "errors": errors });
    format!("{report}\n")
}

fn case_object(judged: &JudgedCase) -> Value {
    let problem = &judged.judge.problem;
    let outcome = &judged.outcome;
    let used = outcome.usage.unwrap_or_default();

    let mut object = json!({
        "problem": problem.name,
        "case": judged.case.name,
        "verdict": code(outcome.verdict()),
        "cpu_ms": used.cpu_ms,
        "memory_kib": used.memory_kib,
        "message": message(outcome),
    });

    for note in &outcome.notes {
        if let Note::InputLines { first, last } = note {
            object["input_lines"] = json!([first, last]);
        }
    }
    if !problem.has_own_solution() {
        object["solution"] = problem.command_line_name().into();
    }
    object
}
