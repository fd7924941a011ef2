//! Checks that a copy of the library behaves like the library's crate.

use super::compile::Compiler;
use super::summary::{Question, Summary};
use super::{Effort, edition, macro_paths};
use crate::library::index::Index;
use crate::library::marks::SplitSolution;
use crate::library::solution;
use crate::model::Problem;
use crate::workspace::template;
use anyhow::Result;

/// `text` is the solution with its copy of the library.
pub fn ensure_same(index: &Index, text: &str, effort: Effort, compiler: &Compiler) -> Result<()> {
    let (library, problem) = (index.library, compiler.problem);
    let names = solution::names(text, &library.name);
    macro_paths::ensure_none_means_solution(index, &names, problem)?;

    for other in library.editions() {
        if are_editions_compared(text, problem.edition(), &other, effort) {
            edition::ensure_no_difference(index, text, &names, &other, compiler)?;
        }
    }
    Ok(())
}

/// Returns the question under which a success of [`ensure_same`] is remembered. Returns `None` if
/// the summary shows that there is nothing to check.
pub fn question(
    summary: &Summary,
    text: &str,
    problem: &Problem,
    effort: Effort,
) -> Option<Question> {
    let edition = problem.edition();
    let mut editions = summary.editions.iter();
    let compares = editions.any(|other| are_editions_compared(text, edition, other, effort));

    let names = solution::names(text, &summary.crate_name);
    let is_own = |name: &String| macro_paths::has_own_item(&names, name, &summary.crate_name);
    let has_shared_name = summary.names_in_caller.iter().any(is_own);
    if !compares && !has_shared_name {
        return None;
    }

    // With `Effort::Quick`, the last result is reused until the solution uses other names from the
    // library.
    let code = if effort == Effort::Quick && !has_shared_name {
        SplitSolution::with_unedited_copy(text)?.copy
    } else {
        text.to_owned()
    };
    let subject = format!("is the meaning the same? {effort:?}{edition}{code}");
    Some(summary.question(&subject, &names))
}

fn are_editions_compared(text: &str, edition: &str, other: &str, effort: Effort) -> bool {
    match effort {
        Effort::Quick => edition::is_likely_to_matter(&without_io_block(text), edition, other),
        Effort::Full => edition != other,
    }
}

/// The I/O block has a `Drop`, which would make every solution look likely to differ.
fn without_io_block(text: &str) -> String {
    let block = template::io_block(text);
    let numbered = (1..).zip(text.split_inclusive('\n'));
    let others = numbered.filter(|(number, _)| !block.contains(number));
    others.map(|(_, line)| line).collect()
}
