//! Follows names through the library, to find all that some modules need.

use super::item::{Import, Item, Kind};
use super::{Library, ROOT};
use anyhow::{Result, bail};
use std::collections::BTreeSet;

/// What is copied or left out as a whole.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unit {
    /// A module's own items, without its re-exports and its public children.
    Body(usize),
    Import {
        module: usize,
        item: usize,
        index: usize,
    },
    /// Those of `lib.rs` go one by one, as it may hold many.
    RootMacro {
        item: usize,
    },
}

#[derive(Clone, Copy)]
enum Target {
    Module(usize),
    Item,
}

#[derive(Default)]
pub struct Needed(BTreeSet<Unit>);

impl Needed {
    pub fn has(&self, unit: Unit) -> bool {
        self.0.contains(&unit)
    }

    /// Whether anything in the module or below it is needed.
    pub fn reaches(&self, library: &Library, module: usize) -> bool {
        let path = &library.modules[module].path;
        self.0.iter().any(|unit| library.modules[unit.module()].path.starts_with(path))
    }

    pub fn module_names(&self, library: &Library) -> Vec<String> {
        let bodies = (1..library.modules.len()).filter(|&module| self.has(Unit::Body(module)));
        bodies.map(|module| library.modules[module].path.join("::")).collect()
    }
}

impl Unit {
    fn module(self) -> usize {
        match self {
            Unit::Body(module) | Unit::Import { module, .. } => module,
            Unit::RootMacro { .. } => ROOT,
        }
    }

    pub fn holding(module: usize, at: usize, item: &Item) -> Unit {
        match item.kind {
            Kind::Macro { .. } if module == ROOT => Unit::RootMacro { item: at },
            _ => Unit::Body(module),
        }
    }
}

fn segments(name: &str) -> Vec<String> {
    name.split("::").map(str::to_owned).collect()
}

pub fn exists(library: &Library, name: &str) -> bool {
    let mut search = Search::new(library);
    let is_module = library.module_names().iter().any(|known| known == name);
    is_module || !name.contains("::") && search.lookup(ROOT, name).is_some()
}

pub fn closure(library: &Library, names: &[String]) -> Result<Needed> {
    let mut search = Search::new(library);
    for name in names {
        if let Some(Target::Module(named)) = search.resolve(ROOT, &segments(name)) {
            let is_below = |&module: &usize| {
                library.modules[module].path.starts_with(&library.modules[named].path)
            };
            for module in (0..library.modules.len()).filter(is_below) {
                search.found.push(Unit::Body(module));
                search.found.extend(imports(library, module).map(|(unit, ..)| unit));
            }
        }
    }
    let mut needed = Needed::default();
    while let Some(unit) = search.found.pop() {
        if needed.0.insert(unit) {
            search.follow(unit)?;
        }
    }
    // Re-exports of what is there anyway, so that the solution can use the short names.
    let is_free = |module: usize, import: &Import| {
        let mut search = Search::new(library);
        let target = search.resolve(module, &import.path);
        let mut bodies = search.found.iter().filter(|unit| !matches!(unit, Unit::Import { .. }));
        bodies.all(|&unit| needed.has(unit))
            && match target {
                Some(Target::Module(target)) => needed.reaches(library, target),
                Some(Target::Item) => {
                    !search.found.iter().all(|unit| matches!(unit, Unit::Import { .. }))
                }
                None => is_standard(&import.path[0]) && needed.has(Unit::Body(module)),
            }
    };
    let present = (0..library.modules.len()).filter(|&module| needed.reaches(library, module));
    let all = present.flat_map(|module| imports(library, module));
    let free: Vec<Unit> = all
        .filter(|(unit, item, import)| item.is_public && is_free(unit.module(), import))
        .map(|(unit, ..)| unit)
        .collect();
    needed.0.extend(free);
    Ok(needed)
}

fn is_standard(name: &str) -> bool {
    matches!(name, "std" | "core" | "alloc" | "self")
}

fn imports(library: &Library, module: usize) -> impl Iterator<Item = (Unit, &Item, &Import)> {
    library.modules[module].items.iter().enumerate().flat_map(move |(at, item)| {
        let each = item.imports.iter().enumerate().filter(|(_, import)| !import.path.is_empty());
        each.map(move |(index, import)| (Unit::Import { module, item: at, index }, item, import))
    })
}

struct Search<'a> {
    library: &'a Library,
    /// The units that the names looked up so far lead through.
    found: Vec<Unit>,
    /// Globs may lead in a circle.
    pending: Vec<(usize, String)>,
}

impl<'a> Search<'a> {
    fn new(library: &'a Library) -> Self {
        Search { library, found: Vec::new(), pending: Vec::new() }
    }

    /// Adds what a needed unit needs in turn.
    fn follow(&mut self, unit: Unit) -> Result<()> {
        let (library, module) = (self.library, unit.module());
        let items = &library.modules[module].items;
        let foreign = |name: &String| {
            let module = library.modules[module].path.join("::");
            bail!(
                "the library's `{module}` needs the crate `{name}`, which a pasted file cannot have; rewrite it with std alone"
            )
        };
        if let Unit::Import { item, index, .. } = unit {
            let path = &items[item].imports[index].path;
            match self.resolve(module, path).or_else(|| self.resolve(ROOT, path)) {
                Some(Target::Module(target)) if target != ROOT => {
                    self.found.push(Unit::Body(target))
                }
                None if self.is_crate(&path[0], &items[item]) => return foreign(&path[0]),
                _ => {}
            }
            return Ok(());
        }
        for (_, item) in
            items.iter().enumerate().filter(|&(at, item)| Unit::holding(module, at, item) == unit)
        {
            match item.kind {
                Kind::Module(child) if !item.is_public && module != ROOT => {
                    self.found.push(Unit::Body(child))
                }
                Kind::ExternCrate if !item.defines.iter().all(|name| is_standard(name)) => {
                    return foreign(&item.defines[0]);
                }
                Kind::Use { .. } => continue,
                _ => {}
            }
            for path in &item.mentions {
                if self.resolve(module, path).is_none()
                    && path.len() > 1
                    && library.dependencies.contains(&path[0])
                {
                    return foreign(&path[0]);
                }
            }
            // Many modules have a private macro of one name, and each means its own.
            for name in item
                .macro_calls
                .iter()
                .filter(|name| !items.iter().any(|item| item.defines.contains(name)))
            {
                self.find_macro(name, false);
            }
        }
        let is_its_own = |at: usize, item: &Item| {
            Unit::holding(module, at, item) == unit
                && !(item.is_public && matches!(item.kind, Kind::Use { .. }))
        };
        let own = imports(library, module).filter(
            |&(it, item, _)| matches!(it, Unit::Import { item: at, .. } if is_its_own(at, item)),
        );
        self.found.extend(own.map(|(unit, ..)| unit));
        // A trait in scope is used through its methods, without being named.
        let is_called =
            |path: &Vec<String>| items.iter().any(|item| item.members.contains(&path[0]));
        let all = library.modules.iter().flat_map(|module| &module.items);
        let traits =
            all.filter(|item| item.kind == Kind::Trait && item.mentions.iter().any(is_called));
        for name in traits.flat_map(|item| &item.defines) {
            self.lookup(module, name);
        }
        Ok(())
    }

    /// For the start of an import that is not the library's.
    fn is_crate(&mut self, name: &String, item: &Item) -> bool {
        let is_plain =
            matches!(item.kind, Kind::Use { .. }) && name.starts_with(char::is_lowercase);
        self.library.dependencies.contains(name)
            || is_plain && !is_standard(name) && !self.find_macro(name, false)
    }

    /// `None` if the path starts with no name of the library's.
    fn resolve(&mut self, from: usize, path: &[String]) -> Option<Target> {
        let mut module = from;
        for (at, name) in path.iter().enumerate() {
            module = match name.as_str() {
                "crate" => ROOT,
                "self" => module,
                "super" => self.library.modules[module].parent?,
                _ => match self.lookup(module, name) {
                    Some(Target::Module(inner)) => inner,
                    Some(Target::Item) => return Some(Target::Item),
                    None if at == 0 => return None,
                    // Some macro makes it, there or behind a glob.
                    None => {
                        let globs = imports(self.library, module)
                            .filter(|(.., import)| import.name.is_none());
                        self.found.extend(globs.map(|(unit, ..)| unit).chain([Unit::Body(module)]));
                        return Some(Target::Item);
                    }
                },
            };
        }
        Some(Target::Module(module))
    }

    fn lookup(&mut self, module: usize, name: &str) -> Option<Target> {
        let library = self.library;
        let items = &library.modules[module].items;
        let child = items.iter().find_map(|item| match item.kind {
            Kind::Module(child)
                if library.modules[child].path.last().is_some_and(|last| last == name) =>
            {
                Some(Target::Module(child))
            }
            _ => None,
        });
        // A module, a function and a macro may share a name, so all of them count.
        let mut target = child;
        for (at, item) in items.iter().enumerate() {
            if item.kind != Kind::ExternCrate && item.defines.iter().any(|defined| defined == name)
            {
                self.found.push(Unit::holding(module, at, item));
                target = target.or(Some(Target::Item));
            }
        }
        if module == ROOT && self.find_macro(name, true) {
            target = target.or(Some(Target::Item));
        }
        let key = (module, name.to_owned());
        if self.pending.contains(&key) {
            return target;
        }
        self.pending.push(key);
        for (unit, _, import) in
            imports(library, module).filter(|(.., it)| it.name.as_deref() == Some(name))
        {
            self.found.push(unit);
            let imported = self.resolve(module, &import.path).unwrap_or(Target::Item);
            target = target.or(Some(imported));
        }
        let target = target.or_else(|| self.through_globs(module, name));
        self.pending.pop();
        target
    }

    fn through_globs(&mut self, module: usize, name: &str) -> Option<Target> {
        imports(self.library, module).filter(|(.., import)| import.name.is_none()).find_map(
            |(unit, _, glob)| {
                // A glob's own path leads through no other glob, or each would try all the others.
                let key = (module, "*".to_owned());
                if self.pending.contains(&key) {
                    return None;
                }
                let before = self.found.len();
                self.pending.push(key);
                let target = match self.resolve(module, &glob.path) {
                    Some(Target::Module(source)) => self.lookup(source, name),
                    _ => None,
                };
                self.pending.pop();
                match target {
                    Some(_) => self.found.push(unit),
                    None => self.found.truncate(before),
                }
                target
            },
        )
    }

    /// A macro is in scope by its place in the text, so any of this name may be meant.
    fn find_macro(&mut self, name: &str, must_be_exported: bool) -> bool {
        let before = self.found.len();
        for (index, module) in self.library.modules.iter().enumerate() {
            let is_it = |(_, item): &(usize, &Item)| {
                matches!(item.kind, Kind::Macro { is_exported } if is_exported || !must_be_exported)
                    && item.defines == [name]
            };
            self.found.extend(
                module
                    .items
                    .iter()
                    .enumerate()
                    .filter(is_it)
                    .map(|(at, item)| Unit::holding(index, at, item)),
            );
        }
        self.found.len() > before
    }
}
