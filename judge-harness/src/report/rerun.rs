//! The command that a report offers for running one case again.

use crate::cases::Case;
use crate::hint;
use crate::judge::JudgedCase;
use crate::model::Problem;

/// A function that gives the command to repeat a case.
pub type Rerun<'a> = &'a dyn Fn(&JudgedCase) -> String;

/// The usual [`Rerun`], which offers the `test` command.
pub fn rerun_by_test(judged: &JudgedCase) -> String {
    test_command(&judged.judge.problem, &judged.case)
}

pub fn test_command(problem: &Problem, case: &Case) -> String {
    if problem.has_own_solution() {
        hint::command(&["test", &case.id])
    } else {
        // The id of a case would select `src/main.rs`, so the other solution is named instead.
        hint::command(&["test", &problem.command_line_name()])
    }
}
