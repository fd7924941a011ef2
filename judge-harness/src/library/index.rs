//! Lookup tables for a library. They are computed once, and used by every search for the items that
//! a solution needs.

use super::names::{Names, RustPath};
use super::resolve::Resolver;
use super::tree::{Kind, Library, Node, NodeId};
use std::collections::{HashMap, HashSet};

/// A library together with the lookup tables that were computed from it.
pub struct Index<'a> {
    pub library: &'a Library,
    pub resolver: Resolver<'a>,
    pub implicit_items: Vec<ImplicitItem>,
    /// Maps the name of a method, constant or associated type to the traits that declare it. Each
    /// trait's name is stored as a path with one segment.
    traits_by_member: HashMap<&'a str, Vec<RustPath>>,
}

/// A library item that code can use without writing a path to it: a trait `impl`, a method, or a
/// macro call that defines items.
pub struct ImplicitItem {
    pub node: NodeId,
    /// The library items that are mentioned in the header of the `impl`, or in the arguments of the
    /// macro call. A method has the related items of the `impl` around it.
    ///
    /// For `impl Monoid for Sum`, they are `Monoid` and `Sum`. For `impl Display for Sum`, there is
    /// only `Sum`, because `Display` is not in the library.
    pub related_items: Vec<NodeId>,
    /// The library's types and traits that suggest that this item is used. For example, code that
    /// uses `Point` may also use what `impl_ops!(Point)` defines.
    ///
    /// For an `impl`, the hints come from [`Node::essential_paths`]. For a macro call, they are all
    /// types and traits in its arguments and in the macro's rules.
    pub usage_hints: Vec<NodeId>,
}

impl<'a> Index<'a> {
    pub fn new(library: &'a Library) -> Index<'a> {
        let resolver = Resolver::new(library);
        Index {
            library,
            implicit_items: implicit_items(library, &resolver),
            traits_by_member: traits_by_member(library),
            resolver,
        }
    }

    /// Returns the names of the traits that declare a method, constant or type called `member`.
    pub fn traits_with(&self, member: &str) -> &[RustPath] {
        self.traits_by_member.get(member).map_or(&[], Vec::as_slice)
    }
}

/// Maps the name of each method, constant and associated type to the traits that declare it.
fn traits_by_member(library: &Library) -> HashMap<&str, Vec<RustPath>> {
    let mut traits: HashMap<&str, Vec<RustPath>> = HashMap::new();
    for node in &library.nodes {
        if node.kind == Kind::Trait {
            for member in &node.names.declared {
                traits.entry(member).or_default().push(node.defines.clone());
            }
        }
    }
    traits
}

/// Lists the library's trait `impl`s, methods and macro calls, each with the items that it
/// mentions.
fn implicit_items(library: &Library, resolver: &Resolver) -> Vec<ImplicitItem> {
    let mut implicit_items = Vec::new();
    for (id, node) in library.nodes.iter().enumerate() {
        // The `owner` is the node that mentions the type. For a method, that is the `impl`.
        let owner = match node.kind {
            Kind::TraitImpl | Kind::MacroCall => node,
            Kind::Method => &library.nodes[node.parent],
            _ => continue,
        };

        // `define_modint!(Mint)` is assumed to define `Mint`, so `Mint` resolves to that macro call
        // itself. The filter keeps the call from being related to itself.
        let related_items = owner
            .related_paths
            .iter()
            .flat_map(|path| resolver.resolve_path(node.module, path).nodes)
            .filter(|&related| related != id && !is_module_or_import(library, related))
            .collect();
        implicit_items.push(ImplicitItem {
            node: id,
            related_items,
            usage_hints: usage_hints(library, resolver, owner),
        });
    }
    implicit_items
}

/// Finds the library's types and traits that an `impl` or a macro call mentions. This includes
/// those mentioned indirectly, in a type alias or in the rules of a called macro.
fn usage_hints(library: &Library, resolver: &Resolver, owner: &Node) -> Vec<NodeId> {
    let mut pending = if owner.kind == Kind::MacroCall {
        mentioned_nodes(resolver, owner.module, &owner.names)
    } else {
        let paths = owner.essential_paths.iter();
        paths
            .flat_map(|path| resolver.resolve_path(owner.module, path).nodes)
            .collect()
    };

    let mut usage_hints = Vec::new();
    let mut seen = HashSet::new();
    while let Some(id) = pending.pop() {
        if !seen.insert(id) {
            continue;
        }

        let node = &library.nodes[id];
        match node.kind {
            Kind::Type | Kind::Trait => usage_hints.push(id),
            Kind::Alias => pending.extend(mentioned_nodes(resolver, node.module, &node.names)),
            // The names in a macro's rules are looked up where the macro is called.
            Kind::Macro { .. } => {
                pending.extend(mentioned_nodes(resolver, owner.module, &node.names))
            }
            _ => {}
        }
    }
    usage_hints
}

/// Returns every library item that the paths and macro calls in `names` may refer to, when they are
/// written in `module`.
fn mentioned_nodes(resolver: &Resolver, module: NodeId, names: &Names) -> Vec<NodeId> {
    let mut nodes = Vec::new();
    for path in &names.paths {
        nodes.extend(resolver.resolve_path(module, &names.expand(path)).nodes);
    }
    for name in &names.called_macros {
        nodes.extend(resolver.macros_named(module, name));
    }
    nodes
}

/// Returns whether `id` is a module or an import. Resolving `a::B` also finds the module `a` and
/// any re-export of `B`, but those are only steps towards the item `B`.
fn is_module_or_import(library: &Library, id: NodeId) -> bool {
    matches!(library.nodes[id].kind, Kind::Module | Kind::Import(_))
}
