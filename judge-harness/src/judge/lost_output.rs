//! Finds the calls with which a solution or a brute force could lose or reorder the output of `Io`.
//!
//! `Io` collects its output and writes it later. So the text of a `println!` appears too early, and
//! `process::exit` ends the program before the output is written. The stored cases may never reach
//! such a call, so this module asks the compiler for a list of the solution's calls.

use crate::language::rust::Call;
use crate::language::{Diagnostic, Source};
use crate::workspace::template;
use anyhow::Result;

const WRITE_METHODS: [&str; 5] = ["line", "lines", "row", "word", "end_line"];

// These are the names of functions, as the compiler gives them.
const IO_METHOD: &str = "contest_io::Io>::";
const PRINT: &str = "std::io::stdio::_print";
const STDOUT: &str = "std::io::stdio::stdout";
const EXIT: &str = "std::process::exit";

enum Trap {
    Print,
    Stdout,
    Exit,
}

/// Returns an error for each line that can lose or reorder the output of `Io`. `list_calls` asks
/// the compiler for the calls that `main` can reach.
pub fn errors(
    source: &Source,
    list_calls: impl FnOnce() -> Result<Vec<Call>>,
) -> Result<Vec<Diagnostic>> {
    let code = String::from_utf8_lossy(&source.code);
    if !may_have_trap(&code) {
        return Ok(Vec::new());
    }

    let calls = list_calls()?;
    if !calls.iter().any(writes_with_io) {
        return Ok(Vec::new());
    }

    let mut traps = traps_in(&calls, &code);
    traps.sort_by_key(|(_, line)| *line);
    traps.dedup_by_key(|(_, line)| *line);

    let errors = traps.iter().map(|(trap, line)| {
        let (cause, mut remedy) = explain(trap, &code);
        // A copy of the library that the user has edited is never refreshed again.
        if !template::own_lines(&code).any(|(number, _)| number == *line) {
            remedy = "this line was copied from your library; stop using this code in the \
                      solution, or change it in the library";
        }
        let path = &source.path;
        let text = line_of(&code, *line).trim();
        Diagnostic::error(&format!(
            "error: {path}:{line}: {cause}\n{line:>5} | {text}\nhelp: {remedy}"
        ))
    });
    Ok(errors.collect())
}

/// Returns whether the code outside the I/O block has a write method of `Io`, and also a word such
/// as `println` or `exit`. Most solutions do not have both, and then need no extra run of the
/// compiler.
fn may_have_trap(code: &str) -> bool {
    let block = template::io_block(code);
    if block.is_empty() {
        return false;
    }

    let mut own_code = String::new();
    for (number, line) in (1..).zip(code.lines()) {
        let is_comment = line.trim_start().starts_with("//");
        if !block.contains(&number) && !is_comment && line != template::SOLVE_ON_STANDARD_STREAMS {
            own_code += &line.replace(".exit()", "");
            own_code.push('\n');
        }
    }

    let has_any = |names: &[&str]| words(&own_code).any(|word| names.contains(&word));
    has_any(&WRITE_METHODS) && has_any(&["print", "println", "stdout", "exit"])
}

fn writes_with_io(call: &Call) -> bool {
    io_method(call).is_some_and(|method| WRITE_METHODS.contains(&method))
}

fn io_method(call: &Call) -> Option<&str> {
    let (_, method) = call.callee.split_once(IO_METHOD)?;
    words(method).next()
}

fn traps_in(calls: &[Call], code: &str) -> Vec<(Trap, usize)> {
    let block = template::io_block(code);
    let mut traps = Vec::new();
    let mut stdout_lines = Vec::new();

    for call in calls.iter().filter(|call| !block.contains(&call.line)) {
        // `contains` also finds a function that is passed as a value, as in `code.map(exit)`.
        if call.callee.contains(PRINT) {
            traps.push((Trap::Print, call.line));
        } else if call.callee.contains(EXIT) {
            traps.push((Trap::Exit, call.line));
        } else if call.callee.contains(STDOUT) && !only_flushes(call, code) {
            stdout_lines.push(call.line);
        } else if io_method(call) == Some("new") && takes_stdout(call) {
            // The latest `stdout()` is the argument of `Io::new`, so it is harmless.
            stdout_lines.pop();
        }
    }

    traps.extend(stdout_lines.into_iter().map(|line| (Trap::Stdout, line)));
    traps
}

fn takes_stdout(call: &Call) -> bool {
    let writers = ["std::io::stdio::Stdout", "dyn std::io::Write"];
    writers.iter().any(|writer| call.callee.contains(writer))
}

/// Returns whether the call is a part of `stdout().flush()`, which writes nothing.
fn only_flushes(call: &Call, code: &str) -> bool {
    let line = line_of(code, call.line);
    let from_call: String = line.chars().skip(call.column - 1).collect();
    from_call
        .split_once("stdout()")
        .is_some_and(|(_, rest)| rest.starts_with(".flush()"))
}

/// Returns the two parts of the error message: the cause and the remedy.
fn explain(trap: &Trap, code: &str) -> (&'static str, &'static str) {
    match trap {
        Trap::Print => (
            "the text of this line would appear too early, because `io` delays its own output",
            "write `io.line(…)` or `io.word(…)` here; for a debug print, write `eprintln!`",
        ),
        Trap::Stdout => (
            "text written to `stdout()` would appear too early, because `io` delays its own output",
            "remove `stdout()`, and write with `io.line(…)` or `io.word(…)`",
        ),
        Trap::Exit => (
            "`process::exit` loses the output that `io` has not written yet",
            if code.contains("pub fn exit(&mut self)") {
                "write `io.exit()` here"
            } else {
                "write `return` here; or copy the I/O block from a new problem, and write `io.exit()`"
            },
        ),
    }
}

fn line_of(code: &str, number: usize) -> &str {
    code.lines().nth(number - 1).unwrap_or("")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}
