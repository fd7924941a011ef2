//! Reads an attribute, and evaluates the condition of a `#[cfg(…)]`.

use super::tokens::{comma_separated, inside, is_sign, string_content, word};
use proc_macro2::{Delimiter, TokenTree};
use std::collections::BTreeSet;

/// An attribute, `#[…]` or `#![…]`. The lexer also turns each doc comment into an attribute.
pub struct Attribute {
    pub name: String,
    pub is_inner: bool,
    /// The number of tokens in the attribute. The brackets with their content are one token.
    pub length: usize,
    /// The tokens in the brackets after the name.
    arguments: Vec<TokenTree>,
}

impl Attribute {
    pub fn first_of(tokens: &[TokenTree]) -> Option<Attribute> {
        if !is_sign(tokens.first(), '#') {
            return None;
        }

        let is_inner = is_sign(tokens.get(1), '!');
        let brackets_position = if is_inner { 2 } else { 1 };
        let content = inside(tokens.get(brackets_position), Delimiter::Bracket)?;
        Some(Attribute {
            name: word(content.first())?,
            is_inner,
            length: brackets_position + 1,
            arguments: content[1..].to_vec(),
        })
    }

    /// Returns `text` for an attribute of the form `#[name = "text"]`.
    pub fn value(&self) -> Option<String> {
        string_content(self.arguments.get(1))
    }

    /// Returns whether the attribute disables its item when Cargo builds the library as a
    /// dependency. Examples are `#[test]` and `#[cfg(test)]`.
    pub fn turns_item_off(&self, features: &BTreeSet<String>) -> bool {
        match self.name.as_str() {
            "test" | "bench" => true,
            "cfg" => inside(self.arguments.first(), Delimiter::Parenthesis)
                .is_some_and(|condition| evaluate_cfg(&condition, features) == Some(false)),
            _ => false,
        }
    }

    /// Returns whether the attribute is a `#[cfg_attr(…, path = "…")]` whose condition may be true.
    pub fn may_choose_file(&self, features: &BTreeSet<String>) -> bool {
        let arguments = inside(self.arguments.first(), Delimiter::Parenthesis).unwrap_or_default();
        self.name == "cfg_attr" && may_give_path(&arguments, features)
    }

    /// Returns whether this attribute is removed when its item is copied into a solution.
    ///
    /// Doc comments are removed to save space. Lint levels are removed too, because
    /// `deny(missing_docs)` would reject the code without its doc comments. `#[path]` is not needed
    /// after the module's file is pasted inline.
    pub fn is_left_out(&self) -> bool {
        let is_unwanted = matches!(
            self.name.as_str(),
            "doc" | "deny" | "forbid" | "warn" | "path"
        );
        // An attribute that contains `$` is part of a macro's rule. Removing it would break the
        // macro.
        is_unwanted && !self.arguments.iter().any(|token| is_sign(Some(token), '$'))
    }
}

/// Returns whether a `cfg_attr` with these arguments may apply a `path` attribute, directly or
/// through a nested `cfg_attr`.
fn may_give_path(arguments: &[TokenTree], features: &BTreeSet<String>) -> bool {
    let mut entries = comma_separated(arguments);
    let condition = entries.next().unwrap_or_default();
    if evaluate_cfg(condition, features) == Some(false) {
        return false;
    }

    entries.any(|attribute| match word(attribute.first()).as_deref() {
        Some("path") => true,
        Some("cfg_attr") => inside(attribute.get(1), Delimiter::Parenthesis)
            .is_some_and(|inner| may_give_path(&inner, features)),
        _ => false,
    })
}

/// Evaluates a `cfg` condition. Returns `None` if the value depends on the machine that compiles
/// the solution, as it does for `unix`.
fn evaluate_cfg(condition: &[TokenTree], features: &BTreeSet<String>) -> Option<bool> {
    // `not(…)`, `all(…)` and `any(…)` have operands. For other conditions, the list is empty.
    let arguments = inside(condition.get(1), Delimiter::Parenthesis).unwrap_or_default();
    let operands: Vec<Option<bool>> = comma_separated(&arguments)
        .map(|operand| evaluate_cfg(operand, features))
        .collect();
    let are_all_known = !operands.contains(&None);

    match word(condition.first())?.as_str() {
        "test" | "doctest" | "doc" => Some(false),
        "feature" => {
            let feature = string_content(condition.get(2))?;
            Some(features.contains(&feature))
        }
        "not" => operands.first()?.map(|value| !value),
        "all" if operands.contains(&Some(false)) => Some(false),
        "all" if are_all_known => Some(true),
        "any" if operands.contains(&Some(true)) => Some(true),
        "any" if are_all_known => Some(false),
        _ => None,
    }
}
