//! Builds the shell command that a report suggests for running one case again.

use crate::cases::Case;
use crate::hint;
use crate::judge::JudgedCase;
use crate::model::Problem;

/// A function that returns the shell command which runs a case again.
pub type Rerun<'a> = &'a dyn Fn(&JudgedCase) -> String;

pub fn rerun_by_test(judged: &JudgedCase) -> String {
    test_command(&judged.judge.problem, &judged.case)
}

pub fn test_command(problem: &Problem, case: &Case) -> String {
    if problem.has_own_solution() {
        hint::command(&["test", &case.id])
    } else {
        // `judge test CASE` would judge `src/main.rs`, and not this solution file.
        hint::command(&["test", &problem.command_line_name()])
    }
}
