//! Finds the nodes that a path stands for, through the library's modules, imports and globs.
//!
//! A copy compiles only if it has every step of a path, so the result lists the steps as well as
//! the target. For example:
//!
//! ```text
//! pub mod prelude { pub use crate::dsu::*; }
//! pub mod dsu { pub struct Dsu; }
//! ```
//!
//! The path `prelude::Dsu` gives the module `prelude`, the glob in it, and the struct `Dsu`.
//!
//! A name is looked up backwards. A table lists the few modules that define the name, and the
//! resolver keeps those that the asking module is, or can reach through globs.

use super::tree::{Kind, Library, NodeId, ROOT};
use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

/// How often the targets of all globs are looked up. The path of a glob can lead through another
/// glob, and then only the second lookup finds its target.
const GLOB_LOOKUPS: usize = 2;

/// What a name or a path stands for.
#[derive(Clone, Default)]
pub struct Found {
    /// The nodes that the path leads through and to. A path outside the library has none.
    pub nodes: Vec<NodeId>,
    /// The module that the whole path names, if it names a module.
    pub module: Option<NodeId>,
    /// The module in which the path's next name is missing. A macro may still define it there.
    pub missing_in: Option<NodeId>,
}

impl Found {
    /// Whether the path leads into the library, and no module on its way lacks the next name.
    pub fn is_complete(&self) -> bool {
        !self.nodes.is_empty() && self.missing_in.is_none()
    }

    /// Whether the path starts with a name that the library does not have, such as `std` or `rand`.
    pub fn is_outside_library(&self) -> bool {
        self.nodes.is_empty() && self.missing_in.is_none()
    }

    /// Whether the path names a module and involves nothing else. This is false if an import or a
    /// glob leads to the module, or if a function or a macro has the module's name.
    pub fn is_only_a_module(&self) -> bool {
        self.module
            .is_some_and(|module| self.nodes.iter().all(|&id| id == module))
    }
}

pub struct Resolver<'a> {
    library: &'a Library,
    /// The definitions of each name, in all modules.
    definitions: HashMap<&'a str, Vec<Definition>>,
    /// The globs of each module that lead to a module of the library.
    globs: HashMap<NodeId, Vec<Glob>>,
    /// The results of `reach_of` so far, by module.
    reach_cache: RefCell<HashMap<NodeId, Rc<Reach>>>,
    /// The results of `resolve_name` so far, by module and name.
    name_cache: RefCell<HashMap<(NodeId, String), Found>>,
}

/// A node that gives a name to a module.
#[derive(Clone, Copy)]
struct Definition {
    node: NodeId,
    module: NodeId,
}

/// An import such as `use dsu::*`, with the module whose names it brings in.
#[derive(Clone, Copy)]
struct Glob {
    import: NodeId,
    target: NodeId,
}

/// The modules that one module reaches through chains of globs. Each is mapped to the last glob of
/// the shortest chain that leads to it.
type Reach = HashMap<NodeId, NodeId>;

/// A definition that a module can see, and how the module sees it.
struct Route {
    node: NodeId,
    /// The globs that bring the definition into the module. The module's own item needs none.
    globs: Vec<NodeId>,
    rank: Rank,
}

/// Decides between definitions of one name. An earlier variant hides the later ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    OwnItem,
    ItemThroughGlob,
    /// The names of a macro call are only a guess, so every real item comes first.
    OwnMacroCall,
    MacroCallThroughGlob,
}

impl<'a> Resolver<'a> {
    pub fn new(library: &'a Library) -> Resolver<'a> {
        let mut resolver = Resolver {
            library,
            definitions: definitions_by_name(library),
            globs: HashMap::new(),
            reach_cache: RefCell::default(),
            name_cache: RefCell::default(),
        };

        for _ in 0..GLOB_LOOKUPS {
            resolver.globs = library
                .modules()
                .map(|module| (module, resolver.resolve_globs(module)))
                .collect();
            // The cached results were found without the globs that are known now.
            resolver.reach_cache.get_mut().clear();
            resolver.name_cache.get_mut().clear();
        }
        resolver
    }

    /// Resolves a path that stands in the module `from`. The path is written as in the copy, where
    /// `crate::library` is the library's root.
    pub fn resolve_path(&self, from: NodeId, path: &[String]) -> Found {
        let path_from_root = self.strip_root(path);
        let is_absolute = path_from_root.is_some();
        let segments = path_from_root.unwrap_or(path);

        let mut module = if is_absolute { ROOT } else { from };
        let mut found = Found::default();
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

            // The rest of a path such as `Dsu::new` lies inside an item, and is not followed.
            match step.module {
                Some(inner) => module = inner,
                None => return found,
            }
        }

        found.nodes.push(module);
        found.module = Some(module);
        found
    }

    /// The macros that a call of `name!` in the module `from` may mean. A macro is in scope by its
    /// place in the text and not by a path, so a macro of any module may be meant.
    pub fn macros_named(&self, from: NodeId, name: &str) -> Vec<NodeId> {
        let nodes = &self.library.nodes;
        let definitions = self.definitions.get(name).into_iter().flatten();
        let mut macros: Vec<NodeId> = definitions
            .map(|definition| definition.node)
            .filter(|&id| nodes[id].is_macro())
            .collect();

        // Several modules often have a private macro of the same name, and each means its own.
        if macros.iter().any(|&id| nodes[id].module == from) {
            macros.retain(|&id| nodes[id].module == from);
        }
        macros
    }

    /// The rest of a path that starts with `crate::library`.
    fn strip_root<'p>(&self, path: &'p [String]) -> Option<&'p [String]> {
        match path {
            [first, second, rest @ ..] if first == "crate" && *second == self.library.name => {
                Some(rest)
            }
            _ => None,
        }
    }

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

    /// Finds what one name means in a module.
    fn resolve_name(&self, module: NodeId, name: &str) -> Found {
        let Some(definitions) = self.definitions.get(name) else {
            return Found::default();
        };
        let key = (module, name.to_owned());
        if let Some(found) = self.name_cache.borrow().get(&key) {
            return found.clone();
        }

        // Imports can lead in a circle. An empty result is cached first, which ends such a circle.
        self.name_cache
            .borrow_mut()
            .insert(key.clone(), Found::default());

        let found = self.follow_routes(self.best_routes(module, definitions));
        self.name_cache.borrow_mut().insert(key, found.clone());
        found
    }

    /// The routes to the definitions that a module sees, without those that others hide. Several
    /// can remain, because a module, a function and a macro may share a name.
    fn best_routes(&self, from: NodeId, definitions: &[Definition]) -> Vec<Route> {
        let mut routes: Vec<Route> = definitions
            .iter()
            .filter_map(|&definition| self.route(from, definition))
            .collect();

        let best_rank = routes.iter().map(|route| route.rank).min();
        routes.retain(|route| Some(route.rank) == best_rank);
        routes
    }

    /// Collects the nodes on these routes. A route that ends at an import continues to its target.
    fn follow_routes(&self, routes: Vec<Route>) -> Found {
        let mut found = Found::default();
        for route in routes {
            found.nodes.extend(route.globs);
            found.nodes.push(route.node);

            let node = &self.library.nodes[route.node];
            match &node.kind {
                Kind::Module => found.module = Some(route.node),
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

    /// How the module `from` sees a definition, or `None` if it does not see the definition.
    fn route(&self, from: NodeId, definition: Definition) -> Option<Route> {
        let is_own = definition.module == from;
        let globs = if is_own {
            Vec::new()
        } else {
            self.globs_leading_to(definition, from)?
        };

        let rank = match self.library.nodes[definition.node].kind {
            Kind::MacroCall if is_own => Rank::OwnMacroCall,
            Kind::MacroCall => Rank::MacroCallThroughGlob,
            _ if is_own => Rank::OwnItem,
            _ => Rank::ItemThroughGlob,
        };
        Some(Route {
            node: definition.node,
            globs,
            rank,
        })
    }

    /// The chain of globs that brings a definition of another module into the module `from`.
    fn globs_leading_to(&self, definition: Definition, from: NodeId) -> Option<Vec<NodeId>> {
        let reach = self.reach_of(from);
        if !reach.contains_key(&definition.module) || !self.is_visible(definition.node, from) {
            return None;
        }

        let mut globs = Vec::new();
        let mut module = definition.module;
        while module != from {
            let glob = reach[&module];
            globs.push(glob);
            module = self.library.nodes[glob].module;
        }
        Some(globs)
    }

    /// Whether privacy lets the module `from` use a node.
    fn is_visible(&self, id: NodeId, from: NodeId) -> bool {
        let node = &self.library.nodes[id];
        // The items that a macro call makes are unknown, so they may be public.
        let may_be_public =
            node.is_public || node.kind == Kind::MacroCall || node.exported_from().is_some();
        may_be_public || self.library.is_within(from, node.module)
    }

    /// The modules that `from` reaches through globs. The search runs once for each module.
    fn reach_of(&self, from: NodeId) -> Rc<Reach> {
        let mut cache = self.reach_cache.borrow_mut();
        let reach = cache
            .entry(from)
            .or_insert_with(|| Rc::new(self.search_globs(from)));
        Rc::clone(reach)
    }

    /// Searches breadth first through the globs that the module `from` can see.
    fn search_globs(&self, from: NodeId) -> Reach {
        let mut reach = Reach::new();
        let mut queue = VecDeque::from([from]);
        while let Some(module) = queue.pop_front() {
            for glob in self.globs.get(&module).into_iter().flatten() {
                let is_new = glob.target != from && !reach.contains_key(&glob.target);
                if is_new && self.is_visible(glob.import, from) {
                    reach.insert(glob.target, glob.import);
                    queue.push_back(glob.target);
                }
            }
        }
        reach
    }
}

fn definitions_by_name(library: &Library) -> HashMap<&str, Vec<Definition>> {
    let mut by_name: HashMap<&str, Vec<Definition>> = HashMap::new();
    for (id, node) in library.nodes.iter().enumerate() {
        // A method belongs to its type, and gives no name to the module.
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
