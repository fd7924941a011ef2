//! Finds the trait and the type in the header of an `impl`.
//!
//! | header | trait | its arguments | type |
//! |---|---|---|---|
//! | `impl Shelf<Book>` | | | `Shelf` |
//! | `impl From<Book> for &Page` | `From` | `Book` | `Page` |
//! | `impl<T: Unit> Next for T` | `Next` | | |
//!
//! Bounds and the type's own arguments are left out, because the compiler can infer them. Code can
//! use the first `impl` without mentioning `Book`, and the last without mentioning `Unit`.

use super::{Names, RustPath};
use crate::library::tokens::{before, is_group, is_sign, is_word, word};
use proc_macro2::{Delimiter, TokenTree};

#[derive(Default, Clone)]
pub struct ImplHeader {
    pub trait_path: Option<RustPath>,
    pub trait_arguments: Vec<RustPath>,
    /// This is `None` for a generic parameter, and for a type without a name, such as `[u8]`.
    pub type_path: Option<RustPath>,
}

impl ImplHeader {
    /// Reads the header after the word `impl` at `position`. Returns `None` if that word starts a
    /// type and not an item, as in `fn f() -> impl Copy`.
    pub fn at(tokens: &[TokenTree], position: usize) -> Option<ImplHeader> {
        let previous = before(tokens, position, 1);
        let starts_item = previous.is_none()
            || is_sign(previous, ';')
            || is_word(previous, "unsafe")
            || is_group(previous, Delimiter::Brace)
            || is_group(previous, Delimiter::Bracket);
        if !starts_item {
            return None;
        }

        // In `&[impl Copy]`, `impl` starts a type. No body follows, so the search for `end` fails.
        let tokens = &tokens[position + 1..];
        let start = outside_angle_brackets(tokens).next()?;
        let end = outside_angle_brackets(tokens).find(|&at| {
            is_word(tokens.get(at), "where") || is_group(tokens.get(at), Delimiter::Brace)
        })?;
        let header = &tokens[start..end];

        let parameters = parameter_names(&tokens[..start]);
        let is_concrete = |path: &RustPath| !parameters.contains(&path[0]);

        let separator = outside_angle_brackets(header).find(|&at| is_word(header.get(at), "for"));
        let Some(separator) = separator else {
            return Some(ImplHeader {
                type_path: outermost_type(header),
                ..ImplHeader::default()
            });
        };

        let trait_path = outermost_type(&header[..separator]);
        let trait_arguments = Names::of(&header[..separator])
            .paths
            .into_iter()
            .filter(|path| Some(path) != trait_path.as_ref() && is_concrete(path))
            .collect();
        Some(ImplHeader {
            trait_path,
            trait_arguments,
            type_path: outermost_type(&header[separator + 1..]).filter(is_concrete),
        })
    }

    pub fn paths(&self) -> impl Iterator<Item = &RustPath> {
        let trait_and_type = self.trait_path.iter().chain(&self.type_path);
        trait_and_type.chain(&self.trait_arguments)
    }
}

/// Returns `Shelf` for the tokens of `type Row = Shelf<Book>;`.
pub fn aliased_type(alias: &[TokenTree]) -> Option<RustPath> {
    let equals = outside_angle_brackets(alias).find(|&at| is_sign(alias.get(at), '='))?;
    outermost_type(&alias[equals + 1..])
}

/// Returns `a::Shelf` for `&'x mut a::Shelf<Book>`. Returns `None` for a type that does not start
/// with a path, and for a macro call.
fn outermost_type(tokens: &[TokenTree]) -> Option<RustPath> {
    let mut path = RustPath::new();
    for (position, token) in tokens.iter().enumerate() {
        let is_lifetime = is_sign(before(tokens, position, 1), '\'');
        match token {
            TokenTree::Ident(name) if is_lifetime || name == "mut" || name == "dyn" => {}
            TokenTree::Ident(name) => path.push(name.to_string()),
            TokenTree::Punct(sign) if "&':".contains(sign.as_char()) => {}
            TokenTree::Punct(sign) if sign.as_char() == '!' => return None,
            _ => break,
        }
    }
    (!path.is_empty()).then_some(path)
}

/// Returns `T` and `N` for `<T: Unit, const N: usize>`.
fn parameter_names(generics: &[TokenTree]) -> Vec<String> {
    let list = generics.get(1..).unwrap_or_default();
    outside_angle_brackets(list)
        .filter(|&at| {
            let previous = before(list, at, 1);
            previous.is_none() || is_sign(previous, ',') || is_word(previous, "const")
        })
        .filter_map(|at| word(list.get(at)))
        .collect()
}

/// Returns the positions of the tokens that are not part of any `<…>`.
fn outside_angle_brackets(tokens: &[TokenTree]) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    (0..tokens.len()).filter(move |&position| {
        let token = tokens.get(position);
        let is_arrow = is_sign(before(tokens, position, 1), '-');

        if is_sign(token, '<') {
            depth += 1;
        } else if is_sign(token, '>') && !is_arrow {
            depth -= 1;
            return false;
        }
        depth == 0
    })
}
