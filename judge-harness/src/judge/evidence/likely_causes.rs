//! Looks for common mistakes that may explain why a solution failed. A mistake that is found adds a
//! note, and never changes the verdict.

use crate::judge::Trial;
use crate::library;
use crate::model::{Cause, Failure, Note, Outcome, Verdict};
use crate::text::NearMiss;
use crate::workspace::template;

/// The methods that write output through `Io`, the buffered input and output type of the solution
/// template.
const IO_WRITES: [&str; 4] = [".line(", ".row(", ".word(", "io.lines("];
/// The macros that write directly to stdout. Their text can appear before earlier text that is
/// still in the buffer of `Io`.
const DIRECT_PRINTS: [&str; 2] = ["println!", "print!"];
/// The call `process::exit`, which ends the program before `Io` writes its buffer.
const EXITS: [&str; 1] = ["exit("];
/// The maximum number of compiler warnings that are shown for one failure.
const MOST_WARNINGS: usize = 3;

/// Adds a note for each likely cause of a failure. `output_bytes` is the length of the solution's
/// output.
pub fn add(trial: Trial, outcome: &mut Outcome, output_bytes: usize) {
    if let Some(name) = &trial.judge.problem.settings.input_file {
        outcome.notes.push(Note::InputIsInFile(name.clone()));
    }

    if outcome.cause != Cause::NoAnswer {
        let note = trial.judge.solution.hidden_device(trial.build);
        outcome.notes.extend(note);
    }

    let source = String::from_utf8_lossy(&trial.judge.solution.source.code);
    let own_code = OwnCode {
        lines: library::own_lines(&source).collect(),
    };

    let is_out_of_memory = matches!(outcome.cause, Cause::Failed(Failure::Memory { .. }));
    if is_out_of_memory && stack_can_fill_memory(trial, &source) {
        outcome.notes.push(Note::StackCountsAsMemory);
    }

    let has_io_block = !template::io_block(&source).is_empty();
    let writes_through_io = has_io_block && own_code.first_call(&IO_WRITES).is_some();
    if writes_through_io && may_be_misuse_of_io(outcome) {
        add_misuses_of_io(&own_code, outcome, output_bytes);
    }

    if outcome.cause != Cause::NoAnswer {
        add_compiler_warnings(trial, &own_code, outcome);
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

/// Returns whether a wrong use of the buffered `Io` could explain this failure. Such a mistake
/// reorders or loses output, which gives a wrong answer. It cannot explain an output that differs
/// only in rounding, or in upper and lower case.
fn may_be_misuse_of_io(outcome: &Outcome) -> bool {
    let has_other_explanation = outcome.notes.iter().any(|note| {
        matches!(
            note,
            Note::NearMiss(NearMiss::Tolerance(_) | NearMiss::LetterCase)
        )
    });
    outcome.verdict() == Verdict::WrongAnswer && !has_other_explanation
}

/// Adds a note if the solution bypasses the buffer of `Io` with `println!`, or loses the buffer by
/// calling `process::exit`.
fn add_misuses_of_io(own_code: &OwnCode, outcome: &mut Outcome, output_bytes: usize) {
    if let Some(Call { line, name }) = own_code.first_call(&DIRECT_PRINTS) {
        // The print macro explains why the order or the spacing is wrong. So the note that suggests
        // a less strict comparison is removed.
        let notes = &mut outcome.notes;
        notes.retain(|note| !matches!(note, Note::NearMiss(_)));
        notes.push(Note::PrintsBesideIo { line, name });
    }

    // `process::exit` loses only the end of the output. It is not the cause if the output differs
    // from the answer before its end.
    let differs_before_end =
        matches!(outcome.cause, Cause::Differs { offset, .. } if offset < output_bytes);
    if !differs_before_end && let Some(Call { line, .. }) = own_code.first_call(&EXITS) {
        outcome.notes.push(Note::ExitsBeforeFlush { line });
    }
}

/// Adds the first few compiler warnings as notes. Only warnings about the user's own code are used.
fn add_compiler_warnings(trial: Trial, own_code: &OwnCode, outcome: &mut Outcome) {
    let Ok(Ok(program)) = trial.judge.solution.compile(trial.build) else {
        return;
    };

    let warnings = program.build_info.warnings.iter();
    let own_warnings = warnings.filter(|(line, _)| own_code.has_line(*line));
    for (line, message) in own_warnings.take(MOST_WARNINGS) {
        outcome.notes.push(Note::CompilerWarning {
            line: *line,
            message: message.clone(),
        });
    }
}

/// The lines of a solution that the user wrote. This excludes the template's `contest_io` module,
/// and the code that was copied from the user's library.
struct OwnCode<'a> {
    /// Each line of code, with its line number in the solution file.
    lines: Vec<(usize, &'a str)>,
}

/// A call of a function or a macro in the solution, and the number of its line.
struct Call {
    line: usize,
    name: &'static str,
}

impl OwnCode<'_> {
    fn has_line(&self, wanted: usize) -> bool {
        self.lines.iter().any(|&(number, _)| number == wanted)
    }

    /// Finds the first line that calls any of the functions or macros in `names`.
    fn first_call(&self, names: &[&'static str]) -> Option<Call> {
        for &(line, text) in &self.lines {
            if let Some(&name) = names.iter().find(|name| has_call(text, name)) {
                return Some(Call { line, name });
            }
        }
        None
    }
}

/// Returns whether a line of code contains `call` outside a comment. A match at the end of a longer
/// name is ignored, so `eprintln!` does not match `println!`.
fn has_call(line: &str, call: &str) -> bool {
    let code = line.split("//").next().unwrap_or("");
    let is_method = call.starts_with('.');

    // A method such as `.line(` always follows a name, as in `io.line(`.
    code.match_indices(call).any(|(start, _)| {
        let continues_a_name = code[..start].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        is_method || !continues_a_name
    })
}
