//! Rewrites the parts of a solution that work only while the library is a crate of its own.
//!
//! After the library is pasted into the solution, it is a module in the solution's root. So paths
//! to it must start with `crate`:
//!
//! | before | after |
//! |---|---|
//! | `extern crate library;` | `use crate::library as _;` |
//! | `extern crate library as lib;` | `use crate::library as lib;` |
//! | `#[macro_use] extern crate library;` | `use crate::library::*;` |
//! | `::library::dsu` | `crate::library::dsu` |
//! | `library::dsu`, in an inner module | `crate::library::dsu` |

use super::tokens::{
    self, Edit, PATH_SEPARATOR_LENGTH, before, follows_path_separator, inside_any_brackets,
    is_keyword_before_path, is_sign, is_word, starts_with_path_separator, word,
};
use crate::text::BOM;
use proc_macro2::TokenTree;

/// The number of tokens in `extern crate`.
const EXTERN_CRATE_LENGTH: usize = 2;

/// The number of tokens in `#[macro_use]`.
const ATTRIBUTE_LENGTH: usize = 2;

#[derive(Clone, Copy, PartialEq)]
enum Module {
    Root,
    Inner,
}

/// A source that cannot be split into tokens is returned unchanged.
pub fn rewrite(source: &str, library_name: &str) -> String {
    let code = source.trim_start_matches(BOM);
    let byte_order_mark = &source[..source.len() - code.len()];

    let tokens = tokens::lex(code).unwrap_or_default();
    let edits = find_edits(&tokens, library_name, Module::Root);

    // The edits are applied from last to first, so that the remaining byte positions stay valid.
    let mut code = code.to_owned();
    for edit in edits.into_iter().rev() {
        code.replace_range(edit.bytes, &edit.replacement);
    }
    format!("{byte_order_mark}{code}")
}

/// The edits are in the order of the text.
fn find_edits(tokens: &[TokenTree], library_name: &str, module: Module) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (position, token) in tokens.iter().enumerate() {
        if let Some(content) = inside_any_brackets(Some(token)) {
            // The paths in `use crate::{library::dsu}` start before the braces.
            if follows_path_separator(tokens, position) {
                continue;
            }
            // In `mod name { … }`, the word `mod` is two tokens before the braces.
            let is_module_body = is_word(before(tokens, position, 2), "mod");
            let module_of_content = if is_module_body {
                Module::Inner
            } else {
                module
            };
            edits.extend(find_edits(&content, library_name, module_of_content));
        } else if is_word(Some(token), library_name) {
            if follows_extern_crate(tokens, position) {
                edits.push(extern_crate_edit(tokens, position, library_name));
            } else if starts_with_path_separator(&tokens[position + 1..]) {
                edits.extend(edit_for_path_start(tokens, position, library_name, module));
            }
        }
    }
    edits
}

fn follows_extern_crate(tokens: &[TokenTree], position: usize) -> bool {
    is_word(before(tokens, position, 2), "extern") && is_word(before(tokens, position, 1), "crate")
}

/// Returns the edit that turns `extern crate library` into a `use` item. `position` is the index of
/// the library's name.
fn extern_crate_edit(tokens: &[TokenTree], position: usize, library_name: &str) -> Edit {
    let mut start = position - EXTERN_CRATE_LENGTH;
    let mut replacement = format!("use crate::{library_name}");

    // In `extern crate library as lib;`, the `as lib` is kept and becomes part of the `use` item.
    let has_alias = is_word(tokens.get(position + 1), "as");
    if !has_alias {
        if follows_macro_use(tokens, start) {
            start -= ATTRIBUTE_LENGTH;
            replacement += "::*";
        } else {
            replacement += " as _";
        }
    }
    Edit::replacing(&tokens[start..=position], replacement)
}

fn follows_macro_use(tokens: &[TokenTree], position: usize) -> bool {
    let brackets = before(tokens, position, 1);
    is_sign(before(tokens, position, ATTRIBUTE_LENGTH), '#')
        && brackets.is_some_and(|brackets| brackets.to_string().contains("macro_use"))
}

/// Returns the edit that makes a path start with `crate::library`, or `None` if the path needs no
/// change. `name_position` is the index of the token `library` in the path.
///
/// | path | is it changed? |
/// |---|---|
/// | `::library::dsu` | yes, because a leading `::` finds only external crates |
/// | `library::dsu`, in an inner module | yes, because `library` is not in scope there |
/// | `library::dsu`, in the root module | no, because the pasted module is in scope there |
/// | `crate::library::dsu` | no, because the path does not start with `library` |
fn edit_for_path_start(
    tokens: &[TokenTree],
    name_position: usize,
    library_name: &str,
    module: Module,
) -> Option<Edit> {
    let path_start = if follows_path_separator(tokens, name_position) {
        let separator_position = name_position - PATH_SEPARATOR_LENGTH;
        if follows_path_segment(tokens, separator_position) {
            return None;
        }
        separator_position
    } else if module == Module::Inner {
        name_position
    } else {
        return None;
    };

    let old_tokens = &tokens[path_start..=name_position];
    let replacement = format!("crate::{library_name}");
    Some(Edit::replacing(old_tokens, replacement))
}

/// Returns whether the `::` at `position` continues a path, as in `crate::library`. After a
/// keyword, as in `use ::library` or `return ::library::f()`, the `::` starts a path instead.
fn follows_path_segment(tokens: &[TokenTree], position: usize) -> bool {
    word(before(tokens, position, 1)).is_some_and(|previous| !is_keyword_before_path(&previous))
}
