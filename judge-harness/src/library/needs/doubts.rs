//! The rules that keep an item when its names cannot tell whether the solution needs it.
//!
//! ```text
//! impl<T: Unit> Next for T { … }     kept with `Next`, even if no code names `Unit`
//! impl Shelf<Book> { fn full() … }   kept with `Shelf` and a call of `full`
//! maker!(Book, of_books);            kept with its module, or with any type that it names
//! use crate::made::Halve;            kept with its module, if a macro may have made `Halve`
//! ```

use super::{Search, glob_paths};
use crate::library::index::Attachment;
use crate::library::names::Names;
use crate::library::tree::{Kind, NodeId};
use std::collections::HashSet;

impl Search<'_> {
    /// Pulls in each doubtful node, unless it leads to a foreign crate. Such a node could never
    /// compile, while the copy may well compile without it.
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

    /// Pulls in what the names in the rules of each called macro may mean where the call stands.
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
        for attachment in &self.index.attachments {
            if self.may_use(attachment) {
                nodes.push(attachment.node);
            }
        }

        for module in self.library.modules() {
            if self.needed.contains(module) {
                nodes.extend(self.imports_of_unknown_items(module));
            }
        }
        nodes
    }

    fn may_use(&self, attachment: &Attachment) -> bool {
        let node = &self.library.nodes[attachment.node];
        let is_module_needed = self.needed.contains(node.module);
        let mut clues = attachment.clues.iter();

        if node.kind == Kind::MacroCall {
            is_module_needed || clues.any(|&clue| self.needed.contains(clue))
        } else if self.is_uncalled_method(node) {
            false
        } else if attachment.clues.is_empty() {
            is_module_needed
        } else {
            clues.all(|&clue| self.needed.contains(clue))
        }
    }

    /// The imports of a module that may bring in a trait which a macro call has made.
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
