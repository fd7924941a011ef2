//! Words the reasons why a copy that does not compile is not written.

use super::compile::Compiler;
use super::draft::Draft;
use crate::language::Diagnostic;
use crate::library::render::{Origin, Rendered};
use crate::library::tree::{Library, ROOT};
use crate::model::Problem;
use crate::model::problem::MANIFEST;
use crate::os;
use anyhow::{Error, anyhow};

/// The refusal for a new copy that would give this error to a solution which compiles now.
pub fn for_broken_solution(error: &Diagnostic, solution_path: &str) -> Error {
    anyhow!(
        "{solution_path} compiles now, and would not with the library as it is, \
         so it is left as it is\n{}",
        error.text
    )
}

/// The refusal for an error that the copy has only together with the solution's own code.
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
         rename or remove the solution's own item\n{}",
        error.text
    )
}

/// The refusal for an error in the copy itself, with its place in the library and a remedy. This
/// compiles the copy in the site's other editions, to see whether one of them is the remedy.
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
            "{message}; {site} also offers edition {edition}, which would do, \
             so set that in {manifest}"
        )
    } else if let Some(name) = error.missing_crate() {
        let module = origin.map_or(ROOT, |origin| library.nodes[origin.node].module);
        let module = library.module_title(module);
        format!(
            "the library's `{module}` needs the crate `{name}`, \
             which a pasted file cannot have; rewrite it with std alone"
        )
    } else {
        let edition = problem.edition();
        format!("{message}; correct the library, which is built as edition {edition} here")
    };

    let solution_path = &compiler.source.path;
    let place = place_in_library(origin, library, problem);
    anyhow!("nothing was copied into {solution_path}: {place}: {cause}")
}

/// Looks for another edition of the site in which the copy compiles.
fn find_working_edition(copy: &Rendered, compiler: &Compiler) -> Option<&'static str> {
    let problem = compiler.problem;
    let editions = problem.site.editions.iter().copied();
    editions
        .filter(|&edition| edition != problem.edition())
        .find(|edition| matches!(compiler.first_error_in_copy(copy, edition), Ok(None)))
}

/// The file and line of an origin, such as `library/src/dsu.rs:6`. For a line of the copy that has
/// no origin, the place is the library's folder.
fn place_in_library(origin: Option<Origin>, library: &Library, problem: &Problem) -> String {
    let Some(Origin { node, line }) = origin else {
        return problem.shared.library().to_owned();
    };
    let file = os::relative(&library.nodes[node].file, &problem.shared.root);
    format!("{file}:{line}")
}
