//! Generates the text of the module that is pasted into a solution, from the library items that the
//! solution needs.

use super::macros::{self, ExportedMacros};
use super::names::{Import, Names};
use super::prelude;
use super::tree::{Kind, Library, Line, NodeId, NodeSet, ROOT};

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// The formatting and the comments of the library's files are kept.
    Original,
    /// Indentation, blank lines, and lines that contain only a comment are removed.
    Compact,
}

/// Whether the solution can write `dsu::Dsu` instead of `library::dsu::Dsu`.
#[derive(Clone, Copy, PartialEq)]
pub enum ShortNames {
    Off,
    /// `use self::library::*;` is added, which imports the library's top-level names.
    On,
    /// Like `On`, but a name such as `Result` still refers to the item in std's prelude, even if
    /// the library also defines that name.
    BehindPrelude,
}

/// The library code to paste into a solution, without the two comments that mark its start and end.
#[derive(Default)]
pub struct Rendered {
    pub text: String,
    /// For each line of `text`, its place in the library. This is `None` for a generated line.
    pub origins: Vec<Option<Origin>>,
}

#[derive(Clone, Copy)]
pub struct Origin {
    pub node: NodeId,
    /// The line number in the library file that contains `node`.
    pub line: usize,
}

impl Rendered {
    /// `line` is counted from 1, as in the compiler's messages.
    pub fn origin_of(&self, line: usize) -> Option<Origin> {
        *self.origins.get(line - 1)?
    }
}

/// Generates the code to paste into a solution, with the `needed` items of the library. In
/// `solution`, each import from the library must start with `crate::library`.
pub fn render(
    library: &Library,
    needed: &NodeSet,
    solution: &Names,
    layout: Layout,
    short_names: ShortNames,
) -> Rendered {
    let imports_root = |import: &Import| import.is_glob_of_library(&library.name);
    let has_glob = short_names != ShortNames::Off || solution.imports.iter().any(imports_root);

    let mut renderer = Renderer {
        library,
        needed,
        layout,
        macros: ExportedMacros::new(library, needed, &solution.imports, has_glob),
        output: Rendered::default(),
    };
    renderer.write_items_for_solution(short_names, solution);
    renderer.write_root_module(solution);
    renderer.output
}

/// Generates the source of a crate that has the `needed` items of the library.
pub fn as_crate(library: &Library, needed: &NodeSet) -> Rendered {
    let mut renderer = Renderer {
        library,
        needed,
        layout: Layout::Original,
        macros: ExportedMacros::in_own_crate(library, needed),
        output: Rendered::default(),
    };
    renderer.write_inner_attributes(ROOT);
    renderer.write_items(ROOT);
    if library.uses_alloc {
        renderer.write_generated("extern crate alloc;");
    }

    // `paste` rewrote `crate` to `crate::library` in every path. Undo that for a separate crate.
    let mut output = renderer.output;
    let module_path = format!("crate::{}", library.name);
    output.text = output.text.replace(&module_path, "crate");
    output
}

struct Renderer<'a> {
    library: &'a Library,
    needed: &'a NodeSet,
    layout: Layout,
    macros: ExportedMacros<'a>,
    output: Rendered,
}

impl Renderer<'_> {
    /// Writes the imports that go into the solution's root module, before the library's module.
    fn write_items_for_solution(&mut self, short_names: ShortNames, solution: &Names) {
        if self.library.uses_alloc {
            self.write_generated("#[allow(unused)]");
            self.write_generated("extern crate alloc;");
        }

        if short_names != ShortNames::Off {
            self.write_import_for_solution(&format!("self::{}::*", self.library.name));
        }
        // An explicit import has priority over a glob import of the same name.
        if short_names == ShortNames::BehindPrelude {
            for path in prelude::hidden_by(self.library, solution) {
                self.write_import_for_solution(path);
            }
        }
        for path in self.macros.disambiguating_imports() {
            self.write_import_for_solution(&path);
        }
    }

    fn write_import_for_solution(&mut self, path: &str) {
        self.write_generated("#[allow(unused_imports)]");
        self.write_generated(&format!("use {path};"));
    }

    /// Writes `pub mod library { … }`, with attributes that turn off lints and rustfmt for it.
    fn write_root_module(&mut self, solution: &Names) {
        self.write_generated("#[allow(warnings, static_mut_refs, clippy::all)]");
        // A plain `#[rustfmt::skip]` would make the compiler reject paths to the exported macros.
        // The condition `any()` is false, so the compiler ignores this attribute. rustfmt ignores
        // the condition, and still skips the module.
        self.write_generated("#[cfg_attr(any(), rustfmt::skip)]");
        self.write_generated(&format!("pub mod {} {{", self.library.name));
        self.write_inner_attributes(ROOT);
        for line in macros::restoring_standard_macros(self.library, self.needed, solution) {
            self.write_generated(&line);
        }
        self.write_items(ROOT);
        self.write_generated("}");
    }

    /// Writes the body of a module or an `impl`: the braces, and the needed items between them. The
    /// caller must have just written the line before the body, such as `impl Dsu`.
    fn write_body(&mut self, parent: NodeId) {
        // The last line break is removed, so that `{` is on the same line as `mod` or `impl`.
        self.output.text.pop();
        self.output.text += " {\n";

        self.write_inner_attributes(parent);
        self.write_items(parent);
        self.write_generated("}");
    }

    /// Rust requires inner attributes to come before all items.
    fn write_inner_attributes(&mut self, parent: NodeId) {
        for (id, child) in self.library.children(parent) {
            if self.needed.contains(id) && child.kind == Kind::InnerAttribute {
                self.write_node(id);
            }
        }
    }

    fn write_items(&mut self, parent: NodeId) {
        for (id, child) in self.library.children(parent) {
            if self.needed.contains(id) && child.kind != Kind::InnerAttribute {
                self.write_node(id);
            }
        }
        for line in self.macros.reexports_in(parent) {
            self.write_generated(&line);
        }
    }

    fn write_node(&mut self, id: NodeId) {
        let node = &self.library.nodes[id];
        match &node.kind {
            Kind::Module | Kind::InherentImpl => {
                self.write_own_lines(id);
                self.write_body(id);
            }
            Kind::Use { .. } if self.can_keep_use_item(id) => self.write_own_lines(id),
            Kind::Use { prefix, .. } => self.write_imports_separately(id, prefix),
            Kind::Macro { .. } if node.defines.iter().any(|name| self.macros.clashes(name)) => {
                self.write_macro_without_export(id);
            }
            _ => self.write_own_lines(id),
        }
    }

    fn can_keep_use_item(&self, use_item: NodeId) -> bool {
        let node = &self.library.nodes[use_item];
        let is_rewritten = matches!(node.kind, Kind::Use { is_rewritten, .. } if is_rewritten);
        let is_all_needed = node.children.iter().all(|&id| self.needed.contains(id));
        is_all_needed && !is_rewritten && !self.imports_clashing_macro(use_item)
    }

    /// Returns whether a `use` item imports a macro that loses its `#[macro_export]` in the copy.
    fn imports_clashing_macro(&self, use_item: NodeId) -> bool {
        self.library
            .children(use_item)
            .filter(|&(id, _)| self.needed.contains(id))
            .filter_map(|(_, child)| child.as_import())
            .any(|import| self.macros.clashes(import.last_segment()))
    }

    /// Writes one `use` item for each needed import. For example, `use a::{b, c, d};` becomes
    /// `use a::b;` and `use a::d;` if `c` is not needed. `prefix` is the text before `use`: the
    /// attributes and the visibility.
    fn write_imports_separately(&mut self, use_item: NodeId, prefix: &str) {
        let mut prefix = prefix.trim_start().to_owned();
        // Rust does not allow a plain `pub use` of a macro that has lost its `#[macro_export]`.
        if self.imports_clashing_macro(use_item) {
            prefix = prefix.replace("pub ", "pub(crate) ");
        }

        let library = self.library;
        let origin = library.nodes[use_item].lines.first().map(|line| Origin {
            node: use_item,
            line: line.number,
        });
        for (id, child) in library.children(use_item) {
            if self.needed.contains(id)
                && let Some(import) = child.as_import()
            {
                self.write(&format!("{prefix}use {};", import_text(import)), origin);
            }
        }
    }

    fn write_macro_without_export(&mut self, id: NodeId) {
        for line in &self.library.nodes[id].lines {
            let changed = Line {
                text: macros::without_export_attribute(&line.text),
                ..*line
            };
            self.write_library_line(id, &changed);
        }
    }

    fn write_own_lines(&mut self, id: NodeId) {
        for line in &self.library.nodes[id].lines {
            self.write_library_line(id, line);
        }
    }

    fn write_library_line(&mut self, id: NodeId, line: &Line) {
        let origin = Some(Origin {
            node: id,
            line: line.number,
        });
        if self.layout == Layout::Original || line.is_in_string {
            self.write(&line.text, origin);
        } else if !is_blank_or_comment(&line.text) {
            self.write(line.text.trim_start(), origin);
        }
    }

    fn write_generated(&mut self, text: &str) {
        self.write(text, None);
    }

    /// Writes some text and a line end. The text may have several lines.
    fn write(&mut self, text: &str, origin: Option<Origin>) {
        for line in text.split('\n') {
            self.output.text += line;
            self.output.text.push('\n');
            self.output.origins.push(origin);
        }
    }
}

/// A line with `*/` does not count, because removing it could leave a block comment unclosed.
fn is_blank_or_comment(line: &str) -> bool {
    let content = line.trim_start();
    content.is_empty() || (content.starts_with("//") && !content.contains("*/"))
}

/// Returns the text of an import between `use` and `;`.
fn import_text(import: &Import) -> String {
    let path = import.path.join("::");
    match &import.name {
        None => format!("{path}::*"),
        Some(name) if name != import.last_segment() => format!("{path} as {name}"),
        Some(_) => path,
    }
}
