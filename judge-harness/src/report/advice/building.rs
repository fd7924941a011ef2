//! The text of the notes about a solution's compile errors and compiler warnings.

use crate::hint;
use crate::model::Problem;
use crate::model::problem::MANIFEST;

/// Crates that contestants often use to read input. The `Io` type in the solution template does the
/// same job.
const INPUT_CRATES: [&str; 2] = ["proconio", "text_io"];

/// Returns the advice for a solution that compiles in `working_edition`, but not in the problem's
/// edition. The remedy depends on whether the site offers `working_edition`.
pub fn edition(problem: &Problem, working_edition: &str) -> String {
    let site = problem.site.name;
    let edition = problem.edition();
    let manifest = problem.path(MANIFEST);

    if problem.site.editions.contains(&working_edition) {
        format!(
            "the solution needs Rust edition {working_edition}, but the problem uses {edition}; \
             set `edition = \"{working_edition}\"` in {manifest}, and choose that edition on the \
             site"
        )
    } else {
        format!(
            "the solution compiles as edition {working_edition}, but {site} builds Rust as \
             edition {edition}; change the code so that edition {edition} accepts it"
        )
    }
}

/// Returns the advice on a broken `contest_io` module when the workspace's template has that
/// module. The user can copy the module from a temporary new problem, here called `spare`.
pub fn restore_io_block_from_template(first_line: usize) -> String {
    let new = hint::quoted(&["new", "spare"]);
    let remove = hint::quoted(&["remove", "spare"]);

    format!(
        "{}. If you cannot undo it, create a temporary problem with {new}. Copy `mod contest_io` \
         from spare/src/main.rs into your solution. Then run {remove}",
        io_block_changed(first_line)
    )
}

/// Returns the advice on a broken `contest_io` module when the user's own template lacks that
/// module. The user can then get it only from a new workspace, which uses the built-in template.
pub fn restore_io_block_from_new_workspace(first_line: usize) -> String {
    format!(
        "{}. If you cannot undo it, create a temporary problem with `judge new spare`, in an empty \
         folder outside this workspace. Then copy `mod contest_io` from spare/src/main.rs into \
         your solution",
        io_block_changed(first_line)
    )
}

/// Returns the start that both kinds of advice on a broken `contest_io` module share.
fn io_block_changed(first_line: usize) -> String {
    format!(
        "the I/O block (`mod contest_io`, from line {first_line}) was changed, \
         perhaps by \"replace all\"; undo the change in that block"
    )
}

pub fn io_cannot_write(type_name: &str) -> String {
    let is_list = type_name.starts_with("Vec<") || type_name.starts_with('[');
    let remedy = if is_list {
        "write a list with `io.row(&values)` or `io.lines(&values)`"
    } else {
        "if the type has `Display`, write `io.line(format_args!(\"{}\", value))`"
    };
    format!("`io` cannot write a value of type `{type_name}`; {remedy}")
}

pub fn warning(line: usize, message: &str) -> String {
    format!("the compiler warns about line {line}: {message}")
}

pub fn no_crates(name: &str) -> String {
    let instead = if INPUT_CRATES.contains(&name) {
        "read with the template's `io.read()` and `io.list(n)`"
    } else {
        "use std, or your own library"
    };
    format!("solutions here have no dependencies, so there is no `{name}`; {instead}")
}

pub fn module_file() -> String {
    "a solution is one file, so remove that `mod` line; keep shared code in your library, and \
     import it with `use`"
        .to_owned()
}

pub fn in_library(problem: &Problem) -> String {
    format!(
        "the solution needs newer code from your library, but `cargo test` never changes a \
         solution; {} copies that code",
        hint::quoted(&["test", &problem.command_line_name()])
    )
}
