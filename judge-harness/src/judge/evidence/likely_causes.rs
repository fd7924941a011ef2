//! Looks for common mistakes that may explain why a solution failed. A mistake that is found adds a
//! note, and never changes the verdict.

use crate::judge::Trial;
use crate::library;
use crate::model::{Cause, Failure, Note, Outcome};

const MOST_WARNINGS: usize = 3;

pub fn add(trial: Trial, outcome: &mut Outcome) {
    if let Some(name) = &trial.judge.problem.settings.input_file {
        outcome.notes.push(Note::InputIsInFile(name.clone()));
    }

    if outcome.cause != Cause::NoAnswer {
        let note = trial.judge.solution.hidden_device(trial.build);
        outcome.notes.extend(note);
    }

    let source = String::from_utf8_lossy(&trial.judge.solution.source.code);
    let is_out_of_memory = matches!(outcome.cause, Cause::Failed(Failure::Memory { .. }));
    if is_out_of_memory && stack_can_fill_memory(trial, &source) {
        outcome.notes.push(Note::StackCountsAsMemory);
    }

    if outcome.cause != Cause::NoAnswer {
        add_compiler_warnings(trial, &source, outcome);
    }
}

/// Returns whether a stack may grow to over half of the memory limit. With a smaller stack, endless
/// recursion ends in a stack overflow, and does not break the memory limit.
fn stack_can_fill_memory(trial: Trial, source: &str) -> bool {
    let limits = trial.limits;
    let main_stack_is_large = limits
        .stack_kib
        .is_none_or(|kib| 2 * kib > limits.memory_kib);
    let chooses_own_stack = source.contains("stack_size");

    main_stack_is_large || chooses_own_stack
}

fn add_compiler_warnings(trial: Trial, source: &str, outcome: &mut Outcome) {
    let Ok(Ok(program)) = trial.judge.solution.compile(trial.build) else {
        return;
    };

    let own_lines: Vec<usize> = library::own_lines(source).map(|(line, _)| line).collect();
    let warnings = program.build_info.warnings.iter();
    let own_warnings = warnings.filter(|(line, _)| own_lines.contains(line));
    for (line, message) in own_warnings.take(MOST_WARNINGS) {
        outcome.notes.push(Note::CompilerWarning {
            line: *line,
            message: message.clone(),
        });
    }
}
