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

/// Returns the first case that failed. A case that fails only because the solution is still the
/// template is returned last, because any other failure is more important.
pub fn first_failure(cases: &[JudgedCase]) -> Option<&JudgedCase> {
    let mut failures = cases.iter().filter(|judged| !judged.outcome.passed());
    let real_failure = failures.clone().find(|judged| !fails_as_template(judged));
    real_failure.or_else(|| failures.next())
}

/// Returns whether a problem fails only because its solution is still the template.
pub fn is_not_started(problem_cases: &[JudgedCase]) -> bool {
    first_failure(problem_cases).is_some_and(fails_as_template)
}

/// Returns whether a case fails only because the solution is still the template.
pub fn fails_as_template(judged: &JudgedCase) -> bool {
    // An unedited template does not cause a compile error or a `FAIL`, so the user must see those.
    let has_other_cause = matches!(
        judged.outcome.verdict(),
        Verdict::CompileError | Verdict::Fail
    );
    !judged.outcome.passed() && !judged.judge.is_started && !has_other_cause
}

/// A compile error is the outcome of every case of its problem, so the first case tells.
pub fn does_not_compile(problem_cases: &[JudgedCase]) -> bool {
    problem_cases[0].outcome.verdict() == Verdict::CompileError
}
