//! Spreads library code over more lines, before two builds of it are compared.
//!
//! Each call then has its own line, which matters on Windows, where rustc records no columns. And
//! an edit in a macro's pattern moves no code to another column, which would change panic messages.

use crate::library::render::Rendered;
use crate::library::tokens;
use proc_macro2::TokenTree;
use std::collections::HashSet;

/// Starts a new line after each opening bracket.
pub fn after_brackets(code: &Rendered) -> Rendered {
    let tokens = tokens::lex(&code.text).unwrap_or_default();
    let breaks: HashSet<usize> = opening_brackets(&tokens).into_iter().collect();

    let mut spread = Rendered::default();
    let mut line = 1;
    for (position, letter) in code.text.char_indices() {
        spread.text.push(letter);
        if letter == '\n' {
            spread.origins.push(code.origin_of(line));
            line += 1;
        } else if breaks.contains(&position) {
            spread.text.push('\n');
            spread.origins.push(code.origin_of(line));
        }
    }
    spread
}

/// Returns the byte position of each opening bracket, at any depth.
fn opening_brackets(tokens: &[TokenTree]) -> Vec<usize> {
    let mut positions = Vec::new();
    for token in tokens {
        if let Some(content) = tokens::inside_any_brackets(Some(token)) {
            positions.push(token.span().byte_range().start);
            positions.extend(opening_brackets(&content));
        }
    }
    positions
}
