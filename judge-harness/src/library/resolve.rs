//! Finds the library items that a path refers to, following modules, imports and glob imports.
//!
//! Copied code compiles only if every module and import on a path is copied too. So the result
//! contains those steps as well as the final item. For example:
//!
//! ```text
//! pub mod prelude { pub use crate::dsu::*; }
//! pub mod dsu { pub struct Dsu; }
//! ```
//!
//! Resolving `prelude::Dsu` finds the module `prelude`, its glob import, and the struct `Dsu`.
//!
//! To look up a name in a module, the resolver first lists the definitions of that name in the
//! whole library. There are usually few. It keeps those that are in the module itself, and those
//! that glob imports bring into the module.

use super::names::{Import, Names};
use super::tree::{Kind, Library, Node, NodeId, ROOT};
use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;
use std::slice;

#[derive(Clone, Default)]
pub struct Resolution {
    /// The item that the path refers to, and the modules and imports that were used to reach it.
    /// This is empty for a path outside the library, such as `std::mem`.
    pub nodes: Vec<NodeId>,
    /// The module that the whole path refers to, or `None` if the path does not refer to a module.
    pub module: Option<NodeId>,
    /// The module where the lookup failed. For `a::B`, this is `a` if `a` has no item `B`. A macro
    /// call in that module may still define the name.
    pub missing_in: Option<NodeId>,
}

impl Resolution {
    /// Returns whether the path starts in the library, and each name was found in its module.
    pub fn is_complete(&self) -> bool {
        !self.nodes.is_empty() && self.missing_in.is_none()
    }

    /// Returns whether the path starts with a name that is not in the library, such as `std`.
    pub fn is_outside_library(&self) -> bool {
        self.nodes.is_empty() && self.missing_in.is_none()
    }

    /// Returns whether the lookup found one module and nothing else. This is false if the module
    /// was reached through an import, or if a function or a macro has the same name.
    pub fn is_only_a_module(&self) -> bool {
        self.module
            .is_some_and(|module| self.nodes.iter().all(|&id| id == module))
    }
}

pub struct Resolver<'a> {
    library: &'a Library,
    /// The definitions of each name, in all modules.
    definitions: HashMap<&'a str, Vec<Definition>>,
    /// For each module, its glob imports (`use …::*`) that import from a module of the library.
    globs: HashMap<NodeId, Vec<Glob>>,
    glob_sources_cache: RefCell<HashMap<NodeId, Rc<GlobSources>>>,
    name_cache: RefCell<HashMap<(NodeId, String), Resolution>>,
}

/// An item or import that defines a name, and the module in which it defines that name.
#[derive(Clone, Copy)]
struct Definition {
    node: NodeId,
    module: NodeId,
}

/// A glob import such as `use dsu::*`, and the module that it imports from.
#[derive(Clone, Copy)]
struct Glob {
    import: NodeId,
    target: NodeId,
}

/// The modules whose names one module imports with `use …::*`, directly or through other globs.
/// Each key is such a module, and its value is the glob import that names the module.
///
/// Suppose that `a` has `use b::*;` and `b` has `pub use c::*;`. Then the map for `a` has two
/// entries: `b` maps to `use b::*;`, and `c` maps to `pub use c::*;`.
type GlobSources = HashMap<NodeId, NodeId>;

/// A definition that is in scope in some module, and the imports that bring it into scope.
struct Route {
    node: NodeId,
    /// The glob imports that bring the definition into scope. This is empty if the definition is in
    /// the module where the name is used.
    globs: Vec<NodeId>,
}

impl<'a> Resolver<'a> {
    pub fn new(library: &'a Library) -> Resolver<'a> {
        let mut resolver = Resolver {
            library,
            definitions: definitions_by_name(library),
            globs: HashMap::new(),
            glob_sources_cache: RefCell::default(),
            name_cache: RefCell::default(),
        };

        for (id, node) in library.nodes.iter().enumerate() {
            if node.kind == Kind::MacroCall {
                let code = resolver.with_used_macros(id);
                for name in code.into_iter().flat_map(|part| &part.names_made_by_rules) {
                    let definitions = resolver.definitions.entry(name).or_default();
                    definitions.push(Definition {
                        node: id,
                        module: node.module,
                    });
                }
            }
        }

        // The `b` in `use b::*;` may itself be imported by `use a::*;`. So the glob imports are
        // resolved again until no more are found.
        let mut known_globs = 0;
        loop {
            resolver.glob_sources_cache.get_mut().clear();
            resolver.name_cache.get_mut().clear();
            let globs: HashMap<NodeId, Vec<Glob>> = library
                .modules()
                .map(|module| (module, resolver.resolve_globs(module)))
                .collect();

            let count = globs.values().map(Vec::len).sum();
            if count <= known_globs {
                return resolver;
            }
            known_globs = count;
            resolver.globs = globs;
        }
    }

    /// Resolves a path that is written in the module `from`. An absolute path must start with
    /// `crate::library`, as it does after the library is pasted into a solution.
    pub fn resolve_path(&self, from: NodeId, path: &[String]) -> Resolution {
        let path_from_root = self.strip_library_prefix(path);
        let is_absolute = path_from_root.is_some();
        let segments = path_from_root.unwrap_or(path);

        let mut module = if is_absolute { ROOT } else { from };
        let mut found = Resolution::default();
        for (position, segment) in segments.iter().enumerate() {
            if segment == "self" {
                continue;
            }
            if segment == "super" {
                module = self.library.nodes[module].parent;
                continue;
            }

            let step = self.resolve_name(module, segment);
            // The first name of a relative path may be a variable, or come from another crate.
            let must_be_in_module = is_absolute || position > 0;
            if step.nodes.is_empty() && must_be_in_module {
                found.missing_in = Some(module);
            }
            found.nodes.extend(step.nodes);

            // The lookup stops at the first name that is not a module. In `Dsu::new`, only `Dsu` is
            // looked up.
            match step.module {
                Some(inner) => module = inner,
                None => return found,
            }
        }

        // Every segment was a module, so the whole path refers to a module.
        found.nodes.push(module);
        found.module = Some(module);
        found
    }

    /// Returns the macros that `name!` may refer to in the module `from`.
    ///
    /// The scope of a macro depends on the order of the source text, which is not tracked here. So
    /// every macro called `name` is returned, unless it is clearly out of scope.
    pub fn macros_named(&self, from: NodeId, name: &str) -> Vec<NodeId> {
        let nodes = &self.library.nodes;
        let definitions = self.definitions.get(name).into_iter().flatten();
        let mut macros: Vec<NodeId> = definitions
            .map(|definition| definition.node)
            .filter(|&id| nodes[id].is_macro())
            .collect();

        // Several modules may each define a private macro called `name`. If `from` is one of them,
        // keep only the macros that can be in scope there: those of `from` and its ancestors, and
        // those that `#[macro_use]` or `#[macro_export]` exports.
        if macros.iter().any(|&id| nodes[id].module == from) {
            macros.retain(|&id| {
                let module = nodes[id].module;
                self.library.is_within(from, module)
                    || nodes[module].names.has_word("macro_use")
                    || nodes[id].exported_from().is_some()
            });
        }
        macros
    }

    /// Returns the macros that some code in the module `from` may call, directly or through other
    /// macros.
    pub fn macros_used_by(&self, from: NodeId, code: &Names) -> Vec<NodeId> {
        let nodes = &self.library.nodes;

        let mut macros = Vec::new();
        let mut pending = vec![code];
        while let Some(names) = pending.pop() {
            for name in names.called_macros.union(&names.macro_arguments) {
                // An import can give a macro another name.
                let path = names.expand(slice::from_ref(name));
                let imported = self.resolve_path(from, &path).nodes;

                for id in self.macros_named(from, name).into_iter().chain(imported) {
                    if nodes[id].is_macro() && !macros.contains(&id) {
                        macros.push(id);
                        pending.push(&nodes[id].names);
                    }
                }
            }
        }
        macros
    }

    pub fn with_used_macros(&self, id: NodeId) -> Vec<&'a Node> {
        let nodes = &self.library.nodes;
        let macros = self.macros_used_by(nodes[id].module, &nodes[id].names);
        macros
            .into_iter()
            .chain([id])
            .map(|id| &nodes[id])
            .collect()
    }

    /// Returns the *opaque* imports that are in scope in the module `from`. This resolver cannot
    /// see the content of such an import. The glob imports that lead to them are returned too.
    pub fn opaque_imports(&self, from: NodeId) -> Vec<NodeId> {
        let mut found = Vec::new();
        for &module in self.glob_sources(from).keys().chain([&from]) {
            for (id, import) in self.library.imports(module) {
                if self.is_visible(id, from)
                    && self.is_opaque(module, import)
                    && let Some(route) = self.find_route(from, Definition { node: id, module })
                {
                    found.push(id);
                    found.extend(route.globs);
                }
            }
        }
        found
    }

    /// Returns whether an import leads to std, or is a glob of a library item that is not a module,
    /// such as an enum.
    fn is_opaque(&self, module: NodeId, import: &Import) -> bool {
        let nodes = &self.library.nodes;
        let target = self.resolve_path(module, &import.path);

        let steps = target.nodes.iter().filter_map(|&id| nodes[id].as_import());
        let leads_to_std = steps.chain([import]).any(Import::is_from_standard_library);
        leads_to_std
            || (import.is_glob() && target.module.is_none() && !target.is_outside_library())
    }

    fn strip_library_prefix<'p>(&self, path: &'p [String]) -> Option<&'p [String]> {
        match path {
            [first, second, rest @ ..] if first == "crate" && *second == self.library.name => {
                Some(rest)
            }
            _ => None,
        }
    }

    /// Finds the library module that each glob import of `module` imports from. Other globs, such
    /// as `use std::io::*;`, are left out.
    fn resolve_globs(&self, module: NodeId) -> Vec<Glob> {
        let mut globs = Vec::new();
        for (id, import) in self.library.imports(module) {
            if import.is_glob()
                && let Some(target) = self.resolve_path(module, &import.path).module
            {
                globs.push(Glob { import: id, target });
            }
        }
        globs
    }

    fn resolve_name(&self, module: NodeId, name: &str) -> Resolution {
        let Some(definitions) = self.definitions.get(name) else {
            return Resolution::default();
        };
        let key = (module, name.to_owned());
        if let Some(found) = self.name_cache.borrow().get(&key) {
            return found.clone();
        }

        // Imports can form a cycle. An empty result is cached first, so that a recursive lookup of
        // the same name returns at once.
        self.name_cache
            .borrow_mut()
            .insert(key.clone(), Resolution::default());

        let found = self.resolve_routes(self.routes_in_scope(module, definitions));
        self.name_cache.borrow_mut().insert(key, found.clone());
        found
    }

    /// Returns the definitions that are in scope in the module `from`, starting with those that
    /// `from` itself contains.
    ///
    /// An item of `from` does not shadow a glob import here, because Rust has separate namespaces
    /// for types, values and macros. In `mod gcd; use gcd::*;`, the name `gcd` is a module and also
    /// a function.
    fn routes_in_scope(&self, from: NodeId, definitions: &[Definition]) -> Vec<Route> {
        let mut routes: Vec<Route> = definitions
            .iter()
            .filter_map(|&definition| self.find_route(from, definition))
            .collect();

        routes.sort_by_key(|route| route.globs.len());

        // The names that a macro call defines are only guessed, so an ordinary item has priority.
        let is_guess = |route: &Route| self.library.nodes[route.node].kind == Kind::MacroCall;
        if !routes.iter().all(is_guess) {
            routes.retain(|route| !is_guess(route));
        }
        routes
    }

    /// Collects the definition and the glob imports of each route into one [`Resolution`]. If a
    /// definition is itself an import, the imported item is collected too.
    fn resolve_routes(&self, routes: Vec<Route>) -> Resolution {
        let mut found = Resolution::default();
        for route in routes {
            found.nodes.extend(route.globs);
            found.nodes.push(route.node);

            let node = &self.library.nodes[route.node];
            match &node.kind {
                Kind::Module => found.module = found.module.or(Some(route.node)),
                Kind::Import(import) => {
                    let imported = self.resolve_path(node.module, &import.path);
                    found.module = found.module.or(imported.module);
                    found.nodes.extend(imported.nodes);
                }
                _ => {}
            }
        }
        found
    }

    fn find_route(&self, from: NodeId, definition: Definition) -> Option<Route> {
        let globs = if definition.module == from {
            Vec::new()
        } else {
            self.globs_leading_to(definition, from)?
        };

        Some(Route {
            node: definition.node,
            globs,
        })
    }

    /// Finds the chain of glob imports that brings a definition from another module into the module
    /// `from`. Returns `None` if there is no such chain, or if the definition is private.
    fn globs_leading_to(&self, definition: Definition, from: NodeId) -> Option<Vec<NodeId>> {
        let sources = self.glob_sources(from);
        if !sources.contains_key(&definition.module) || !self.is_visible(definition.node, from) {
            return None;
        }

        let mut globs = Vec::new();
        // The chain is walked backwards, from the defining module to `from`. Each step goes to the
        // module that contains the glob import.
        let mut module = definition.module;
        while module != from {
            let glob = sources[&module];
            globs.push(glob);
            module = self.library.nodes[glob].module;
        }
        Some(globs)
    }

    /// Returns whether Rust's privacy rules may allow the module `from` to use the item `id`.
    fn is_visible(&self, id: NodeId, from: NodeId) -> bool {
        let node = &self.library.nodes[id];
        // Macros are not expanded here, so the items that a macro call defines may be public.
        let may_be_public =
            node.is_public || node.kind == Kind::MacroCall || node.exported_from().is_some();
        may_be_public || self.library.is_within(from, node.module)
    }

    fn glob_sources(&self, from: NodeId) -> Rc<GlobSources> {
        let mut cache = self.glob_sources_cache.borrow_mut();
        let sources = cache
            .entry(from)
            .or_insert_with(|| Rc::new(self.find_glob_sources(from)));
        Rc::clone(sources)
    }

    /// A glob import that is not visible to `from` is not followed.
    fn find_glob_sources(&self, from: NodeId) -> GlobSources {
        let mut sources = GlobSources::new();
        let mut queue = VecDeque::from([from]);
        while let Some(module) = queue.pop_front() {
            for glob in self.globs.get(&module).into_iter().flatten() {
                let is_new = glob.target != from && !sources.contains_key(&glob.target);
                if is_new && self.is_visible(glob.import, from) {
                    sources.insert(glob.target, glob.import);
                    queue.push_back(glob.target);
                }
            }
        }
        sources
    }
}

fn definitions_by_name(library: &Library) -> HashMap<&str, Vec<Definition>> {
    let mut by_name: HashMap<&str, Vec<Definition>> = HashMap::new();
    for (id, node) in library.nodes.iter().enumerate() {
        // A method is reached through its type, so it does not define a name in the module.
        if node.kind == Kind::Method {
            continue;
        }

        for name in &node.defines {
            let definitions = by_name.entry(name).or_default();
            definitions.push(Definition {
                node: id,
                module: node.module,
            });
            // `#[macro_export]` also puts a macro into the root of its crate.
            if let Some(module) = node.exported_from() {
                definitions.push(Definition { node: id, module });
            }
        }
    }
    by_name
}
