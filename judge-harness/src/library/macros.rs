//! Makes the library's exported macros reachable in the copy by the same paths as in Cargo.
//!
//! `#[macro_export]` puts a macro into the root of its crate, and for a copy that is the solution's
//! root. Usually, `pub use crate::chmin;` in the copy's root makes `library::chmin` work.
//!
//! The macro *clashes* in the solution's root if the solution imports its name, if std has a macro
//! of that name, or if a glob brings in a module of that name. A clashing macro loses its
//! `#[macro_export]`, and each module passes it up to its parent under a spare name.
//!
//! For `dbg!` in the module `tools`, the copy gets:
//!
//! ```text
//! in tools      pub(crate) use dbg as __dbg;
//! in the root   pub(crate) use self::tools::__dbg;
//!               pub(crate) use self::__dbg as dbg;
//! ```

use super::names::Import;
use super::tree::{Kind, Library, NodeId, NodeSet, ROOT};
use std::collections::BTreeSet;

/// The macros of std that a library may have its own version of.
const STANDARD_MACROS: &[&str] = &[
    "assert",
    "assert_eq",
    "assert_ne",
    "dbg",
    "debug_assert",
    "debug_assert_eq",
    "eprint",
    "eprintln",
    "format",
    "matches",
    "panic",
    "print",
    "println",
    "todo",
    "vec",
    "write",
    "writeln",
];

pub fn is_standard_macro(name: &str) -> bool {
    STANDARD_MACROS.contains(&name)
}

/// Removes `#[macro_export]` from a line of a macro's definition.
pub fn without_export_attribute(line: &str) -> String {
    line.replace("#[macro_export]", "")
        .replace("#[macro_export(local_inner_macros)]", "")
}

/// The macros with `#[macro_export]` in one copy.
pub struct ExportedMacros<'a> {
    library: &'a Library,
    solution_imports: &'a [Import],
    macros: BTreeSet<ExportedMacro<'a>>,
    clashing_names: BTreeSet<&'a str>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ExportedMacro<'a> {
    name: &'a str,
    /// The module that defines the macro.
    module: NodeId,
    crate_root: NodeId,
}

impl<'a> ExportedMacros<'a> {
    /// `has_glob` tells whether the solution's root imports all names of the library's root.
    pub fn new(
        library: &'a Library,
        needed: &NodeSet,
        solution_imports: &'a [Import],
        has_glob: bool,
    ) -> Self {
        let mut macros = BTreeSet::new();
        for (id, node) in library.nodes.iter().enumerate() {
            if needed.contains(id)
                && let Some(crate_root) = node.exported_from()
            {
                macros.extend(node.defines.iter().map(|name| ExportedMacro {
                    name,
                    module: node.module,
                    crate_root,
                }));
            }
        }

        let clashing_names = macros
            .iter()
            .map(|exported| exported.name)
            .filter(|name| {
                is_imported(name, solution_imports)
                    || is_standard_macro(name)
                    || (has_glob && names_top_module(library, name))
            })
            .collect();
        ExportedMacros {
            library,
            solution_imports,
            macros,
            clashing_names,
        }
    }

    /// Whether a macro of this name would clash in the solution's root.
    pub fn clashes(&self, name: &str) -> bool {
        self.clashing_names.contains(name)
    }

    /// The paths that the solution's root must import to choose between a macro of std and the
    /// library's macro of the same name. A glob import of the copy would make the name ambiguous.
    ///
    /// As in Cargo, the library's macro is chosen only if the solution imports all of the library.
    pub fn disambiguating_imports(&self) -> Vec<String> {
        let library_name = &self.library.name;
        let imports_everything = self
            .solution_imports
            .iter()
            .any(|import| import.is_glob() && import.path == ["crate", library_name]);
        let owner = if imports_everything {
            format!("self::{library_name}")
        } else {
            "std".to_owned()
        };

        self.clashing_names
            .iter()
            .filter(|name| is_standard_macro(name) && !is_imported(name, self.solution_imports))
            .map(|name| format!("{owner}::{name}"))
            .collect()
    }

    /// The `use` items that end the body of `parent`, and bring macros to the root of their crate.
    pub fn reexports_in(&self, parent: NodeId) -> Vec<String> {
        let mut lines = Vec::new();
        for exported in &self.macros {
            if self.clashes(exported.name) {
                lines.extend(self.lines_passing_up(exported, parent));
            } else if parent == exported.crate_root {
                lines.push(format!("pub use crate::{};", exported.name));
            }
        }
        lines
    }

    /// The lines with which `parent` passes a clashing macro on towards the root of its crate.
    fn lines_passing_up(&self, exported: &ExportedMacro, parent: NodeId) -> Vec<String> {
        let name = exported.name;
        let mut lines = Vec::new();

        if parent == exported.module {
            lines.push(format!("pub(crate) use {name} as __{name};"));
        } else if let Some(child) = self.child_that_holds(exported, parent) {
            let child_name = self.library.module_name(child);
            lines.push(format!("pub(crate) use self::{child_name}::__{name};"));
        }

        if parent == exported.crate_root {
            lines.push(format!("pub(crate) use self::__{name} as {name};"));
        }
        lines
    }

    /// The inner module of `parent` that holds a macro at any depth, within the macro's own crate.
    fn child_that_holds(&self, exported: &ExportedMacro, parent: NodeId) -> Option<NodeId> {
        self.library
            .ancestors(exported.module)
            .take_while(|&module| module != exported.crate_root)
            .find(|&module| self.library.nodes[module].parent == parent)
    }
}

fn is_imported(name: &str, imports: &[Import]) -> bool {
    imports.iter().any(|import| import.is_named(name))
}

fn names_top_module(library: &Library, name: &str) -> bool {
    let mut children = library.children(ROOT);
    children.any(|(id, node)| node.kind == Kind::Module && library.module_name(id) == name)
}
