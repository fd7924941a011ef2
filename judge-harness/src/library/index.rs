//! The tables that are computed once for a library, and that every search for needed nodes uses.

use super::names::{Names, RustPath};
use super::resolve::Resolver;
use super::tree::{Kind, Library, Node, NodeId};
use std::collections::{HashMap, HashSet};

pub struct Index<'a> {
    pub library: &'a Library,
    pub resolver: Resolver<'a>,
    pub attachments: Vec<Attachment>,
    /// The traits that declare a member of each name. A trait is given as a path of one segment.
    traits_by_member: HashMap<&'a str, Vec<RustPath>>,
}

/// A node that code can use without any path to it: a trait `impl`, a method or a macro call.
pub struct Attachment {
    pub node: NodeId,
    /// The library's items that the node is about. For `impl Monoid for Sum` they are `Monoid` and
    /// `Sum`. For `impl Display for Sum` there is only `Sum`. A method has the subjects of
    /// its `impl`.
    pub subjects: Vec<NodeId>,
    /// The library's types and traits that hint at a use of the node. An `impl` has those of its
    /// essential paths. A macro call has all those in its arguments and in the macro's rules.
    pub clues: Vec<NodeId>,
}

impl<'a> Index<'a> {
    pub fn new(library: &'a Library) -> Index<'a> {
        let resolver = Resolver::new(library);
        Index {
            library,
            attachments: attachments(library, &resolver),
            traits_by_member: traits_by_member(library),
            resolver,
        }
    }

    /// The names of the traits that declare a method, constant or type called `member`.
    pub fn traits_with(&self, member: &str) -> &[RustPath] {
        self.traits_by_member.get(member).map_or(&[], Vec::as_slice)
    }
}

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

fn attachments(library: &Library, resolver: &Resolver) -> Vec<Attachment> {
    let mut attachments = Vec::new();
    for (id, node) in library.nodes.iter().enumerate() {
        let owner = match node.kind {
            Kind::TraitImpl | Kind::MacroCall => node,
            Kind::Method => &library.nodes[node.parent],
            _ => continue,
        };

        // A macro call counts as defining its arguments, so its paths can lead back to the call.
        let subjects = owner
            .subject_paths
            .iter()
            .flat_map(|path| resolver.resolve_path(node.module, path).nodes)
            .filter(|&subject| subject != id && !is_step_of_path(library, subject))
            .collect();
        attachments.push(Attachment {
            node: id,
            subjects,
            clues: clues(library, resolver, owner),
        });
    }
    attachments
}

/// The types and traits that an `impl` or a macro call names, also through aliases and macros.
fn clues(library: &Library, resolver: &Resolver, owner: &Node) -> Vec<NodeId> {
    let mut pending = if owner.kind == Kind::MacroCall {
        named_nodes(resolver, owner.module, &owner.names)
    } else {
        let paths = owner.essential_paths.iter();
        paths
            .flat_map(|path| resolver.resolve_path(owner.module, path).nodes)
            .collect()
    };

    let mut clues = Vec::new();
    let mut seen = HashSet::new();
    while let Some(id) = pending.pop() {
        if !seen.insert(id) {
            continue;
        }

        let node = &library.nodes[id];
        match node.kind {
            Kind::Type | Kind::Trait => clues.push(id),
            Kind::Alias => pending.extend(named_nodes(resolver, node.module, &node.names)),
            // The names in a macro's rules are looked up where the macro is called.
            Kind::Macro { .. } => pending.extend(named_nodes(resolver, owner.module, &node.names)),
            _ => {}
        }
    }
    clues
}

/// All that the paths and macro calls of some code may mean in a module.
fn named_nodes(resolver: &Resolver, module: NodeId, names: &Names) -> Vec<NodeId> {
    let mut nodes = Vec::new();
    for path in &names.paths {
        nodes.extend(resolver.resolve_path(module, &names.expand(path)).nodes);
    }
    for name in &names.called_macros {
        nodes.extend(resolver.macros_named(module, name));
    }
    nodes
}

/// Whether a node is a module or an import, which a path only passes on its way to an item.
fn is_step_of_path(library: &Library, id: NodeId) -> bool {
    matches!(library.nodes[id].kind, Kind::Module | Kind::Import(_))
}
