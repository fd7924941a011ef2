//! Extra rules for the smallest copy of the library, [`Extent::Items`](super::Extent::Items).
//!
//! For some items, the names in the code do not show whether the solution uses them. Such an item
//! is called *doubtful*. These rules copy it, because a missing item would be a compile error.
//!
//! ```text
//! impl<T: Unit> Next for T { … }     copied if `Next` is, even if no code mentions `Unit`
//! impl Shelf<Book> { fn full() … }   copied if `Shelf` is, and some code mentions `full`
//! maker!(Book, of_books);            copied if its module is, or any type that it mentions
//! use crate::made::Halve;            copied if its module is, and a macro may define `Halve`
//! ```

use super::{Search, glob_paths};
use crate::library::index::ImplicitItem;
use crate::library::names::Names;
use crate::library::tree::{Kind, NodeId};
use std::collections::HashSet;

impl Search<'_> {
    /// Marks as needed the items that the solution might use, although no name proves it.
    ///
    /// An item is skipped if it needs a crate that cannot be copied, such as `rand`. With that item
    /// the copy could never compile, but without it the copy may compile.
    pub(super) fn need_doubtful_nodes(&mut self) {
        let mut tried = HashSet::new();
        loop {
            let mut doubtful = self.doubtful_nodes();
            doubtful.retain(|&id| !self.needed.contains(id) && tried.insert(id));
            if doubtful.is_empty() {
                return;
            }

            for id in doubtful {
                let mut attempt = self.clone();
                attempt.has_met_foreign_crate = false;
                attempt.need(id);
                attempt.finish_following();

                if !attempt.has_met_foreign_crate {
                    *self = attempt;
                }
            }
        }
    }

    /// Marks as needed the items that are mentioned in the rules of the macros that `caller` calls.
    /// Rust looks those names up where a macro is called, so they are looked up in `module`.
    pub(super) fn need_names_of_macros(&mut self, module: NodeId, caller: &Names) {
        let globs = glob_paths(caller);
        let mut pending: Vec<&String> = caller.called_macros.iter().collect();
        let mut seen = HashSet::new();

        while let Some(name) = pending.pop() {
            if !seen.insert(name) {
                continue;
            }
            for id in self.resolver.macros_named(module, name) {
                let names = &self.library.nodes[id].names;
                for path in &names.paths {
                    self.need_path(module, path, caller, &globs);
                }
                self.need_traits(module, names);
                self.need_called_macros(module, names);
                pending.extend(&names.called_macros);
            }
        }
    }

    fn doubtful_nodes(&self) -> Vec<NodeId> {
        let mut nodes = Vec::new();
        for item in &self.index.implicit_items {
            if self.may_use(item) {
                nodes.push(item.node);
            }
        }

        for module in self.library.modules() {
            if self.needed.contains(module) {
                nodes.extend(self.imports_of_unknown_items(module));
            }
        }
        nodes
    }

    fn may_use(&self, item: &ImplicitItem) -> bool {
        let node = &self.library.nodes[item.node];
        let is_module_needed = self.needed.contains(node.module);
        let mut usage_hints = item.usage_hints.iter();

        if node.kind == Kind::MacroCall {
            is_module_needed || usage_hints.any(|&hint| self.needed.contains(hint))
        } else if self.is_method_never_mentioned(node) {
            false
        } else if item.usage_hints.is_empty() {
            is_module_needed
        } else {
            usage_hints.all(|&hint| self.needed.contains(hint))
        }
    }

    /// Returns the imports in `module` whose target may be defined by a macro call. Such a target
    /// could be a trait, and code can use an imported trait without writing its name.
    fn imports_of_unknown_items(&self, module: NodeId) -> Vec<NodeId> {
        let nodes = &self.library.nodes;

        let mut imports = Vec::new();
        for (id, import) in self.library.imports(module) {
            let found = self.resolver.resolve_path(module, &import.path);
            let is_made_by_macro = found
                .nodes
                .iter()
                .any(|&id| nodes[id].kind == Kind::MacroCall);
            if is_made_by_macro || found.missing_in.is_some_and(|id| self.calls_macros(id)) {
                imports.push(id);
            }
        }
        imports
    }

    fn calls_macros(&self, module: NodeId) -> bool {
        let mut children = self.library.children(module);
        children.any(|(_, node)| node.kind == Kind::MacroCall)
    }
}
