//! Builds the error messages that explain why the library was not copied into a solution.

use super::compile::Compiler;
use super::draft::Draft;
use crate::language::Diagnostic;
use crate::library::render::{Origin, Rendered};
use crate::library::tree::{Library, ROOT};
use crate::model::Problem;
use crate::model::problem::MANIFEST;
use crate::os;
use anyhow::{Error, anyhow};

/// Builds the error for a solution that compiles now, but would not compile with a new copy of the
/// library. `error` is the first compile error with the new copy.
pub fn for_broken_solution(error: &Diagnostic, solution_path: &str) -> Error {
    anyhow!(
        "{solution_path} compiles with its old copy of the library, but would not compile with a \
         new copy, so the file was not changed; fix the error below in the library or in the \
         solution\n{}",
        error.text
    )
}

/// Builds the error for library code that compiles alone, but conflicts with the solution's code.
pub fn for_clash(
    error: &Diagnostic,
    draft: &Draft,
    library: &Library,
    compiler: &Compiler,
) -> Error {
    let line_in_copy = error.line.map(|line| line + 1 - draft.copy_lines.start);
    let origin = line_in_copy.and_then(|line| draft.copy.origin_of(line));

    let solution_path = &compiler.source.path;
    let place = place_in_library(origin, library, compiler.problem);
    anyhow!(
        "nothing was copied into {solution_path}: {place} clashes with your solution; \
         rename or remove the conflicting item in your solution\n{}",
        error.text
    )
}

/// Builds the error for copied library code that does not compile even without the solution. The
/// message gives the file and line in the library, and a remedy. This also compiles the code with
/// the site's other Rust editions, because changing the edition may be the remedy.
pub fn for_library_error(
    error: &Diagnostic,
    copy: &Rendered,
    library: &Library,
    compiler: &Compiler,
) -> Error {
    let problem = compiler.problem;
    let origin = error.line.and_then(|line| copy.origin_of(line));
    let message = &error.message;

    let cause = if let Some(edition) = find_working_edition(copy, compiler) {
        let site = problem.site.name;
        let manifest = problem.path(MANIFEST);
        format!(
            "{message}; the library needs Rust edition {edition}, which {site} offers. Set \
             `edition = \"{edition}\"` in {manifest}"
        )
    } else if let Some(name) = error.missing_crate() {
        let module = origin.map_or(ROOT, |origin| library.nodes[origin.node].module);
        let module = library.module_title(module);
        format!(
            "the library's `{module}` needs the crate `{name}`, \
             which cannot be copied into a solution; rewrite that code to use only std"
        )
    } else {
        let edition = problem.edition();
        format!(
            "{message}; fix this error in the library. For this problem, the library must compile \
             with edition {edition}"
        )
    };

    let solution_path = &compiler.source.path;
    let place = place_in_library(origin, library, problem);
    anyhow!("nothing was copied into {solution_path}: {place}: {cause}")
}

/// Finds another Rust edition that the site offers and in which the copied library code compiles.
fn find_working_edition(copy: &Rendered, compiler: &Compiler) -> Option<&'static str> {
    let problem = compiler.problem;
    let editions = problem.site.editions.iter().copied();
    editions
        .filter(|&edition| edition != problem.edition())
        .find(|edition| matches!(compiler.first_error_in_copy(copy, edition), Ok(None)))
}

/// Returns the library file and line number from which a line was copied into the solution, such as
/// `library/src/dsu.rs:6`. `origin` is `None` for a line that `judge` itself wrote. For such a
/// line, only the library's folder is returned.
fn place_in_library(origin: Option<Origin>, library: &Library, problem: &Problem) -> String {
    let Some(Origin { node, line }) = origin else {
        return problem.shared.library().to_owned();
    };
    let file = os::relative(&library.nodes[node].file, &problem.shared.root);
    format!("{file}:{line}")
}
