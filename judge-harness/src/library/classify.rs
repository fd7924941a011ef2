//! Creates the [`Node`] for one library item: its kind, and the names that it defines and mentions.

use super::item::ItemTokens;
use super::names::Names;
use super::paste::LibraryFile;
use super::tokens::{
    self, PATH_SEPARATOR_LENGTH, before, comma_separated, inside_any_brackets, is_group,
    is_item_keyword, is_sign, is_word, starts_with_path_separator, word,
};
use super::tree::{Kind, Node, NodeId, join_lines};
use anyhow::Result;
use proc_macro2::{Delimiter, TokenTree};

/// The node's parent and children are not set yet.
pub fn module_item(item: &ItemTokens, file: LibraryFile, crate_root: NodeId) -> Result<Node> {
    let kind = kind_of(item, file, crate_root)?;
    make_node(item, file, kind)
}

pub fn method(item: &ItemTokens, file: LibraryFile) -> Result<Node> {
    make_node(item, file, Kind::Method)
}

fn make_node(item: &ItemTokens, file: LibraryFile, kind: Kind) -> Result<Node> {
    let lines = match kind {
        // Only the text before the body is stored. The items in the body become child nodes.
        Kind::Module | Kind::InherentImpl => file.paste(item.head())?,
        _ => file.paste(item.all)?,
    };
    // The paths are collected as they are in a solution, so `crate::dsu` is `crate::library::dsu`.
    let mut code = join_lines(&lines);
    if kind == Kind::InherentImpl {
        code += "{}";
    }
    let names = Names::of(&tokens::lex(&code).unwrap_or_default());

    let names_in_caller = match kind {
        Kind::Macro { .. } => names_after_plain_crate(item.bare),
        _ => Vec::new(),
    };

    Ok(Node {
        names_in_caller,
        is_public: item.is_public,
        defines: defined_names(&kind, item.bare, &names),
        names_made_by_rules: names_made_by_rules(&kind, item.bare),
        file: file.path.to_owned(),
        kind,
        lines,
        names,
        ..Node::default()
    })
}

/// Returns `a` for `crate::a::b`, and `a` and `c` for `crate::{a::b, c}`, each with its line
/// number. A path that starts with `$crate` is skipped.
fn names_after_plain_crate(tokens: &[TokenTree]) -> Vec<(String, usize)> {
    let mut names = Vec::new();
    for (position, token) in tokens.iter().enumerate() {
        if let Some(content) = inside_any_brackets(Some(token)) {
            names.extend(names_after_plain_crate(&content));
        }

        let rest = &tokens[position + 1..];
        let has_dollar = is_sign(before(tokens, position, 1), '$');
        if is_word(Some(token), "crate") && !has_dollar && starts_with_path_separator(rest) {
            let path = &rest[PATH_SEPARATOR_LENGTH..];
            let listed = inside_any_brackets(path.first()).unwrap_or_default();
            let paths = comma_separated(&listed).chain([path]);

            let line = token.span().start().line;
            let first_names = paths.filter_map(|path| word(path.first()));
            names.extend(first_names.map(|name| (name, line)));
        }
    }
    names
}

fn kind_of(item: &ItemTokens, file: LibraryFile, crate_root: NodeId) -> Result<Kind> {
    if item.is_inner_attribute() {
        return Ok(Kind::InnerAttribute);
    }

    let tokens = item.bare;
    let kind = match word(tokens.first()).as_deref() {
        Some("mod") if word(tokens.get(1)).is_some_and(|name| !is_item_keyword(&name)) => {
            Kind::Module
        }
        Some("use") => Kind::Use {
            prefix: join_lines(&file.paste(item.prefix())?) + " ",
            is_rewritten: false,
        },
        Some("macro_rules") if item.attribute("macro_export").is_some() => Kind::Macro {
            exported_from: Some(crate_root),
        },
        Some("macro_rules") => Kind::Macro {
            exported_from: None,
        },
        // Only a macro call, such as `impl_ops!(Point);`, starts with an ordinary name.
        Some(first) if !is_item_keyword(first) && first != "union" => Kind::MacroCall,
        Some("struct" | "enum" | "union") => Kind::Type,
        Some("type") => Kind::Alias,
        _ if has_keyword(tokens, "trait") => Kind::Trait,
        _ if has_keyword(tokens, "impl") && implements_trait(tokens) => Kind::TraitImpl,
        _ if has_keyword(tokens, "impl") => Kind::InherentImpl,
        _ => Kind::Other,
    };
    Ok(kind)
}

/// Returns whether `keyword` is the first token, or the second as in `unsafe impl`.
fn has_keyword(tokens: &[TokenTree], keyword: &str) -> bool {
    is_word(tokens.first(), keyword) || is_word(tokens.get(1), keyword)
}

fn implements_trait(tokens: &[TokenTree]) -> bool {
    (0..tokens.len())
        .any(|position| is_word(tokens.get(position), "for") && !starts_bound(tokens, position))
}

/// Returns whether the `for` at `position` starts a bound, as in `F: for<'a> Fn(&'a u8)`.
fn starts_bound(tokens: &[TokenTree], position: usize) -> bool {
    is_sign(before(tokens, position, 1), ':') && is_sign(tokens.get(position + 1), '<')
}

/// `tokens` must start at the item's keyword.
fn defined_names(kind: &Kind, tokens: &[TokenTree], names: &Names) -> Vec<String> {
    match kind {
        Kind::InherentImpl | Kind::TraitImpl | Kind::Use { .. } => Vec::new(),
        // A macro call inside an `impl` makes methods whose names are unknown.
        Kind::Method if is_sign(tokens.get(1), '!') => Vec::new(),
        Kind::MacroCall => match last_group_content(tokens) {
            Some(arguments) => names_that_macro_may_define(&arguments, names),
            None => names_after_keywords(tokens, names),
        },
        _ => names_after_keywords(tokens, names),
    }
}

/// Returns the name that follows an item's keywords, such as `gcd` in `const fn gcd`. An `extern`
/// block has no name, so the names declared inside it are returned instead.
fn names_after_keywords(tokens: &[TokenTree], names: &Names) -> Vec<String> {
    // The first word is skipped because it is always a keyword. That includes `union`, which
    // `is_item_keyword` does not recognise.
    let name = tokens
        .iter()
        .skip(1)
        .filter_map(|token| word(Some(token)))
        .find(|text| !is_item_keyword(text) && text != "mut");

    match name {
        Some(name) => vec![name],
        None => names.declared.iter().cloned().collect(),
    }
}

/// Guesses the names that a macro call defines. Macros are not expanded, so the identifiers in the
/// arguments are used. For `define_modint!(Mint, 7)`, the guess is `Mint`.
fn names_that_macro_may_define(arguments: &[TokenTree], names: &Names) -> Vec<String> {
    outside_bodies(arguments)
        .iter()
        .filter_map(|token| word(Some(token)))
        .chain(names.declared.iter().cloned())
        .filter(|name| !is_number_type(name) && !is_item_keyword(name))
        .collect()
}

/// Returns the names that every call of a macro may define, such as `Unit` for the rule
/// `() => { struct Unit; }`.
fn names_made_by_rules(kind: &Kind, tokens: &[TokenTree]) -> Vec<String> {
    if !matches!(kind, Kind::Macro { .. }) {
        return Vec::new();
    }
    let rules = last_group_content(tokens).unwrap_or_default();
    Vec::from_iter(Names::of(&outside_bodies(&rules)).declared)
}

/// Flattens nested brackets into one list of tokens, but skips each body in braces, such as the
/// body of an `impl`. Braces after `=>` or `!` do not count as a body.
fn outside_bodies(tokens: &[TokenTree]) -> Vec<TokenTree> {
    let mut flat = Vec::new();
    for (position, token) in tokens.iter().enumerate() {
        let previous = before(tokens, position, 1);
        let follows_arrow = is_sign(previous, '>') && is_sign(before(tokens, position, 2), '=');
        let is_body =
            is_group(Some(token), Delimiter::Brace) && !follows_arrow && !is_sign(previous, '!');

        match inside_any_brackets(Some(token)) {
            Some(_) if is_body => {}
            Some(content) => flat.extend(outside_bodies(&content)),
            None => flat.push(token.clone()),
        }
    }
    flat
}

/// Returns the tokens inside the last pair of brackets. For a macro call, these are its arguments.
fn last_group_content(tokens: &[TokenTree]) -> Option<Vec<TokenTree>> {
    tokens
        .iter()
        .rev()
        .find_map(|token| inside_any_brackets(Some(token)))
}

/// Returns whether a name looks like a built-in type such as `i32`, `usize` or `f64`.
fn is_number_type(name: &str) -> bool {
    let width = name.trim_start_matches(['i', 'u', 'f']);
    matches!(width, "size" | "8" | "16" | "32" | "64" | "128")
}
