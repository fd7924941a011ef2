//! Runs a solution for the user to watch, as `judge run` does.

use super::{Judge, Subject, interactor};
use crate::language::Language;
use crate::model::{Evaluation, Note, Outcome, Problem};
use crate::process::{Limits, OnLine};
use crate::roles::{Build, Input, roomy_limits};
use anyhow::Result;
use std::io::PipeReader;

/// A limit that no run reaches. It is far enough below `u64::MAX` that arithmetic on it is safe.
const NO_LIMIT: u64 = u64::MAX >> 16;
/// The solution may use this many times its memory and its stack, which covers the usual cost of
/// overflow checks and still stops a runaway early.
const MEMORY_FACTOR: u64 = 3;

/// Where a run on the terminal gets its input.
pub enum RunInput<'a> {
    /// The whole input is known. In an interactive problem, the interactor gets it.
    Whole(Subject<'a>),
    /// The solution itself reads from this pipe, even in an interactive problem.
    Live(PipeReader),
}

impl Judge {
    /// Runs the solution on the terminal, and does not compare what it prints.
    ///
    /// The evaluation's output holds the problem's output file, if the problem has one. In an
    /// interaction, `on_line` gets each line as it is written.
    pub fn run_on_terminal(
        &self,
        input: RunInput,
        has_limits: bool,
        on_line: OnLine,
    ) -> Result<Evaluation> {
        let limits = if has_limits {
            relaxed_limits(&self.problem)
        } else {
            lifted_limits(&self.problem)
        };

        let mut evaluation = self.run_local_build(input, limits, on_line)?;

        let has_checks = self.solution.source.language == Language::Rust;
        if has_checks && may_be_over_a_limit(&evaluation.outcome, &self.problem.limits()) {
            evaluation.outcome.notes.push(Note::LimitsNotJudged);
        }
        Ok(evaluation)
    }

    fn run_local_build(
        &self,
        input: RunInput,
        limits: Limits,
        on_line: OnLine,
    ) -> Result<Evaluation> {
        let subject = match input {
            RunInput::Whole(subject) => subject,
            RunInput::Live(pipe) => {
                return self.solution.run(Build::Local, Input::Live(pipe), limits);
            }
        };

        if let Some(helper) = &self.interactor {
            let trial = self.trial(subject, Build::Local).with_limits(limits);
            let mut evaluation = interactor::run(trial, helper, Some(on_line))?;
            // The output of an interaction is written by the interactor, not by the solution.
            evaluation.output = Vec::new();
            return Ok(evaluation);
        }

        let input = Input::Whole(subject.input()?);
        self.solution.run(Build::Local, input, limits)
    }
}

/// Whether a run was stopped at a limit, or used more than the problem's own `limits` allow.
fn may_be_over_a_limit(outcome: &Outcome, limits: &Limits) -> bool {
    let usage = outcome.usage.unwrap_or_default();

    // The stack is not measured by itself, so all of the memory may have been stack.
    let may_be_over_stack = limits.stack_kib.is_some_and(|kib| usage.memory_kib > kib);

    outcome.broken_limit().is_some()
        || usage.cpu_ms > limits.cpu_ms
        || usage.memory_kib > limits.memory_kib
        || may_be_over_stack
}

/// The problem's limits with room for overflow checks, for debug prints and for slow typing.
fn relaxed_limits(problem: &Problem) -> Limits {
    let limits = problem.limits();
    Limits {
        cpu_ms: roomy_limits(&limits).cpu_ms,
        idle_ms: NO_LIMIT,
        memory_kib: MEMORY_FACTOR * limits.memory_kib,
        stack_kib: limits.stack_kib.map(|kib| MEMORY_FACTOR * kib),
        ..limits
    }
}

/// The limits under `--no-limits`. A stack must have some size, so it is only made roomy.
fn lifted_limits(problem: &Problem) -> Limits {
    let limits = problem.limits();
    Limits {
        cpu_ms: NO_LIMIT,
        idle_ms: NO_LIMIT,
        memory_kib: NO_LIMIT,
        output_bytes: NO_LIMIT,
        stack_kib: roomy_limits(&limits).stack_kib,
        ..limits
    }
}
