//! Makes paths such as `library::chmin!` keep working after the library is pasted into a solution.
//!
//! `#[macro_export]` puts a macro into the root of its crate. After pasting, that is the root of
//! the solution, not the module `library`. Usually, `pub use crate::chmin;` in that module is
//! enough.
//!
//! But in three cases, the macro *clashes* with another name in the solution's root:
//!
//! - The solution imports the macro's name.
//! - std has a macro with the same name.
//! - A glob imports a library module with the same name.
//!
//! A clashing macro loses its `#[macro_export]`. It is re-exported under a temporary name instead,
//! first by its own module and then by each parent module, up to the crate's root.
//!
//! For `dbg!` in the module `tools`, the copy gets:
//!
//! ```text
//! in tools      pub(crate) use dbg as __dbg;
//! in the root   pub(crate) use self::tools::__dbg;
//!               pub(crate) use self::__dbg as dbg;
//! ```

use super::names::{Import, Names};
use super::tree::{Kind, Library, Node, NodeId, NodeSet, ROOT};
use std::collections::BTreeSet;

/// The macros of std that a user's library may also define, with the same name.
const STANDARD_MACROS: &[&str] = &[
    "assert",
    "assert_eq",
    "assert_ne",
    "dbg",
    "debug_assert",
    "debug_assert_eq",
    "debug_assert_ne",
    "eprint",
    "eprintln",
    "format",
    "matches",
    "panic",
    "print",
    "println",
    "todo",
    "unimplemented",
    "unreachable",
    "vec",
    "write",
    "writeln",
];

pub fn is_standard_macro(name: &str) -> bool {
    STANDARD_MACROS.contains(&name)
}

/// Returns the lines that restore std's macros inside the copied library code. A solution may
/// define its own `println!`. The library is pasted after that definition, so without these lines
/// it would call the solution's macro.
pub fn restoring_standard_macros(
    library: &Library,
    needed: &NodeSet,
    solution: &Names,
) -> Vec<String> {
    let called: BTreeSet<&String> = needed
        .iter()
        .flat_map(|id| &library.nodes[id].names.called_macros)
        .collect();
    solution
        .defined_macros
        .iter()
        .filter(|&name| is_standard_macro(name) && called.contains(name))
        .map(|name| restoring_macro(name))
        .collect()
}

/// Returns whether a copy of the library lacks one of the lines of [`restoring_standard_macros`].
pub fn calls_macro_of_solution(copy: &Library, solution: &Names) -> bool {
    let mut standard_names = solution
        .defined_macros
        .iter()
        .filter(|name| is_standard_macro(name));
    standard_names.any(|name| {
        let restores = |node: &Node| restores_standard_macro(node) && node.defines.contains(name);
        let calls = |node: &Node| node.names.called_macros.contains(name);
        copy.nodes.iter().any(calls) && !copy.nodes.iter().any(restores)
    })
}

/// Returns whether `node` is one of the lines of [`restoring_standard_macros`].
pub fn restores_standard_macro(node: &Node) -> bool {
    match (node.defines.as_slice(), node.lines.as_slice()) {
        ([name], [line]) => line.text == restoring_macro(name),
        _ => false,
    }
}

fn restoring_macro(name: &str) -> String {
    format!("macro_rules! {name} {{ ($($t:tt)*) => {{ ::std::{name}!($($t)*) }} }}")
}

pub fn without_export_attribute(line: &str) -> String {
    line.replace("#[macro_export]", "")
        .replace("#[macro_export(local_inner_macros)]", "")
}

/// The macros with `#[macro_export]` that are copied from the library into one solution.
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
    /// `has_glob` is true if the solution's root module has `use library::*;`.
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
                    || (has_glob && is_top_level_module(library, name))
            })
            .collect();
        ExportedMacros {
            library,
            solution_imports,
            macros,
            clashing_names,
        }
    }

    /// Collects the exported macros for a helper, which gets the library as a separate crate. No
    /// macro clashes in that crate, and only the macros of the library's dependencies must be
    /// re-exported.
    pub fn in_own_crate(library: &'a Library, needed: &NodeSet) -> Self {
        let has_glob = false;
        let mut exported = ExportedMacros::new(library, needed, &[], has_glob);
        exported.macros.retain(|found| found.crate_root != ROOT);
        exported.clashing_names.clear();
        exported
    }

    pub fn clashes(&self, name: &str) -> bool {
        self.clashing_names.contains(name)
    }

    /// Returns the paths that the solution must import when both std and the library have a macro
    /// such as `dbg`. Without an explicit import, a glob import of the library makes `dbg!`
    /// ambiguous.
    ///
    /// The path is `self::library::dbg` if the user wrote `use library::*;`, and otherwise
    /// `std::dbg`. Rust chooses in the same way when the library is a Cargo dependency.
    pub fn disambiguating_imports(&self) -> Vec<String> {
        let library_name = &self.library.name;
        let imports_everything = self
            .solution_imports
            .iter()
            .any(|import| import.is_glob_of_library(library_name));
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

    /// Returns the `use` items to write at the end of the module `parent`. They make each exported
    /// macro available in the root module of its own crate.
    pub fn reexports_in(&self, parent: NodeId) -> Vec<String> {
        let mut lines = Vec::new();
        for exported in &self.macros {
            if self.clashes(exported.name) {
                lines.extend(self.reexports_of_clashing_macro(exported, parent));
            } else if parent == exported.crate_root {
                lines.push(format!("pub use crate::{};", exported.name));
            }
        }
        lines
    }

    /// Returns the `use` items to write in the module `parent` for a macro that lost its
    /// `#[macro_export]`. Each module from the macro's own up to the crate's root re-exports the
    /// macro as `__name`. The crate's root also restores the real name.
    fn reexports_of_clashing_macro(&self, exported: &ExportedMacro, parent: NodeId) -> Vec<String> {
        let name = exported.name;
        let mut lines = Vec::new();

        if parent == exported.module {
            lines.push(format!("pub(crate) use {name} as __{name};"));
        } else if let Some(child) = self.child_containing(exported, parent) {
            let child_name = self.library.module_name(child);
            lines.push(format!("pub(crate) use self::{child_name}::__{name};"));
        }

        if parent == exported.crate_root {
            lines.push(format!("pub(crate) use self::__{name} as {name};"));
        }
        lines
    }

    /// Returns the direct child module of `parent` that contains the macro, at any depth. Returns
    /// `None` if there is no such child, or if `parent` is outside the macro's crate.
    fn child_containing(&self, exported: &ExportedMacro, parent: NodeId) -> Option<NodeId> {
        self.library
            .ancestors(exported.module)
            .take_while(|&module| module != exported.crate_root)
            .find(|&module| self.library.nodes[module].parent == parent)
    }
}

fn is_imported(name: &str, imports: &[Import]) -> bool {
    imports.iter().any(|import| import.is_named(name))
}

fn is_top_level_module(library: &Library, name: &str) -> bool {
    let mut children = library.children(ROOT);
    children.any(|(id, node)| node.kind == Kind::Module && library.module_name(id) == name)
}
