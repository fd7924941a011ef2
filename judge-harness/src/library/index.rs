//! The tables that are computed once for a library, and that every search for needed nodes uses.

use super::names::RustPath;
use super::resolve::Resolver;
use super::tree::{Kind, Library, NodeId};
use std::collections::HashMap;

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
        let subject_paths = match node.kind {
            Kind::TraitImpl | Kind::MacroCall => &node.subject_paths,
            Kind::Method => &library.nodes[node.parent].subject_paths,
            _ => continue,
        };

        // A macro call counts as defining its arguments, so its paths can lead back to the call.
        let subjects = subject_paths
            .iter()
            .flat_map(|path| resolver.resolve_path(node.module, path).nodes)
            .filter(|&subject| subject != id && !is_step_of_path(library, subject))
            .collect();
        attachments.push(Attachment { node: id, subjects });
    }
    attachments
}

/// Whether a node is a module or an import, which a path only passes on its way to an item.
fn is_step_of_path(library: &Library, id: NodeId) -> bool {
    matches!(library.nodes[id].kind, Kind::Module | Kind::Import(_))
}
