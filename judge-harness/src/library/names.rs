//! Collects the names that a piece of code declares, imports and mentions.
//!
//! Scopes are ignored, so a local variable can be mistaken for a library item with the same name.
//! Such a mistake is harmless: it only copies an unneeded item into the solution.

mod impl_header;

pub use impl_header::{ImplHeader, aliased_type};

use super::macros::is_standard_macro;
use super::tokens::{
    PATH_SEPARATOR_LENGTH, before, comma_separated, follows_path_separator, inside,
    inside_any_brackets, is_item_keyword, is_keyword_before_path, is_sign,
    starts_with_path_separator, word,
};
use proc_macro2::{Delimiter, TokenTree};
use std::collections::BTreeSet;

/// The segments of a path in Rust code: `graph::Edge` is `["graph", "Edge"]`.
pub type RustPath = Vec<String>;

pub fn parse_path(text: &str) -> RustPath {
    text.split("::").map(str::to_owned).collect()
}

#[derive(Clone, Default)]
pub struct Names {
    /// Every path in the code, except those in `use` items. A single word counts as a path with one
    /// segment, even if it is a keyword.
    pub paths: BTreeSet<RustPath>,
    pub called_macros: BTreeSet<String>,
    /// The names after a `.` or a `::`. Any of them may be a method of a trait.
    pub members: BTreeSet<String>,
    pub after_dot: BTreeSet<String>,
    /// The words that the code passes to macros, except to std's macros. A macro may use such a
    /// word as the name of a method or of another macro.
    pub macro_arguments: BTreeSet<String>,
    /// The names after `macro_rules!`.
    pub defined_macros: BTreeSet<String>,
    /// The headers of the `impl` items in the code, at any depth, in the order of the text.
    pub impls: Vec<ImplHeader>,
    /// The names after `fn`, `struct` and similar keywords.
    pub declared: BTreeSet<String>,
    /// The names after `mod`.
    pub modules: BTreeSet<String>,
    pub imports: Vec<Import>,
}

/// One thing that a `use` item imports. `use a::{b, c::*};` has two imports.
#[derive(Clone, PartialEq)]
pub struct Import {
    /// The imported path. The path of a glob does not include the `*`.
    pub path: RustPath,
    /// The name that the import brings into scope, or `None` for a glob.
    pub name: Option<String>,
}

impl Import {
    pub fn is_glob(&self) -> bool {
        self.name.is_none()
    }

    /// Returns whether this is `use crate::library::*;`.
    pub fn is_glob_of_library(&self, library_name: &str) -> bool {
        self.is_glob() && self.path == ["crate", library_name]
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.as_deref() == Some(name)
    }

    pub fn is_from_standard_library(&self) -> bool {
        matches!(self.path[0].as_str(), "std" | "core" | "alloc")
    }

    pub fn last_segment(&self) -> &str {
        &self.path[self.path.len() - 1]
    }
}

impl Names {
    pub fn of(tokens: &[TokenTree]) -> Names {
        let mut names = Names::default();
        names.add_tokens(tokens);
        names
    }

    /// Returns whether the code has this word outside any longer path. The word may be a keyword.
    pub fn has_word(&self, word: &str) -> bool {
        self.paths.contains(&vec![word.to_owned()])
    }

    /// Replaces an imported name at the start of `path` with the full path of its import.
    ///
    /// After `use graph::flow as f;`, the path `f::Dinic` becomes `graph::flow::Dinic`.
    pub fn expand(&self, path: &[String]) -> RustPath {
        let mut path = path.to_vec();
        // An import can start with a name from another import, so this repeats. The number of steps
        // is limited because imports can form a cycle.
        for _ in 0..self.imports.len() {
            let Some(import) = self.import_that_expands(&path) else {
                break;
            };
            path.splice(..1, import.path.clone());
        }
        path
    }

    /// Finds the import that defines the first name of `path`. An import such as `use gcd::gcd;` is
    /// ignored, because it would expand `gcd` to `gcd::gcd`, then to `gcd::gcd::gcd`, and so on.
    fn import_that_expands(&self, path: &[String]) -> Option<&Import> {
        let first = path.first()?;
        self.imports
            .iter()
            .find(|import| import.is_named(first) && import.path[0] != *first)
    }

    fn add_tokens(&mut self, tokens: &[TokenTree]) {
        let mut position = 0;
        while position < tokens.len() {
            position = self.add_next(tokens, position);
        }
    }

    /// Adds the token, path or `use` item that starts at `position`. Returns the position after it.
    fn add_next(&mut self, tokens: &[TokenTree], position: usize) -> usize {
        let token = &tokens[position];
        match token {
            TokenTree::Ident(name) if is_field_or_method(tokens, position) => {
                self.members.insert(name.to_string());
                self.after_dot.insert(name.to_string());
            }
            TokenTree::Ident(name) if name == "use" => return self.add_use(tokens, position),
            TokenTree::Ident(name) => return self.add_path(name.to_string(), tokens, position),
            TokenTree::Group(_) => {
                let content = inside_any_brackets(Some(token)).unwrap_or_default();
                self.add_tokens(&content);
            }
            TokenTree::Literal(literal) => self.add_format_arguments(&literal.to_string()),
            TokenTree::Punct(_) => {}
        }
        position + 1
    }

    /// Adds the imports of the `use` item at `position`. Returns the position of the item's `;`.
    fn add_use(&mut self, tokens: &[TokenTree], position: usize) -> usize {
        let start = position + 1;
        let mut end = start;
        while end < tokens.len() && !is_sign(tokens.get(end), ';') {
            end += 1;
        }

        self.add_use_tree(&tokens[start..end], RustPath::new());
        end
    }

    /// Adds the imports in `tree`, which is the content of a `use` item or one entry in its braces.
    /// `path` has the segments before `tree`. In `use a::{b::c, d};`, one tree is `b::c`, and its
    /// `path` is `a`.
    fn add_use_tree(&mut self, tree: &[TokenTree], mut path: RustPath) {
        let mut alias = None;
        for (position, token) in tree.iter().enumerate() {
            if let Some(subtrees) = inside(Some(token), Delimiter::Brace) {
                for subtree in comma_separated(&subtrees) {
                    self.add_use_tree(subtree, path.clone());
                }
                return;
            }
            if is_sign(Some(token), '*') && !path.is_empty() {
                self.imports.push(Import { path, name: None });
                return;
            }

            let Some(segment) = word(Some(token)) else {
                continue;
            };
            if segment == "as" {
                alias = word(tree.get(position + 1));
                break;
            }
            // `use a::{self}` imports `a`, so `self` is a segment only at the start of a path.
            if segment != "self" || path.is_empty() {
                path.push(segment);
            }
        }

        if let Some(last) = path.last() {
            let name = Some(alias.unwrap_or_else(|| last.clone()));
            self.imports.push(Import { path, name });
        }
    }

    /// Adds the path that starts at the index `start`, such as `graph::Edge::new`. `first` is the
    /// text of its first word. Returns the position after the path.
    ///
    /// The other sets of names are updated too: `a::b` adds `b` to `members`, `dbg!(…)` adds `dbg`
    /// to `called_macros`, and `fn solve` adds `solve` to `declared`.
    fn add_path(&mut self, first: String, tokens: &[TokenTree], start: usize) -> usize {
        let mut end = start + 1;
        // `first` can be a keyword. After a keyword such as `fn`, the next word is a declared name.
        self.declared.extend(declared_name(&first, &tokens[end..]));
        match first.as_str() {
            "impl" => self.impls.extend(ImplHeader::at(tokens, start)),
            "mod" => self.modules.extend(word(tokens.get(end))),
            "macro_rules" => self.defined_macros.extend(word(tokens.get(end + 1))),
            _ => {}
        }

        // In `Vec::<u8>::new`, the generic arguments end the first path, so `new` starts another
        // path. It is also recorded as a member, because it may be a trait's method.
        if follows_path_separator(tokens, start) {
            self.members.insert(first.clone());
        }

        // In `return ::library::f()`, `return` is not a segment of the path. Only the keyword is
        // skipped here, and a later call adds `library::f`.
        if is_keyword_before_path(&first) && starts_with_path_separator(&tokens[end..]) {
            return end;
        }

        let mut path = vec![first];
        while starts_with_path_separator(&tokens[end..])
            && let Some(segment) = word(tokens.get(end + PATH_SEPARATOR_LENGTH))
        {
            self.members.insert(segment.clone());
            path.push(segment);
            end += PATH_SEPARATOR_LENGTH + 1;
        }

        // In `if !(a && b)`, the `!` is a negation.
        let is_macro_call = is_sign(tokens.get(end), '!')
            && !is_keyword_before_path(&path[0])
            && matches!(tokens.get(end + 1), Some(TokenTree::Group(_)));
        if is_macro_call {
            let name = &path[path.len() - 1];
            if !is_standard_macro(name) {
                self.add_macro_arguments(&tokens[end + 1]);
            }
            self.called_macros.insert(name.clone());
        }

        self.paths.insert(path);
        end
    }

    fn add_macro_arguments(&mut self, token: &TokenTree) {
        self.macro_arguments.extend(word(Some(token)));
        for inner in inside_any_brackets(Some(token)).unwrap_or_default() {
            self.add_macro_arguments(&inner);
        }
    }

    /// Adds the names that a format string captures, such as `NAME` and `WIDTH` in
    /// `"{NAME:WIDTH$}"`.
    fn add_format_arguments(&mut self, literal: &str) {
        for after_brace in literal.split('{').skip(1) {
            let Some((placeholder, _)) = after_brace.split_once('}') else {
                continue;
            };
            for name in placeholder.split(|c: char| !c.is_alphanumeric() && c != '_') {
                if !name.is_empty() {
                    self.paths.insert(vec![name.to_owned()]);
                }
            }
        }
    }
}

/// Returns whether the word at `position` follows a single dot. Two dots, as in `..end`, make a
/// range.
fn is_field_or_method(tokens: &[TokenTree], position: usize) -> bool {
    is_sign(before(tokens, position, 1), '.') && !is_sign(before(tokens, position, 2), '.')
}

/// Returns the name that an item declares, if `first` is a keyword such as `fn`. `following`
/// contains the tokens after that keyword.
fn declared_name(first: &str, following: &[TokenTree]) -> Option<String> {
    match first {
        // `impl` and `extern` are not followed by a new name. A module's name is left out on
        // purpose. A path that starts with a declared name may not be looked up in the library, but
        // the solution's own module could re-export a library item.
        "impl" | "mod" | "extern" => None,
        // The name of a macro comes after the `!`.
        "macro_rules" => word(following.get(1)),
        _ if is_item_keyword(first) => word(following.first()),
        _ => None,
    }
}
