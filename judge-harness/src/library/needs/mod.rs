//! Decides which nodes of the library a solution needs.
//!
//! The search starts from the names in the solution. Each node that becomes needed is *followed*
//! once: its own names pull in more nodes, until nothing is added. Names alone do not show all that
//! code uses, so there are more rules. Each rule is a method of `Search`, whose comment says why.
//!
//! | rule | once this is needed | this is pulled in |
//! |---|---|---|
//! | `need` | any node | the module, `impl` or `use` item around it |
//! | `need_imports`, `need_paths` | code | all that its paths lead through and to |
//! | `need_traits` | code with `.name` | the traits in scope that declare `name` |
//! | `need_called_macros` | library code with `name!` | the macros of that name |
//! | `need_possible_definers` | a name that a module lacks | the macro calls of that module |
//! | `need_whole_module` | an item that a path names | the other items of its module |
//! | `need_import_target` | an import | what it imports |
//! | `need_inner_attributes` | a module | its `#![…]` attributes |
//! | `need_std_reexports` | a module | its `pub use std::…` |
//! | `need_implicit_imports` | code of a module | that module's private globs and `use std::…` |
//! | `need_attachments` | a type or a trait | its trait `impl`s, macro calls and called methods |
//! | `need_free_reexports` | an item | its `pub use` in the modules that are needed anyway |
//!
//! Two rules do not start from the solution's code. `need_asked` adds what the user named on the
//! command line, and `need_all_without_foreign_crates` serves `Extent::Everything`.
//!
//! `Extent::Items` takes no whole modules, so it also has the rules of `doubts`, which keep each
//! item that may be needed.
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
//! The solution says `library::graph::Graph.size()`.
//!
//! 1. `need_paths` pulls in `graph` and `Graph`.
//! 2. `need_whole_module` adds `Tree`, unless the extent is `Extent::Items`.
//! 3. No path leads to `extras`. But `Graph` is needed and the solution mentions `size`, so
//!    `need_attachments` adds that method. `need` adds the `impl` and the module around it.
//! 4. The head of the `impl` says `Graph`, so `need_paths` adds the `use` item of `extras`.
//!
//! Nothing mentions `max_flow`, so it is left out.

mod doubts;

use super::index::{Attachment, Index};
use super::names::{Import, Names, RustPath};
use super::resolve::{Found, Resolver};
use super::tree::{Kind, Library, Node, NodeId, NodeSet, ROOT};
use std::collections::HashSet;

/// How much of the library is copied besides what the solution names.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// Only the items that the solution may use, for a file that would otherwise be too large.
    Items,
    /// The whole module of each used item, and the modules that the user asked for.
    Modules,
    /// Every module that needs no foreign crate, for a solution that does not compile with less.
    Everything,
}

/// Finds the nodes to copy. `asked` holds the paths that the user named, from the library's root.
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
        search.need_free_reexports();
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
    /// The needed nodes that have not been followed yet.
    pending: Vec<NodeId>,
    /// The modules in which some code is needed, and not only imports or inner modules.
    modules_with_code: NodeSet,
    /// The modules that `need_whole_module` has handled.
    whole_modules: NodeSet,
    /// Every name in the solution and in the followed code, to tell which methods may be called.
    mentioned: HashSet<&'a str>,
    /// Whether some followed node refers to a crate that cannot be copied.
    has_met_foreign_crate: bool,
}

/// The engine of the search, which decides when each rule applies.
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
            whole_modules: NodeSet::empty(library),
            mentioned: HashSet::new(),
            has_met_foreign_crate: false,
        }
    }

    /// Applies the rules until none of them adds a node.
    fn finish_following(&mut self) {
        while !self.pending.is_empty() {
            while let Some(id) = self.pending.pop() {
                self.follow(id);
            }
            self.need_attachments();
        }
    }

    /// Applies the rules for one node that has become needed.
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
            self.need_implicit_imports(module);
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

    /// Applies the rules for the solution's code, which is treated as if it stood in the root. A
    /// solution reaches only exported macros, and `need_paths` finds those in the root.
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

/// The rules that follow the names in code.
impl Search<'_> {
    /// Pulls in a node and the nodes around it, because an item is pasted inside its parents.
    fn need(&mut self, id: NodeId) {
        if self.needed.contains(id) {
            return;
        }
        self.needed.insert(id);
        self.pending.push(id);
        self.need(self.library.nodes[id].parent);
    }

    /// Pulls in the targets of the `use` items inside some code, such as a function's body.
    fn need_imports(&mut self, module: NodeId, names: &Names) {
        for import in &names.imports {
            let path = names.expand(&import.path);
            self.need_found(&self.resolver.resolve_path(module, &path));
        }
    }

    /// Pulls in the targets of the solution's imports. An imported module comes whole, because the
    /// user may not have written the code that uses the module yet.
    fn need_imports_of_solution(&mut self, names: &Names) {
        for import in &names.imports {
            let path = names.expand(&import.path);
            let found = self.resolver.resolve_path(ROOT, &path);
            if let Some(module) = found.module
                && module != ROOT
            {
                self.need_whole_module(module);
            }
            self.need_found(&found);
        }
    }

    /// Pulls in all that the paths of some code may mean.
    fn need_paths(&mut self, module: NodeId, names: &Names) {
        let globs = glob_paths(names);
        for path in &names.paths {
            self.need_path(module, path, names, &globs);
        }
    }

    /// Pulls in each trait in scope that declares a member which some code mentions. A call such as
    /// `x.pow(2)` uses a trait without naming it.
    fn need_traits(&mut self, module: NodeId, names: &Names) {
        let globs = glob_paths(names);
        for member in &names.members {
            for trait_name in self.index.traits_with(member) {
                self.need_path(module, trait_name, names, &globs);
            }
        }
    }

    /// Pulls in what one path may mean, in the module itself or through the code's own `globs`.
    fn need_path(&mut self, module: NodeId, path: &[String], names: &Names, globs: &[RustPath]) {
        let is_lone_word = path.len() <= 1;
        if !is_lone_word && self.library.foreign_crates.contains(&path[0]) {
            self.has_met_foreign_crate = true;
        }

        // Code cannot use a module by its name alone. So in `let graph = …`, the word `graph` is a
        // variable, and the module `graph` is not needed. If the word also leads to an import or a
        // function, it may really mean that node, and so all that was found is kept.
        let found = self.resolver.resolve_path(module, &names.expand(path));
        let is_variable = is_lone_word && found.is_only_a_module();
        if !is_variable {
            self.need_found(&found);
        }

        // Every word is tried with every glob, so a missing name is normal here and means nothing.
        for glob in globs {
            let path_through_glob = [glob, path].concat();
            let found = self.resolver.resolve_path(module, &path_through_glob);
            self.need_named_nodes(&found.nodes);
        }
    }

    /// Pulls in the macros that some library code calls. A macro can be in scope without any path
    /// or import, so `need_paths` may not find it.
    fn need_called_macros(&mut self, module: NodeId, names: &Names) {
        for name in &names.called_macros {
            self.need_named_nodes(&self.resolver.macros_named(module, name));
        }
    }

    /// Pulls in what an import of a module leads to, because an import of nothing is an error.
    fn need_import_target(&mut self, module: NodeId, import: &Import) {
        let mut found = self.resolver.resolve_path(module, &import.path);
        // An import of a lone name, as in `pub(crate) use chmin;`, may be that of a macro.
        if let [name] = import.path.as_slice() {
            found.nodes.extend(self.resolver.macros_named(module, name));
        }

        if found.is_outside_library() && !import.is_from_standard_library() {
            self.has_met_foreign_crate = true;
        }
        self.need_found(&found);
    }

    /// Pulls in all that a resolved path needs, even if the path's last name was not found.
    fn need_found(&mut self, found: &Found) {
        self.need_named_nodes(&found.nodes);
        if let Some(module) = found.missing_in {
            self.need_possible_definers(module);
        }
    }

    /// Pulls in the macro calls of a module that lacks a name, because any of them may define it.
    fn need_possible_definers(&mut self, module: NodeId) {
        for (id, node) in self.library.children(module) {
            if node.kind == Kind::MacroCall {
                self.need_named_nodes(&[id]);
            }
        }
    }

    /// Pulls in nodes that code refers to by name. Most nodes bring the rest of their module.
    fn need_named_nodes(&mut self, ids: &[NodeId]) {
        for &id in ids {
            self.need(id);

            let node = &self.library.nodes[id];
            if !stands_alone(node) {
                self.need_whole_module(node.module);
            }
        }
    }
}

/// The rules for what code uses without naming it.
impl Search<'_> {
    /// Pulls in a module's `#![…]` attributes, because an `allow` can decide whether it compiles.
    fn need_inner_attributes(&mut self, module: NodeId) {
        for (id, node) in self.library.children(module) {
            if node.kind == Kind::InnerAttribute {
                self.need(id);
            }
        }
    }

    /// Pulls in a module's public imports from std. A prelude offers traits such as `Write` in this
    /// way, and code uses them without naming them.
    fn need_std_reexports(&mut self, module: NodeId) {
        for (id, import) in self.library.imports(module) {
            if import.is_from_standard_library() && self.library.nodes[id].is_public {
                self.need(id);
            }
        }
    }

    /// Pulls in a module's private globs and private imports from std. They may bring traits into
    /// scope, which the module's code uses without naming them.
    fn need_implicit_imports(&mut self, module: NodeId) {
        for (id, import) in self.library.imports(module) {
            let may_bring_trait = import.is_glob() || import.is_from_standard_library();
            if may_bring_trait && !self.library.nodes[id].is_public {
                self.need(id);
            }
        }
    }

    /// Pulls in the trait `impl`s, methods and macro calls that needed code may use. They can stand
    /// in any module, and no path leads to them.
    fn need_attachments(&mut self) {
        for attachment in &self.index.attachments {
            let node = &self.library.nodes[attachment.node];
            if self.are_subjects_needed(attachment) && !self.is_uncalled_method(node) {
                self.need(attachment.node);
            }
        }
    }

    /// Whether all that an attachment is about is needed. An attachment that is about no item of
    /// the library comes with any other code of its module.
    fn are_subjects_needed(&self, attachment: &Attachment) -> bool {
        if attachment.subjects.is_empty() {
            let module = self.library.nodes[attachment.node].module;
            return self.modules_with_code.contains(module);
        }
        attachment
            .subjects
            .iter()
            .all(|&subject| self.needed.contains(subject))
    }

    fn is_uncalled_method(&self, node: &Node) -> bool {
        node.kind == Kind::Method
            && node
                .defines
                .iter()
                .any(|name| !self.mentioned.contains(name.as_str()))
    }
}

/// The rules that add more than the solution uses now. `Extent::Items` turns them off.
impl Search<'_> {
    /// Pulls in the items of a module, without its re-exports and its inner modules. The user can
    /// then use more of the module without copying again.
    fn need_whole_module(&mut self, module: NodeId) {
        if self.extent == Extent::Items || self.whole_modules.contains(module) {
            return;
        }
        self.whole_modules.insert(module);
        self.need(module);

        for (id, node) in self.library.children(module) {
            // The `use` items for path dependencies have no text. We add those to every module,
            // and few modules use them.
            if stands_alone(node) || !node.has_text() {
                continue;
            }
            for &child in &node.children {
                self.need(child);
            }
            self.need(id);
        }
    }

    /// Pulls in a path that the user named. A module comes with its imports and its inner modules.
    fn need_asked(&mut self, path: &[String]) {
        let library = self.library;
        let found = self.resolver.resolve_path(ROOT, path);

        if let Some(asked_module) = found.module {
            for module in library.modules() {
                if library.is_within(module, asked_module) {
                    self.need_whole_module(module);
                    for (id, _) in library.imports(module) {
                        self.need(id);
                    }
                }
            }
        }
        self.need_found(&found);
    }

    /// Pulls in every module with its macros, unless the module leads to a foreign crate. Each
    /// module is tried on a clone of the search, so that a module which fails leaves no trace.
    fn need_all_without_foreign_crates(&mut self) {
        let library = self.library;
        for module in library.modules() {
            let mut attempt = self.clone();
            attempt.has_met_foreign_crate = false;

            attempt.need_whole_module(module);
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

    /// Pulls in each `pub use` of a needed module whose target is needed anyway. Such a re-export
    /// costs one line, and lets the solution use the short name.
    fn need_free_reexports(&mut self) {
        let library = self.library;
        let needed_modules: Vec<NodeId> = library
            .modules()
            .filter(|&module| self.needed.contains(module))
            .collect();

        for module in needed_modules {
            for (id, import) in library.imports(module) {
                if library.nodes[id].is_public {
                    self.need_reexport_if_free(id, import);
                }
            }
        }
    }

    /// Pulls in one re-export and the imports that it leads through, if it needs nothing else.
    fn need_reexport_if_free(&mut self, reexport: NodeId, import: &Import) {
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

/// Whether a node is independent of the other items of its module. Such a node does not pull them
/// in, and they do not pull it in.
fn stands_alone(node: &Node) -> bool {
    match node.kind {
        Kind::Module | Kind::Import(_) => true,
        Kind::Use { .. } => node.is_public,
        // `lib.rs` often holds many macros that have nothing to do with each other.
        Kind::Macro { .. } => node.module == ROOT,
        _ => false,
    }
}

/// The paths of the globs that some code has in its own `use` items.
fn glob_paths(names: &Names) -> Vec<RustPath> {
    names
        .imports
        .iter()
        .filter(|import| import.is_glob())
        .map(|glob| names.expand(&glob.path))
        .collect()
}
