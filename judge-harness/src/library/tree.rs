//! The user's library as a tree. Each node is a piece of code, such as a function, that can be
//! copied into a solution or left out.

use super::crates::{Crate, CrateId, LIBRARY_CRATE};
use super::names::{Import, Names};
use crate::files::Stamps;
use std::collections::{BTreeSet, HashMap};
use std::iter;
use std::path::PathBuf;

pub type NodeId = usize;

/// The library's root module, `lib.rs`. Each path dependency of the library becomes a module inside
/// it.
pub const ROOT: NodeId = 0;

/// This line ends the pasted code if the whole library was copied. That happens when a smaller part
/// of the library does not compile.
pub const WHOLE_LIBRARY_COMMENT: &str = "// This copy has the whole library.";

/// The user's library crate and its path dependencies, read into one tree of [`Node`]s.
pub struct Library {
    /// The name of the library's crate. The module that is pasted into a solution has this name
    /// too.
    pub name: String,
    /// The files that the library was read from, including manifests and included texts.
    pub files: Stamps,
    /// All modules, items, methods and imports of the library. Each comes after its parent.
    pub(super) nodes: Vec<Node>,
    pub(super) crates: Vec<Crate>,
    /// The module that each path dependency has become.
    pub(super) crate_roots: HashMap<NodeId, CrateId>,
    /// The names of the dependencies that have no `path`, such as `rand`. They cannot be copied
    /// into a solution.
    pub(super) foreign_crates: Vec<String>,
    /// Whether the library contains `extern crate alloc;`. If so, that line must also be added to
    /// the solution's root module.
    pub(super) uses_alloc: bool,
    /// Whether this tree was read from a solution whose pasted code ends with
    /// [`WHOLE_LIBRARY_COMMENT`].
    pub(super) is_whole_copy: bool,
}

/// One module, item, method or import of the library.
///
/// A node is the smallest piece of code that can be copied into a solution or left out. For
/// example, `impl Dsu { fn find() {…} fn size() {…} }` is three nodes: the `impl` and its two
/// methods. So `find` can be copied without `size`.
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
    /// The names that this item defines. For a macro call, they are guessed from its arguments.
    pub defines: Vec<String>,
    pub file: PathBuf,
    /// The source code of this node, rewritten for pasting into a solution.
    ///
    /// A function has all its lines here. A module or an inherent `impl` has only its header, such
    /// as `impl Dsu`, because the items in its body are child nodes. An import has no lines,
    /// because they are stored in its `use` item.
    pub lines: Vec<Line>,
    /// The names that occur in `lines`.
    pub names: Names,
    /// For a macro, the names that its rules define, such as `Unit` in `() => { struct Unit; }`.
    pub names_made_by_rules: Vec<String>,
    /// For a macro, each name that follows `crate::` without a `$`, with its line number. Rust
    /// looks for such a name in the crate that calls the macro.
    pub names_in_caller: Vec<(String, usize)>,
}

#[derive(Default, PartialEq)]
pub enum Kind {
    Module,
    /// A `use` item, which has an `Import` child for each thing that it imports.
    Use {
        /// The attributes and the visibility before the word `use`.
        prefix: String,
        /// Whether an import from a path dependency was rewritten to start with `crate::library`.
        /// If so, the item's original text cannot be pasted.
        is_rewritten: bool,
    },
    Import(Import),
    Macro {
        /// The root module of the macro's crate, if the macro has `#[macro_export]`.
        exported_from: Option<NodeId>,
    },
    /// A macro call at module level, such as `impl_ops!(Point);`.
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
    InnerAttribute,
    /// Any other item, such as a function or a constant.
    #[default]
    Other,
}

/// One line of library code, rewritten for pasting into a solution.
pub struct Line {
    pub text: String,
    /// The number of the line in the library's file.
    pub number: usize,
    /// Whether the line starts inside a string literal. If so, its indentation is part of the
    /// string and must be kept.
    pub is_in_string: bool,
}

pub fn join_lines(lines: &[Line]) -> String {
    let texts: Vec<&str> = lines.iter().map(|line| line.text.as_str()).collect();
    texts.join("\n")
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

    fn is_private_import(&self) -> bool {
        self.is_import() && !self.is_public
    }

    /// Returns the names by which other code may reach this item. They include the methods inside a
    /// trait, a trait's `impl` or a macro, because those are not nodes of their own.
    pub fn offered_names(&self) -> impl Iterator<Item = &String> {
        let defined = self.defines.iter().filter(|_| !self.is_private_import());
        defined.chain(&self.names.declared)
    }

    pub fn is_macro(&self) -> bool {
        matches!(self.kind, Kind::Macro { .. })
    }

    pub fn exported_from(&self) -> Option<NodeId> {
        match self.kind {
            Kind::Macro { exported_from } => exported_from,
            _ => None,
        }
    }

    pub fn is_code(&self) -> bool {
        !matches!(
            self.kind,
            Kind::Module | Kind::Use { .. } | Kind::Import(_) | Kind::InnerAttribute
        )
    }

    /// Returns whether this node has lines to paste. Two kinds of node have no lines: a
    /// [`Kind::Import`], and a `use` item that was generated for a path dependency.
    pub fn has_text(&self) -> bool {
        !self.lines.is_empty()
    }
}

impl Library {
    pub(super) fn empty(name: String) -> Library {
        let root = Node {
            kind: Kind::Module,
            is_public: true,
            ..Node::default()
        };
        Library {
            name,
            files: Stamps::default(),
            nodes: vec![root],
            crates: Vec::new(),
            crate_roots: HashMap::new(),
            foreign_crates: Vec::new(),
            uses_alloc: false,
            is_whole_copy: false,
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

    /// Returns whether `name` is the name of the library's crate, or of an item in any module of
    /// the library. Private imports are ignored.
    pub fn offers_name(&self, name: &str) -> bool {
        if name == self.name {
            return true;
        }
        self.nodes
            .iter()
            .filter(|node| !node.is_private_import())
            .flat_map(|node| &node.defines)
            .any(|defined| defined == name)
    }

    /// Returns the Rust editions of the library and of its path dependencies.
    pub(super) fn editions(&self) -> BTreeSet<String> {
        let crates = self.crates.iter();
        crates.map(|found| found.edition().to_owned()).collect()
    }

    /// Returns the crate that a node was read from.
    pub(super) fn crate_of(&self, id: NodeId) -> &Crate {
        let root = self.ancestors(id).find_map(|id| self.crate_roots.get(&id));
        &self.crates[root.copied().unwrap_or(LIBRARY_CRATE)]
    }

    /// Returns every module at any depth, starting with the root.
    pub(super) fn modules(&self) -> impl Iterator<Item = NodeId> {
        (0..self.nodes.len()).filter(|&id| self.nodes[id].kind == Kind::Module)
    }

    pub(super) fn module_name(&self, module: NodeId) -> &str {
        &self.nodes[module].defines[0]
    }

    /// Returns the path from the root to a module, such as `graph::dijkstra`. The root's path is
    /// empty.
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

    /// Returns the name of a module for messages to the user: its path, or `lib.rs` for the root.
    pub(super) fn module_title(&self, module: NodeId) -> String {
        if module == ROOT {
            "lib.rs".to_owned()
        } else {
            self.module_path(module)
        }
    }

    /// Returns `id`, then its parent, and so on up to the library's root module.
    pub(super) fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(id), |&inner| match inner {
            ROOT => None,
            _ => Some(self.nodes[inner].parent),
        })
    }

    /// Returns whether `inner` is the node `outer` itself, or lies inside `outer` at any depth.
    pub(super) fn is_within(&self, inner: NodeId, outer: NodeId) -> bool {
        self.ancestors(inner).any(|ancestor| ancestor == outer)
    }

    pub(super) fn children(&self, id: NodeId) -> impl Iterator<Item = (NodeId, &Node)> {
        let children = &self.nodes[id].children;
        children.iter().map(|&child| (child, &self.nodes[child]))
    }

    /// Returns the imports of the `use` items at the top level of a module.
    pub(super) fn imports(&self, module: NodeId) -> impl Iterator<Item = (NodeId, &Import)> {
        self.children(module)
            .filter(|(_, node)| matches!(node.kind, Kind::Use { .. }))
            .flat_map(|(use_item, _)| self.children(use_item))
            .filter_map(|(id, node)| Some((id, node.as_import()?)))
    }
}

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
