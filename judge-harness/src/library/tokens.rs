//! Splits Rust source text into tokens, and provides small functions that inspect tokens.
//!
//! Most functions take an `Option`, so that a caller can pass `tokens.get(position)` directly.

use anyhow::{Result, anyhow};
use proc_macro2::{Delimiter, LexError, TokenStream, TokenTree};
use std::ops::Range;

/// The number of tokens in `::`. The lexer gives each colon as a token of its own.
pub const PATH_SEPARATOR_LENGTH: usize = 2;

/// The keywords that can start an item. `union` is not listed, because it is also a valid
/// identifier.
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

pub fn lex_file(text: &str, path: &str) -> Result<Vec<TokenTree>> {
    lex(text).map_err(|error| {
        let line = error.span().start().line;
        anyhow!("{path}:{line}: a bracket, string or comment is not closed; correct it")
    })
}

pub fn is_item_keyword(word: &str) -> bool {
    ITEM_KEYWORDS.contains(&word)
}

/// Returns the text of a token if it is an identifier or a keyword.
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

/// Returns the text between the quotes of a plain string literal. Escapes are not decoded.
pub fn string_content(token: Option<&TokenTree>) -> Option<String> {
    let literal = token?.to_string();
    let content = literal.strip_prefix('"')?.strip_suffix('"')?;
    Some(content.to_owned())
}

pub fn is_group(token: Option<&TokenTree>, delimiter: Delimiter) -> bool {
    matches!(token, Some(TokenTree::Group(group)) if group.delimiter() == delimiter)
}

pub fn inside(token: Option<&TokenTree>, delimiter: Delimiter) -> Option<Vec<TokenTree>> {
    if !is_group(token, delimiter) {
        return None;
    }
    inside_any_brackets(token)
}

pub fn inside_any_brackets(token: Option<&TokenTree>) -> Option<Vec<TokenTree>> {
    match token? {
        TokenTree::Group(group) => Some(group.stream().into_iter().collect()),
        _ => None,
    }
}

/// Splits tokens at each comma. A trailing comma does not produce an empty entry.
pub fn comma_separated(tokens: &[TokenTree]) -> impl Iterator<Item = &[TokenTree]> {
    tokens
        .split(|token| is_sign(Some(token), ','))
        .filter(|entry| !entry.is_empty())
}

pub fn before(tokens: &[TokenTree], position: usize, distance: usize) -> Option<&TokenTree> {
    tokens.get(position.checked_sub(distance)?)
}

pub fn starts_with_path_separator(tokens: &[TokenTree]) -> bool {
    is_sign(tokens.first(), ':') && is_sign(tokens.get(1), ':')
}

pub fn follows_path_separator(tokens: &[TokenTree], position: usize) -> bool {
    is_sign(before(tokens, position, 1), ':') && is_sign(before(tokens, position, 2), ':')
}

/// Returns the file name if the tokens start with a call of `macro_name`. For
/// `include!("primes.in")`, this is `primes.in`.
pub fn included_file(tokens: &[TokenTree], macro_name: &str) -> Option<String> {
    if !is_word(tokens.first(), macro_name) || !is_sign(tokens.get(1), '!') {
        return None;
    }
    let arguments = inside_any_brackets(tokens.get(2))?;
    string_content(arguments.first())
}

/// Returns the byte range of these tokens in their source text. Panics if there are no tokens.
pub fn byte_range(tokens: &[TokenTree]) -> Range<usize> {
    let first = tokens[0].span().byte_range();
    let last = tokens[tokens.len() - 1].span().byte_range();
    first.start..last.end
}

pub struct Edit {
    pub bytes: Range<usize>,
    pub replacement: String,
}

impl Edit {
    pub fn replacing(tokens: &[TokenTree], replacement: String) -> Edit {
        Edit {
            bytes: byte_range(tokens),
            replacement,
        }
    }
}

/// Returns whether `word` is a keyword that a path can follow, as in `return ::library::f()`. Such
/// a keyword is not a segment of that path.
pub fn is_keyword_before_path(word: &str) -> bool {
    const KEYWORDS: [&str; 14] = [
        "as", "break", "const", "dyn", "for", "if", "impl", "in", "let", "match", "mut", "return",
        "use", "while",
    ];
    KEYWORDS.contains(&word)
}
