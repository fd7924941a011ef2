//! Finds the names by which a solution may refer to the library.

use super::macros::is_standard_macro;
use super::names::{Import, Names, RustPath};
use super::tokens::{self, is_word};
use crate::workspace::template::own_lines;
use proc_macro2::TokenTree;
use std::mem;

/// Collects the names in a solution that may refer to the library. Each path is rewritten so that
/// it can be resolved from the library's root module.
///
/// This function reads only the lines that the user wrote. It skips a path such as `Graph::new` if
/// the solution itself defines `Graph`.
pub fn names(source: &str, library_name: &str) -> Names {
    let tokens = lex_own_lines(source);
    let mut names = Names::of(&tokens);

    // `#[macro_use] extern crate library;` imports every macro of the library, so any
    // `extern crate` of the library is treated like `use library::*;`.
    if has_extern_crate(&tokens, library_name) {
        names.imports.push(Import {
            path: root_path(library_name),
            name: None,
        });
    }

    for import in &mut names.imports {
        start_at_library_root(&mut import.path, library_name);
    }
    names.imports.retain(|import| !imports_own_module(import));

    for mut path in mem::take(&mut names.paths) {
        start_at_library_root(&mut path, library_name);
        if !is_provided_without_library(&path[0], &names, library_name) {
            names.paths.insert(path);
        }
    }
    names
}

pub fn mentions_library_crate(names: &Names, library_name: &str) -> bool {
    let root = root_path(library_name);
    let is_imported = names
        .imports
        .iter()
        .any(|import| import.path.starts_with(&root));

    // The crate's name is ignored unless `::` follows it, because it could be a variable's name.
    is_imported
        || names
            .paths
            .iter()
            .any(|path| path.starts_with(&root) && path.len() > root.len())
}

/// Splits the lines that the user wrote into tokens. Unfinished code with an unclosed bracket or
/// quote cannot be split as a whole, so each of its lines is split separately.
fn lex_own_lines(source: &str) -> Vec<TokenTree> {
    let lines: Vec<&str> = own_lines(source).map(|(_, line)| line).collect();

    match tokens::lex(&lines.join("\n")) {
        Ok(tokens) => tokens,
        Err(_) => lines.into_iter().flat_map(lex_single_line).collect(),
    }
}

fn lex_single_line(line: &str) -> Vec<TokenTree> {
    if let Ok(tokens) = tokens::lex(line) {
        return tokens;
    }
    let plain_line = line.replace(['(', ')', '[', ']', '{', '}', '"', '\''], " ");
    tokens::lex(&plain_line).unwrap_or_default()
}

fn has_extern_crate(tokens: &[TokenTree], library_name: &str) -> bool {
    (0..tokens.len()).any(|position| {
        is_word(tokens.get(position), "extern")
            && is_word(tokens.get(position + 1), "crate")
            && is_word(tokens.get(position + 2), library_name)
    })
}

/// Returns `crate::library`, the path of the library after it is pasted into a solution.
fn root_path(library_name: &str) -> RustPath {
    vec!["crate".to_owned(), library_name.to_owned()]
}

/// Rewrites a path of the solution so that it can be resolved from the library's root.
///
/// `super::library::dsu` becomes `crate::library::dsu`. `crate::dsu` becomes `dsu`, because the
/// solution's root may import all names of the library's root.
fn start_at_library_root(path: &mut RustPath, library_name: &str) {
    while path.len() > 1 && is_module_keyword(&path[0]) {
        path.remove(0);
    }
    if path[0] == library_name {
        path.splice(..1, root_path(library_name));
    }
}

fn is_module_keyword(segment: &str) -> bool {
    matches!(segment, "crate" | "self" | "super")
}

/// Returns whether an import's whole path is `crate`, `self` or `super`, as in `use super::*;`.
/// Such an import refers to the solution, not to the library.
fn imports_own_module(import: &Import) -> bool {
    matches!(import.path.as_slice(), [only] if is_module_keyword(only))
}

/// Returns whether `name` certainly refers to an item that the solution declares, or to a macro of
/// std.
///
/// A glob import makes both cases uncertain. It may import the library's own `dbg!`. It may also
/// import a function `max`, while the `max` that the solution declares is only a method.
fn is_provided_without_library(name: &str, solution: &Names, library_name: &str) -> bool {
    let mut globs = solution.imports.iter().filter(|import| import.is_glob());
    if solution.declared.contains(name) {
        let root = root_path(library_name);
        !globs.any(|glob| solution.expand(&glob.path).starts_with(&root))
    } else {
        is_standard_macro(name) && globs.next().is_none()
    }
}
