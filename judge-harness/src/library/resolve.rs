//! Follows a path through the library's modules, imports and globs.

use super::{Id, Kind, Library, ROOT};
use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

/// What a name or a path stands for.
#[derive(Clone, Default)]
pub struct Found {
    /// All that it leads through and to; none if it is not the library's.
    pub nodes: Vec<Id>,
    pub module: Option<Id>,
    /// The module that lacks the path's next name, though a macro may make it there.
    pub lacking: Option<Id>,
}

/// For each module that globs reach: the glob that first does.
type Reach = HashMap<Id, Id>;

pub struct Resolver<'a> {
    pub library: &'a Library,
    /// For each name, the modules that have it, with the node that gives it to them.
    owners: HashMap<&'a str, Vec<(Id, Id)>>,
    /// For each module, its globs and the modules that they lead to.
    globs: HashMap<Id, Vec<(Id, Id)>>,
    reach: RefCell<HashMap<Id, Rc<Reach>>>,
    known: RefCell<HashMap<(Id, String), Found>>,
}

impl<'a> Resolver<'a> {
    pub fn new(library: &'a Library) -> Resolver<'a> {
        let mut owners: HashMap<&str, Vec<(Id, Id)>> = HashMap::new();
        for (id, node) in library.nodes.iter().enumerate() {
            for name in node.defines.iter().filter(|_| node.kind != Kind::Method) {
                owners.entry(name).or_default().push((node.module, id));
                if let Kind::Macro {
                    exported_from: Some(root),
                } = node.kind
                {
                    owners.entry(name).or_default().push((root, id));
                }
            }
        }
        let (globs, reach, known) = Default::default();
        let mut resolver = Resolver {
            library,
            owners,
            globs,
            reach,
            known,
        };
        // A glob's own path may lead through another glob.
        for _ in 0..2 {
            resolver.globs = library
                .modules()
                .map(|id| (id, resolver.globs_of(id)))
                .collect();
            resolver.reach.get_mut().clear();
            resolver.known.get_mut().clear();
        }
        resolver
    }

    fn globs_of(&self, module: Id) -> Vec<(Id, Id)> {
        let globs = self
            .library
            .leaves(module)
            .filter(|(_, import)| import.name.is_none());
        globs
            .filter_map(|(id, glob)| Some((id, self.path(module, &glob.path).module?)))
            .collect()
    }

    /// A path as it is pasted, so that `crate::NAME` is the root.
    pub fn path(&self, from: Id, path: &[String]) -> Found {
        let is_absolute = path.len() >= 2 && path[0] == "crate" && path[1] == self.library.name;
        let (mut module, path) = if is_absolute {
            (ROOT, &path[2..])
        } else {
            (from, path)
        };
        let mut nodes = Vec::new();
        for (at, name) in path.iter().enumerate() {
            module = match name.as_str() {
                "self" => module,
                "super" => self.library.nodes[module].parent,
                _ => {
                    let found = self.name(module, name);
                    let lacking =
                        Some(module).filter(|_| found.nodes.is_empty() && (at > 0 || is_absolute));
                    nodes.extend(found.nodes);
                    let Some(inner) = found.module else {
                        return Found {
                            nodes,
                            module: None,
                            lacking,
                        };
                    };
                    inner
                }
            };
        }
        nodes.push(module);
        Found {
            nodes,
            module: Some(module),
            lacking: None,
        }
    }

    /// A macro is in scope by its place in the text, so any of this name may be meant.
    pub fn macros(&self, from: Id, name: &str) -> Vec<Id> {
        let owners = self.owners.get(name).into_iter().flatten();
        let mut macros: Vec<Id> = owners.map(|&(_, id)| id).collect();
        macros.retain(|&id| matches!(self.library.nodes[id].kind, Kind::Macro { .. }));
        // Many modules have a private macro of one name, and each means its own.
        if macros
            .iter()
            .any(|&id| self.library.nodes[id].module == from)
        {
            macros.retain(|&id| self.library.nodes[id].module == from);
        }
        macros
    }

    fn name(&self, module: Id, name: &str) -> Found {
        let Some(owners) = self.owners.get(name) else {
            return Found::default();
        };
        let key = (module, name.to_owned());
        if let Some(found) = self.known.borrow().get(&key) {
            return found.clone();
        }
        // Imports may lead in a circle.
        self.known
            .borrow_mut()
            .insert(key.clone(), Found::default());
        let (nodes, mut found) = (&self.library.nodes, Found::default());
        let routes = owners
            .iter()
            .filter_map(|&(owner, id)| Some((id, self.route(module, owner, id)?)));
        let routes: Vec<(Id, Vec<Id>)> = routes.collect();
        // What a macro may make comes last, and the module's own before a glob's. A module, a
        // function and a macro may share a name, so all of one rank count.
        let rank =
            |(id, globs): &(Id, Vec<Id>)| (nodes[*id].kind == Kind::MacroCall, !globs.is_empty());
        let best = routes.iter().map(rank).min();
        for (id, globs) in routes.iter().filter(|route| Some(rank(route)) == best) {
            found.nodes.extend(globs.iter().chain([id]));
            match &nodes[*id].kind {
                Kind::Module => found.module = Some(*id),
                Kind::Leaf(import) => {
                    let imported = self.path(nodes[*id].module, &import.path);
                    found.module = found.module.or(imported.module);
                    found.nodes.extend(imported.nodes);
                }
                _ => {}
            }
        }
        self.known.borrow_mut().insert(key, found.clone());
        found
    }

    /// The globs through which `from` sees a node of `owner`, if it does.
    fn route(&self, from: Id, mut owner: Id, id: Id) -> Option<Vec<Id>> {
        let mut globs = Vec::new();
        if owner == from {
            return Some(globs);
        }
        let reach = self.reach(from);
        if !reach.contains_key(&owner) || !self.is_visible(id, from) {
            return None;
        }
        while owner != from {
            globs.push(reach[&owner]);
            owner = self.library.nodes[reach[&owner]].module;
        }
        Some(globs)
    }

    fn is_visible(&self, id: Id, from: Id) -> bool {
        let node = &self.library.nodes[id];
        node.is_public
            || matches!(
                node.kind,
                Kind::MacroCall
                    | Kind::Macro {
                        exported_from: Some(_)
                    }
            )
            || self
                .library
                .ancestors(from)
                .any(|outer| outer == node.module)
    }

    fn reach(&self, from: Id) -> Rc<Reach> {
        let search = || {
            let (mut reach, mut queue) = (Reach::new(), VecDeque::from([from]));
            while let Some(module) = queue.pop_front() {
                for &(glob, target) in self.globs.get(&module).into_iter().flatten() {
                    if target != from && self.is_visible(glob, from) && !reach.contains_key(&target)
                    {
                        reach.insert(target, glob);
                        queue.push_back(target);
                    }
                }
            }
            Rc::new(reach)
        };
        Rc::clone(self.reach.borrow_mut().entry(from).or_insert_with(search))
    }
}
