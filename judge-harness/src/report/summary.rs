//! The last line of a report, which counts the verdicts.

use super::grouping::{by_problem, fails_as_template};
use super::style::{code, paint};
use crate::judge::JudgedCase;
use crate::model::Verdict;
use crate::text::count;
use std::collections::BTreeMap;

/// Returns the last line of a report, such as "3 passed, 2 failed (1 WA, 1 TLE)". `errors` is the
/// number of errors that belong to no case, such as an unreadable solution file.
pub fn summary(cases: &[JudgedCase], errors: usize) -> String {
    let mut passed = 0;
    let mut failures: BTreeMap<Verdict, usize> = BTreeMap::new();
    for judged in cases {
        if judged.outcome.passed() {
            passed += 1;
        } else if !fails_as_template(judged) {
            *failures.entry(judged.outcome.verdict()).or_default() += 1;
        }
    }

    let failed: usize = failures.values().sum();
    let not_started = by_problem(cases)
        .iter()
        .filter(|problem_cases| problem_cases.iter().any(fails_as_template))
        .count();

    let mut text = format!("{passed} passed, {failed} failed");
    if failed > 0 {
        let counts: Vec<String> = failures
            .iter()
            .map(|(&verdict, number)| format!("{number} {}", code(verdict)))
            .collect();
        text += &format!(" ({})", counts.join(", "));
    }
    if not_started > 0 {
        text += &format!(", {} not started", count(not_started, "problem"));
    }
    if errors > 0 {
        text += &format!(", {} in the workspace", count(errors, "error"));
    }

    let colour = if failed > 0 || errors > 0 {
        Verdict::WrongAnswer
    } else if not_started > 0 {
        Verdict::New
    } else {
        Verdict::Accepted
    };
    format!("\n{}\n", paint(colour, &text))
}
