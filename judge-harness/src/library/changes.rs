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
//! The copy is out of date for a solution that calls `gcd` or `phi`, but not for a solution that
//! calls only `lcm`.

use super::index::Index;
use super::names::Names;
use super::needs::{self, Extent};
use super::tree::{Kind, Library, Node, NodeId};
use super::{macros, tokens};
use proc_macro2::TokenStream;
use std::collections::HashSet;

/// Returns whether the code that a solution uses differs between the library and its pasted copy.
///
/// An item that is missing from the copy is also a difference, even if the solution compiles
/// without that item. A new `impl Drop`, for example, runs although no code calls it.
pub fn affect(solution: &Names, copy: &Library, library: &Library) -> bool {
    // The whole library is copied only if the search misses an item that the solution uses. The
    // search would miss that item here too, so compare all items.
    let extent = if copy.is_whole_copy {
        Extent::Everything
    } else {
        Extent::Items
    };
    used_items(copy, solution, extent) != used_items(library, solution, extent)
        || macros::calls_macro_of_solution(copy, solution)
}

/// Returns the names of the library items that a solution uses, and that the copy lacks or has in
/// another version.
pub fn names_missing_from(copy: &Library, library: &Library, solution: &Names) -> HashSet<String> {
    let copied: HashSet<Item> = (0..copy.nodes.len()).map(|id| Item::of(copy, id)).collect();

    let mut names = HashSet::new();
    for id in needs::find(&Index::new(library), solution, &[], Extent::Items).iter() {
        let node = &library.nodes[id];
        if (node.is_code() || node.is_import()) && !copied.contains(&Item::of(library, id)) {
            names.extend(node.offered_names().cloned());
        }
    }
    names
}

fn used_items(library: &Library, solution: &Names, extent: Extent) -> HashSet<Item> {
    let nodes = needs::find(&Index::new(library), solution, &[], extent);

    let mut mentioned: HashSet<String> = single_names(solution).collect();
    for id in nodes.iter() {
        mentioned.extend(single_names(&library.nodes[id].names));
    }

    nodes
        .iter()
        .filter(|&id| must_be_compared(&library.nodes[id], &mentioned))
        .map(|id| Item::of(library, id))
        .collect()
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
        None => node.is_code() && !macros::restores_standard_macro(node),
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

    // `paste` rewrites `pub(crate)` to `pub(in crate::…)`, but release 4 and earlier did not. Undo
    // the rewrite, so that code which those releases copied still compares equal.
    let mut pieces = text.split("pub(in crate");
    let start = pieces.next().unwrap_or_default().to_owned();
    let text = pieces.fold(start, |text, piece| {
        let (_, rest) = piece.split_once(')').unwrap_or_default();
        text + "pub(crate)" + rest
    });

    match tokens::lex(&text) {
        Ok(tokens) => TokenStream::from_iter(tokens).to_string(),
        Err(_) => text,
    }
}
