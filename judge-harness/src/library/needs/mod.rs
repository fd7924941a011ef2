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
//! 1. `add_path_targets` adds `graph` and `Graph`.
//! 2. `add_items_of_module` adds `Tree`, except for the smallest copy, [`Extent::Items`].
//! 3. No path mentions `extras`. But `Graph` is needed and the solution mentions `size`, so
//!    `add_implicit_items` adds that method. `add` adds the `impl` and the module around it.
//! 4. The line `impl Graph` mentions `Graph`, so `add_path_targets` adds the `use` item of
//!    `extras`.
//!
//! No code mentions `max_flow`, so it is left out.
//!
//! # Rules
//!
//! Code can also use an item without writing its name, so the search has more rules. Each rule is a
//! method of `Search`, and the method's comment gives the reason for the rule.
//!
//! | method | if this is needed | this is added |
//! |---|---|---|
//! | `add` | any node | the module, `impl` or `use` item around it |
//! | `add_local_imports`, `add_path_targets` | code with `a::B` | the module `a` and the item `B` |
//! | `add_used_traits` | code with `.name` | the traits in scope that declare `name` |
//! | `add_called_macros` | library code with `name!` | the macros with that name |
//! | `add_macro_calls_in` | `a::B`, where `a` has no `B` | the macro calls in `a` |
//! | `add_items_of_module` | an item that a path refers to | the other items of its module |
//! | `add_import_target` | an import | the item that it imports |
//! | `add_inner_attributes` | a module | its `#![…]` attributes |
//! | `add_std_reexports` | a module | its `pub use std::…` items |
//! | `add_trait_imports` | code in a module | the module's private globs and `use std::…` items |
//! | `add_implicit_items` | a type or a trait | the `impl`s and macro calls that mention it |
//! | `add_reexports` | an item | each `pub use` of that item in a needed module |
//!
//! Two rules do not start from the solution's code. `add_asked_path` adds the paths that the user
//! gave to `judge use`. `add_all_without_foreign_crates` adds the rest of the library, for
//! [`Extent::Everything`].
//!
//! [`Extent::Items`] does not add the other items of a module, so it could miss an item that is
//! used without its name. The rules in `doubts` add those items.

mod doubts;

use super::index::{ImplicitItem, Index};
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
    let mut search = Search::new(index, extent);
    search.add(ROOT);
    search.scan_solution(solution);
    if extent != Extent::Items {
        for path in asked {
            search.add_asked_path(path);
        }
    }
    search.scan_pending_nodes();

    if extent == Extent::Everything {
        search.add_all_without_foreign_crates();
    }
    if extent == Extent::Items {
        search.add_doubtful_nodes();
    } else {
        search.add_reexports();
        search.scan_pending_nodes();
    }
    search.needed
}

/// The state of a search for the library items to copy into one solution.
#[derive(Clone)]
struct Search<'a> {
    index: &'a Index<'a>,
    library: &'a Library,
    resolver: &'a Resolver<'a>,
    /// How much of the library to copy: single items, whole modules or everything.
    extent: Extent,
    /// The nodes that have been added to the copy so far.
    needed: NodeSet,
    /// The nodes that have been added to the copy, but whose code has not been scanned yet.
    pending: Vec<NodeId>,
    /// The modules from which an item such as a function or a type will be copied. A module is not
    /// in this set if only its imports and inner modules will be copied.
    modules_with_code: NodeSet,
    /// The modules whose items `add_items_of_module` has already added.
    modules_with_all_items: NodeSet,
    /// Every name that occurs in the solution or in the library code scanned so far. A method
    /// whose name is not in this set is assumed to be unused.
    mentioned: HashSet<&'a str>,
    /// Whether the library code scanned so far uses a crate that cannot be copied, such as `rand`.
    uses_foreign_crate: bool,
}

/// The main loop of the search for needed library items. It decides when each rule is applied.
impl<'a> Search<'a> {
    fn new(index: &'a Index<'a>, extent: Extent) -> Search<'a> {
        let library = index.library;
        Search {
            index,
            library,
            resolver: &index.resolver,
            extent,
            needed: NodeSet::empty(library),
            pending: Vec::new(),
            modules_with_code: NodeSet::empty(library),
            modules_with_all_items: NodeSet::empty(library),
            mentioned: HashSet::new(),
            uses_foreign_crate: false,
        }
    }

    /// Scans every pending node, and adds the library items that it uses to the copy. Repeats until
    /// nothing new is added.
    fn scan_pending_nodes(&mut self) {
        while !self.pending.is_empty() {
            while let Some(id) = self.pending.pop() {
                self.scan_node(id);
            }
            // The scanned code may have added a type whose `impl`s are now needed. Those `impl`s
            // become pending, and the outer loop scans them.
            self.add_implicit_items();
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
            *self = attempt;
        }
    }

    /// Finds the library items that the node `id` refers to, and adds them to the items that will
    /// be copied into the solution. The added items are scanned later, in their own turn.
    fn scan_node(&mut self, id: NodeId) {
        let node = &self.library.nodes[id];
        match &node.kind {
            Kind::Module => {
                self.add_inner_attributes(id);
                self.add_std_reexports(id);
            }
            Kind::Import(import) => self.add_import_target(node.module, import),
            Kind::Use { .. } | Kind::InnerAttribute => {}
            _ => self.scan_library_code(node),
        }
    }

    /// Makes the copy include everything that the code of one library item, such as a function,
    /// uses directly.
    fn scan_library_code(&mut self, node: &'a Node) {
        let module = node.module;
        if !self.modules_with_code.contains(module) {
            self.modules_with_code.insert(module);
            self.add_trait_imports(module);
        }

        self.note_mentions(&node.names);
        self.add_local_imports(module, &node.names);
        self.add_path_targets(module, &node.names);
        self.add_used_traits(module, &node.names);
        self.add_called_macros(module, &node.names);
        if self.extent == Extent::Items {
            self.add_items_used_by_macros(module, &node.names);
        }
    }

    /// Makes the copy include the library items that the solution uses directly. The solution's
    /// names are looked up in the library's root module.
    ///
    /// Macros need no separate step here. A solution can call only exported macros, and
    /// `add_path_targets` finds those in the root module.
    fn scan_solution(&mut self, names: &'a Names) {
        self.note_mentions(names);
        self.add_imports_of_solution(names);
        self.add_path_targets(ROOT, names);
        self.add_used_traits(ROOT, names);
        if self.extent == Extent::Items {
            self.add_items_used_by_macros(ROOT, names);
        }
    }

    /// Records every name in `names`, so that the methods with those names count as used.
    fn note_mentions(&mut self, names: &'a Names) {
        let segments = names.paths.iter().flatten();
        for name in names.members.iter().chain(segments) {
            self.mentioned.insert(name);
        }
    }
}

/// The rules that find needed library items from the names which occur in code.
impl Search<'_> {
    /// Adds one node to the copy, and queues the node for scanning. Everything that encloses the
    /// node is added too, such as its module or its `impl` block. The node cannot be pasted without
    /// them.
    fn add(&mut self, id: NodeId) {
        if self.needed.contains(id) {
            return;
        }
        self.needed.insert(id);
        self.pending.push(id);
        self.add(self.library.nodes[id].parent);
    }

    /// Makes the copy include the items that are imported inside a piece of code. An example is
    /// `use a::B;` in the body of a function.
    fn add_local_imports(&mut self, module: NodeId, names: &Names) {
        for import in &names.imports {
            let path = names.expand(&import.path);
            self.add_resolved_path(&self.resolver.resolve_path(module, &path));
        }
    }

    /// Makes the copy include the library items that the solution imports. For an imported module,
    /// the module's items are added too, because the user may be about to use them.
    fn add_imports_of_solution(&mut self, names: &Names) {
        for import in &names.imports {
            let path = names.expand(&import.path);
            let found = self.resolver.resolve_path(ROOT, &path);
            if let Some(module) = found.module
                && module != ROOT
            {
                self.add_items_of_module(module);
            }
            self.add_resolved_path(&found);
        }
    }

    /// Makes the copy include every library item that a path in `names` may refer to.
    fn add_path_targets(&mut self, module: NodeId, names: &Names) {
        let globs = glob_paths(names);
        for path in &names.paths {
            self.add_targets_of_path(module, path, names, &globs);
        }
    }

    /// Makes the copy include the traits that some code may use without naming them. For
    /// `x.pow(2)`, these are the traits that declare `pow` and are in scope in `module`.
    fn add_used_traits(&mut self, module: NodeId, names: &Names) {
        let globs = glob_paths(names);
        for member in &names.members {
            for trait_name in self.index.traits_with(member) {
                self.add_targets_of_path(module, trait_name, names, &globs);
            }
        }
    }

    /// Makes the copy include every library item that `path` may refer to.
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

        // A path that is not found usually adds the macro calls of the module where the lookup
        // failed. That rule is skipped here, because most paths do not come from a given glob.
        for glob in globs {
            let path_through_glob = [glob, path].concat();
            let found = self.resolver.resolve_path(module, &path_through_glob);
            self.add_named_nodes(&found.nodes);
        }
    }

    /// Makes the copy include the macros that some library code calls. A macro can be in scope
    /// without any path or import, so `add_path_targets` could miss the macro.
    fn add_called_macros(&mut self, module: NodeId, names: &Names) {
        for name in &names.called_macros {
            self.add_named_nodes(&self.resolver.macros_named(module, name));
        }
    }

    /// Makes the copy include the item that `import` refers to, because the import would not
    /// compile without that item. `module` is the module that contains the import.
    fn add_import_target(&mut self, module: NodeId, import: &Import) {
        let mut found = self.resolver.resolve_path(module, &import.path);
        // An import with only one segment, such as `pub(crate) use chmin;`, may import a macro.
        if let [name] = import.path.as_slice() {
            found.nodes.extend(self.resolver.macros_named(module, name));
        }

        if found.is_outside_library() && !import.is_from_standard_library() {
            self.uses_foreign_crate = true;
        }
        self.add_resolved_path(&found);
    }

    /// Makes the copy include the modules, imports and items that a path leads through. If the
    /// lookup of `a::B` found no `B`, the macro calls in `a` are added too, because one may define
    /// `B`.
    fn add_resolved_path(&mut self, found: &Resolution) {
        self.add_named_nodes(&found.nodes);
        if let Some(module) = found.missing_in {
            self.add_macro_calls_in(module);
        }
    }

    /// Makes the copy include all macro calls in `module`. This is for a name that was not found in
    /// the module, because any of those macros may define the name.
    fn add_macro_calls_in(&mut self, module: NodeId) {
        for (id, node) in self.library.children(module) {
            if node.kind == Kind::MacroCall {
                self.add_named_nodes(&[id]);
            }
        }
    }

    /// Makes the copy include some nodes that code refers to by name. For most kinds of node, the
    /// other items of the module around the node are added too.
    fn add_named_nodes(&mut self, ids: &[NodeId]) {
        for &id in ids {
            self.add(id);

            let node = &self.library.nodes[id];
            if !is_copied_separately(node) {
                self.add_items_of_module(node.module);
            }
        }
    }
}

/// The rules that find library items which code uses without writing their names.
impl Search<'_> {
    /// Adds a module's `#![…]` attributes to the copy. The module might fail to compile without its
    /// `#![allow(…)]`.
    fn add_inner_attributes(&mut self, module: NodeId) {
        for (id, node) in self.library.children(module) {
            if node.kind == Kind::InnerAttribute {
                self.add(id);
            }
        }
    }

    /// Adds a module's `pub use std::…` imports to the copy. A prelude module may re-export a trait
    /// such as `Write`, and code can call the trait's methods without naming the trait.
    fn add_std_reexports(&mut self, module: NodeId) {
        for (id, import) in self.library.imports(module) {
            if import.is_from_standard_library() && self.library.nodes[id].is_public {
                self.add(id);
            }
        }
    }

    /// Makes the copy include a module's private glob imports and its private imports from std.
    /// They may bring a trait into scope, and code can call the trait's methods without naming the
    /// trait.
    fn add_trait_imports(&mut self, module: NodeId) {
        for (id, import) in self.library.imports(module) {
            let may_bring_trait = import.is_glob() || import.is_from_standard_library();
            if may_bring_trait && !self.library.nodes[id].is_public {
                self.add(id);
            }
        }
    }

    /// Makes the copy include the trait `impl`s, methods and macro calls that belong to needed
    /// types and traits. They can be in any module, and code uses them without writing a path to
    /// them.
    fn add_implicit_items(&mut self) {
        for item in &self.index.implicit_items {
            let node = &self.library.nodes[item.node];
            if self.are_related_items_needed(item) && !self.is_method_never_mentioned(node) {
                self.add(item.node);
            }
        }
    }

    /// Returns whether the copy needs all items that are related to an `impl` or a macro call. For
    /// `impl Monoid for Sum`, the related items are `Monoid` and `Sum`.
    ///
    /// A macro call such as `make_tables!(100)` has no related items. In that case, returns whether
    /// the copy needs any code of the surrounding module.
    fn are_related_items_needed(&self, item: &ImplicitItem) -> bool {
        if item.related_items.is_empty() {
            let module = self.library.nodes[item.node].module;
            return self.modules_with_code.contains(module);
        }
        item.related_items
            .iter()
            .all(|&related| self.needed.contains(related))
    }

    /// Returns whether `node` is a method whose name occurs neither in the solution nor in the
    /// needed library code. Such a method is assumed to be unused.
    fn is_method_never_mentioned(&self, node: &Node) -> bool {
        node.kind == Kind::Method
            && node
                .defines
                .iter()
                .any(|name| !self.mentioned.contains(name.as_str()))
    }
}

/// The rules that copy more of the library than the solution uses now. They are not applied for the
/// smallest copy, [`Extent::Items`].
impl Search<'_> {
    /// Adds the items of a module to the copy, so that the user can use more of them without
    /// running `judge use` again. Re-exports, inner modules and the macros of `lib.rs` are not
    /// included.
    ///
    /// Does nothing for the smallest copy, [`Extent::Items`].
    fn add_items_of_module(&mut self, module: NodeId) {
        if self.extent == Extent::Items || self.modules_with_all_items.contains(module) {
            return;
        }
        self.modules_with_all_items.insert(module);
        self.add(module);

        for (id, node) in self.library.children(module) {
            // An item without text is a generated import of a path dependency. Every module has
            // such imports, but few modules use them, so they are skipped.
            if is_copied_separately(node) || !node.has_text() {
                continue;
            }
            for &child in &node.children {
                self.add(child);
            }
            self.add(id);
        }
    }

    /// Makes the copy include an item or a module that the user named in a `judge use` command. A
    /// module is added with its items, its imports and its inner modules.
    fn add_asked_path(&mut self, path: &[String]) {
        let library = self.library;
        let found = self.resolver.resolve_path(ROOT, path);

        if let Some(asked_module) = found.module {
            for module in library.modules() {
                if library.is_within(module, asked_module) {
                    self.add_items_of_module(module);
                    for (id, _) in library.imports(module) {
                        self.add(id);
                    }
                }
            }
        }
        self.add_resolved_path(&found);
    }

    /// Adds every module and its macros to the copy. A module is skipped if it needs a crate that
    /// cannot be copied, such as `rand`.
    fn add_all_without_foreign_crates(&mut self) {
        let library = self.library;
        for module in library.modules() {
            self.add_unless_foreign_crate_is_used(|search| {
                search.add_items_of_module(module);
                for (id, node) in library.children(module) {
                    if node.is_macro() {
                        search.add(id);
                    }
                }
            });
        }
    }

    /// Adds a `pub use` to the copy if its module and the re-exported item are both already needed.
    /// This costs only one line, and lets the solution use the shorter path.
    fn add_reexports(&mut self) {
        let library = self.library;
        let needed_modules: Vec<NodeId> = library
            .modules()
            .filter(|&module| self.needed.contains(module))
            .collect();

        for module in needed_modules {
            for (id, import) in library.imports(module) {
                if library.nodes[id].is_public {
                    self.add_reexport_if_target_is_needed(id, import);
                }
            }
        }
    }

    /// Adds one `pub use` to the copy if the re-exported item is already needed. If the `pub use`
    /// reaches the item through other imports, those imports are added too.
    fn add_reexport_if_target_is_needed(&mut self, reexport: NodeId, import: &Import) {
        let nodes = &self.library.nodes;
        let module = nodes[reexport].module;
        let found = self.resolver.resolve_path(module, &import.path);
        let (imports, targets): (Vec<NodeId>, Vec<NodeId>) =
            found.nodes.iter().partition(|&&id| nodes[id].is_import());

        let has_target = found.is_complete() && !targets.is_empty();
        if has_target && targets.iter().all(|&id| self.needed.contains(id)) {
            for id in imports {
                self.add(id);
            }
            self.add(reexport);
        }
    }
}

/// Returns whether a node is an exception to the rule that a module is copied whole. Such a node is
/// not copied just because its neighbours are, and it does not cause them to be copied.
fn is_copied_separately(node: &Node) -> bool {
    match node.kind {
        Kind::Module | Kind::Import(_) => true,
        Kind::Use { .. } => node.is_public,
        // `lib.rs` often contains many unrelated macros, and a solution needs only a few of them.
        Kind::Macro { .. } => node.module == ROOT,
        _ => false,
    }
}

/// Returns the paths of the glob imports in some code. For `use graph::*;`, the path is `graph`.
fn glob_paths(names: &Names) -> Vec<RustPath> {
    names
        .imports
        .iter()
        .filter(|import| import.is_glob())
        .map(|glob| names.expand(&glob.path))
        .collect()
}
