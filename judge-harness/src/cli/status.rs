//! How a command ended, which the exit code of `judge` tells.

use crate::judge::{Batch, JudgedCase};
use crate::model::Verdict;
use std::process::ExitCode;

/// How a command ended. The variants go from best to worst, so `max` gives the worse of two.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// The command did its work, and every case that it judged has passed.
    Passed,
    /// There is a verdict against the solution.
    Failed,
    /// The command line, the workspace or a helper is wrong.
    Broken,
}

impl Status {
    /// The status of the worst case. Without any cases, the status is `Passed`.
    pub fn of_cases(cases: &[JudgedCase]) -> Status {
        cases
            .iter()
            .map(|case| Status::from(case.outcome.verdict()))
            .max()
            .unwrap_or(Status::Passed)
    }

    /// The status of the worst case, or `Broken` if a part of the batch could not be judged.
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
