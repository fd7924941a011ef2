//! Lookup tables for a library. They are computed once, and used by every search for the items that
//! a solution needs.

mod triggers;

pub use triggers::Trigger;

use super::resolve::Resolver;
use super::tree::{Kind, Library, NodeId};
use std::collections::HashMap;

pub struct Index<'a> {
    pub library: &'a Library,
    pub resolver: Resolver<'a>,
    /// The items that code can use without a path to them, such as an `impl`. An item is listed
    /// once for each [`Trigger`] that it has.
    pub unnamed_items: Vec<(NodeId, Trigger)>,
    traits_by_member: HashMap<&'a str, Vec<TraitName>>,
}

/// A name under which a trait can be in scope.
#[derive(Clone)]
pub struct TraitName {
    pub name: String,
    /// The trait, or the macro call that defines it.
    pub node: NodeId,
}

impl<'a> Index<'a> {
    pub fn new(library: &'a Library) -> Index<'a> {
        let resolver = Resolver::new(library);
        Index {
            library,
            unnamed_items: triggers::of_all_items(library, &resolver),
            traits_by_member: traits_by_member(library, &resolver),
            resolver,
        }
    }

    /// Returns the traits that may declare a method, constant or type called `member`.
    pub fn traits_with(&self, member: &str) -> &[TraitName] {
        self.traits_by_member.get(member).map_or(&[], Vec::as_slice)
    }
}

fn traits_by_member<'a>(
    library: &'a Library,
    resolver: &Resolver<'a>,
) -> HashMap<&'a str, Vec<TraitName>> {
    // `use a::Len as Size;` gives the trait another name.
    let mut other_names: HashMap<NodeId, Vec<&String>> = HashMap::new();
    for node in &library.nodes {
        if let Some(import) = node.as_import()
            && !import.is_named(import.last_segment())
        {
            for target in resolver.resolve_path(node.module, &import.path).nodes {
                other_names.entry(target).or_default().extend(&node.defines);
            }
        }
    }

    let mut traits: HashMap<&str, Vec<TraitName>> = HashMap::new();
    for (id, node) in library.nodes.iter().enumerate() {
        if !matches!(node.kind, Kind::Trait | Kind::MacroCall) {
            continue;
        }
        let code = resolver.with_used_macros(id);
        if !code.iter().any(|part| part.names.has_word("trait")) {
            continue;
        }

        let names: Vec<TraitName> = node
            .defines
            .iter()
            .chain(code.iter().flat_map(|part| &part.names_made_by_rules))
            .chain(other_names.remove(&id).unwrap_or_default())
            .map(|name| TraitName {
                name: name.clone(),
                node: id,
            })
            .collect();
        for part in code {
            for member in part.names.declared.union(&part.names.macro_arguments) {
                traits.entry(member).or_default().extend(names.clone());
            }
        }
    }
    traits
}
