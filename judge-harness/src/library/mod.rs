//! The user's own library, as a tree of items, and copying from it into a solution.
//!
//! `crates` and `read` make the tree, `needs` picks nodes from it, `render` writes those, and
//! `copy` has the compiler check the result.

pub mod copy;
mod crates;
mod needs;
mod paste;
mod read;
mod render;
mod resolve;
mod solution;
mod tokens;
mod words;

pub use solution::{has_copy, own_lines};

use crate::model::problem::MANIFEST;
use crate::model::settings::Shared;
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::path::PathBuf;
use words::{Import, Names, Path};

/// A node's index.
type Id = usize;

/// The module of `lib.rs`. Each crate that it depends on is a module in it.
const ROOT: Id = 0;

#[derive(Default)]
pub struct Library {
    /// The crate's name, which the module that is pasted takes.
    pub name: String,
    /// Each comes after its parent.
    nodes: Vec<Node>,
    /// The crates that it takes from a registry, which no copy can have.
    foreign_crates: Vec<String>,
    uses_alloc: bool,
}

/// What is copied or left out as a whole, apart from its children.
#[derive(Default)]
struct Node {
    kind: Kind,
    parent: Id,
    /// The one that it lies in.
    module: Id,
    children: Vec<Id>,
    is_public: bool,
    defines: Vec<String>,
    file: PathBuf,
    /// As it is pasted. Of a module or an `impl` with children, what stands before its body.
    lines: Vec<Line>,
    words: Names,
    /// The paths before the body of an `impl`, or in the arguments of a macro.
    header: BTreeSet<Path>,
}

#[derive(Default, PartialEq)]
enum Kind {
    Module,
    /// Its children are its leaves. `lead` is its attributes and visibility. One that is rewritten
    /// has no text.
    Use {
        lead: String,
    },
    Leaf(Import),
    /// With the root of its crate, if it is exported.
    Macro {
        exported_from: Option<Id>,
    },
    MacroCall,
    Trait,
    TraitImpl,
    /// Its children are its methods.
    Impl,
    Method,
    InnerAttribute,
    #[default]
    Other,
}

#[derive(Clone)]
struct Line {
    text: String,
    /// In its file.
    number: usize,
    /// It continues a string, so its blanks count.
    is_in_string: bool,
}

impl Node {
    fn import(&self) -> Option<&Import> {
        match &self.kind {
            Kind::Leaf(import) => Some(import),
            _ => None,
        }
    }
}

impl Library {
    pub fn load(shared: &Shared) -> Result<Library> {
        let (folder, shown) = (shared.library_folder(), shared.library());
        ensure!(
            folder.join(MANIFEST).exists(),
            "there is no library crate in {shown}/; start one with `cargo new --lib {shown}`, or set `library` in the top Cargo.toml's [workspace.metadata.judge]"
        );
        read::library(&crates::load(&folder)?)
    }

    /// Whether a copy could bring this name.
    pub fn has_name(&self, name: &str) -> bool {
        let offers = |node: &Node| node.is_public || !matches!(node.kind, Kind::Leaf(_));
        let mut offered = self.nodes.iter().filter(|node| offers(node));
        name == self.name || offered.any(|node| node.defines.iter().any(|it| it == name))
    }

    fn modules(&self) -> impl Iterator<Item = Id> {
        (0..self.nodes.len()).filter(|&id| self.nodes[id].kind == Kind::Module)
    }

    /// Such as `graph::dijkstra`.
    fn path(&self, module: Id) -> String {
        match (module, self.nodes[module].parent) {
            (ROOT, _) => String::new(),
            (_, ROOT) => self.nodes[module].defines[0].clone(),
            (_, parent) => format!("{}::{}", self.path(parent), self.nodes[module].defines[0]),
        }
    }

    /// What a message calls a module.
    fn title(&self, module: Id) -> String {
        if module == ROOT {
            "lib.rs".to_owned()
        } else {
            self.path(module)
        }
    }

    /// From the node itself up to the root.
    fn ancestors(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| (id != ROOT).then(|| self.nodes[id].parent))
    }

    fn children(&self, id: Id) -> impl Iterator<Item = (Id, &Node)> {
        self.nodes[id]
            .children
            .iter()
            .map(|&child| (child, &self.nodes[child]))
    }

    /// The leaves of a module's `use` items.
    fn leaves(&self, module: Id) -> impl Iterator<Item = (Id, &Import)> {
        let uses = self
            .children(module)
            .filter(|(_, node)| matches!(node.kind, Kind::Use { .. }));
        uses.flat_map(|(id, _)| self.children(id))
            .filter_map(|(id, leaf)| Some((id, leaf.import()?)))
    }
}
