//! Extra rules for the smallest copy of the library, [`Extent::Items`](super::Extent::Items).
//!
//! For some items, the names in the code do not show whether the solution uses them. Such an item
//! is called *doubtful*. These rules copy it, because a missing item would be a compile error.
//!
//! ```text
//! doubtful item                      it is copied if
//! impl<T: Unit> Next for T { … }     `Next` is copied, even if no code mentions `Unit`
//! impl Shelf<Book> { fn full() … }   `Shelf` is copied, and some code mentions `full`
//! maker!(Book, of_books);            its module is copied, or a type such as `Book` is copied
//! use crate::made::Halve;            its module is copied, and a macro may define `Halve`
//! ```

use super::{Search, glob_paths};
use crate::library::index::ImplicitItem;
use crate::library::names::Names;
use crate::library::tree::{Kind, NodeId};
use std::collections::HashSet;

impl Search<'_> {
    /// Makes the copy include the items that the solution might use without naming them.
    ///
    /// An item is skipped if it needs a crate that cannot be copied, such as `rand`. With that item
    /// the copy could never compile, but without it the copy may compile.
    pub(super) fn add_doubtful_nodes(&mut self) {
        // After an item is added, the rules at the top of this file can apply to more items. So the
        // loop runs until it finds no new item. `tried` keeps a skipped item from being found
        // forever.
        let mut tried = HashSet::new();
        loop {
            let mut doubtful = self.doubtful_nodes();
            doubtful.retain(|&id| !self.needed.contains(id) && tried.insert(id));
            if doubtful.is_empty() {
                return;
            }

            for id in doubtful {
                self.add_unless_foreign_crate_is_used(|search| search.add(id));
            }
        }
    }

    /// Makes the copy include the items that are mentioned inside the macros which some code calls.
    /// `caller` has the names of that code, and `module` contains that code.
    ///
    /// Rust looks up such names where the macro is called. If `mint!` expands to `Mint::new(…)`,
    /// then `Mint` is looked up in `module`, and not in the module that defines `mint!`.
    pub(super) fn add_items_used_by_macros(&mut self, module: NodeId, caller: &Names) {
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
                    self.add_targets_of_path(module, path, caller, &globs);
                }
                self.add_used_traits(module, names);
                self.add_called_macros(module, names);
                pending.extend(&names.called_macros);
            }
        }
    }

    /// Returns the `impl`s, methods, macro calls and imports that the code copied so far might use
    /// without naming them. Some of them may already be in the copy.
    fn doubtful_nodes(&self) -> Vec<NodeId> {
        let mut nodes = Vec::new();
        for item in &self.index.implicit_items {
            if self.may_be_used(item) {
                nodes.push(item.node);
            }
        }

        for module in self.library.modules() {
            if self.needed.contains(module) {
                nodes.extend(self.imports_of_macro_made_items(module));
            }
        }
        nodes
    }

    /// Returns whether the code copied so far might use an `impl`, a method or a macro call. The
    /// answer depends on the usage hints, which are the types and traits that the item mentions.
    fn may_be_used(&self, item: &ImplicitItem) -> bool {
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
    fn imports_of_macro_made_items(&self, module: NodeId) -> Vec<NodeId> {
        let nodes = &self.library.nodes;

        let mut imports = Vec::new();
        for (id, import) in self.library.imports(module) {
            let found = self.resolver.resolve_path(module, &import.path);
            let is_made_by_macro = found
                .nodes
                .iter()
                .any(|&id| nodes[id].kind == Kind::MacroCall);
            if is_made_by_macro || found.missing_in.is_some_and(|id| self.has_macro_call(id)) {
                imports.push(id);
            }
        }
        imports
    }

    /// Returns whether `module` has a macro call at its top level, such as `impl_ops!(Point);`.
    fn has_macro_call(&self, module: NodeId) -> bool {
        let mut children = self.library.children(module);
        children.any(|(_, node)| node.kind == Kind::MacroCall)
    }
}
