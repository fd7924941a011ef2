//! Advice on what a solution did while it ran.

use crate::hint;
use crate::model::{Failure, GaveUp, Problem};
use crate::text::NearMiss;

pub fn deadlock() -> String {
    "each question needs a line end and a flush; the template's `Io` flushes before it reads"
        .to_owned()
}

pub fn no_output_file(name: &str) -> String {
    format!("`output-file` is set, so write to `File::create({name:?})` and not to stdout")
}

pub fn runs_differ() -> String {
    "runs differ: another on the same input did not fail; \
     the order of a HashSet or HashMap changes from run to run"
        .to_owned()
}

pub fn input_lines_not_found(reason: GaveUp) -> String {
    let reason = match reason {
        GaveUp::TooSlow => "the solution is too slow",
        GaveUp::TooManyFailures => "run this case alone to search",
        GaveUp::Unclear => "shorter inputs gave no clue",
    };
    format!("could not find the failing input lines: {reason}")
}

pub fn near_miss(problem: &Problem, miss: NearMiss) -> String {
    match miss {
        NearMiss::Tolerance(tolerance) => {
            let setting = format!("float-tolerance = {tolerance:e}");
            suggest_setting("the numbers are close", &setting)
        }
        NearMiss::LetterCase => {
            suggest_setting("only the case of letters differs", "ignore-case = true")
        }
        NearMiss::Blanks => {
            suggest_setting("only spaces and line breaks differ", "compare = \"tokens\"")
        }
        NearMiss::Order => format!(
            "the same tokens are in another order; if any order is right, write a checker: {}",
            hint::quoted(&["helper", &problem.command_line_name(), "check"])
        ),
    }
}

fn suggest_setting(difference: &str, setting: &str) -> String {
    format!(
        "{difference}; if the statement allows that, add `{setting}` to the problem's Cargo.toml"
    )
}

pub fn unread_input(id: &str, line: usize, text: &str) -> String {
    format!(
        "the input of {id} is left unread from line {line} on: `{text}`; \
         does a `continue` or `return` skip a read?"
    )
}

pub fn prints_beside_io(line: usize, name: &str) -> String {
    format!(
        "line {line} uses `{name}`, so its text can appear before earlier output of `io`; \
         write everything with `io.line`, or with `io.line(format_args!(…))`"
    )
}

pub fn exits_before_flush(line: usize) -> String {
    format!(
        "line {line} calls `process::exit`, which drops what `Io` has not written yet; \
         leave `solve` with `return`"
    )
}

pub fn input_is_in_file(name: &str) -> String {
    format!("`input-file` is set, so the input is in {name}, and stdin is empty")
}

pub fn own_folder(files_left: &[String]) -> String {
    if files_left.is_empty() {
        "a solution runs in an empty folder of its own, where it finds no file of yours; \
         use --input, or a full path"
            .to_owned()
    } else {
        format!(
            "a solution runs in a folder of its own, which is deleted with {}; \
             print to stdout, or use a full path",
            files_left.join(", ")
        )
    }
}

pub fn checker_rejects_answer(file: &str) -> String {
    format!(
        "the checker also rejects {file} as an output; \
         if that file is a right output, the checker is wrong"
    )
}

pub fn solution_also(failure: &Failure) -> String {
    format!("the solution {failure}, which may be what the interactor did not expect")
}
