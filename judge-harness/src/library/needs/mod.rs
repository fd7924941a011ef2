//! Decides which parts of the user's library a solution needs.
//!
//! The library is a tree of [`Node`]s. A node is one item, one method of an inherent `impl`, or one
//! import of a `use` item. A node is *needed* if it will be copied into the solution.
//!
//! The search first adds the nodes that the solution mentions. It then *scans* the code of each
//! added node once, and adds the nodes which that code mentions. It ends when nothing new is added.
//!
//! # Example
//!
//! ```text
//! pub mod graph {
//!     pub struct Graph;
//!     pub struct Tree;
//! }
//! mod extras {
//!     use crate::graph::Graph;
//!     impl Graph {
//!         pub fn size(&self) {}
//!         pub fn max_flow(&self) {}
//!     }
//! }
//! ```
//!
//! The solution contains `library::graph::Graph.size()`.
//!
//! 1. The path leads to `graph` and `Graph`.
//! 2. `whole_modules` adds `Tree`, except for the smallest copy, [`Extent::Items`].
//! 3. No path mentions `extras`. But `Graph` is needed and the solution mentions `size`, so
//!    `unnamed` adds that method, with the `impl` and the module around it.
//! 4. The line `impl Graph` mentions `Graph`, so the `use` item of `extras` is added.
//!
//! No code mentions `max_flow`, so it is left out.
//!
//! This file finds the items that code refers to by name. `unnamed` adds the items that code can
//! use without naming them, so that the solution behaves as it does with the real crate.
//! `whole_modules` adds items that the solution does not use yet.

mod unnamed;
mod whole_modules;

use super::index::Index;
use super::names::{Import, Names, RustPath};
use super::resolve::{Resolution, Resolver};
use super::tree::{Kind, Library, Node, NodeId, NodeSet, ROOT};
use std::collections::HashSet;

/// How much of the library is copied into a solution. The variants are ordered from the smallest
/// copy to the largest.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// Single items, such as functions and types: each item that the solution might need. This is
    /// for a solution that would otherwise exceed the site's limit on source size.
    Items,
    /// Whole modules: each module in which the solution uses an item, and each module that the user
    /// gave to `judge use`. This is the usual choice.
    Modules,
    /// Every module, except those that need a crate which cannot be copied, such as `rand`. This is
    /// for a solution that does not compile with a smaller copy.
    Everything,
}

/// Finds the parts of the library to copy into a solution. `asked` contains the paths that the user
/// gave to `judge use`, relative to the library's root.
pub fn find(index: &Index, solution: &Names, asked: &[RustPath], extent: Extent) -> NodeSet {
    let mut search = Search::new(index);
    search.takes_whole_modules = extent != Extent::Items;
    search.scan_solution(solution);
    if extent != Extent::Items {
        for path in asked {
            search.add_asked_path(path);
        }
    }
    search.scan_pending_nodes();

    // Next come the items that code can use without naming them, such as an `impl`. Most of them
    // are never used. So copy only the items that they refer to, and not whole modules.
    search.takes_whole_modules = false;
    search.add_unnamed_items();

    if extent == Extent::Everything {
        search.add_all_without_foreign_crates();
    }
    if extent != Extent::Items {
        search.add_reexports();
        search.add_unnamed_items();
    }
    search.needed
}

#[derive(Clone)]
struct Search<'a> {
    index: &'a Index<'a>,
    library: &'a Library,
    resolver: &'a Resolver<'a>,
    /// Whether a reference to one item causes the item's whole module to be copied.
    takes_whole_modules: bool,
    needed: NodeSet,
    /// The nodes that have been added to `needed`, but whose code has not been scanned yet.
    pending: Vec<NodeId>,
    modules_with_opaque_imports: NodeSet,
    modules_with_all_items: NodeSet,
    /// Every name that occurs in the solution or in the library code scanned so far. A method
    /// whose name is not in this set is assumed to be unused.
    mentioned: HashSet<&'a str>,
    /// The names in `mentioned` that follow a dot, or that a macro may put after a dot.
    called_methods: HashSet<&'a str>,
    /// Whether the library code scanned so far uses a crate that cannot be copied, such as `rand`.
    uses_foreign_crate: bool,
}

impl<'a> Search<'a> {
    fn new(index: &'a Index<'a>) -> Search<'a> {
        let library = index.library;
        Search {
            index,
            library,
            resolver: &index.resolver,
            takes_whole_modules: false,
            needed: NodeSet::empty(library),
            pending: Vec::new(),
            modules_with_opaque_imports: NodeSet::empty(library),
            modules_with_all_items: NodeSet::empty(library),
            mentioned: HashSet::new(),
            called_methods: HashSet::new(),
            uses_foreign_crate: false,
        }
    }

    fn scan_pending_nodes(&mut self) {
        while let Some(id) = self.pending.pop() {
            self.scan_node(id);
        }
    }

    /// Runs `add_nodes`, and also adds everything that the new nodes use. If any of that code uses
    /// a crate which cannot be copied, such as `rand`, the search is left as it was before.
    fn add_unless_foreign_crate_is_used(&mut self, add_nodes: impl FnOnce(&mut Self)) {
        let mut attempt = self.clone();
        attempt.uses_foreign_crate = false;
        add_nodes(&mut attempt);
        attempt.scan_pending_nodes();

        if !attempt.uses_foreign_crate {
            attempt.uses_foreign_crate = self.uses_foreign_crate;
            *self = attempt;
        }
    }

    fn scan_node(&mut self, id: NodeId) {
        let node = &self.library.nodes[id];
        match &node.kind {
            Kind::Module => {
                // The module might fail to compile without its `#![allow(…)]`.
                for (child, item) in self.library.children(id) {
                    if item.kind == Kind::InnerAttribute {
                        self.add(child);
                    }
                }
                // The solution may use the imports of `lib.rs` without writing `library::`.
                if id == ROOT {
                    self.add_opaque_imports(ROOT);
                }
            }
            Kind::Import(import) => self.add_import_target(node.module, import),
            Kind::Use { .. } | Kind::InnerAttribute => {}
            _ => self.scan_library_code(node),
        }
    }

    fn scan_library_code(&mut self, node: &'a Node) {
        let (module, names) = (node.module, &node.names);
        self.add_opaque_imports(module);

        // Any name in the code may come from `use rand::prelude::*;`.
        for (id, import) in self.library.imports(module) {
            let is_private_glob = import.is_glob() && !self.library.nodes[id].is_public;
            if is_private_glob
                && self
                    .resolver
                    .resolve_path(module, &import.path)
                    .is_outside_library()
            {
                self.add(id);
            }
        }

        for import in &names.imports {
            let path = names.expand(&import.path);
            self.add_resolved_path(&self.resolver.resolve_path(module, &path));
        }
        // A `use` inside a block shadows a name only in that block. Other code may still mean the
        // module's item with that name, so add that item too.
        for name in names
            .imports
            .iter()
            .filter_map(|import| import.name.clone())
        {
            self.add_targets_of_path(module, &[name], &Names::default(), &[]);
        }

        // A macro can be in scope without any path or import.
        self.add_named_nodes(&self.resolver.macros_used_by(module, names));
        self.scan_code(module, names);
    }

    /// The solution's names are looked up in the library's root module, which also has the exported
    /// macros.
    fn scan_solution(&mut self, names: &'a Names) {
        for import in &names.imports {
            let path = names.expand(&import.path);
            let found = self.resolver.resolve_path(ROOT, &path);
            // The user may be about to use the items of an imported module.
            if let Some(module) = found.module
                && module != ROOT
                && self.takes_whole_modules
            {
                self.add_items_of_module(module);
            }
            self.add_resolved_path(&found);
        }
        self.scan_code(ROOT, names);
    }

    /// Adds the items that a piece of code in `module` mentions. If that code calls macros, the
    /// items that their rules mention are added too.
    ///
    /// Rust looks up the names in a macro where the macro is called. If `mint!` expands to
    /// `Mint::new(…)`, then `Mint` is looked up in `module`, and not where `mint!` is defined.
    fn scan_code(&mut self, module: NodeId, names: &'a Names) {
        let segments = names.paths.iter().flatten();
        for name in segments.chain(&names.members).chain(&names.macro_arguments) {
            self.mentioned.insert(name);
        }
        for name in names.after_dot.union(&names.macro_arguments) {
            self.called_methods.insert(name);
        }

        let globs = glob_paths(names);
        for glob in &globs {
            if let Some(source) = self.resolver.resolve_path(module, glob).module {
                self.add_opaque_imports(source);
            }
        }

        let library = self.library;
        let macros = self.resolver.macros_used_by(module, names);
        let rules = macros.into_iter().map(|id| &library.nodes[id].names);
        for code in rules.chain([names]) {
            for path in &code.paths {
                self.add_targets_of_path(module, path, names, &globs);
            }
            self.add_used_traits(module, code, names);
        }
    }

    /// Marks a node as needed. Everything that encloses the node is needed too, such as its module
    /// or its `impl` block.
    fn add(&mut self, id: NodeId) {
        if self.needed.contains(id) {
            return;
        }
        self.needed.insert(id);
        self.pending.push(id);
        self.add(self.library.nodes[id].parent);
    }

    /// Adds every library item that `path` may refer to.
    ///
    /// `path` comes from a piece of code in `module`, such as a function. `names` has the imports
    /// in that code, and `globs` has the paths of the `use …::*` imports among them. If a function
    /// contains `use graph::*;` and mentions `Edge`, then both `Edge` and `graph::Edge` are looked
    /// up.
    fn add_targets_of_path(
        &mut self,
        module: NodeId,
        path: &[String],
        names: &Names,
        globs: &[RustPath],
    ) {
        let is_lone_word = path.len() <= 1;
        if !is_lone_word && self.library.foreign_crates.contains(&path[0]) {
            self.uses_foreign_crate = true;
        }

        // Code cannot use a module by its name alone. So in `let graph = …`, the word `graph` is a
        // variable, and the module `graph` is not needed. But if an import or a function is also
        // called `graph`, everything called `graph` is added.
        let found = self.resolver.resolve_path(module, &names.expand(path));
        let is_variable = is_lone_word && found.is_only_a_module();
        if !is_variable {
            self.add_resolved_path(&found);
        }

        for glob in globs {
            let path_through_glob = [glob, path].concat();
            let found = self.resolver.resolve_path(module, &path_through_glob);
            self.add_named_nodes(&found.nodes);
        }
    }

    /// `module` is the module that contains the import.
    fn add_import_target(&mut self, module: NodeId, import: &Import) {
        let mut found = self.resolver.resolve_path(module, &import.path);
        // An import with only one segment, such as `pub(crate) use chmin;`, may import a macro.
        if let [name] = import.path.as_slice() {
            found.nodes.extend(self.resolver.macros_named(module, name));
        }

        // When `changes` parses a pasted copy of the library, it finds `pub use crate::chmin;` for
        // each exported macro. Such a path is outside the library, but not in a foreign crate.
        let is_from_solution = import.path[0] == "crate";
        if found.is_outside_library() && !import.is_from_standard_library() && !is_from_solution {
            self.uses_foreign_crate = true;
        }
        self.add_resolved_path(&found);
    }

    /// If the lookup of `a::B` found no `B`, `a` is added, because one of its macro calls may
    /// define `B`.
    fn add_resolved_path(&mut self, found: &Resolution) {
        self.add_named_nodes(&found.nodes);
        if let Some(module) = found.missing_in {
            self.add(module);
        }
    }

    fn add_named_nodes(&mut self, ids: &[NodeId]) {
        for &id in ids {
            self.add(id);

            let node = &self.library.nodes[id];
            if self.takes_whole_modules && !whole_modules::is_copied_separately(node) {
                self.add_items_of_module(node.module);
            }
        }
    }
}

/// Returns `graph` for `use graph::*;`.
fn glob_paths(names: &Names) -> Vec<RustPath> {
    names
        .imports
        .iter()
        .filter(|import| import.is_glob())
        .map(|glob| names.expand(&glob.path))
        .collect()
}
