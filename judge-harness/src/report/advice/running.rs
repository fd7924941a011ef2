//! The text of the notes about what a solution did while it ran.

use crate::hint;
use crate::model::{Failure, GaveUp, Problem};
use crate::text::NearMiss;

pub fn deadlock() -> String {
    "end each question with a line break, and flush the output; \
     the template's `Io` flushes before it reads"
        .to_owned()
}

/// `method` is the wrapping form of the operation that overflowed.
pub fn integer_overflow(method: &str) -> String {
    let mut others = vec!["wrapping_mul", "wrapping_add", "wrapping_sub"];
    others.retain(|other| *other != method);
    format!(
        "the result does not fit in its integer type. Fix the calculation, or use a wider type. \
         If the number should wrap around, as in a hash, use `{method}` (also `{}`)",
        others.join("`, `")
    )
}

pub fn local_code(problem: &Problem, flag: &str, case_id: &str, input: &str) -> String {
    let run = if problem.has_own_solution() {
        hint::quoted(&["run", case_id])
    } else {
        hint::quoted(&["run", &problem.command_line_name(), "--input", input])
    };
    format!("`{flag}` is set here, as on the site; to see the prints that it turns off, use {run}")
}

pub fn no_output_file(name: &str) -> String {
    format!(
        "the problem has the setting `output-file`, \
         so write to `File::create({name:?})` and not to stdout"
    )
}

pub fn runs_differ() -> String {
    "runs differ: another run on the same input did not fail; \
     a common cause is the order of a HashSet or HashMap, which changes from run to run"
        .to_owned()
}

pub fn input_lines_not_found(reason: GaveUp) -> String {
    let reason = match reason {
        GaveUp::TooSlow => "the solution is too slow",
        GaveUp::TooManyFailures => "too many cases failed; test this case alone to see its lines",
        GaveUp::Unclear => "shorter inputs gave no clue",
    };
    format!("could not find the failing input lines: {reason}")
}

/// Returns the advice for an output that a less strict comparison would accept.
pub fn near_miss(problem: &Problem, miss: NearMiss) -> String {
    match miss {
        NearMiss::Tolerance(tolerance) => {
            let setting = format!("float-tolerance = {tolerance:e}");
            suggest_setting("the numbers are close", &setting)
        }
        NearMiss::LetterCase => {
            suggest_setting("only upper and lower case differ", "ignore-case = true")
        }
        NearMiss::Blanks => {
            suggest_setting("only spaces and line breaks differ", "compare = \"tokens\"")
        }
        NearMiss::Order => format!(
            "the output has the right tokens in another order; \
             if any order is right, write a checker: {}",
            hint::quoted(&["helper", &problem.command_line_name(), "check"])
        ),
    }
}

fn suggest_setting(difference: &str, setting: &str) -> String {
    format!(
        "{difference}; if the problem statement allows this difference, add `{setting}` to the \
         problem's Cargo.toml"
    )
}

pub fn unread_input(id: &str, line: usize, text: &str) -> String {
    format!(
        "the solution did not read all the input of {id}. The unread part starts at line {line}: \
         `{text}`. Does a `continue` or `return` skip a read?"
    )
}

pub fn input_is_in_file(name: &str) -> String {
    format!(
        "the problem has the setting `input-file`, so the input is in {name}, and stdin is empty"
    )
}

/// Explains that the solution ran in a temporary folder. `files_left` lists the files that the
/// solution wrote there.
pub fn ran_in_temporary_folder(files_left: &[String]) -> String {
    if files_left.is_empty() {
        "the solution runs in an empty folder of its own, so it cannot find your files; \
         use --input, or a full path"
            .to_owned()
    } else {
        format!(
            "the solution runs in a temporary folder of its own, so the files that it wrote were \
             deleted: {}; print to stdout, or use a full path",
            files_left.join(", ")
        )
    }
}

pub fn checker_rejects_answer(file: &str) -> String {
    format!("the checker also rejects {file}; if that file is correct, the checker has a bug")
}

pub fn solution_failed_before_interactor(failure: &Failure) -> String {
    format!("the solution {failure}; that may be why the interactor failed")
}
