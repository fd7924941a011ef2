//! Turns Rust text into tokens, and answers small questions about tokens.
//!
//! Most functions take an `Option`, so that a caller can pass `tokens.get(position)` directly.

use anyhow::{Result, anyhow};
use proc_macro2::{Delimiter, LexError, TokenStream, TokenTree};
use std::ops::Range;
use std::path::Path;

/// The number of tokens in `::`. The lexer gives each colon as a token of its own.
pub const PATH_SEPARATOR_LENGTH: usize = 2;

/// The keywords that can start an item. `union` is missing because it can also be a name.
const ITEM_KEYWORDS: &[&str] = &[
    "use",
    "mod",
    "fn",
    "struct",
    "enum",
    "trait",
    "impl",
    "const",
    "static",
    "type",
    "extern",
    "unsafe",
    "async",
    "macro_rules",
];

pub fn lex(text: &str) -> Result<Vec<TokenTree>, LexError> {
    let stream: TokenStream = text.parse()?;
    Ok(stream.into_iter().collect())
}

/// Lexes the text of a file. An error names the file and the line.
pub fn lex_file(text: &str, path: &Path) -> Result<Vec<TokenTree>> {
    lex(text).map_err(|error| {
        let path = path.display();
        let line = error.span().start().line;
        anyhow!("{path}:{line}: a bracket, string or comment is not closed; correct it")
    })
}

pub fn is_item_keyword(word: &str) -> bool {
    ITEM_KEYWORDS.contains(&word)
}

/// The text of a token that is an identifier or a keyword.
pub fn word(token: Option<&TokenTree>) -> Option<String> {
    match token? {
        TokenTree::Ident(ident) => Some(ident.to_string()),
        _ => None,
    }
}

pub fn is_word(token: Option<&TokenTree>, word: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if ident == word)
}

pub fn is_sign(token: Option<&TokenTree>, sign: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == sign)
}

/// The text between the quotes of a plain string literal. Escapes stay as they are written.
pub fn string_content(token: Option<&TokenTree>) -> Option<String> {
    let literal = token?.to_string();
    let content = literal.strip_prefix('"')?.strip_suffix('"')?;
    Some(content.to_owned())
}

/// Whether a token is a group in this kind of brackets.
pub fn is_group(token: Option<&TokenTree>, delimiter: Delimiter) -> bool {
    matches!(token, Some(TokenTree::Group(group)) if group.delimiter() == delimiter)
}

/// The tokens inside a group that has this kind of brackets.
pub fn inside(token: Option<&TokenTree>, delimiter: Delimiter) -> Option<Vec<TokenTree>> {
    if !is_group(token, delimiter) {
        return None;
    }
    inside_any_brackets(token)
}

/// The tokens inside a group, whichever brackets the group has.
pub fn inside_any_brackets(token: Option<&TokenTree>) -> Option<Vec<TokenTree>> {
    match token? {
        TokenTree::Group(group) => Some(group.stream().into_iter().collect()),
        _ => None,
    }
}

/// The entries of a list with commas. A comma at the end adds no entry.
pub fn comma_separated(tokens: &[TokenTree]) -> impl Iterator<Item = &[TokenTree]> {
    tokens
        .split(|token| is_sign(Some(token), ','))
        .filter(|entry| !entry.is_empty())
}

/// The token that stands `distance` places before `position`.
pub fn before(tokens: &[TokenTree], position: usize, distance: usize) -> Option<&TokenTree> {
    tokens.get(position.checked_sub(distance)?)
}

/// Whether these tokens start with `::`.
pub fn starts_with_path_separator(tokens: &[TokenTree]) -> bool {
    is_sign(tokens.first(), ':') && is_sign(tokens.get(1), ':')
}

/// Whether the token at `position` comes directly after `::`.
pub fn follows_path_separator(tokens: &[TokenTree], position: usize) -> bool {
    is_sign(before(tokens, position, 1), ':') && is_sign(before(tokens, position, 2), ':')
}

/// The file name in a call such as `include!("primes.in")`, if the tokens start with that call.
pub fn included_file(tokens: &[TokenTree], macro_name: &str) -> Option<String> {
    if !is_word(tokens.first(), macro_name) || !is_sign(tokens.get(1), '!') {
        return None;
    }
    let arguments = inside_any_brackets(tokens.get(2))?;
    string_content(arguments.first())
}

/// The bytes that some tokens cover in their text. There must be at least one token.
pub fn byte_range(tokens: &[TokenTree]) -> Range<usize> {
    let first = tokens[0].span().byte_range();
    let last = tokens[tokens.len() - 1].span().byte_range();
    first.start..last.end
}

/// A change to a text that was lexed.
pub struct Edit {
    pub bytes: Range<usize>,
    pub replacement: String,
}

impl Edit {
    /// Makes the edit that puts `replacement` in the place of these tokens.
    pub fn replacing(tokens: &[TokenTree], replacement: String) -> Edit {
        Edit {
            bytes: byte_range(tokens),
            replacement,
        }
    }
}
