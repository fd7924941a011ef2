//! Writes the needed parts of the library as one module.

use super::item::{Import, Item, Kind};
use super::needs::{Needed, Unit};
use super::{Library, ROOT};

/// The glob lets a solution write `dsu::Dsu`, and gives way to the solution's own names. rustfmt
/// honours its attribute under any condition; unconditioned, it would hide exported macros.
pub fn library(library: &Library, needed: &Needed) -> String {
    let name = &library.name;
    let (mut before, mut macros) = (String::new(), String::new());
    for (index, module) in library.modules.iter().enumerate() {
        for (at, item) in module.items.iter().enumerate() {
            match item.kind {
                // Exported macros land in the solution's root, and paths now lead here.
                Kind::Macro { is_exported: true } if needed.has(Unit::holding(index, at, item)) => {
                    macros += &format!("pub use crate::{};\n", item.defines.join(""));
                }
                Kind::ExternCrate if index == ROOT && item.defines == ["alloc"] => {
                    before += "#[allow(unused)]\nextern crate alloc;\n";
                }
                _ => {}
            }
        }
    }
    let body = module(library, ROOT, needed);
    format!(
        "{before}#[allow(unused_imports)]\nuse self::{name}::*;\n\
         #[allow(warnings, clippy::all)]\n#[cfg_attr(any(), rustfmt::skip)]\n\
         pub mod {name} {{\n{macros}{body}}}\n"
    )
}

fn module(library: &Library, index: usize, needed: &Needed) -> String {
    let mut text = String::new();
    for (at, item) in library.modules[index].items.iter().enumerate() {
        let pasted = match &item.kind {
            &Kind::Module(child) if needed.reaches(library, child) => {
                format!("{} {{\n{}}}", item.text, module(library, child, needed))
            }
            Kind::Module(_) => continue,
            Kind::Use { lead } => imports(item, lead, &library.name, |leaf| {
                needed.has(Unit::Import { module: index, item: at, index: leaf })
            }),
            // Those of `lib.rs` are about the whole crate.
            Kind::InnerAttribute if index == ROOT => continue,
            _ if needed.has(Unit::holding(index, at, item)) => item.text.clone(),
            _ => continue,
        };
        if !pasted.is_empty() {
            text += &pasted;
            text.push('\n');
        }
    }
    text
}

/// A `use` item as it stands, or else a line for each of its leaves that is needed.
fn imports(item: &Item, lead: &str, wrapper: &str, is_needed: impl Fn(usize) -> bool) -> String {
    if (0..item.imports.len()).all(&is_needed) {
        return item.text.clone();
    }
    let line = |Import { path, name }: &Import| {
        let ending = match name {
            None => "::*".to_owned(),
            Some(name) if Some(name) != path.last() => format!(" as {name}"),
            Some(_) => String::new(),
        };
        let into = |segment: &String| {
            if segment == "crate" { format!("crate::{wrapper}") } else { segment.clone() }
        };
        format!("{lead}use {}{ending};", path.iter().map(into).collect::<Vec<String>>().join("::"))
    };
    let kept = item.imports.iter().enumerate().filter(|&(leaf, _)| is_needed(leaf));
    kept.map(|(_, import)| line(import)).collect::<Vec<String>>().join("\n")
}
