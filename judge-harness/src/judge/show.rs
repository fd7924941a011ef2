//! Runs a solution for the user to watch, as `judge run` does.

use super::slow_checks::TIME_FACTOR_FOR_CHECKS;
use super::{Judge, Subject, interactor};
use crate::model::{Evaluation, Problem};
use crate::process::{Limits, OnLine};
use crate::roles::{Build, helper_limits};
use anyhow::Result;

/// A limit that no run reaches. It is far enough below `u64::MAX` that arithmetic on it is safe.
const NO_LIMIT: u64 = u64::MAX >> 16;

impl Judge {
    /// Runs the solution on the terminal, and does not compare what it prints. Without a subject,
    /// the solution reads the stdin of `judge` itself.
    ///
    /// The evaluation's output holds the problem's output file, if the problem has one. In an
    /// interaction, `on_line` gets each line as it is written.
    pub fn run_on_terminal(
        &self,
        subject: Option<Subject>,
        has_limits: bool,
        on_line: OnLine,
    ) -> Result<Evaluation> {
        let limits = if has_limits {
            relaxed_limits(&self.problem)
        } else {
            lifted_limits(&self.problem)
        };

        if let Some(helper) = &self.interactor
            && let Some(subject) = subject
        {
            let trial = self.trial(subject, Build::Local).with_limits(limits);
            let mut evaluation = interactor::run(trial, helper, Some(on_line))?;
            // The output of an interaction is written by the interactor, not by the solution.
            evaluation.output = Vec::new();
            return Ok(evaluation);
        }

        let input = subject.map(Subject::input).transpose()?;
        self.solution.run(Build::Local, input, limits)
    }
}

/// The problem's limits with more time, because debug prints are slow and the user may type slowly.
fn relaxed_limits(problem: &Problem) -> Limits {
    let limits = problem.limits();
    Limits {
        cpu_ms: TIME_FACTOR_FOR_CHECKS * limits.cpu_ms,
        idle_ms: NO_LIMIT,
        ..limits
    }
}

/// The limits under `--no-limits`. A stack must have some size, so a helper's size is used.
fn lifted_limits(problem: &Problem) -> Limits {
    let limits = problem.limits();
    Limits {
        cpu_ms: NO_LIMIT,
        idle_ms: NO_LIMIT,
        memory_kib: NO_LIMIT,
        output_bytes: NO_LIMIT,
        stack_kib: helper_limits(&limits).stack_kib,
        ..limits
    }
}
