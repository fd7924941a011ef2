//! Turns the names that the user gives to `judge use` into paths from the library's root.

use crate::library::index::Index;
use crate::library::names::parse_path;
use crate::library::tree::{Library, ROOT};
use crate::text::names::nearest;
use anyhow::{Error, Result, anyhow, bail};
use std::collections::BTreeSet;

/// What to do with a name that was asked for earlier, and that the library no longer has.
#[derive(Clone, Copy, PartialEq)]
pub enum IfGone {
    Refuse,
    Drop,
}

/// The sorted paths of all that the user asked for, in earlier runs and in this run.
pub fn merge(
    index: &Index,
    earlier: &[String],
    new: &[String],
    if_gone: IfGone,
    solution_path: &str,
) -> Result<Vec<String>> {
    let modules = module_paths(index.library);

    let mut paths = BTreeSet::new();
    for name in earlier.iter().chain(new) {
        if let Some(path) = find_path(index, name, &modules) {
            paths.insert(path);
        } else if new.contains(name) {
            return Err(unknown_name_error(name, &modules));
        } else if if_gone == IfGone::Refuse {
            bail!(
                "`{name}` was copied into {solution_path} earlier, \
                 and the library no longer has it; --force drops it"
            );
        }
    }
    Ok(paths.into_iter().collect())
}

/// The paths of all modules but the root.
fn module_paths(library: &Library) -> Vec<String> {
    library
        .modules()
        .filter(|&module| module != ROOT)
        .map(|module| library.module_path(module))
        .collect()
}

/// Finds the path that a name means. The module `graph::flow` can be given by that path, as
/// `library::graph::flow::*;`, as `graph/flow.rs`, or as `flow` if no other module has that name.
fn find_path(index: &Index, name: &str, modules: &[String]) -> Option<String> {
    let path = as_plain_path(name);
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

/// Turns the end of a `use` item, the name of a macro with its `!`, or a file name into a path.
fn as_plain_path(name: &str) -> String {
    name.trim_end_matches([';', '!'])
        .trim_end_matches("::*")
        .trim_end_matches(".rs")
        .replace('/', "::")
}

fn exists(index: &Index, path: &str) -> bool {
    let found = index.resolver.resolve_path(ROOT, &parse_path(path));
    found.is_complete()
}

fn unknown_name_error(name: &str, modules: &[String]) -> Error {
    match nearest(name, modules) {
        Some(meant) => anyhow!("the library has no module `{name}`; did you mean `{meant}`?"),
        None => anyhow!(
            "the library has no module `{name}`; it has: {}",
            modules.join(" ")
        ),
    }
}
