//! Adds `use` items to the library's tree, and rewrites imports from path dependencies.
//!
//! When the library is pasted into a solution, each path dependency becomes a module. If the crate
//! `gcd` becomes the module `crate1_gcd`, then `use gcd::lcm;` must become
//! `use crate::library::crate1_gcd::lcm;`. Code can also write `gcd::lcm` without any import. So
//! every module gets the extra item `use crate::library::crate1_gcd as gcd;`.

use super::names::Import;
use super::tree::{Kind, Library, Node, NodeId, ROOT};
use std::mem;

/// The names of a path dependency before and after it is pasted into a solution.
pub struct CopiedCrate {
    /// The name by which code refers to the dependency.
    pub name: String,
    /// The name of the module that the dependency becomes in a solution, such as `crate1_gcd`.
    pub module_name: String,
}

/// Adds the node of a `use` item to a module, with a child for each of the item's imports. An
/// import from a path dependency is first rewritten to start with `crate::library`.
pub fn add(library: &mut Library, module: NodeId, mut node: Node, dependencies: &[CopiedCrate]) {
    let mut imports = mem::take(&mut node.names.imports);
    for import in &mut imports {
        let is_imported = |dependency: &&CopiedCrate| dependency.name == import.path[0];
        let Some(dependency) = dependencies.iter().find(is_imported) else {
            continue;
        };
        let path_in_copy = ["crate", &library.name, &dependency.module_name];
        import.path.splice(..1, path_in_copy.map(str::to_owned));
        if let Kind::Use { is_rewritten, .. } = &mut node.kind {
            *is_rewritten = true;
        }
    }

    let is_public = node.is_public;
    let use_item = library.add(module, node);
    for import in imports {
        let child = Node {
            is_public,
            defines: defined_names(&import),
            kind: Kind::Import(import),
            ..Node::default()
        };
        library.add(use_item, child);
    }
}

/// Adds an import such as `use crate::library::crate1_gcd as gcd;` to a module, for each path
/// dependency. The import is left out if the name, here `gcd`, is already taken in that module.
pub fn add_for_dependencies(library: &mut Library, module: NodeId, dependencies: &[CopiedCrate]) {
    for dependency in dependencies {
        if is_name_taken(library, module, dependency) {
            continue;
        }

        // In the library's root module these imports are public, so that the solution can use the
        // dependencies too.
        let is_public = module == ROOT;
        let prefix = if is_public { "pub " } else { "" };
        let mut node = Node {
            kind: Kind::Use {
                prefix: prefix.to_owned(),
                is_rewritten: true,
            },
            is_public,
            ..Node::default()
        };
        node.names.imports.push(Import {
            path: vec![dependency.name.clone()],
            name: Some(dependency.name.clone()),
        });
        // The node is now `use gcd;`, and `add` rewrites its path.
        add(library, module, node, dependencies);
    }
}

/// Returns the name under which an import can be looked up. The list is empty for a glob.
fn defined_names(import: &Import) -> Vec<String> {
    match import.name.as_deref() {
        None => Vec::new(),
        // A trait that is imported `as _` is still in scope, and is looked up by its real name.
        Some("_") => vec![import.last_segment().to_owned()],
        Some(name) => vec![name.to_owned()],
    }
}

/// Returns whether `module` imports `dependency`, or has an inner module that is named like
/// `dependency`.
fn is_name_taken(library: &Library, module: NodeId, dependency: &CopiedCrate) -> bool {
    let is_imported = library.imports(module).any(|(_, import)| {
        import.is_named(&dependency.name) && import.last_segment() == dependency.module_name
    });
    let is_inner_module = library
        .children(module)
        .any(|(id, node)| node.kind == Kind::Module && library.module_name(id) == dependency.name);
    is_imported || is_inner_module
}
