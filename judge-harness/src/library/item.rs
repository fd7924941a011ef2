//! Finds where a Rust item ends in a list of tokens, and separates its attributes and visibility
//! from the rest.

use super::attribute::Attribute;
use super::tokens::{inside, is_group, is_sign, is_word};
use proc_macro2::{Delimiter, TokenTree};
use std::collections::BTreeSet;

/// How many tokens at the start of an item are searched for `fn`, as in `const unsafe fn`.
const TOKENS_SEARCHED_FOR_FN: usize = 5;

/// The tokens of one item. An inner attribute, `#![…]`, counts as an item of its own.
pub struct ItemTokens<'a> {
    /// All tokens of the item, including its attributes and visibility.
    pub all: &'a [TokenTree],
    pub is_public: bool,
    /// The tokens after the attributes and the visibility, such as `fn main() {}`.
    pub bare: &'a [TokenTree],
    attributes: Vec<Attribute>,
}

impl<'a> ItemTokens<'a> {
    pub fn first_of(tokens: &'a [TokenTree]) -> ItemTokens<'a> {
        let mut attributes = Vec::new();
        let mut start = 0;
        while let Some(attribute) = Attribute::first_of(&tokens[start..]) {
            let is_inner = attribute.is_inner;
            start += attribute.length;
            attributes.push(attribute);
            if is_inner {
                return ItemTokens {
                    all: &tokens[..start],
                    is_public: false,
                    bare: &[],
                    attributes,
                };
            }
        }

        let is_public = is_word(tokens.get(start), "pub");
        if is_public {
            start += 1;
            // The brackets of `pub(crate)` belong to the visibility.
            if is_group(tokens.get(start), Delimiter::Parenthesis) {
                start += 1;
            }
        }

        let end = start + length_of_first_item(&tokens[start..]);
        ItemTokens {
            all: &tokens[..end],
            is_public,
            bare: &tokens[start..end],
            attributes,
        }
    }

    pub fn is_inner_attribute(&self) -> bool {
        self.bare.is_empty()
    }

    pub fn is_turned_off(&self, features: &BTreeSet<String>) -> bool {
        self.attributes
            .iter()
            .any(|attribute| attribute.turns_item_off(features))
    }

    pub fn has_conditional_path(&self, features: &BTreeSet<String>) -> bool {
        self.attributes
            .iter()
            .any(|attribute| attribute.may_choose_file(features))
    }

    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes
            .iter()
            .find(|attribute| attribute.name == name)
    }

    /// Returns the tokens of the item's attributes and visibility.
    pub fn prefix(&self) -> &'a [TokenTree] {
        &self.all[..self.all.len() - self.bare.len()]
    }

    /// Returns the item's tokens without the last token, which is its body in braces or its `;`.
    pub fn head(&self) -> &'a [TokenTree] {
        &self.all[..self.all.len() - 1]
    }

    pub fn body(&self) -> Option<Vec<TokenTree>> {
        inside(self.bare.last(), Delimiter::Brace)
    }
}

/// Returns the number of tokens in the first item of `tokens`, up to and including its `;` or its
/// body in braces. `tokens` must start after the item's attributes and visibility.
fn length_of_first_item(tokens: &[TokenTree]) -> usize {
    let may_end_with_body = !needs_semicolon(tokens);
    for position in 0..tokens.len() {
        let is_semicolon = is_sign(tokens.get(position), ';');
        if is_semicolon || (may_end_with_body && is_body(tokens, position)) {
            return position + 1;
        }
    }
    tokens.len()
}

/// Returns whether this item must end with `;`, even if it contains braces. For example, the braces
/// in `const A: P = P { x: 1 };` do not end the item.
fn needs_semicolon(tokens: &[TokenTree]) -> bool {
    let has_semicolon_keyword = ["use", "const", "static", "type"]
        .iter()
        .any(|keyword| is_word(tokens.first(), keyword));
    has_semicolon_keyword && !is_function(tokens)
}

/// Returns whether the item is a function. This is true for `const fn f() {}`, and false for
/// `const F: fn() = f;`.
fn is_function(tokens: &[TokenTree]) -> bool {
    tokens
        .iter()
        .take(TOKENS_SEARCHED_FOR_FN)
        .take_while(|token| !is_sign(Some(token), ':'))
        .any(|token| is_word(Some(token), "fn"))
}

/// Returns whether the token at `position` is an item's body in braces. The braces of a generic
/// argument, as in `A<{ N + 1 }>`, are not a body.
fn is_body(tokens: &[TokenTree], position: usize) -> bool {
    let next = tokens.get(position + 1);
    let is_generic_argument = is_sign(next, '>') || is_sign(next, ',');
    is_group(tokens.get(position), Delimiter::Brace) && !is_generic_argument
}
