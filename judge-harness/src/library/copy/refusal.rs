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

/// Builds the error for copied library code that does not compile even without the solution.
pub fn for_library_error(
    error: &Diagnostic,
    copy: &Rendered,
    library: &Library,
    compiler: &Compiler,
) -> Error {
    let problem = compiler.problem;
    let origin = error.line.and_then(|line| copy.origin_of(line));
    let message = &error.message;

    let site = problem.site.name;
    let cause = if let Some(edition) = find_working_edition(copy, library, compiler) {
        let remedy = if problem.site.editions.contains(&edition) {
            let manifest = problem.path(MANIFEST);
            format!("which {site} offers. Set `edition = \"{edition}\"` in {manifest}")
        } else {
            let own_edition = problem.edition();
            format!("which {site} does not offer. Rewrite this code for edition {own_edition}")
        };
        format!("{message}; the library needs Rust edition {edition}, {remedy}")
    } else if let Some(name) = error.missing_crate() {
        let module = origin.map_or(ROOT, |origin| library.nodes[origin.node].module);
        let module = library.module_title(module);
        format!(
            "the library's `{module}` needs the crate `{name}`, \
             which cannot be copied into a solution; rewrite that code to use only std"
        )
    } else {
        format!("{message}; fix this error in the library")
    };

    let solution_path = &compiler.source.path;
    let place = place_in_library(origin, library, problem);
    anyhow!("nothing was copied into {solution_path}: {place}: {cause}")
}

/// Finds another Rust edition in which the copied library code compiles. The site's editions are
/// tried first, and then the library's own edition.
fn find_working_edition<'a>(
    copy: &Rendered,
    library: &'a Library,
    compiler: &Compiler,
) -> Option<&'a str> {
    let problem = compiler.problem;
    let offered = problem.site.editions;
    let own = library.edition().filter(|own| !offered.contains(own));

    offered
        .iter()
        .copied()
        .chain(own)
        .filter(|&edition| edition != problem.edition())
        .find(|edition| matches!(compiler.first_error_in_copy(copy, edition), Ok(None)))
}

/// Returns a place such as `library/src/dsu.rs:6`. `origin` is `None` for a line that `judge`
/// itself wrote.
pub fn place_in_library(origin: Option<Origin>, library: &Library, problem: &Problem) -> String {
    let Some(Origin { node, line }) = origin else {
        return "the library".to_owned();
    };
    let file = os::relative(&library.nodes[node].file, &problem.shared.root);
    format!("{file}:{line}")
}
