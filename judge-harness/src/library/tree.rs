//! The library as a tree, with a node for each piece that can be copied or left out.

use super::crates::Crate;
use super::names::{Import, Names, RustPath};
use std::collections::BTreeSet;
use std::iter;
use std::path::PathBuf;

/// The position of a node in `Library::nodes`.
pub type NodeId = usize;

/// The module of `lib.rs`. Each crate that the library depends on by path is a module inside it.
pub const ROOT: NodeId = 0;

pub struct Library {
    /// The crate's name, which is also the name of the pasted module.
    pub name: String,
    /// Every node comes after its parent.
    pub(super) nodes: Vec<Node>,
    /// The library's own crate, and the crates that it depends on by path.
    pub(super) crates: Vec<Crate>,
    /// The names of the dependencies that have no path, such as `rand`. No copy can contain them.
    pub(super) foreign_crates: Vec<String>,
    /// Whether the library says `extern crate alloc`, which the solution's root must then say too.
    pub(super) uses_alloc: bool,
}

/// A piece of the library that is copied or left out as a whole, apart from its children.
#[derive(Default)]
pub struct Node {
    pub kind: Kind,
    /// The module, `impl` or `use` item directly around this node. The root is its own parent.
    pub parent: NodeId,
    /// The nearest module around this node.
    pub module: NodeId,
    pub children: Vec<NodeId>,
    /// Whether the item has any kind of `pub`, including `pub(crate)`.
    pub is_public: bool,
    /// The names by which other code can refer to this node. For a macro call they are a guess.
    pub defines: Vec<String>,
    pub file: PathBuf,
    /// The text to paste. A module or an inherent `impl` has only the text before its body here.
    pub lines: Vec<Line>,
    /// The names that occur in `lines`.
    pub names: Names,
    /// The paths that tell what an `impl` or a macro call is about. They are the paths before the
    /// body of the `impl`, or in the arguments of the call.
    pub subject_paths: BTreeSet<RustPath>,
    /// The subject paths of an `impl` that code cannot use the `impl` without. Bounds are not among
    /// them, and neither are the type arguments of an inherent `impl`.
    pub essential_paths: BTreeSet<RustPath>,
}

#[derive(Default, PartialEq)]
pub enum Kind {
    Module,
    /// A `use` item, which has an `Import` child for each thing that it imports.
    Use {
        /// The attributes and the visibility before the word `use`.
        prefix: String,
        /// Whether a path was changed to lead into the copy, so that the node's text is outdated.
        is_rewritten: bool,
    },
    Import(Import),
    /// A `macro_rules!` definition.
    Macro {
        /// The root module of the macro's crate, if the macro has `#[macro_export]`.
        exported_from: Option<NodeId>,
    },
    /// A macro call in the place of an item.
    MacroCall,
    /// A struct, an enum or a union.
    Type,
    /// A `type` item.
    Alias,
    Trait,
    /// An `impl Trait for Type`. It has no children, because it must be copied whole.
    TraitImpl,
    /// An `impl Type`, which has a `Method` child for each of its items.
    InherentImpl,
    /// Any item of an inherent `impl`, even a constant or a macro call.
    Method,
    /// An attribute of the form `#![…]`.
    InnerAttribute,
    /// Any other item, such as a function or a constant.
    #[default]
    Other,
}

/// One line of a node, as it is pasted.
pub struct Line {
    pub text: String,
    /// The number of the line in the library's file.
    pub number: usize,
    /// Whether the line continues a string literal, so that its indentation must be kept.
    pub is_in_string: bool,
}

impl Node {
    pub fn as_import(&self) -> Option<&Import> {
        match &self.kind {
            Kind::Import(import) => Some(import),
            _ => None,
        }
    }

    pub fn is_import(&self) -> bool {
        self.as_import().is_some()
    }

    pub fn is_macro(&self) -> bool {
        matches!(self.kind, Kind::Macro { .. })
    }

    /// The root module of this macro's crate, if the node is a macro with `#[macro_export]`.
    pub fn exported_from(&self) -> Option<NodeId> {
        match self.kind {
            Kind::Macro { exported_from } => exported_from,
            _ => None,
        }
    }

    /// Whether the node is more than a `mod` line, an import or an inner attribute.
    pub fn is_code(&self) -> bool {
        !matches!(
            self.kind,
            Kind::Module | Kind::Use { .. } | Kind::Import(_) | Kind::InnerAttribute
        )
    }

    /// Whether the node has text from the library's files. A `use` item that we add has none.
    pub fn has_text(&self) -> bool {
        !self.lines.is_empty()
    }
}

impl Library {
    /// Makes a library that has only its root module.
    pub(super) fn empty(name: String) -> Library {
        let root = Node {
            kind: Kind::Module,
            is_public: true,
            ..Node::default()
        };
        Library {
            name,
            nodes: vec![root],
            crates: Vec::new(),
            foreign_crates: Vec::new(),
            uses_alloc: false,
        }
    }

    /// Adds a node as the last child of `parent`, and fills in the node's `parent` and `module`.
    pub(super) fn add(&mut self, parent: NodeId, mut node: Node) -> NodeId {
        node.parent = parent;
        node.module = match self.nodes[parent].kind {
            Kind::Module => parent,
            _ => self.nodes[parent].module,
        };

        let id = self.nodes.len();
        self.nodes.push(node);
        self.nodes[parent].children.push(id);
        id
    }

    /// Whether a copy of the library could give this name to a solution.
    pub fn offers_name(&self, name: &str) -> bool {
        if name == self.name {
            return true;
        }
        self.nodes
            .iter()
            .filter(|node| node.is_public || !node.is_import())
            .flat_map(|node| &node.defines)
            .any(|defined| defined == name)
    }

    /// Every module at any depth, starting with the root.
    pub(super) fn modules(&self) -> impl Iterator<Item = NodeId> {
        (0..self.nodes.len()).filter(|&id| self.nodes[id].kind == Kind::Module)
    }

    /// The name of a module other than the root, such as `dijkstra`.
    pub(super) fn module_name(&self, module: NodeId) -> &str {
        &self.nodes[module].defines[0]
    }

    /// The path from the root to a module, such as `graph::dijkstra`. The root's path is empty.
    pub(super) fn module_path(&self, module: NodeId) -> String {
        if module == ROOT {
            return String::new();
        }

        let name = self.module_name(module);
        match self.nodes[module].parent {
            ROOT => name.to_owned(),
            parent => format!("{}::{name}", self.module_path(parent)),
        }
    }

    /// What a message calls a module.
    pub(super) fn module_title(&self, module: NodeId) -> String {
        if module == ROOT {
            "lib.rs".to_owned()
        } else {
            self.module_path(module)
        }
    }

    /// A node itself, then its parent, and so on up to the root.
    pub(super) fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(id), |&inner| match inner {
            ROOT => None,
            _ => Some(self.nodes[inner].parent),
        })
    }

    /// Whether `inner` is the node `outer` itself, or lies inside `outer` at any depth.
    pub(super) fn is_within(&self, inner: NodeId, outer: NodeId) -> bool {
        self.ancestors(inner).any(|ancestor| ancestor == outer)
    }

    pub(super) fn children(&self, id: NodeId) -> impl Iterator<Item = (NodeId, &Node)> {
        let children = &self.nodes[id].children;
        children.iter().map(|&child| (child, &self.nodes[child]))
    }

    /// The imports of all the `use` items that stand directly in a module.
    pub(super) fn imports(&self, module: NodeId) -> impl Iterator<Item = (NodeId, &Import)> {
        self.children(module)
            .filter(|(_, node)| matches!(node.kind, Kind::Use { .. }))
            .flat_map(|(use_item, _)| self.children(use_item))
            .filter_map(|(id, node)| Some((id, node.as_import()?)))
    }
}

/// A set of the nodes of one library.
#[derive(Clone)]
pub struct NodeSet {
    is_member: Vec<bool>,
}

impl NodeSet {
    pub fn empty(library: &Library) -> NodeSet {
        NodeSet {
            is_member: vec![false; library.nodes.len()],
        }
    }

    pub fn contains(&self, id: NodeId) -> bool {
        self.is_member[id]
    }

    pub fn iter(&self) -> impl Iterator<Item = NodeId> {
        (0..self.is_member.len()).filter(|&id| self.is_member[id])
    }

    pub fn insert(&mut self, id: NodeId) {
        self.is_member[id] = true;
    }
}
