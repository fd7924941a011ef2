//! Groups the judged cases by problem, and finds out the state of each problem from its cases.

use crate::judge::JudgedCase;
use crate::model::Verdict;
use std::sync::Arc;

const FEW_PROBLEMS: usize = 3;

/// Splits the judged cases into one slice for each problem. No slice is empty.
pub fn by_problem(cases: &[JudgedCase]) -> Vec<&[JudgedCase]> {
    cases
        .chunk_by(|left, right| Arc::ptr_eq(&left.judge, &right.judge))
        .collect()
}

/// Returns whether there are so many problems that the table has only one line for each problem.
pub fn are_many(problems: &[&[JudgedCase]]) -> bool {
    problems.len() > FEW_PROBLEMS
}

/// Returns the first failed case. A case that [`fails_as_template`] is returned only if there is no
/// other failure.
pub fn first_failure(cases: &[JudgedCase]) -> Option<&JudgedCase> {
    let mut failures = cases.iter().filter(|judged| !judged.outcome.passed());
    let real_failure = failures.clone().find(|judged| !fails_as_template(judged));
    real_failure.or_else(|| failures.next())
}

pub fn is_not_started(problem_cases: &[JudgedCase]) -> bool {
    first_failure(problem_cases).is_some_and(fails_as_template)
}

/// Returns whether a case fails only because the user has not edited the solution template yet.
pub fn fails_as_template(judged: &JudgedCase) -> bool {
    // A compile error or a broken helper is a real fault, even if the solution is the template.
    let has_other_cause = matches!(
        judged.outcome.verdict(),
        Verdict::CompileError | Verdict::Fail
    );
    !judged.outcome.passed() && !judged.judge.is_started && !has_other_cause
}

pub fn does_not_compile(problem_cases: &[JudgedCase]) -> bool {
    // If the solution does not compile, every case has that verdict, so check only the first case.
    problem_cases[0].outcome.verdict() == Verdict::CompileError
}
