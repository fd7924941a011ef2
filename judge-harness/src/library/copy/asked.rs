//! Turns the names that the user gives to `judge use` into paths from the library's root.

use super::force_command;
use crate::library::index::Index;
use crate::library::names::parse_path;
use crate::library::tree::ROOT;
use crate::model::Problem;
use crate::text::names::nearest;
use anyhow::{Error, Result, anyhow, bail};
use std::collections::BTreeSet;

/// What to do if the user gave a name to `judge use` earlier, and the library no longer has it.
#[derive(Clone, Copy, PartialEq)]
pub enum IfGone {
    Refuse,
    Drop,
}

/// Combines the names from earlier `judge use` commands with the `new` names from this command.
/// Returns their paths from the library's root, sorted and without duplicates.
pub fn merge(
    index: &Index,
    earlier: &[String],
    new: &[String],
    if_gone: IfGone,
    problem: &Problem,
) -> Result<Vec<String>> {
    let library = index.library;
    let modules: Vec<String> = library
        .modules()
        .filter(|&module| module != ROOT)
        .map(|module| library.module_path(module))
        .collect();

    let mut paths = BTreeSet::new();
    for name in earlier.iter().chain(new) {
        if let Some(path) = find_path(index, name, &modules) {
            paths.insert(path);
        } else if new.contains(name) {
            return Err(unknown_name_error(name, &modules));
        } else if if_gone == IfGone::Refuse {
            bail!(
                "`{name}` was copied into {} earlier, \
                 but the library no longer has it; run {} to remove it from the solution",
                problem.solution_path(),
                force_command(problem)
            );
        }
    }
    Ok(paths.into_iter().collect())
}

/// Resolves a name from the command line to a path in the library. For the module `graph::flow`,
/// the user can write that path, `library::graph::flow::*;` or `graph/flow.rs`. `flow` alone also
/// works if no other module has that name.
fn find_path(index: &Index, name: &str, modules: &[String]) -> Option<String> {
    let path = name
        .trim_end_matches([';', '!'])
        .trim_end_matches("::*")
        .trim_end_matches(".rs")
        .replace('/', "::");
    if exists(index, &path) {
        return Some(path);
    }

    let library_prefix = format!("{}::", index.library.name);
    let without_crate = path.trim_start_matches("crate::");
    if let Some(inner_path) = without_crate.strip_prefix(&library_prefix)
        && exists(index, inner_path)
    {
        return Some(inner_path.to_owned());
    }

    let ending = format!("::{path}");
    let matching: Vec<&String> = modules
        .iter()
        .filter(|module| module.ends_with(&ending))
        .collect();
    match matching[..] {
        [only] => Some(only.clone()),
        _ => None,
    }
}

fn exists(index: &Index, path: &str) -> bool {
    let found = index.resolver.resolve_path(ROOT, &parse_path(path));
    found.is_complete()
}

fn unknown_name_error(name: &str, modules: &[String]) -> Error {
    match nearest(name, modules) {
        Some(meant) => {
            anyhow!("the library has no module or item `{name}`; did you mean `{meant}`?")
        }
        None => anyhow!(
            "the library has no module or item `{name}`; its modules are: {}",
            modules.join(" ")
        ),
    }
}
