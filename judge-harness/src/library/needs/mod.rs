//! Decides which parts of the user's library a solution needs.
//!
//! The library is a tree of [`Node`]s. A node is one item, one method of an inherent `impl`, or one
//! import of a `use` item. A node is *needed* if it will be copied into the solution.
//!
//! The search starts with the nodes that the solution mentions. It then *follows* each needed node
//! once: the nodes that this node mentions become needed too. This repeats until nothing is added.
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
//! 1. `need_paths` adds `graph` and `Graph`.
//! 2. `need_items_of_module` adds `Tree`, except for the smallest copy, [`Extent::Items`].
//! 3. No path mentions `extras`. But `Graph` is needed and the solution mentions `size`, so
//!    `need_implicit_items` adds that method. `need` adds the `impl` and the module around it.
//! 4. The line `impl Graph` mentions `Graph`, so `need_paths` adds the `use` item of `extras`.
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
//! | `need` | any node | the module, `impl` or `use` item around it |
//! | `need_imports`, `need_paths` | code with `a::B` | the module `a` and the item `B` |
//! | `need_traits` | code with `.name` | the traits in scope that declare `name` |
//! | `need_called_macros` | library code with `name!` | the macros with that name |
//! | `need_macro_calls_in` | `a::B`, where `a` has no `B` | the macro calls in `a` |
//! | `need_items_of_module` | an item that a path refers to | the other items of its module |
//! | `need_import_target` | an import | the item that it imports |
//! | `need_inner_attributes` | a module | its `#![…]` attributes |
//! | `need_std_reexports` | a module | its `pub use std::…` items |
//! | `need_trait_imports` | code in a module | the module's private globs and `use std::…` items |
//! | `need_implicit_items` | a type or a trait | the `impl`s and macro calls that mention it |
//! | `need_reexports` | an item | each `pub use` of that item in a needed module |
//!
//! Two rules do not start from the solution's code. `need_asked` adds the paths that the user gave
//! to `judge use`. `need_all_without_foreign_crates` adds the rest of the library, for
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

/// How much of the library is copied into a solution, in addition to the items that it mentions.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// Only the items that the solution may use. This is for a solution that would otherwise exceed
    /// the site's limit on source size.
    Items,
    /// Each module that has an item which the solution uses, and the modules that the user gave to
    /// `judge use`.
    Modules,
    /// Every module, except those that need a crate which cannot be copied, such as `rand`. This is
    /// for a solution that does not compile with a smaller copy.
    Everything,
}

/// Finds the parts of the library to copy into a solution. `asked` contains the paths that the user
/// gave to `judge use`, relative to the library's root.
pub fn find(index: &Index, solution: &Names, asked: &[RustPath], extent: Extent) -> NodeSet {
    let mut search = Search::new(index, extent);
    search.need(ROOT);
    search.follow_solution(solution);
    if extent != Extent::Items {
        for path in asked {
            search.need_asked(path);
        }
    }
    search.finish_following();

    if extent == Extent::Everything {
        search.need_all_without_foreign_crates();
    }
    if extent == Extent::Items {
        search.need_doubtful_nodes();
    } else {
        search.need_reexports();
        search.finish_following();
    }
    search.needed
}

#[derive(Clone)]
struct Search<'a> {
    index: &'a Index<'a>,
    library: &'a Library,
    resolver: &'a Resolver<'a>,
    extent: Extent,
    needed: NodeSet,
    /// The library items that will be copied, but whose own code has not been searched yet.
    pending: Vec<NodeId>,
    /// The modules from which some real code, such as a function, will be copied. Imports and inner
    /// modules do not count as code.
    modules_with_code: NodeSet,
    /// The modules whose items `need_items_of_module` has already added.
    modules_with_all_items: NodeSet,
    /// Every name that occurs in the solution or in the library code searched so far. A method
    /// whose name is not in this set is assumed to be unused.
    mentioned: HashSet<&'a str>,
    /// Whether the library code searched so far uses a crate that cannot be copied, such as `rand`.
    has_met_foreign_crate: bool,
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
            has_met_foreign_crate: false,
        }
    }

    /// Adds the library items that the needed items use, and repeats until nothing new is found.
    fn finish_following(&mut self) {
        while !self.pending.is_empty() {
            while let Some(id) = self.pending.pop() {
                self.follow(id);
            }
            self.need_implicit_items();
        }
    }

    /// Marks as needed the library items that the item `id` uses directly.
    fn follow(&mut self, id: NodeId) {
        let node = &self.library.nodes[id];
        match &node.kind {
            Kind::Module => {
                self.need_inner_attributes(id);
                self.need_std_reexports(id);
            }
            Kind::Import(import) => self.need_import_target(node.module, import),
            Kind::Use { .. } | Kind::InnerAttribute => {}
            _ => self.follow_library_code(node),
        }
    }

    fn follow_library_code(&mut self, node: &'a Node) {
        let module = node.module;
        if !self.modules_with_code.contains(module) {
            self.modules_with_code.insert(module);
            self.need_trait_imports(module);
        }

        self.note_mentions(&node.names);
        self.need_imports(module, &node.names);
        self.need_paths(module, &node.names);
        self.need_traits(module, &node.names);
        self.need_called_macros(module, &node.names);
        if self.extent == Extent::Items {
            self.need_names_of_macros(module, &node.names);
        }
    }

    /// Marks as needed the library items that the solution's code uses directly. Its names are
    /// looked up in the library's root module.
    ///
    /// `need_called_macros` is not called here. A solution can call only exported macros, and
    /// `need_paths` finds those in the root module.
    fn follow_solution(&mut self, names: &'a Names) {
        self.note_mentions(names);
        self.need_imports_of_solution(names);
        self.need_paths(ROOT, names);
        self.need_traits(ROOT, names);
        if self.extent == Extent::Items {
            self.need_names_of_macros(ROOT, names);
        }
    }

    fn note_mentions(&mut self, names: &'a Names) {
        let segments = names.paths.iter().flatten();
        for name in names.members.iter().chain(segments) {
            self.mentioned.insert(name);
        }
    }
}

/// The rules that find needed library items from the names which occur in code.
impl Search<'_> {
    /// Marks a library item as needed, together with the modules, `impl` or `use` item around it.
    /// An item can only be pasted inside those parents.
    fn need(&mut self, id: NodeId) {
        if self.needed.contains(id) {
            return;
        }
        self.needed.insert(id);
        self.pending.push(id);
        self.need(self.library.nodes[id].parent);
    }

    /// Marks as needed the items that some code imports locally, as with `use a::B;` in the body of
    /// a function.
    fn need_imports(&mut self, module: NodeId, names: &Names) {
        for import in &names.imports {
            let path = names.expand(&import.path);
            self.need_resolved_path(&self.resolver.resolve_path(module, &path));
        }
    }

    /// Marks as needed the library items that the solution imports. If it imports a module, the
    /// module's items are added too, because the user may be about to write code that uses them.
    fn need_imports_of_solution(&mut self, names: &Names) {
        for import in &names.imports {
            let path = names.expand(&import.path);
            let found = self.resolver.resolve_path(ROOT, &path);
            if let Some(module) = found.module
                && module != ROOT
            {
                self.need_items_of_module(module);
            }
            self.need_resolved_path(&found);
        }
    }

    /// Marks as needed every library item that a path in `names` may refer to.
    fn need_paths(&mut self, module: NodeId, names: &Names) {
        let globs = glob_paths(names);
        for path in &names.paths {
            self.need_path(module, path, names, &globs);
        }
    }

    /// Marks as needed each trait in scope that declares a method, constant or type which the code
    /// mentions. A call such as `x.pow(2)` uses a trait without writing the trait's name.
    fn need_traits(&mut self, module: NodeId, names: &Names) {
        let globs = glob_paths(names);
        for member in &names.members {
            for trait_name in self.index.traits_with(member) {
                self.need_path(module, trait_name, names, &globs);
            }
        }
    }

    /// Marks as needed every library item that `path` may refer to. The path is looked up in
    /// `module`, and also in each of `globs`, the `use …::*` imports of the code that has the path.
    fn need_path(&mut self, module: NodeId, path: &[String], names: &Names, globs: &[RustPath]) {
        let is_lone_word = path.len() <= 1;
        if !is_lone_word && self.library.foreign_crates.contains(&path[0]) {
            self.has_met_foreign_crate = true;
        }

        // Code cannot use a module by its name alone. So in `let graph = …`, the word `graph` is a
        // variable, and the module `graph` is not needed. But if an import or a function also has
        // that name, the word may refer to it. Then everything with that name is added.
        let found = self.resolver.resolve_path(module, &names.expand(path));
        let is_variable = is_lone_word && found.is_only_a_module();
        if !is_variable {
            self.need_resolved_path(&found);
        }

        // Each path is tried with each glob import, so most of these lookups fail. That is why a
        // failed lookup does not add the module's macro calls here.
        for glob in globs {
            let path_through_glob = [glob, path].concat();
            let found = self.resolver.resolve_path(module, &path_through_glob);
            self.need_named_nodes(&found.nodes);
        }
    }

    /// Marks as needed the macros that some library code calls. A macro can be in scope without any
    /// path or import, so `need_paths` may not find it.
    fn need_called_macros(&mut self, module: NodeId, names: &Names) {
        for name in &names.called_macros {
            self.need_named_nodes(&self.resolver.macros_named(module, name));
        }
    }

    /// Marks as needed the item that `import` refers to. The import is written inside `module`, and
    /// would not compile without that item.
    fn need_import_target(&mut self, module: NodeId, import: &Import) {
        let mut found = self.resolver.resolve_path(module, &import.path);
        // An import with only one segment, such as `pub(crate) use chmin;`, may import a macro.
        if let [name] = import.path.as_slice() {
            found.nodes.extend(self.resolver.macros_named(module, name));
        }

        if found.is_outside_library() && !import.is_from_standard_library() {
            self.has_met_foreign_crate = true;
        }
        self.need_resolved_path(&found);
    }

    /// Marks as needed the modules, imports and items that were found while resolving a path. If a
    /// module on the path lacks the next name, the macro calls in that module are added too.
    fn need_resolved_path(&mut self, found: &Resolution) {
        self.need_named_nodes(&found.nodes);
        if let Some(module) = found.missing_in {
            self.need_macro_calls_in(module);
        }
    }

    /// Marks as needed all macro calls in `module`. This is for a name that was not found in the
    /// module, because any of those calls may define that name.
    fn need_macro_calls_in(&mut self, module: NodeId) {
        for (id, node) in self.library.children(module) {
            if node.kind == Kind::MacroCall {
                self.need_named_nodes(&[id]);
            }
        }
    }

    /// Marks as needed these library items, which some code refers to by name. For most kinds of
    /// item, the other items of the same module are added too.
    fn need_named_nodes(&mut self, ids: &[NodeId]) {
        for &id in ids {
            self.need(id);

            let node = &self.library.nodes[id];
            if !is_copied_separately(node) {
                self.need_items_of_module(node.module);
            }
        }
    }
}

/// The rules that find library items which code uses without writing their names.
impl Search<'_> {
    /// Marks a module's `#![…]` attributes as needed. The module may not compile without its
    /// `#![allow(…)]`.
    fn need_inner_attributes(&mut self, module: NodeId) {
        for (id, node) in self.library.children(module) {
            if node.kind == Kind::InnerAttribute {
                self.need(id);
            }
        }
    }

    /// Marks a module's `pub use std::…` imports as needed. A prelude module may re-export a trait
    /// such as `Write`, and code can call the trait's methods without writing its name.
    fn need_std_reexports(&mut self, module: NodeId) {
        for (id, import) in self.library.imports(module) {
            if import.is_from_standard_library() && self.library.nodes[id].is_public {
                self.need(id);
            }
        }
    }

    /// Marks as needed a module's private glob imports and its private imports from std. They may
    /// bring traits into scope, and code can call a trait's methods without writing its name.
    fn need_trait_imports(&mut self, module: NodeId) {
        for (id, import) in self.library.imports(module) {
            let may_bring_trait = import.is_glob() || import.is_from_standard_library();
            if may_bring_trait && !self.library.nodes[id].is_public {
                self.need(id);
            }
        }
    }

    /// Marks as needed the trait `impl`s, methods and macro calls that belong to needed types and
    /// traits. They can be in any module, and code uses them without writing a path to them.
    fn need_implicit_items(&mut self) {
        for item in &self.index.implicit_items {
            let node = &self.library.nodes[item.node];
            if self.are_related_items_needed(item) && !self.is_method_never_mentioned(node) {
                self.need(item.node);
            }
        }
    }

    /// Returns whether all library items that an `impl` or a macro call mentions are needed. For
    /// `impl Monoid for Sum`, these are `Monoid` and `Sum`.
    ///
    /// If it mentions no library item, this returns whether any code of its module is needed.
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
    /// Marks the items of a module as needed, so that the user can use more of them without running
    /// `judge use` again. Re-exports, inner modules and the macros of `lib.rs` are not included.
    fn need_items_of_module(&mut self, module: NodeId) {
        if self.extent == Extent::Items || self.modules_with_all_items.contains(module) {
            return;
        }
        self.modules_with_all_items.insert(module);
        self.need(module);

        for (id, node) in self.library.children(module) {
            // `use_items::add_for_dependencies` generates a `use` item in every module for each
            // path dependency. Those items have no text. They are skipped, because few modules need
            // them.
            if is_copied_separately(node) || !node.has_text() {
                continue;
            }
            for &child in &node.children {
                self.need(child);
            }
            self.need(id);
        }
    }

    /// Marks as needed the item or module at a path that the user gave to `judge use`. A module is
    /// added with its items, its imports and its inner modules.
    fn need_asked(&mut self, path: &[String]) {
        let library = self.library;
        let found = self.resolver.resolve_path(ROOT, path);

        if let Some(asked_module) = found.module {
            for module in library.modules() {
                if library.is_within(module, asked_module) {
                    self.need_items_of_module(module);
                    for (id, _) in library.imports(module) {
                        self.need(id);
                    }
                }
            }
        }
        self.need_resolved_path(&found);
    }

    /// Marks every module and its macros as needed, except modules that need a crate which cannot
    /// be copied, such as `rand`. Each module is first added to a clone of the search, so that the
    /// clone can be discarded if it finds such a crate.
    fn need_all_without_foreign_crates(&mut self) {
        let library = self.library;
        for module in library.modules() {
            let mut attempt = self.clone();
            attempt.has_met_foreign_crate = false;

            attempt.need_items_of_module(module);
            for (id, node) in library.children(module) {
                if node.is_macro() {
                    attempt.need(id);
                }
            }
            attempt.finish_following();

            if !attempt.has_met_foreign_crate {
                *self = attempt;
            }
        }
    }

    /// Marks a `pub use` as needed if both its module and the item that it re-exports are already
    /// needed. This adds only one line to the copy, and lets the solution use the shorter path.
    fn need_reexports(&mut self) {
        let library = self.library;
        let needed_modules: Vec<NodeId> = library
            .modules()
            .filter(|&module| self.needed.contains(module))
            .collect();

        for module in needed_modules {
            for (id, import) in library.imports(module) {
                if library.nodes[id].is_public {
                    self.need_reexport_if_target_is_needed(id, import);
                }
            }
        }
    }

    /// Marks one `pub use` as needed if the item that it re-exports is already needed. If it
    /// reaches that item through other imports, those imports are added too.
    fn need_reexport_if_target_is_needed(&mut self, reexport: NodeId, import: &Import) {
        let nodes = &self.library.nodes;
        let module = nodes[reexport].module;
        let found = self.resolver.resolve_path(module, &import.path);
        let (imports, targets): (Vec<NodeId>, Vec<NodeId>) =
            found.nodes.iter().partition(|&&id| nodes[id].is_import());

        let has_target = found.is_complete() && !targets.is_empty();
        if has_target && targets.iter().all(|&id| self.needed.contains(id)) {
            for id in imports {
                self.need(id);
            }
            self.need(reexport);
        }
    }
}

/// Returns whether a library item is copied independently of the other items in its module. If so,
/// needing this item does not add the others, and needing the others does not add this item.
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
