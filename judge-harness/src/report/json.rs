//! `--json`. Its fields are a promise: they are added to, and never renamed.

use super::outcome;
use crate::judge::Batch;
use crate::model::{CaseOutcome, Fault};
use serde_json::{Value, json};

pub fn batch(batch: &Batch) -> String {
    let cases: Vec<Value> = batch.cases.iter().map(case).collect();
    let errors: Vec<Value> = batch.faults.iter().map(error).collect();
    format!("{}\n", json!({ "cases": cases, "errors": errors }))
}

fn error(fault: &Fault) -> Value {
    json!({ "message": fault.to_string() })
}

fn case(case: &CaseOutcome) -> Value {
    let used = case.outcome.usage.unwrap_or_default();
    json!({
        "problem": case.problem,
        "case": case.case,
        "verdict": case.outcome.verdict().code(),
        "cpu_ms": used.cpu_ms,
        "memory_kib": used.memory_kib,
        "message": outcome::message(&case.outcome),
    })
}
