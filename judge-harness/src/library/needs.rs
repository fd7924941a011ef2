//! Finds what a solution needs of the library. It goes by names, and the compiler has the last word.

use super::resolve::{Found, Resolver};
use super::words::{Import, Names, Path};
use super::{Id, Kind, Library, ROOT};
use std::collections::{HashMap, HashSet};

/// How much comes along with what the solution names.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Items,
    /// The other items of their modules, and the modules that were asked for.
    Modules,
    /// Every module that needs no foreign crate.
    Everything,
}

/// What all searches of one library share.
pub struct Index<'a> {
    pub resolver: Resolver<'a>,
    /// For each method's name, the traits that have one.
    traits: HashMap<&'a str, Vec<Path>>,
    /// What no path names: `impl`s, methods and macro calls. Each has the items that it is about.
    unnamed: Vec<(Id, Vec<Id>)>,
}

impl<'a> Index<'a> {
    pub fn new(library: &'a Library) -> Index<'a> {
        let resolver = Resolver::new(library);
        let (mut traits, mut unnamed) = (HashMap::<&str, Vec<Path>>::new(), Vec::new());
        for (id, node) in library.nodes.iter().enumerate() {
            for method in node
                .words
                .declared
                .iter()
                .filter(|_| node.kind == Kind::Trait)
            {
                traits.entry(method).or_default().push(node.defines.clone());
            }
            if matches!(node.kind, Kind::TraitImpl | Kind::Method | Kind::MacroCall) {
                let header = &library.nodes[if node.kind == Kind::Method {
                    node.parent
                } else {
                    id
                }]
                .header;
                let about = header
                    .iter()
                    .flat_map(|path| resolver.path(node.module, path).nodes);
                let is_item = |&it: &Id| {
                    it != id && !matches!(library.nodes[it].kind, Kind::Module | Kind::Leaf(_))
                };
                unnamed.push((id, about.filter(is_item).collect()));
            }
        }
        Index {
            resolver,
            traits,
            unnamed,
        }
    }

    /// Tells for each node whether it is needed. `asked` are paths from the root.
    pub fn needs(&'a self, solution: &'a Names, asked: &[Path], extent: Extent) -> Vec<bool> {
        let library = self.resolver.library;
        let none = vec![false; library.nodes.len()];
        let mut search = Search {
            index: self,
            library,
            extent,
            needed: none.clone(),
            has_code: none.clone(),
            is_whole: none,
            pending: Vec::new(),
            words: HashSet::new(),
            needs_foreign_crate: false,
        };
        search.need(ROOT);
        search.follow_words(ROOT, solution, true);
        for path in asked.iter().filter(|_| extent != Extent::Items) {
            let found = self.resolver.path(ROOT, path);
            let is_below = |&module: &Id| {
                library
                    .ancestors(module)
                    .any(|outer| Some(outer) == found.module)
            };
            for module in library.modules().filter(is_below) {
                search.take_whole(module);
                library
                    .leaves(module)
                    .for_each(|(leaf, _)| search.need(leaf));
            }
            search.need_found(found);
        }
        search.run();
        for module in library.modules().filter(|_| extent == Extent::Everything) {
            let mut wider = Search {
                needs_foreign_crate: false,
                ..search.clone()
            };
            wider.take_whole(module);
            let macros = library
                .children(module)
                .filter(|(_, it)| matches!(it.kind, Kind::Macro { .. }));
            macros.for_each(|(id, _)| wider.need(id));
            wider.run();
            if !wider.needs_foreign_crate {
                search = wider;
            }
        }
        if extent != Extent::Items {
            search.add_free_exports();
        }
        search.needed
    }
}

#[derive(Clone)]
struct Search<'a> {
    index: &'a Index<'a>,
    library: &'a Library,
    extent: Extent,
    needed: Vec<bool>,
    /// These two tell of modules.
    has_code: Vec<bool>,
    is_whole: Vec<bool>,
    pending: Vec<Id>,
    /// Every word of the code that is needed.
    words: HashSet<&'a str>,
    needs_foreign_crate: bool,
}

fn is_standard(import: &Import) -> bool {
    matches!(import.path[0].as_str(), "std" | "core" | "alloc")
}

impl<'a> Search<'a> {
    fn need(&mut self, id: Id) {
        if !std::mem::replace(&mut self.needed[id], true) {
            self.pending.push(id);
            self.need(self.library.nodes[id].parent);
        }
    }

    fn need_found(&mut self, found: Found) {
        let nodes = &self.library.nodes;
        // A name that a module lacks may be made by one of its macro calls.
        let children = found
            .lacking
            .iter()
            .flat_map(|&module| &nodes[module].children);
        let calls = children.filter(|&&id| nodes[id].kind == Kind::MacroCall);
        for &id in found.nodes.iter().chain(calls) {
            self.need(id);
            if !self.stands_alone(id) {
                self.take_whole(nodes[id].module);
            }
        }
    }

    /// Whether it comes without the rest of its module. `lib.rs` may hold many macros.
    fn stands_alone(&self, id: Id) -> bool {
        let node = &self.library.nodes[id];
        match node.kind {
            Kind::Module | Kind::Leaf(_) => true,
            Kind::Use { .. } => node.is_public,
            Kind::Macro { .. } => node.module == ROOT,
            _ => false,
        }
    }

    /// A module's own items, without its re-exports and its inner modules.
    fn take_whole(&mut self, module: Id) {
        if self.extent == Extent::Items || std::mem::replace(&mut self.is_whole[module], true) {
            return;
        }
        self.need(module);
        for (id, node) in self.library.children(module) {
            // An import of a crate is added to every module, and few use it.
            if !self.stands_alone(id) && !node.lines.is_empty() {
                node.children
                    .iter()
                    .chain([&id])
                    .for_each(|&part| self.need(part));
            }
        }
    }

    fn run(&mut self) {
        while !self.pending.is_empty() {
            while let Some(id) = self.pending.pop() {
                self.follow(id);
            }
            for (id, about) in &self.index.unnamed {
                let node = &self.library.nodes[*id];
                let is_called = node.kind != Kind::Method
                    || node
                        .defines
                        .iter()
                        .all(|name| self.words.contains(&name[..]));
                let is_relevant = if about.is_empty() {
                    self.has_code[node.module]
                } else {
                    about.iter().all(|&it| self.needed[it])
                };
                if is_called && is_relevant {
                    self.need(*id);
                }
            }
        }
    }

    /// Adds what a needed node needs in turn.
    fn follow(&mut self, id: Id) {
        let (library, node) = (self.library, &self.library.nodes[id]);
        match &node.kind {
            Kind::Module => {
                let attributes = library
                    .children(id)
                    .filter(|(_, it)| it.kind == Kind::InnerAttribute);
                attributes.for_each(|(attribute, _)| self.need(attribute));
                // A prelude's traits are used without being named.
                for (leaf, import) in library.leaves(id) {
                    if is_standard(import) && library.nodes[leaf].is_public {
                        self.need(leaf);
                    }
                }
            }
            Kind::Leaf(import) => {
                let mut found = self.index.resolver.path(node.module, &import.path);
                if let [name] = &import.path[..] {
                    found
                        .nodes
                        .extend(self.index.resolver.macros(node.module, name));
                }
                self.needs_foreign_crate |=
                    found.nodes.is_empty() && found.lacking.is_none() && !is_standard(import);
                self.need_found(found);
            }
            Kind::Use { .. } | Kind::InnerAttribute => {}
            _ => {
                if !std::mem::replace(&mut self.has_code[node.module], true) {
                    // Globs and std's traits are used without being named.
                    for (leaf, import) in library.leaves(node.module) {
                        let is_unnamed = is_standard(import) || import.name.is_none();
                        if is_unnamed && !library.nodes[leaf].is_public {
                            self.need(leaf);
                        }
                    }
                }
                self.follow_words(node.module, &node.words, false);
            }
        }
    }

    fn follow_words(&mut self, module: Id, words: &'a Names, is_solution: bool) {
        let (index, resolver) = (self.index, &self.index.resolver);
        let all = words.members.iter().chain(words.paths.iter().flatten());
        self.words.extend(all.map(String::as_str));
        for import in &words.imports {
            let found = resolver.path(module, &expand(&import.path, words));
            // The code that uses a module may be yet to be written.
            if let Some(imported) = found.module.filter(|&it| is_solution && it != ROOT) {
                self.take_whole(imported);
            }
            self.need_found(found);
        }
        // A trait in scope is used through its methods, without being named.
        let traits = words
            .members
            .iter()
            .filter_map(|name| index.traits.get(&name[..]))
            .flatten();
        let globs = words.imports.iter().filter(|import| import.name.is_none());
        let globs: Vec<Path> = globs.map(|glob| expand(&glob.path, words)).collect();
        for path in words.paths.iter().chain(traits) {
            self.needs_foreign_crate |=
                path.len() > 1 && self.library.foreign_crates.contains(&path[0]);
            let found = resolver.path(module, &expand(path, words));
            // A lone word that names a module is a variable.
            if path.len() > 1 || found.module.is_none() || found.nodes.len() > 2 {
                self.need_found(found);
            }
            for glob in &globs {
                let found = resolver.path(module, &[&glob[..], path].concat());
                self.need_found(Found {
                    lacking: None,
                    ..found
                });
            }
        }
        for name in words.macro_calls.iter().filter(|_| !is_solution) {
            self.need_found(Found {
                nodes: resolver.macros(module, name),
                ..Found::default()
            });
        }
    }

    /// Re-exports of what is there anyway, so that the solution can use the short names.
    fn add_free_exports(&mut self) {
        let library = self.library;
        let present: Vec<Id> = library
            .modules()
            .filter(|&module| self.needed[module])
            .collect();
        let leaves = present
            .into_iter()
            .flat_map(|module| library.leaves(module));
        for (leaf, import) in leaves.filter(|&(leaf, _)| library.nodes[leaf].is_public) {
            let found = self
                .index
                .resolver
                .path(library.nodes[leaf].module, &import.path);
            let is_leaf = |id: &Id| library.nodes[*id].import().is_some();
            let (leaves, items): (Vec<Id>, Vec<Id>) = found.nodes.into_iter().partition(is_leaf);
            let is_found = found.lacking.is_none() && !items.is_empty();
            if is_found && items.iter().all(|&id| self.needed[id]) {
                leaves
                    .into_iter()
                    .chain([leaf])
                    .for_each(|id| self.need(id));
            }
        }
        self.run();
    }
}

/// Writes out a path that starts with a name which the same code imports.
fn expand(path: &[String], words: &Names) -> Path {
    let mut path = path.to_vec();
    for _ in 0..words.imports.len() {
        let starts_it = |it: &&Import| it.name.as_ref() == path.first() && it.path[0] != path[0];
        let Some(import) = words.imports.iter().find(starts_it) else {
            break;
        };
        path.splice(..1, import.path.clone());
    }
    path
}
