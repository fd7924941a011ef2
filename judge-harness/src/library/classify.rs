//! Creates the [`Node`] for one library item: its kind, and the names that it defines and mentions.

use super::item::ItemTokens;
use super::names::{Names, RustPath};
use super::paste::LibraryFile;
use super::tokens::{self, before, inside_any_brackets, is_item_keyword, is_sign, is_word, word};
use super::tree::{Kind, Line, Node, NodeId};
use anyhow::Result;
use proc_macro2::TokenTree;
use std::collections::BTreeSet;

/// Creates the [`Node`] for an item at module level. Its parent and children are not set yet.
pub fn module_item(item: &ItemTokens, file: LibraryFile, crate_root: NodeId) -> Result<Node> {
    let kind = kind_of(item, file, crate_root)?;
    make_node(item, file, kind)
}

/// Creates the [`Node`] for an item inside an inherent `impl`.
pub fn method(item: &ItemTokens, file: LibraryFile) -> Result<Node> {
    make_node(item, file, Kind::Method)
}

/// Creates the [`Node`] for an item whose kind is already known.
fn make_node(item: &ItemTokens, file: LibraryFile, kind: Kind) -> Result<Node> {
    let lines = match kind {
        // Only the text before the body is stored. The items in the body become child nodes.
        Kind::Module | Kind::InherentImpl => file.paste(item.head())?,
        _ => file.paste(item.all)?,
    };
    let names = names_in(&lines);

    Ok(Node {
        is_public: item.is_public,
        defines: defined_names(&kind, item.bare, &names),
        related_paths: related_paths(item, file, &kind, &names)?,
        essential_paths: essential_paths(item, file, &kind)?,
        file: file.path.to_owned(),
        kind,
        lines,
        names,
        ..Node::default()
    })
}

/// Decides the [`Kind`] of an item at module level, mainly from the item's first keyword.
fn kind_of(item: &ItemTokens, file: LibraryFile, crate_root: NodeId) -> Result<Kind> {
    if item.is_inner_attribute() {
        return Ok(Kind::InnerAttribute);
    }

    let tokens = item.bare;
    let kind = match word(tokens.first()).as_deref() {
        Some("mod") if is_name(tokens.get(1)) => Kind::Module,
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

/// Returns whether a token is a word other than an item keyword such as `fn`.
fn is_name(token: Option<&TokenTree>) -> bool {
    word(token).is_some_and(|text| !is_item_keyword(&text))
}

/// Returns whether an item starts with this keyword. One other word, such as `unsafe`, may come
/// first.
fn has_keyword(tokens: &[TokenTree], keyword: &str) -> bool {
    is_word(tokens.first(), keyword) || is_word(tokens.get(1), keyword)
}

/// Returns whether an `impl` has the `for` of `impl Trait for Type`.
fn implements_trait(tokens: &[TokenTree]) -> bool {
    (0..tokens.len())
        .any(|position| is_word(tokens.get(position), "for") && !starts_bound(tokens, position))
}

/// Returns whether the `for` at `position` starts a bound, as in `F: for<'a> Fn(&'a u8)`.
fn starts_bound(tokens: &[TokenTree], position: usize) -> bool {
    is_sign(before(tokens, position, 1), ':') && is_sign(tokens.get(position + 1), '<')
}

/// Returns the paths in the header of an `impl`, or in the arguments of a macro call. For
/// `impl Monoid for Sum`, they include `Monoid` and `Sum`. For any other item, the set is empty.
fn related_paths(
    item: &ItemTokens,
    file: LibraryFile,
    kind: &Kind,
    names: &Names,
) -> Result<BTreeSet<RustPath>> {
    let mut paths = match kind {
        Kind::InherentImpl | Kind::MacroCall => names.paths.clone(),
        Kind::TraitImpl => names_in(&file.paste(item.head())?).paths,
        _ => BTreeSet::new(),
    };

    // The macro's own name is removed. `impl_ops!(Point)` should be copied whenever `Point` is
    // copied, even if no other code uses the macro `impl_ops`.
    paths.retain(|path| !names.called_macros.contains(&path[path.len() - 1]));
    Ok(paths)
}

/// Returns the paths before the body of an `impl`, except those that the compiler can infer.
///
/// Code can use `impl<T: Unit> Next for T` without mentioning `Unit`, and `impl Shelf<Book>`
/// without mentioning `Book`. So `Unit` and `Book` are left out.
fn essential_paths(
    item: &ItemTokens,
    file: LibraryFile,
    kind: &Kind,
) -> Result<BTreeSet<RustPath>> {
    if !matches!(kind, Kind::TraitImpl | Kind::InherentImpl) {
        return Ok(BTreeSet::new());
    }

    let without_body = &item.bare[..item.bare.len() - 1];
    let head = after_generics(without_body);
    // The `where` clause is dropped. An inherent `impl` also loses its type arguments, so
    // `Shelf<Book>` becomes `Shelf`.
    let length = head
        .iter()
        .take_while(|token| !is_word(Some(token), "where"))
        .take_while(|token| *kind == Kind::TraitImpl || !is_sign(Some(token), '<'))
        .count();
    Ok(names_in(&file.paste(&head[..length])?).paths)
}

/// Skips the keyword `impl` and its generic parameters. For `impl<T> Next for T`, this returns
/// `Next for T`.
fn after_generics(head: &[TokenTree]) -> &[TokenTree] {
    let mut depth = 0;
    for (position, token) in head.iter().enumerate() {
        let token = Some(token);
        // The `>` of the arrow in `F: Fn() -> T` does not close a bracket.
        let is_arrow = is_sign(before(head, position, 1), '-');

        if is_sign(token, '<') {
            depth += 1;
        } else if is_sign(token, '>') && !is_arrow {
            depth -= 1;
        } else if depth == 0 && !is_word(token, "impl") && !is_word(token, "unsafe") {
            return &head[position..];
        }
    }
    &[]
}

/// Returns the names that an item defines. `tokens` must start at the item's keyword.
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
    arguments
        .iter()
        .filter_map(|token| word(Some(token)))
        .chain(names.declared.iter().cloned())
        .filter(|name| !is_number_type(name) && !is_item_keyword(name))
        .collect()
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

/// Collects the names in lines that were already rewritten for a solution. So a path that is
/// `crate::dsu` in the library's file is collected as `crate::library::dsu`.
fn names_in(lines: &[Line]) -> Names {
    let tokens = tokens::lex(&join_lines(lines)).unwrap_or_default();
    Names::of(&tokens)
}

fn join_lines(lines: &[Line]) -> String {
    let texts: Vec<&str> = lines.iter().map(|line| line.text.as_str()).collect();
    texts.join("\n")
}
