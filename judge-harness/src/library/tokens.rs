//! Splits a Rust file's tokens into attributes and items.

use anyhow::{Result, anyhow};
use proc_macro2::{Delimiter, Group, TokenTree};
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

pub fn lex(text: &str) -> Result<Vec<TokenTree>, proc_macro2::LexError> {
    Ok(text
        .parse::<proc_macro2::TokenStream>()?
        .into_iter()
        .collect())
}

pub fn lex_file(text: &str, path: &Path) -> Result<Vec<TokenTree>> {
    lex(text).map_err(|error| {
        let (path, line) = (path.display(), error.span().start().line);
        anyhow!("{path}:{line}: a bracket, string or comment is not closed; correct it")
    })
}

/// What a plain string literal holds.
pub fn string(token: Option<&TokenTree>) -> Option<String> {
    Some(
        token?
            .to_string()
            .strip_prefix('"')?
            .strip_suffix('"')?
            .to_owned(),
    )
}

/// The file that these tokens start by including with this macro.
pub fn included(tokens: &[TokenTree], name: &str) -> Option<String> {
    if !is_word(tokens.first(), name) || !is_sign(tokens.get(1), '!') {
        return None;
    }
    let TokenTree::Group(arguments) = tokens.get(2)? else {
        return None;
    };
    string(inside(arguments).first())
}

pub fn is_word(token: Option<&TokenTree>, word: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if ident == word)
}

pub fn is_sign(token: Option<&TokenTree>, sign: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == sign)
}

pub fn word(token: Option<&TokenTree>) -> Option<String> {
    match token? {
        TokenTree::Ident(ident) => Some(ident.to_string()),
        _ => None,
    }
}

pub fn group(token: Option<&TokenTree>, delimiter: Delimiter) -> Option<&Group> {
    match token? {
        TokenTree::Group(group) if group.delimiter() == delimiter => Some(group),
        _ => None,
    }
}

pub fn inside(group: &Group) -> Vec<TokenTree> {
    group.stream().into_iter().collect()
}

/// Whether these tokens start with `::`.
pub fn is_path_joint(tokens: &[TokenTree]) -> bool {
    is_sign(tokens.first(), ':') && is_sign(tokens.get(1), ':')
}

/// The bytes that some tokens take. There is at least one.
pub fn span(tokens: &[TokenTree]) -> Range<usize> {
    tokens[0].span().byte_range().start..tokens[tokens.len() - 1].span().byte_range().end
}

/// `#[…]` or `#![…]`. The lexer gives doc comments in this form too.
pub struct Attribute {
    pub name: String,
    pub is_inner: bool,
    pub tokens: usize,
    rest: Vec<TokenTree>,
}

impl Attribute {
    pub fn starting(tokens: &[TokenTree]) -> Option<Attribute> {
        let is_inner = is_sign(tokens.get(1), '!');
        let at = 1 + usize::from(is_inner);
        let brackets = group(tokens.get(at), Delimiter::Bracket);
        let content = inside(brackets.filter(|_| is_sign(tokens.first(), '#'))?);
        let name = word(content.first())?;
        Some(Attribute {
            name,
            is_inner,
            tokens: at + 1,
            rest: content[1..].to_vec(),
        })
    }

    /// Whether its item is no part of the library as a dependency with these features.
    fn is_off(&self, features: &BTreeSet<String>) -> bool {
        let condition =
            group(self.rest.first(), Delimiter::Parenthesis).filter(|_| self.name == "cfg");
        matches!(self.name.as_str(), "test" | "bench")
            || condition.is_some_and(|it| holds(&inside(it), features) == Some(false))
    }

    /// Lints go with the docs, as `deny(missing_docs)` would fail without them. A `$` is a macro's.
    pub fn is_left_out(&self) -> bool {
        matches!(
            self.name.as_str(),
            "doc" | "deny" | "forbid" | "warn" | "path"
        ) && !self.rest.iter().any(|token| is_sign(Some(token), '$'))
    }

    /// The text of `name = "text"`.
    pub fn text(&self) -> Option<String> {
        string(self.rest.get(1))
    }
}

/// Of a `cfg` condition; `None` where that depends on the site.
fn holds(condition: &[TokenTree], features: &BTreeSet<String>) -> Option<bool> {
    let arguments = group(condition.get(1), Delimiter::Parenthesis)
        .map(inside)
        .unwrap_or_default();
    let parts = arguments
        .split(|token| is_sign(Some(token), ','))
        .filter(|part| !part.is_empty());
    let values: Vec<Option<bool>> = parts.map(|part| holds(part, features)).collect();
    let is_known = !values.contains(&None);
    match word(condition.first())?.as_str() {
        "test" | "doctest" | "doc" => Some(false),
        "feature" => Some(features.contains(&string(condition.get(2))?)),
        "not" => Some(!(*values.first()?)?),
        "all" if values.contains(&Some(false)) => Some(false),
        "any" if values.contains(&Some(true)) => Some(true),
        name @ ("all" | "any") if is_known => Some(name == "all"),
        _ => None,
    }
}

/// The item that some tokens start with.
pub struct ItemTokens<'a> {
    pub all: &'a [TokenTree],
    pub attributes: Vec<Attribute>,
    pub is_public: bool,
    /// What follows the attributes and the visibility.
    pub rest: &'a [TokenTree],
}

/// Those that start an item, apart from `union`, which may also be a name.
const KEYWORDS: &str =
    "use mod fn struct enum trait impl const static type extern unsafe async macro_rules";

pub fn is_keyword(word: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword == word)
}

impl<'a> ItemTokens<'a> {
    pub fn first_of(tokens: &'a [TokenTree]) -> ItemTokens<'a> {
        let (mut attributes, mut start) = (Vec::new(), 0);
        while let Some(attribute) = Attribute::starting(&tokens[start..]) {
            let is_inner = attribute.is_inner;
            start += attribute.tokens;
            attributes.push(attribute);
            if is_inner {
                let all = &tokens[..start];
                return ItemTokens {
                    all,
                    attributes,
                    is_public: false,
                    rest: &[],
                };
            }
        }
        let is_public = is_word(tokens.get(start), "pub");
        if is_public {
            start +=
                1 + usize::from(group(tokens.get(start + 1), Delimiter::Parenthesis).is_some());
        }
        let end = start + length(&tokens[start..]);
        ItemTokens {
            all: &tokens[..end],
            attributes,
            is_public,
            rest: &tokens[start..end],
        }
    }

    pub fn is_off(&self, features: &BTreeSet<String>) -> bool {
        self.attributes
            .iter()
            .any(|attribute| attribute.is_off(features))
    }

    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes
            .iter()
            .find(|attribute| attribute.name == name)
    }
}

/// An item ends with `;`, or with a block that is no value and no generic argument.
fn length(tokens: &[TokenTree]) -> usize {
    let starts_with = |word: &str| is_word(tokens.first(), word);
    let mut head = tokens
        .iter()
        .take(5)
        .take_while(|token| !is_sign(Some(token), ':'));
    let is_function = head.any(|token| is_word(Some(token), "fn"));
    let needs_semicolon = ["use", "const", "static", "type"]
        .into_iter()
        .any(starts_with)
        && !is_function;
    let is_end = |&at: &usize| {
        let is_argument = ['>', ',']
            .iter()
            .any(|&sign| is_sign(tokens.get(at + 1), sign));
        let is_block = group(tokens.get(at), Delimiter::Brace).is_some();
        is_sign(tokens.get(at), ';') || is_block && !needs_semicolon && !is_argument
    };
    (0..tokens.len())
        .find(is_end)
        .map_or(tokens.len(), |last| last + 1)
}
