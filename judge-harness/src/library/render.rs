//! Writes the needed nodes of the library as one module.

use super::words::Import;
use super::{Id, Kind, Library, Line, ROOT};
use std::collections::BTreeSet;

/// Those of std that a library may have its own version of.
pub fn is_standard_macro(name: &str) -> bool {
    const NAMES: &str = "assert assert_eq assert_ne dbg debug_assert debug_assert_eq eprint \
        eprintln format matches panic print println todo vec write writeln";
    NAMES.split(' ').any(|it| it == name)
}

struct Renderer<'a> {
    library: &'a Library,
    needed: &'a [bool],
    /// Without indentation, blank lines and comments.
    is_compact: bool,
    /// The exported macros that are needed: each name, its module, and its crate's root.
    macros: BTreeSet<(&'a str, Id, Id)>,
    /// `#[macro_export]` puts a macro into the solution's root. These would clash there, with an
    /// import or with std, so they are passed up by `use` instead.
    scoped: BTreeSet<&'a str>,
    rendered: Rendered,
}

#[derive(Default)]
pub struct Rendered {
    pub text: String,
    /// For each line: its node, and its number in that node's file.
    pub origins: Vec<Option<(Id, usize)>>,
}

/// `imports` are the solution's, with paths as they are pasted.
pub fn render(
    library: &Library,
    needed: &[bool],
    imports: &[Import],
    is_compact: bool,
) -> Rendered {
    let mut macros = BTreeSet::new();
    for (node, _) in library
        .nodes
        .iter()
        .zip(needed)
        .filter(|(_, is_needed)| **is_needed)
    {
        if let Kind::Macro {
            exported_from: Some(root),
        } = node.kind
        {
            macros.extend(
                node.defines
                    .iter()
                    .map(|name| (&name[..], node.module, root)),
            );
        }
    }
    let is_imported = |name: &str| {
        imports
            .iter()
            .any(|import| import.name.as_deref() == Some(name))
    };
    let names = macros.iter().map(|&(name, ..)| name);
    let scoped = names
        .filter(|name| is_imported(name) || is_standard_macro(name))
        .collect();
    let mut renderer = Renderer {
        library,
        needed,
        is_compact,
        macros,
        scoped,
        rendered: Rendered::default(),
    };

    let name = &library.name;
    if library.uses_alloc {
        renderer.add("#[allow(unused)]\nextern crate alloc;");
    }
    // The glob lets a solution write `dsu::Dsu`, and gives way to the solution's own names.
    renderer.add(&format!("#[allow(unused_imports)]\nuse self::{name}::*;"));
    // It does not give way to std's macros, so the solution's own choice is spelled out.
    let takes_all = imports
        .iter()
        .any(|import| import.name.is_none() && import.path == ["crate", name]);
    for shadow in renderer
        .scoped
        .clone()
        .into_iter()
        .filter(|it| !is_imported(it))
    {
        let owner = if takes_all {
            format!("self::{name}")
        } else {
            "std".to_owned()
        };
        renderer.add(&format!("#[allow(unused_imports)]\nuse {owner}::{shadow};"));
    }
    // rustfmt honours its attribute under any condition; unconditioned, it would hide exported macros.
    renderer
        .add("#[allow(warnings, static_mut_refs, clippy::all)]\n#[cfg_attr(any(), rustfmt::skip)]");
    renderer.add(&format!("pub mod {name}"));
    renderer.add_body(ROOT);
    renderer.rendered
}

impl Renderer<'_> {
    fn add(&mut self, text: &str) {
        self.add_from(None, text);
    }

    fn add_from(&mut self, origin: Option<(Id, usize)>, text: &str) {
        self.rendered.text += &format!("{text}\n");
        self.rendered
            .origins
            .extend(text.split('\n').map(|_| origin));
    }

    fn add_lines(&mut self, id: Id, lines: &[Line]) {
        for Line {
            text,
            number,
            is_in_string,
        } in lines
        {
            let is_idle = text.trim().is_empty()
                || text.trim_start().starts_with("//") && !text.contains("*/");
            if !self.is_compact || *is_in_string {
                self.add_from(Some((id, *number)), text);
            } else if !is_idle {
                self.add_from(Some((id, *number)), text.trim_start());
            }
        }
    }

    /// The braces after a head, and the children in them.
    fn add_body(&mut self, id: Id) {
        let (library, needed) = (self.library, self.needed);
        self.rendered.text.pop();
        self.rendered.text += " {\n";
        let mut children: Vec<Id> = library.nodes[id]
            .children
            .iter()
            .copied()
            .filter(|&it| needed[it])
            .collect();
        children.sort_by_key(|&child| library.nodes[child].kind != Kind::InnerAttribute);
        children.into_iter().for_each(|child| self.add_node(child));
        for (name, module, root) in self.macros.clone() {
            self.export_macro(id, name, module, root);
        }
        self.add("}");
    }

    /// The lines in module `id` that bring a macro of `module` up to its crate's `root`.
    fn export_macro(&mut self, id: Id, name: &str, module: Id, root: Id) {
        let library = self.library;
        if !self.scoped.contains(name) {
            if id == root {
                self.add(&format!("pub use crate::{name};"));
            }
            return;
        }
        let mut below_root = library.ancestors(module).take_while(|&inner| inner != root);
        if id == module {
            self.add(&format!("pub(crate) use {name} as __{name};"));
        } else if let Some(inner) = below_root.find(|&inner| library.nodes[inner].parent == id) {
            self.add(&format!(
                "pub(crate) use self::{}::__{name};",
                library.nodes[inner].defines[0]
            ));
        }
        if id == root {
            self.add(&format!("pub(crate) use self::__{name} as {name};"));
        }
    }

    fn add_node(&mut self, id: Id) {
        let node = &self.library.nodes[id];
        match &node.kind {
            Kind::Use { lead } => self.add_use(id, lead),
            Kind::Macro { .. }
                if node
                    .defines
                    .iter()
                    .any(|name| self.scoped.contains(&name[..])) =>
            {
                let mut lines = node.lines.clone();
                for Line { text, .. } in &mut lines {
                    *text = text.replace("#[macro_export]", "");
                    *text = text.replace("#[macro_export(local_inner_macros)]", "");
                }
                self.add_lines(id, &lines);
            }
            _ => self.add_lines(id, &node.lines),
        }
        if matches!(node.kind, Kind::Module | Kind::Impl) {
            self.add_body(id);
        }
    }

    /// As it stands, or else a line for each of its leaves that is needed.
    fn add_use(&mut self, id: Id, lead: &str) {
        let node = &self.library.nodes[id];
        let needed = node.children.iter().filter(|&&leaf| self.needed[leaf]);
        let leaves: Vec<&Import> = needed
            .filter_map(|&leaf| self.library.nodes[leaf].import())
            .collect();
        let has_scoped = leaves
            .iter()
            .any(|it| self.scoped.contains(&it.path[it.path.len() - 1][..]));
        if leaves.len() == node.children.len()
            && !has_scoped
            && node.lines.iter().any(|line| !line.text.is_empty())
        {
            return self.add_lines(id, &node.lines);
        }
        // Such a macro cannot be made public.
        let lead = lead
            .trim_start()
            .replace("pub ", if has_scoped { "pub(crate) " } else { "pub " });
        for Import { path, name } in leaves {
            let ending = match name {
                None => "::*".to_owned(),
                Some(name) if Some(name) != path.last() => format!(" as {name}"),
                Some(_) => String::new(),
            };
            let origin = node.lines.first().map(|line| (id, line.number));
            self.add_from(origin, &format!("{lead}use {}{ending};", path.join("::")));
        }
    }
}
