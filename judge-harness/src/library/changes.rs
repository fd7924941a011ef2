//! Finds out whether the library code that a solution uses has changed since it was copied into the
//! solution.
//!
//! The copy in the solution is parsed as if it were a second library. The search for needed items
//! runs on both, and the results are compared by their tokens. So it does not matter what else the
//! copy contains, whether its comments were removed, or which release of `judge` wrote it.
//!
//! ```text
//! the copy       pub fn gcd() { old }   pub fn lcm() { … }
//! the library    pub fn gcd() { new }   pub fn lcm() { … }   pub fn phi() { … }
//! ```
//!
//! The result is `Changed` for a solution that calls `gcd`, `Same` for one that calls only `lcm`,
//! and `Missing` for one that calls `lcm` and `phi`.

use super::index::{ImplicitItem, Index};
use super::names::Names;
use super::needs::{self, Extent};
use super::tree::{Kind, Library, Node, NodeId, NodeSet};
use super::{macros, solution, tokens};
use proc_macro2::TokenStream;
use std::collections::HashSet;

/// How the copy in a solution differs from the library, in the code that the solution uses.
#[derive(PartialEq)]
pub enum Difference {
    Same,
    /// The library has an item that the solution may use, and the copy in the solution lacks it.
    /// This matters only if the solution does not compile.
    Missing,
    /// The solution uses some copied code that has since changed in the library.
    Changed,
}

/// Compares the library with its copy in a solution. Only the items that the solution may use are
/// compared. `source` is the text of the solution.
pub fn between(copy: &Library, library: &Library, source: &str) -> Difference {
    let old = Usage::of(copy, source);
    let new = Usage::of(library, source);

    let mut implicit_items = new.index.implicit_items.iter();
    let has_new_behaviour =
        implicit_items.any(|item| is_addition_that_changes_behaviour(item, &new, &old));
    if has_new_behaviour || !old.items.is_subset(&new.items) {
        Difference::Changed
    } else if old.items == new.items {
        Difference::Same
    } else {
        Difference::Missing
    }
}

/// The items of a library, or of a copy of it, that one solution may use.
struct Usage<'a> {
    index: Index<'a>,
    /// The items that the solution may use, as nodes in the library's tree.
    nodes: NodeSet,
    /// Every name that occurs in the solution, or in the library code that the solution uses.
    mentioned: HashSet<String>,
    /// The items in `nodes` for which [`must_be_compared`] is true, in a form for comparison.
    items: HashSet<Item>,
}

/// A library item in a form for comparison. An unchanged item has the same value, whether it was
/// read from the library or from a copy in a solution.
#[derive(PartialEq, Eq, Hash)]
struct Item {
    module: String,
    /// For a method, the text of its `impl` before the body, such as `impl Dsu`. For other items,
    /// this is empty.
    owner: String,
    code: String,
}

impl<'a> Usage<'a> {
    /// Finds the items of `library` that the solution with the text `source` may use.
    fn of(library: &'a Library, source: &str) -> Usage<'a> {
        let index = Index::new(library);
        let solution = solution::names(source, &library.name);
        let nodes = needs::find(&index, &solution, &[], Extent::Items);

        let mut mentioned: HashSet<String> = single_names(&solution).collect();
        for id in nodes.iter() {
            mentioned.extend(single_names(&library.nodes[id].names));
        }

        let items = nodes
            .iter()
            .filter(|&id| must_be_compared(&library.nodes[id], &mentioned))
            .map(|id| Item::of(library, id))
            .collect();
        Usage {
            index,
            nodes,
            mentioned,
            items,
        }
    }
}

impl Item {
    fn of(library: &Library, id: NodeId) -> Item {
        let node = &library.nodes[id];
        let owner = match node.kind {
            Kind::Method => normalised_code(&library.nodes[node.parent]),
            _ => String::new(),
        };
        let code = match node.as_import() {
            Some(import) => format!("{:?} as {:?}", import.path, import.name),
            None => normalised_code(node),
        };

        Item {
            module: library.module_path(node.module),
            owner,
            code,
        }
    }
}

/// Returns every single name in `names`. The path `a::B` gives `a` and `B`.
fn single_names(names: &Names) -> impl Iterator<Item = String> {
    names.paths.iter().flatten().chain(&names.members).cloned()
}

/// Returns whether the item `node` must be compared between the library and its copy. `mentioned`
/// has the names in the code that the solution uses.
///
/// Code such as a function is always compared. An import from std is compared only if the name that
/// it imports is in `mentioned`.
///
/// An import of a library item is not compared. If `use a::f;` becomes `use b::f;`, the solution
/// uses a different function `f`, so comparing the functions already finds the change.
fn must_be_compared(node: &Node, mentioned: &HashSet<String>) -> bool {
    match node.as_import() {
        Some(import) => {
            let is_mentioned = node.defines.iter().any(|name| mentioned.contains(name));
            import.is_from_standard_library() && is_mentioned
        }
        None => node.is_code(),
    }
}

/// Returns an item's code with normalised spacing and without comments. `#[macro_export]` is
/// removed too, because the copy of a macro may lack that attribute.
fn normalised_code(node: &Node) -> String {
    let mut text = String::new();
    for line in &node.lines {
        text += &macros::without_export_attribute(&line.text);
        text.push('\n');
    }

    match tokens::lex(&text) {
        Ok(tokens) => TokenStream::from_iter(tokens).to_string(),
        Err(_) => text,
    }
}

/// Returns whether `item` is missing from the copy, and adding it would change what the solution
/// does. No compile error reveals such an item, because the solution compiles without it. `new`
/// describes the library, and `old` describes the copy.
///
/// Two kinds of item can do that. A new `impl Drop for Dsu` runs although no code calls it. A new
/// method `len` in `impl Dsu` takes over the calls that went to a trait's method `len`.
fn is_addition_that_changes_behaviour(item: &ImplicitItem, new: &Usage, old: &Usage) -> bool {
    let library = new.index.library;
    let node = &library.nodes[item.node];
    let would_run = match node.kind {
        Kind::TraitImpl => node
            .essential_paths
            .iter()
            .flatten()
            .any(|name| name == "Drop"),
        Kind::Method => node.defines.iter().any(|name| old.mentioned.contains(name)),
        _ => false,
    };
    if !would_run || !new.nodes.contains(item.node) {
        return false;
    }

    // The item itself must be new, but the type that it belongs to must already be in the copy.
    let is_in_copy = |id: NodeId| old.items.contains(&Item::of(library, id));
    !is_in_copy(item.node)
        && item
            .related_items
            .iter()
            .all(|&related| is_in_copy(related))
}
