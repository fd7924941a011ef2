//! Explains compile errors that involve the I/O block, which is the module `contest_io` that the
//! template puts at the end of each solution.

use crate::judge::Judge;
use crate::language::Diagnostic;
use crate::model::Note;
use crate::roles::Build;
use crate::workspace::template;

/// Returns a note if the solution does not compile because its `contest_io` module was edited.
///
/// Each release of `judge` wrote a different version of that module, so a difference from the
/// current template does not prove an edit. But every released version compiles without the rest of
/// the solution, so this function type-checks the module alone.
pub fn note_if_changed(judge: &Judge, build: Build, errors: &[Diagnostic]) -> Option<Note> {
    let source = String::from_utf8_lossy(&judge.solution.source.code);
    let lines = template::io_block(&source);
    let errors_in_block: Vec<&Diagnostic> = errors
        .iter()
        .filter(|error| error.line.is_some_and(|line| lines.contains(&line)))
        .collect();
    if errors_in_block.is_empty() {
        return None;
    }

    // A module that equals the one in the template was not edited. The comparison comes before the
    // type check, because a module from the user's own template might fail to compile alone.
    let problem = &judge.problem;
    let new_solution = template::solution(&problem.shared, &problem.settings).unwrap_or_default();
    let template_block = text_of_block(&new_solution);
    let block = text_of_block(&source);
    if block == template_block {
        return None;
    }

    // The user's code can also cause an error inside `contest_io`, for example with a conflicting
    // `impl`. Such an error disappears when the module is compiled alone.
    let block_alone = format!("fn main() {{}}\n{block}");
    let options = judge.solution.options(build);
    let checked = options.rustc.errors_in(
        &judge.toolbox,
        &judge.solution.source,
        block_alone.as_bytes(),
        options.flags(),
    );
    let errors_alone = checked.ok()?;
    let also_occurs_alone = |error: &Diagnostic| {
        errors_alone
            .iter()
            .any(|alone| alone.message == error.message)
    };

    errors_in_block
        .into_iter()
        .any(also_occurs_alone)
        .then_some(Note::IoBlockChanged {
            first_line: lines.start,
            is_in_template: !template_block.is_empty(),
        })
}

fn text_of_block(source: &str) -> String {
    let numbers = template::io_block(source);
    let lines: Vec<&str> = source
        .lines()
        .skip(numbers.start.saturating_sub(1))
        .take(numbers.len())
        .collect();
    lines.join("\n")
}

/// Returns the type that `Io` was asked to write, if the error says that `Io` cannot write it.
pub fn unwritable_type<'a>(error: &'a Diagnostic, source: &str) -> Option<&'a str> {
    if template::io_block(source).is_empty() {
        return None;
    }

    // The message looks like "the trait bound `f32: Writable` is not satisfied".
    let bound = error.message.strip_prefix("the trait bound `")?;
    let (type_name, rest) = bound.rsplit_once(": ")?;
    let trait_name = rest.split('`').next()?;
    matches!(trait_name, "Writable" | "contest_io::Writable").then_some(type_name)
}

/// Removes the `help:` and `note:` parts from a compile error. For a type that `Io` cannot write,
/// those parts are long and describe only the internals of `Io`.
pub fn without_details(error_text: &str) -> String {
    let starts_detail = |line: &str| {
        let text = line.trim_start_matches([' ', '=']);
        text.starts_with("help:") || text.starts_with("note:")
    };
    let lines: Vec<&str> = error_text
        .lines()
        .take_while(|line| !starts_detail(line))
        .collect();
    lines.join("\n")
}
