//! The result of a command, which decides the exit code of `judge`.

use super::console;
use crate::judge::{Batch, JudgedCase};
use crate::model::Verdict;
use anyhow::Result;
use std::process::ExitCode;

/// How a command ended. The variants go from best to worst, so `max` gives the worse of two.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// The command did its work, and every case that it judged has passed.
    Passed,
    /// The solution did not pass, for example because of a wrong answer or a compile error.
    Failed,
    /// There is an error in the command line, the workspace, or a helper.
    Broken,
}

impl Status {
    /// Prints the error in `result`, if there is one, so that the caller can go on.
    pub fn or_report(result: Result<Status>) -> Status {
        result.unwrap_or_else(|error| {
            console::error_with_causes(&error);
            Status::Broken
        })
    }

    pub fn of_cases(cases: &[JudgedCase]) -> Status {
        cases
            .iter()
            .map(|case| Status::from(case.outcome.verdict()))
            .max()
            .unwrap_or(Status::Passed)
    }

    pub fn of_batch(batch: &Batch) -> Status {
        if batch.errors.is_empty() {
            Status::of_cases(&batch.cases)
        } else {
            Status::Broken
        }
    }

    pub fn exit_code(self) -> ExitCode {
        ExitCode::from(match self {
            Status::Passed => 0,
            Status::Failed => 1,
            Status::Broken => 2,
        })
    }
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Status {
        match verdict {
            Verdict::Accepted => Status::Passed,
            Verdict::Fail => Status::Broken,
            _ => Status::Failed,
        }
    }
}
