//! Reads a Rust file's tokens as items, and their text as it will be pasted.

use proc_macro2::{Delimiter, Group, TokenTree};
use std::ops::Range;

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
        let content = inside(
            group(tokens.get(at), Delimiter::Bracket).filter(|_| is_sign(tokens.first(), '#'))?,
        );
        Some(Attribute {
            name: word(content.first())?,
            is_inner,
            tokens: at + 1,
            rest: content[1..].to_vec(),
        })
    }

    pub fn is_test(&self) -> bool {
        let arguments =
            |token| group(token, Delimiter::Parenthesis).map(inside).unwrap_or_default();
        let condition = arguments(self.rest.first());
        let all = group(condition.get(1), Delimiter::Parenthesis)
            .filter(|_| is_word(condition.first(), "all"));
        let needs_test = |tokens: &[TokenTree]| {
            tokens
                .iter()
                .any(|token| is_word(Some(token), "test") || is_word(Some(token), "doctest"))
        };
        matches!(self.name.as_str(), "test" | "bench")
            || self.name == "cfg"
                && (needs_test(&condition) || all.is_some_and(|all| needs_test(&inside(all))))
    }

    /// Lints go with the docs, as `deny(missing_docs)` would fail without them.
    fn is_left_out(&self) -> bool {
        matches!(self.name.as_str(), "doc" | "deny" | "forbid" | "warn" | "path")
    }

    /// The text of `name = "text"`.
    pub fn text(&self) -> Option<String> {
        Some(self.rest.get(1)?.to_string().trim_matches('"').to_owned())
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

const KEYWORDS: [&str; 15] = [
    "use",
    "mod",
    "fn",
    "struct",
    "enum",
    "union",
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

impl<'a> ItemTokens<'a> {
    pub fn first_of(tokens: &'a [TokenTree]) -> ItemTokens<'a> {
        let (mut attributes, mut start) = (Vec::new(), 0);
        while let Some(attribute) = Attribute::starting(&tokens[start..]) {
            let is_inner = attribute.is_inner;
            start += attribute.tokens;
            attributes.push(attribute);
            if is_inner {
                return ItemTokens {
                    all: &tokens[..start],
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
        ItemTokens { all: &tokens[..end], attributes, is_public, rest: &tokens[start..end] }
    }

    pub fn is_test(&self) -> bool {
        self.attributes.iter().any(Attribute::is_test)
    }

    fn has_keyword(&self) -> bool {
        KEYWORDS.iter().any(|keyword| is_word(self.rest.first(), keyword))
    }
}

/// An item ends with `;`, or with a block that is no value and no generic argument.
fn length(tokens: &[TokenTree]) -> usize {
    let starts_with = |word: &str| is_word(tokens.first(), word);
    let is_function = tokens
        .iter()
        .take(5)
        .take_while(|token| !is_sign(Some(token), ':'))
        .any(|token| is_word(Some(token), "fn"));
    let needs_semicolon =
        ["use", "const", "static", "type"].into_iter().any(starts_with) && !is_function;
    let is_end = |&at: &usize| {
        let is_argument = ['>', ','].iter().any(|&sign| is_sign(tokens.get(at + 1), sign));
        let is_block = group(tokens.get(at), Delimiter::Brace).is_some();
        is_sign(tokens.get(at), ';') || is_block && !needs_semicolon && !is_argument
    };
    (0..tokens.len()).find(is_end).map_or(tokens.len(), |last| last + 1)
}

/// What stays of some tokens: no docs and no tests, at any depth. Calls `visit` with each list of
/// tokens that stays, and returns the bytes that go.
pub fn prune(tokens: &[TokenTree], visit: &mut dyn FnMut(&[TokenTree])) -> Vec<Range<usize>> {
    let (mut kept, mut gone, mut at) = (Vec::new(), Vec::new(), 0);
    while at < tokens.len() {
        let skipped = Attribute::starting(&tokens[at..]).and_then(|attribute| {
            let item = ItemTokens::first_of(&tokens[at..]);
            let is_test = item.is_test() && item.has_keyword();
            if is_test {
                Some(item.all.len())
            } else {
                attribute.is_left_out().then_some(attribute.tokens)
            }
        });
        match (skipped, &tokens[at]) {
            (Some(count), _) => gone.push(span(&tokens[at..at + count])),
            (None, TokenTree::Group(group)) => gone.extend(prune(&inside(group), visit)),
            (None, _) => {}
        }
        kept.extend(skipped.is_none().then(|| tokens[at].clone()));
        at += skipped.unwrap_or(1);
    }
    visit(&kept);
    gone
}

/// The text of `tokens`, pruned, with `crate::` leading into the module `wrapper`.
pub fn pasted(file: &str, tokens: &[TokenTree], wrapper: &str) -> String {
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    let gone = prune(tokens, &mut |kept| {
        let starts = (0..kept.len())
            .filter(|&at| is_word(kept.get(at), "crate") && is_path_joint(&kept[at + 1..]));
        edits.extend(starts.map(|at| (span(&kept[at..=at]), format!("crate::{wrapper}"))));
    });
    edits.extend(gone.into_iter().map(|range| (with_its_line_end(file, range), String::new())));
    edits.sort_by_key(|(range, _)| range.start);
    let (mut text, Range { start: mut at, end }) = (String::new(), span(tokens));
    for (range, replacement) in edits {
        text += &file[at..range.start.max(at)];
        text += &replacement;
        at = range.end.min(end);
    }
    text + &file[at..end]
}

/// With the blanks after it, so that what follows takes its place in the line.
fn with_its_line_end(file: &str, range: Range<usize>) -> Range<usize> {
    range.start..file.len() - file[range.end..].trim_start().len()
}
