//! The rules that copy more of the library than the solution uses now. They are not applied for the
//! smallest copy, [`Extent::Items`](super::Extent::Items).

use super::Search;
use crate::library::names::Import;
use crate::library::tree::{Kind, Node, NodeId, ROOT};

impl Search<'_> {
    /// Adds the items of a module, so that the user can use more of them without copying the
    /// library again. Re-exports, inner modules and the macros of `lib.rs` are not included.
    pub(super) fn add_items_of_module(&mut self, module: NodeId) {
        if self.modules_with_all_items.contains(module) {
            return;
        }
        self.modules_with_all_items.insert(module);
        self.add(module);

        for (id, node) in self.library.children(module) {
            // An item without text is a generated import of a path dependency. Every module has
            // such imports, but few modules use them, so they are skipped.
            if is_copied_separately(node) || !node.has_text() {
                continue;
            }
            for &child in &node.children {
                self.add(child);
            }
            self.add(id);
        }
    }

    /// Adds an item or a module that the user named in a `judge use` command. A module is added
    /// with its items, its imports and its inner modules.
    pub(super) fn add_asked_path(&mut self, path: &[String]) {
        let library = self.library;
        let found = self.resolver.resolve_path(ROOT, path);

        if let Some(asked_module) = found.module {
            for module in library.modules() {
                if library.is_within(module, asked_module) {
                    self.add_items_of_module(module);
                    for (id, _) in library.imports(module) {
                        self.add(id);
                    }
                }
            }
        }
        self.add_resolved_path(&found);
    }

    /// Adds every module of the library, with its macros. A module is skipped if it needs a crate
    /// that cannot be copied, such as `rand`.
    pub(super) fn add_all_without_foreign_crates(&mut self) {
        let library = self.library;
        for module in library.modules() {
            self.add_unless_foreign_crate_is_used(|search| {
                search.add_items_of_module(module);
                for (id, node) in library.children(module) {
                    if node.is_macro() {
                        search.add(id);
                    }
                }
                search.add_unnamed_items();
            });
        }
    }

    /// Adds each `pub use` if its module and the re-exported item are both already needed. This
    /// costs only one line, and lets the solution use the shorter path.
    pub(super) fn add_reexports(&mut self) {
        let library = self.library;
        let needed_modules: Vec<NodeId> = library
            .modules()
            .filter(|&module| self.needed.contains(module))
            .collect();

        for module in needed_modules {
            for (id, import) in library.imports(module) {
                if library.nodes[id].is_public {
                    self.add_reexport_if_target_is_needed(id, import);
                }
            }
        }
    }

    /// If the `pub use` reaches its item through other imports, those imports are added too.
    fn add_reexport_if_target_is_needed(&mut self, reexport: NodeId, import: &Import) {
        let nodes = &self.library.nodes;
        let module = nodes[reexport].module;
        let found = self.resolver.resolve_path(module, &import.path);
        let (imports, targets): (Vec<NodeId>, Vec<NodeId>) =
            found.nodes.iter().partition(|&&id| nodes[id].is_import());

        let has_target = found.is_complete() && !targets.is_empty();
        if has_target && targets.iter().all(|&id| self.needed.contains(id)) {
            for id in imports {
                self.add(id);
            }
            self.add(reexport);
        }
    }
}

/// Returns whether a node is an exception to the rule that a module is copied whole. Such a node is
/// not copied just because its neighbours are, and it does not cause them to be copied.
pub fn is_copied_separately(node: &Node) -> bool {
    match node.kind {
        Kind::Module | Kind::Import(_) => true,
        Kind::Use { .. } => node.is_public,
        // `lib.rs` often contains many unrelated macros, and a solution needs only a few of them.
        Kind::Macro { .. } => node.module == ROOT,
        _ => false,
    }
}
