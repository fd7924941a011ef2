//! Determines which types and traits a solution must have before it can use an `impl` or a macro
//! call. `needs/unnamed.rs` lists the rules.

use crate::library::names::{ImplHeader, RustPath, aliased_type};
use crate::library::resolve::Resolver;
use crate::library::tokens;
use crate::library::tree::{Kind, Library, Node, NodeId, join_lines};
use std::collections::HashSet;

/// No real chain of type aliases is this long. The limit stops the lookup of a cyclic alias.
const MAX_ALIAS_DEPTH: usize = 16;

/// The items that one name may refer to. `#[cfg]` can give a name several definitions.
type Definitions = Vec<NodeId>;

/// The condition under which code may use an item without naming it.
pub enum Trigger {
    Impl {
        /// The trait and the type in the `impl` header, if the library defines them. A solution can
        /// use the `impl` only if they are copied.
        required: Vec<Definitions>,
        /// The library's types in the arguments of a trait of std, such as `Poly` in
        /// `impl Mul<Poly> for Mint`.
        arguments: Vec<Definitions>,
    },
    /// Macros are not expanded, so a call may make an `impl` for any type or trait that it
    /// mentions.
    MacroCall { mentioned: Vec<NodeId> },
}

pub fn of_all_items(library: &Library, resolver: &Resolver) -> Vec<(NodeId, Trigger)> {
    let finder = Finder { library, resolver };

    let mut triggers = Vec::new();
    for (id, node) in library.nodes.iter().enumerate() {
        // `const _: () = { … };` is the usual way to hide items, so it is treated like a macro
        // call.
        if node.kind == Kind::MacroCall || (node.is_code() && node.defines == ["_"]) {
            let mentioned = finder.mentioned_types(id);
            triggers.push((id, Trigger::MacroCall { mentioned }));
            continue;
        }
        if node.is_macro() || node.kind == Kind::InherentImpl {
            continue;
        }

        let parent = &library.nodes[node.parent];
        if node.kind == Kind::Method
            && let Some(header) = parent.names.impls.first()
        {
            triggers.push((id, finder.trigger_of(header, parent)));
        }

        // An `impl` inside a function applies everywhere, unless it is about a local type or trait.
        for (position, header) in node.names.impls.iter().enumerate() {
            let is_whole_item = node.kind == Kind::TraitImpl && position == 0;
            let is_local = |path: &RustPath| node.names.declared.contains(&path[0]);
            if is_whole_item || !header.paths().any(is_local) {
                triggers.push((id, finder.trigger_of(header, node)));
            }
        }
    }
    triggers
}

struct Finder<'a> {
    library: &'a Library,
    resolver: &'a Resolver<'a>,
}

impl Finder<'_> {
    /// Returns the trigger of an `impl` whose header is in the code of `owner`.
    fn trigger_of(&self, header: &ImplHeader, owner: &Node) -> Trigger {
        let definitions = |path| self.definitions(path, owner, 0);
        let is_written_out = |found: &Definitions| {
            let mut nodes = found.iter().map(|&id| &self.library.nodes[id]);
            !found.is_empty() && nodes.all(|node| node.kind != Kind::MacroCall)
        };

        let of_trait = header.trait_path.as_ref().map(definitions);
        let of_type = header.type_path.as_ref().map(definitions);

        let mut arguments = Vec::new();
        if of_trait.as_ref().is_some_and(Vec::is_empty) {
            arguments.extend(header.trait_arguments.iter().map(definitions));
            arguments.retain(is_written_out);
        }

        let mut required: Vec<Definitions> = of_trait.into_iter().chain(of_type).collect();
        required.retain(is_written_out);
        // Rust requires that the library defines some type or trait in the header. If none was
        // found above, a macro call may define it. Macro calls are tried last, because the names
        // that they define are only guessed.
        if required.is_empty() && arguments.is_empty() {
            required.push(header.paths().flat_map(definitions).collect());
            required.retain(|found| !found.is_empty());
        }
        Trigger::Impl {
            required,
            arguments,
        }
    }

    /// Returns the library's types and traits that a path in the code of `owner` may refer to. A
    /// type alias is replaced with its outermost type, such as `Shelf` for `Shelf<Book>`.
    fn definitions(&self, path: &RustPath, owner: &Node, depth: usize) -> Definitions {
        let path = owner.names.expand(path);

        let mut definitions = Vec::new();
        for id in self.resolver.resolve_path(owner.module, &path).nodes {
            let node = &self.library.nodes[id];
            if self.may_define_type(id) {
                definitions.push(id);
            } else if node.kind == Kind::Alias && depth < MAX_ALIAS_DEPTH {
                let tokens = tokens::lex(&join_lines(&node.lines)).unwrap_or_default();
                if let Some(aliased) = aliased_type(&tokens) {
                    definitions.extend(self.definitions(&aliased, node, depth + 1));
                }
            }
        }
        definitions
    }

    /// Returns the library's types and traits that a macro call mentions, in its arguments or in
    /// the macro's rules. Type aliases are followed.
    fn mentioned_types(&self, call: NodeId) -> Vec<NodeId> {
        // The names in a macro's rules are looked up where the macro is called.
        let module = self.library.nodes[call].module;
        let code = self.resolver.with_used_macros(call);
        let mut pending: Vec<_> = code.iter().map(|part| (module, &part.names)).collect();

        let mut types = Vec::new();
        let mut seen = HashSet::new();
        while let Some((module, names)) = pending.pop() {
            for path in &names.paths {
                let found = self.resolver.resolve_path(module, &names.expand(path));
                for id in found.nodes.into_iter().filter(|&id| seen.insert(id)) {
                    let node = &self.library.nodes[id];
                    if self.may_define_type(id) {
                        types.push(id);
                    } else if node.kind == Kind::Alias {
                        pending.push((node.module, &node.names));
                    }
                }
            }
        }
        types
    }

    /// Returns whether a node is a type or a trait, or a macro call that may define one.
    fn may_define_type(&self, id: NodeId) -> bool {
        match self.library.nodes[id].kind {
            Kind::Type | Kind::Trait => true,
            Kind::MacroCall => self.resolver.with_used_macros(id).iter().any(|part| {
                ["struct", "enum", "union", "trait"]
                    .iter()
                    .any(|keyword| part.names.has_word(keyword))
            }),
            _ => false,
        }
    }
}
