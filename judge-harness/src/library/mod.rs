//! The user's own library crate, and copying its modules into a solution.

mod item;
mod needs;
pub mod part;
mod render;
mod tokens;

pub use part::own_lines;

use crate::files;
use crate::model::Problem;
use crate::model::problem::MANIFEST;
use crate::workspace::manifest;
use anyhow::{Result, anyhow, bail};
use item::{Item, Kind};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::path::{Path, PathBuf};
use tokens::ItemTokens;

/// The index of `lib.rs` among the modules.
const ROOT: usize = 0;
/// Deeper than any real library, so that a `#[path]` that leads in a circle ends.
const DEEPEST: usize = 32;

pub struct Library {
    /// The crate's name, which the module that is pasted takes.
    pub name: String,
    dependencies: Vec<String>,
    modules: Vec<Module>,
}

struct Module {
    /// From the crate's root.
    path: Vec<String>,
    parent: Option<usize>,
    items: Vec<Item>,
}

/// Where a module's text is, and the files of its children.
struct Place<'a> {
    text: &'a str,
    /// What `#[path]` starts from.
    own_folder: PathBuf,
    children: PathBuf,
}

impl Library {
    pub fn of(problem: &Problem) -> Result<Library> {
        let (folder, shown) = (problem.shared.library_folder(), problem.shared.library());
        if !folder.join(MANIFEST).exists() {
            bail!(
                "there is no library crate in {shown}/; start one with `cargo new --lib {shown}`, or set `library` in the top Cargo.toml's [workspace.metadata.judge]"
            );
        }
        let manifest = manifest::read(&folder, &format!("{shown}/{MANIFEST}"))?;
        let text = |table: &str, key: &str| manifest.get(table)?.get(key)?.as_str();
        let dependencies = manifest.get("dependencies").and_then(|table| table.as_table_like());
        let mut library = Library {
            name: text("lib", "name")
                .or(text("package", "name"))
                .unwrap_or("library")
                .replace('-', "_"),
            dependencies: dependencies
                .iter()
                .flat_map(|table| table.iter())
                .map(|(name, _)| name.replace('-', "_"))
                .collect(),
            modules: vec![Module { path: Vec::new(), parent: None, items: Vec::new() }],
        };
        library.read_file(ROOT, &folder.join(text("lib", "path").unwrap_or("src/lib.rs")), true)?;
        Ok(library)
    }

    /// Such as `graph::dijkstra`.
    pub fn module_names(&self) -> Vec<String> {
        self.modules[1..].iter().map(|module| module.path.join("::")).collect()
    }

    /// `owns_folder` is for `lib.rs` and `mod.rs`, whose children lie beside them.
    fn read_file(&mut self, module: usize, file: &Path, owns_folder: bool) -> Result<()> {
        let text = std::fs::read_to_string(file).map_err(files::reading(file))?;
        let text = &text.trim_start_matches(crate::text::BOM).replace("\r\n", "\n");
        let stream: TokenStream = text.parse().map_err(|error: proc_macro2::LexError| {
            anyhow!(
                "{}:{}: a bracket, string or comment is not closed; correct it",
                file.display(),
                error.span().start().line
            )
        })?;
        let own_folder = file.with_file_name("");
        let children = if owns_folder { own_folder.clone() } else { file.with_extension("") };
        self.read_items(module, &Vec::from_iter(stream), &Place { text, own_folder, children })
    }

    fn read_items(&mut self, module: usize, mut rest: &[TokenTree], place: &Place) -> Result<()> {
        while !rest.is_empty() {
            let tokens = ItemTokens::first_of(rest);
            rest = &rest[tokens.all.len()..];
            let name = tokens::word(tokens.rest.get(1))
                .filter(|_| tokens::is_word(tokens.rest.first(), "mod"));
            let item = match name {
                // `#![cfg(test)]` takes the rest of its module with it.
                _ if tokens.is_test() && tokens.rest.is_empty() => break,
                _ if tokens.is_test() => continue,
                Some(name) => self.read_child(module, name, &tokens, place)?,
                None => Item::read(place.text, &tokens, &self.name),
            };
            self.modules[module].items.push(item);
        }
        Ok(())
    }

    fn read_child(
        &mut self,
        parent: usize,
        name: String,
        tokens: &ItemTokens,
        place: &Place,
    ) -> Result<Item> {
        let (child, folder) =
            (self.modules.len(), place.children.join(name.trim_start_matches("r#")));
        let path = [&self.modules[parent].path[..], &[name]].concat();
        let missing = anyhow!(
            "the library declares `mod {}`, but {} is missing; restore it",
            path.join("::"),
            folder.with_extension("rs").display()
        );
        let is_too_deep = path.len() > DEEPEST;
        self.modules.push(Module { path, parent: Some(parent), items: Vec::new() });
        let given = tokens
            .attributes
            .iter()
            .find(|attribute| attribute.name == "path")
            .and_then(|it| it.text());
        match (tokens::group(tokens.rest.last(), Delimiter::Brace), given) {
            _ if is_too_deep => return Err(missing),
            (Some(body), _) => {
                let place =
                    Place { text: place.text, own_folder: folder.clone(), children: folder };
                self.read_items(child, &tokens::inside(body), &place)?
            }
            (None, Some(given)) => self.read_file(child, &place.own_folder.join(given), true)?,
            (None, None) if folder.join("mod.rs").exists() => {
                self.read_file(child, &folder.join("mod.rs"), true)?
            }
            (None, None) if folder.with_extension("rs").exists() => {
                self.read_file(child, &folder.with_extension("rs"), false)?
            }
            (None, None) => return Err(missing),
        }
        let head = tokens::pasted(place.text, &tokens.all[..tokens.all.len() - 1], &self.name);
        Ok(Item::new(Kind::Module(child), head, tokens.is_public))
    }

    /// The text of these modules, or of the ones that define these names, and of all they need.
    pub fn copy(&self, names: &[String]) -> Result<Copy> {
        let needed = needs::closure(self, names)?;
        Ok(Copy { text: render::library(self, &needed), modules: needed.module_names(self) })
    }

    /// What to ask [`Library::copy`] for, to get a module or an item of this name or path.
    pub fn find(&self, name: &str) -> Option<String> {
        let name = name.trim_end_matches(".rs").replace('/', "::");
        let mut nested =
            self.module_names().into_iter().filter(|path| path.ends_with(&format!("::{name}")));
        match needs::exists(self, &name) {
            true => Some(name),
            false => nested.next().filter(|_| nested.next().is_none()),
        }
    }
}

pub struct Copy {
    pub text: String,
    pub modules: Vec<String>,
}
