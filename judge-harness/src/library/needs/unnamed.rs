//! The rules for items that code can use without writing their names. The rules apply to every copy
//! of the library, even the smallest.
//!
//! The compiler does not always notice that such an item is missing:
//!
//! ```text
//! impl<T> Deref for Bag<T> { type Target = Vec<T>; … }
//! impl<T: Small> Bag<T> { pub fn len(&self) -> usize { 7 } }
//! ```
//!
//! Without the second `impl`, `bag.len()` still compiles, but it calls `Vec::len`. So an item is
//! left out only if the copied code cannot use it. When in doubt, the item is kept.
//!
//! | item | it is copied if |
//! |---|---|
//! | `impl Len for Bag<Book>` | `Len` and `Bag` are copied, or are not from the library |
//! | `impl Mul<Poly> for Mint` | `Mint` is copied, and `Poly` is copied or some code has `.mul` |
//! | `impl Bag<Book> { fn len … }` | `Bag` is copied, and some code mentions `len` |
//! | a function with an `impl` inside | that `impl` would be copied |
//! | `impl_ops!(Bag);` | its module is copied, or any type or trait that it mentions |
//! | `trait Len { fn len … }` | it is in scope where some code mentions `len` |
//! | `use std::io::Write;`, `use Side::*;` | it is in scope in some code |

use super::{Search, glob_paths};
use crate::library::index::Trigger;
use crate::library::names::Names;
use crate::library::tree::{Kind, NodeId, ROOT};

/// The methods that Rust calls implicitly. Code may still compile if such a method is missing.
const METHODS_CALLED_BY_RUST: [&str; 3] = ["drop", "index", "index_mut"];

impl Search<'_> {
    /// Adds the `impl`s, methods and macro calls that the copied code may use, and everything that
    /// those items use.
    pub(super) fn add_unnamed_items(&mut self) {
        self.scan_pending_nodes();

        // If `lib.rs` is not needed, the solution uses no part of the library, so add nothing.
        let mut has_grown = self.needed.contains(ROOT);
        while has_grown {
            has_grown = false;
            for (id, trigger) in &self.index.unnamed_items {
                if !self.needed.contains(*id) && self.may_be_used(*id, trigger) {
                    self.add_unnamed_item(*id, trigger);
                    has_grown |= self.needed.contains(*id);
                }
            }
        }
    }

    fn may_be_used(&self, id: NodeId, trigger: &Trigger) -> bool {
        let node = &self.library.nodes[id];
        let is_any_needed = |ids: &Vec<NodeId>| ids.iter().any(|&id| self.needed.contains(id));

        match trigger {
            Trigger::MacroCall { mentioned } => {
                self.needed.contains(node.module) || is_any_needed(mentioned)
            }
            Trigger::Impl {
                required,
                arguments,
            } => {
                let is_mentioned = |name: &String| self.mentioned.contains(name.as_str());
                let is_plain_method = node.kind == Kind::Method && node.names.impls.is_empty();
                if is_plain_method && !node.defines.iter().all(is_mentioned) {
                    return false;
                }

                // Without this `impl`, a call such as `a.mul(b)` could silently use another type's
                // method. So such a call keeps the `impl`, even if its argument types are not
                // needed.
                let is_called = |name: &String| self.called_methods.contains(name.as_str());
                let has_arguments = arguments.iter().all(is_any_needed);
                required.iter().all(is_any_needed)
                    && (has_arguments || node.names.declared.iter().any(is_called))
            }
        }
    }

    /// Adds an item that may be used.
    ///
    /// If the item needs a crate such as `rand`, the copied code cannot compile, and the user gets
    /// an error. A mere guess that the item is used should not cause that error. So a guessed item
    /// that needs such a crate is left out, but only if the compiler would notice that it is
    /// missing.
    fn add_unnamed_item(&mut self, id: NodeId, trigger: &Trigger) {
        let is_guess = match trigger {
            Trigger::Impl { required, .. } => required.is_empty(),
            Trigger::MacroCall { .. } => true,
        };

        if is_guess && !self.may_be_missed_silently(id) {
            self.add_unless_foreign_crate_is_used(|search| search.add(id));
        } else {
            self.add(id);
            self.scan_pending_nodes();
        }
    }

    /// Returns whether an item may define a method that some code calls with a dot, or that Rust
    /// calls implicitly.
    fn may_be_missed_silently(&self, id: NodeId) -> bool {
        let code = self.resolver.with_used_macros(id);
        code.iter()
            .flat_map(|part| part.names.declared.union(&part.names.macro_arguments))
            .map(String::as_str)
            .any(|name| {
                self.called_methods.contains(name) || METHODS_CALLED_BY_RUST.contains(&name)
            })
    }

    /// Adds the traits that are in scope in `module`, and that declare a name which `code` uses.
    /// `caller` has the imports around that code. If `code` is the rules of a macro, `caller` is
    /// the code that calls the macro. Otherwise the two are the same.
    pub(super) fn add_used_traits(&mut self, module: NodeId, code: &Names, caller: &Names) {
        let mut prefixes = glob_paths(caller);
        prefixes.push(Vec::new());

        // A macro can turn its argument `len` into the call `.len()`.
        for member in code.members.union(&code.macro_arguments) {
            for candidate in self.index.traits_with(member) {
                for prefix in &prefixes {
                    let mut path = prefix.clone();
                    path.push(candidate.name.clone());

                    let found = self.resolver.resolve_path(module, &path);
                    if found.nodes.contains(&candidate.node) {
                        self.add_named_nodes(&found.nodes);
                    }
                }
            }
        }
    }

    /// Adds the imports in scope in `module` whose content the search cannot see. An import from
    /// std may be a trait whose methods are called. `use Side::*;` imports an enum's variants.
    /// Without that import, the pattern `Left` would be a variable that matches everything.
    pub(super) fn add_opaque_imports(&mut self, module: NodeId) {
        if self.modules_with_opaque_imports.contains(module) {
            return;
        }
        self.modules_with_opaque_imports.insert(module);

        for id in self.resolver.opaque_imports(module) {
            self.add(id);
        }
    }
}
