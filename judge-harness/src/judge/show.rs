//! Runs a solution for the user to watch, as `judge run` does.

use super::{Judge, Subject, interactor};
use crate::language::Language;
use crate::model::site::Memory;
use crate::model::{Cause, Evaluation, Failure, Note, Outcome, Problem};
use crate::process::{Limits, OnLine};
use crate::roles::{Build, Input, roomy_limits};
use anyhow::Result;
use std::io::PipeReader;

/// A value for a limit that no run can reach. It is far below `u64::MAX`, so that calculations with
/// it do not overflow.
const NO_LIMIT: u64 = u64::MAX >> 16;
/// Under `judge run`, the memory limit and the stack limit are multiplied by this factor. That is
/// enough for the usual cost of overflow checks, and still stops endless allocation early.
const MEMORY_FACTOR: u64 = 3;

pub enum RunInput<'a> {
    /// An input that is complete before the run starts. In an interactive problem, it is given to
    /// the interactor and not to the solution.
    Whole(Subject<'a>),
    /// The solution itself reads from this pipe, even in an interactive problem.
    Live(PipeReader),
}

impl Judge {
    /// Runs the solution on the terminal, and does not compare what it prints.
    ///
    /// If the problem makes the solution write to a file, the returned `output` is the content of
    /// that file. In an interactive problem, `on_line` is called with each line that the solution
    /// or the interactor writes.
    pub fn run_on_terminal(
        &self,
        input: RunInput,
        has_limits: bool,
        on_line: OnLine,
    ) -> Result<Evaluation> {
        let limits = if has_limits {
            relaxed_limits(&self.problem)
        } else {
            no_limits(&self.problem)
        };

        let mut evaluation = self.run_local_build(input, limits, on_line)?;

        if !evaluation.outcome.passed()
            && let Some(note) = self.solution.hidden_device(Build::Local)
        {
            // Remove the note about a missing file of the user. The path that the solution could
            // not open was probably in `/dev`.
            let notes = &mut evaluation.outcome.notes;
            notes.retain(
                |note| !matches!(note, Note::RanInTemporaryFolder(files) if files.is_empty()),
            );
            notes.push(note);
        }

        let has_overflow_checks = self.solution.source.language == Language::Rust;
        if has_overflow_checks && may_be_over_a_limit(&evaluation.outcome, &self.problem.limits()) {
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

/// Returns whether a run was stopped at a limit, or may have used more time, memory or stack than
/// `limits` allows.
fn may_be_over_a_limit(outcome: &Outcome, limits: &Limits) -> bool {
    // `judge run` does not raise the site's limit on allocations. So this failure is already
    // certain, and needs no note.
    if matches!(outcome.cause, Cause::Failed(Failure::Allocation { .. })) {
        return false;
    }

    let usage = outcome.usage.unwrap_or_default();

    // Only the total memory is measured. In the worst case, all of that memory was stack.
    let may_be_over_stack = limits.stack_kib.is_some_and(|kib| usage.memory_kib > kib);

    outcome.broken_limit().is_some()
        || usage.cpu_ms > limits.cpu_ms
        || usage.memory_kib > limits.memory_kib
        || may_be_over_stack
}

/// Returns the limits for `judge run`. They are higher than the problem's limits, because overflow
/// checks and debug output cost time and memory, and the user may type the input slowly.
fn relaxed_limits(problem: &Problem) -> Limits {
    let limits = problem.limits();
    let counts_untouched = problem.site.counted_memory != Memory::Used;
    Limits {
        // Overflow checks allocate nothing, so this limit stays as it is on the site.
        reserved_kib: counts_untouched.then_some(limits.memory_kib),
        cpu_ms: roomy_limits(&limits).cpu_ms,
        idle_ms: NO_LIMIT,
        memory_kib: MEMORY_FACTOR * limits.memory_kib,
        stack_kib: limits.stack_kib.map(|kib| MEMORY_FACTOR * kib),
        ..limits
    }
}

/// Returns the limits for `judge run --no-limits`. Time, memory and output are unlimited. A stack
/// needs a fixed size, so it only gets a large one.
fn no_limits(problem: &Problem) -> Limits {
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
