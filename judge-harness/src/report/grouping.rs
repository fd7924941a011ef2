//! Groups judged cases by their problem, and answers questions about such a group.

use crate::judge::JudgedCase;
use crate::model::Verdict;
use std::sync::Arc;

/// The most problems for which a report still goes into each case.
const FEW_PROBLEMS: usize = 3;

/// Splits the cases of a batch into one group for each problem. No group is empty.
pub fn by_problem(cases: &[JudgedCase]) -> Vec<&[JudgedCase]> {
    cases
        .chunk_by(|left, right| Arc::ptr_eq(&left.judge, &right.judge))
        .collect()
}

/// Whether there are so many problems that a report gives each problem only one line.
pub fn are_many(problems: &[&[JudgedCase]]) -> bool {
    problems.len() > FEW_PROBLEMS
}

pub fn first_failure(cases: &[JudgedCase]) -> Option<&JudgedCase> {
    cases.iter().find(|judged| !judged.outcome.passed())
}

/// Whether a problem fails only because its solution is still the template.
pub fn is_not_started(problem_cases: &[JudgedCase]) -> bool {
    let Some(failure) = first_failure(problem_cases) else {
        return false;
    };

    // An untouched template does not explain these two verdicts, so the user must see them.
    let is_error = matches!(
        failure.outcome.verdict(),
        Verdict::CompileError | Verdict::Fail
    );
    !failure.judge.is_started && !is_error
}

/// A compile error is the outcome of every case of its problem, so the first case tells.
pub fn does_not_compile(problem_cases: &[JudgedCase]) -> bool {
    problem_cases[0].outcome.verdict() == Verdict::CompileError
}
