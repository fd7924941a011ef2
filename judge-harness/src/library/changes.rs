//! Compares the code that a solution uses in its copy with the same code in the library.
//!
//! The copy is read as a library of its own, and the same search runs on both. Items are compared
//! by their tokens. So it does not matter how much else the copy holds, whether it was made
//! smaller, or which release wrote it.
//!
//! ```text
//! the copy       pub fn gcd() { old }   pub fn lcm() { … }
//! the library    pub fn gcd() { new }   pub fn lcm() { … }   pub fn phi() { … }
//! ```
//!
//! The result is `Changed` for a solution that calls `gcd`, `Same` for one that calls only `lcm`,
//! and `Missing` for one that calls `lcm` and `phi`.

use super::index::{Attachment, Index};
use super::names::Names;
use super::needs::{self, Extent};
use super::tree::{Kind, Library, Node, NodeId, NodeSet};
use super::{macros, solution, tokens};
use proc_macro2::TokenStream;
use std::collections::HashSet;

#[derive(PartialEq)]
pub enum Difference {
    Same,
    /// The copy lacks an item that the solution may use. That matters only to a solution that does
    /// not compile.
    Missing,
    /// Some code that the solution uses is different in the library.
    Changed,
}

pub fn between(copy: &Library, library: &Library, source: &str) -> Difference {
    let old = Usage::of(copy, source);
    let new = Usage::of(library, source);

    let mut attachments = new.index.attachments.iter();
    let has_takeover = attachments.any(|attachment| takes_over(attachment, &new, &old));
    if has_takeover || !old.items.is_subset(&new.items) {
        Difference::Changed
    } else if old.items == new.items {
        Difference::Same
    } else {
        Difference::Missing
    }
}

/// What a solution may use of one library.
struct Usage<'a> {
    index: Index<'a>,
    nodes: NodeSet,
    /// Every name in the solution and in the used code.
    mentioned: HashSet<String>,
    items: HashSet<Item>,
}

/// An item in a form that is the same in the library and in any copy.
#[derive(PartialEq, Eq, Hash)]
struct Item {
    module: String,
    /// The head of the `impl` around a method. It is empty for other items.
    owner: String,
    code: String,
}

impl<'a> Usage<'a> {
    fn of(library: &'a Library, source: &str) -> Usage<'a> {
        let index = Index::new(library);
        let solution = solution::names(source, &library.name);
        let nodes = needs::find(&index, &solution, &[], Extent::Items);

        let mut mentioned: HashSet<String> = words(&solution).collect();
        for id in nodes.iter() {
            mentioned.extend(words(&library.nodes[id].names));
        }

        let items = nodes
            .iter()
            .filter(|&id| affects_result(&library.nodes[id], &mentioned))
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
            Kind::Method => normal_code(&library.nodes[node.parent]),
            _ => String::new(),
        };
        let code = match node.as_import() {
            Some(import) => format!("{:?} as {:?}", import.path, import.name),
            None => normal_code(node),
        };

        Item {
            module: library.module_path(node.module),
            owner,
            code,
        }
    }
}

fn words(names: &Names) -> impl Iterator<Item = String> {
    names.paths.iter().flatten().chain(&names.members).cloned()
}

/// Whether a change of this node matters by itself. If an import from the library changes, other
/// items are used, and the comparison sees those.
fn affects_result(node: &Node, mentioned: &HashSet<String>) -> bool {
    match node.as_import() {
        Some(import) => {
            let is_mentioned = node.defines.iter().any(|name| mentioned.contains(name));
            import.is_from_standard_library() && is_mentioned
        }
        None => node.is_code(),
    }
}

/// A node's tokens as text, without the `#[macro_export]` that a copy may drop.
fn normal_code(node: &Node) -> String {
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

/// Whether a new item changes what the old code does, although that code compiles without it. A
/// `Drop` does so, and so does a method that hides the method of a trait.
fn takes_over(attachment: &Attachment, new: &Usage, old: &Usage) -> bool {
    let library = new.index.library;
    let node = &library.nodes[attachment.node];
    let would_run = match node.kind {
        Kind::TraitImpl => node
            .essential_paths
            .iter()
            .flatten()
            .any(|name| name == "Drop"),
        Kind::Method => node.defines.iter().any(|name| old.mentioned.contains(name)),
        _ => false,
    };
    if !would_run || !new.nodes.contains(attachment.node) {
        return false;
    }

    let is_old = |id: NodeId| old.items.contains(&Item::of(library, id));
    !is_old(attachment.node) && attachment.subjects.iter().all(|&subject| is_old(subject))
}
