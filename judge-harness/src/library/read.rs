//! Reads the library's files into a tree, following `mod` and `include!` as the compiler does.

use super::attribute::Attribute;
use super::classify;
use super::crates::{self, Crate, CrateId, Dependency, LIBRARY_CRATE};
use super::file_reader::FileReader;
use super::item::ItemTokens;
use super::paste::LibraryFile;
use super::tokens::{self, is_word};
use super::tree::{Kind, Library, Line, Node, NodeId, ROOT, WHOLE_LIBRARY_COMMENT};
use super::use_items::{self, CopiedCrate};
use crate::files::Stamps;
use crate::model::problem::MANIFEST;
use crate::model::settings::WorkspaceSettings;
use crate::workspace::root_around;
use anyhow::{Result, ensure};
use proc_macro2::TokenTree;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

impl Library {
    pub fn load(shared: &WorkspaceSettings) -> Result<Library> {
        let folder = shared.library_folder();
        let folder_name = shared.library();
        ensure!(
            folder.join(MANIFEST).exists(),
            "there is no library crate in {folder_name}/; \
             create one with `cargo new --lib {folder_name}`, \
             or set `library` to your library's folder in [workspace.metadata.judge] \
             of the top Cargo.toml"
        );

        let crates = crates::load(&folder, &shared.root)?;
        let mut library = Library::empty(crates[LIBRARY_CRATE].name.clone());
        let reader = FileReader {
            root: shared.root.clone(),
            files_read: RefCell::new(Stamps::of([folder.join(MANIFEST)])),
        };
        for id in (0..crates.len()).rev() {
            // A crate may take its dependencies from the manifest of its workspace.
            let own_folder = crates[id].folder.clone();
            for folder in root_around(&own_folder).into_iter().chain([own_folder]) {
                reader.files_read.borrow_mut().add(folder.join(MANIFEST));
            }

            library
                .foreign_crates
                .extend(foreign_crate_names(&crates[id]));
            read_crate(&mut library, &crates, id, &reader)?;
        }

        library.crates = crates;
        library.files = reader.files_read.into_inner();
        Ok(library)
    }

    /// Parses the library code that was pasted into a solution, as if that code were a library.
    /// `path` is the solution's file. The pasted code has no other files, features or dependencies,
    /// and its Rust paths need no more rewriting.
    pub(super) fn from_copy(copy: &str, path: &str) -> Result<Library> {
        let text = copy.replace("\r\n", "\n");
        let tokens = tokens::lex_file(&text, path)?;

        // The pasted code ends with `pub mod NAME { … }`, so its last two tokens are the name and
        // the body.
        let name = tokens::word(tokens.iter().nth_back(1)).unwrap_or_default();
        let body = tokens::inside_any_brackets(tokens.last()).unwrap_or_default();

        let features = BTreeSet::new();
        let reader = FileReader::default();
        let path = Path::new(path);
        let scope = Scope {
            parent: ROOT,
            file: LibraryFile {
                path,
                text: &text,
                features: &features,
                crate_path: "crate",
                include_depth: 0,
                reader: &reader,
            },
            path_base: path,
            modules_folder: path,
            depth: 0,
        };

        let mut library = Library::empty(name);
        library.is_whole_copy = text.trim_end().ends_with(WHOLE_LIBRARY_COMMENT);
        let mut crate_reader = CrateReader {
            library: &mut library,
            crate_root: ROOT,
            crate_path: "crate",
            features: &features,
            dependencies: &[],
            reader: &reader,
        };
        crate_reader.read_items(&body, scope)?;
        Ok(library)
    }
}

/// Adds the items of one crate to `library`. The library's own crate becomes the root module. A
/// crate that it depends on becomes a new module inside the root module.
fn read_crate(
    library: &mut Library,
    crates: &[Crate],
    id: CrateId,
    reader: &FileReader,
) -> Result<()> {
    let root_file = &crates[id].root_file;

    let mut crate_root = ROOT;
    let mut crate_path = format!("crate::{}", library.name);
    if id != LIBRARY_CRATE {
        let name = crate_module_name(crates, id);
        crate_path += &format!("::{name}");
        crate_root = library.add(ROOT, crate_module(name, root_file));
        library.crate_roots.insert(crate_root, id);
    }

    let dependencies = copied_dependencies(crates, id);
    let mut crate_reader = CrateReader {
        library,
        crate_root,
        crate_path: &crate_path,
        features: &crates[id].features,
        dependencies: &dependencies,
        reader,
    };
    crate_reader.read_file(root_file, &folder_of(root_file), crate_root, 0)?;
    use_items::add_for_dependencies(library, crate_root, &dependencies);
    Ok(())
}

/// Returns the name of the module that a dependency becomes when it is copied, such as
/// `crate1_gcd`. The number is needed because two crates can have the same name.
fn crate_module_name(crates: &[Crate], id: CrateId) -> String {
    format!("crate{id}_{}", crates[id].name)
}

fn crate_module(name: String, root_file: &Path) -> Node {
    let head = Line {
        text: format!("pub mod {name}"),
        number: 1,
        is_in_string: false,
    };
    Node {
        kind: Kind::Module,
        defines: vec![name],
        lines: vec![head],
        file: root_file.to_owned(),
        ..Node::default()
    }
}

/// Returns the path dependencies of the crate `owner`. They are copied together with that crate.
fn copied_dependencies(crates: &[Crate], owner: CrateId) -> Vec<CopiedCrate> {
    let mut copied = Vec::new();
    for (key, &dependency) in &crates[owner].dependencies {
        let Dependency::Local { id, is_renamed } = dependency else {
            continue;
        };
        let name = if is_renamed {
            key.replace('-', "_")
        } else {
            crates[id].name.clone()
        };
        let module_name = crate_module_name(crates, id);
        copied.push(CopiedCrate { name, module_name });
    }
    copied
}

/// Returns the names of the dependencies of the crate `owner` that cannot be copied, because they
/// have no `path`. The names are spelled as in code, with `_` instead of `-`.
fn foreign_crate_names(owner: &Crate) -> impl Iterator<Item = String> {
    owner
        .dependencies
        .iter()
        .filter(|(_, dependency)| matches!(dependency, Dependency::Foreign))
        .map(|(key, _)| key.replace('-', "_"))
}

fn folder_of(file: &Path) -> PathBuf {
    file.with_file_name("")
}

struct CrateReader<'a> {
    library: &'a mut Library,
    /// The module in `library` that gets the items of this crate's `lib.rs`.
    crate_root: NodeId,
    crate_path: &'a str,
    features: &'a BTreeSet<String>,
    dependencies: &'a [CopiedCrate],
    reader: &'a FileReader,
}

/// The file that some items are read from, and the module or `impl` that they are added to.
#[derive(Clone, Copy)]
struct Scope<'a> {
    parent: NodeId,
    file: LibraryFile<'a>,
    /// The folder that the path in a `#[path]` attribute is relative to.
    path_base: &'a Path,
    /// The folder in which `mod name;` looks for its file.
    modules_folder: &'a Path,
    /// How deeply this file is nested through `mod` and `include!`. For `lib.rs`, this is 1.
    depth: usize,
}

impl CrateReader<'_> {
    /// `outer_depth` is the depth of the file that loads this one, or 0 for `lib.rs`.
    fn read_file(
        &mut self,
        path: &Path,
        modules_folder: &Path,
        parent: NodeId,
        outer_depth: usize,
    ) -> Result<()> {
        let (text, tokens) = self.reader.code(path, outer_depth)?;
        let scope = Scope {
            parent,
            file: LibraryFile {
                path,
                text: &text,
                features: self.features,
                crate_path: self.crate_path,
                include_depth: 0,
                reader: self.reader,
            },
            path_base: &folder_of(path),
            modules_folder,
            depth: outer_depth + 1,
        };
        self.read_items(&tokens, scope)
    }

    fn read_items(&mut self, mut tokens: &[TokenTree], scope: Scope) -> Result<()> {
        while !tokens.is_empty() {
            let item = ItemTokens::first_of(tokens);
            tokens = &tokens[item.all.len()..];

            if !item.is_turned_off(self.features) {
                self.read_item(&item, scope)?;
            } else if item.is_inner_attribute() {
                // `#![cfg(test)]` turns off the rest of its module.
                break;
            }
        }
        Ok(())
    }

    /// Adds one item to the tree. An `include!` is replaced with the items of its file. An item
    /// that would not work inside a solution, such as `#![no_std]`, is skipped.
    fn read_item(&mut self, item: &ItemTokens, scope: Scope) -> Result<()> {
        let tokens = item.bare;
        if is_word(tokens.first(), "extern") && is_word(tokens.get(1), "crate") {
            // An `extern crate` item is never copied. Only `alloc` cannot be used without one, and
            // `render` writes `extern crate alloc;` into the solution's root module.
            if is_word(tokens.get(2), "alloc") {
                self.library.uses_alloc = true;
            }
            return Ok(());
        }

        if let Some(file_name) = tokens::included_file(tokens, "include") {
            let file = scope.file.path.with_file_name(file_name);
            return self.read_file(&file, &folder_of(&file), scope.parent, scope.depth);
        }

        // The crate is pasted as a module, where crate attributes such as `#![no_std]` do not work.
        // Only `#![allow(…)]` is kept, because it has the same effect in a module.
        let is_crate_attribute = item.is_inner_attribute() && scope.parent == self.crate_root;
        if is_crate_attribute && item.attribute("allow").is_none() {
            return Ok(());
        }

        self.add_item(item, scope)
    }

    fn add_item(&mut self, item: &ItemTokens, scope: Scope) -> Result<()> {
        let node = match self.library.nodes[scope.parent].kind {
            Kind::InherentImpl => classify::method(item, scope.file)?,
            _ => classify::module_item(item, scope.file, self.crate_root)?,
        };

        match node.kind {
            Kind::Use { .. } => use_items::add(self.library, scope.parent, node, self.dependencies),
            Kind::Module => {
                let module = self.library.add(scope.parent, node);
                self.read_module(module, item, scope)?;
                use_items::add_for_dependencies(self.library, module, self.dependencies);
            }
            Kind::InherentImpl => {
                let parent = self.library.add(scope.parent, node);
                let body = item.body().unwrap_or_default();
                self.read_items(&body, Scope { parent, ..scope })?;
            }
            _ => {
                self.library.add(scope.parent, node);
            }
        }
        Ok(())
    }

    /// Reads the content of a `mod` item, from its braces or from its file.
    fn read_module(&mut self, module: NodeId, item: &ItemTokens, outer: Scope) -> Result<()> {
        ensure!(
            !item.has_conditional_path(self.features),
            "{}:{}: `mod {}` gets its path from `cfg_attr`, so `judge` cannot copy it; \
             write one `#[cfg(…)] #[path = \"…\"] mod` line for each file",
            self.reader.shown(outer.file.path),
            item.all[0].span().start().line,
            self.library.module_name(module)
        );

        // For `mod flow` in `src/graph.rs`, the default folder is `src/graph/flow`. The files of
        // the inner modules of `flow` are there. A `#[path]` attribute overrides the default.
        let given_path = item
            .attribute("path")
            .and_then(Attribute::value)
            .map(|path| outer.path_base.join(path));
        let name = self.library.module_name(module).trim_start_matches("r#");
        let default_folder = outer.modules_folder.join(name);

        if let Some(body) = item.body() {
            let folder = given_path.unwrap_or(default_folder);
            let scope = Scope {
                parent: module,
                path_base: &folder,
                modules_folder: &folder,
                ..outer
            };
            return self.read_items(&body, scope);
        }

        if let Some(file) = given_path {
            return self.read_file(&file, &folder_of(&file), module, outer.depth);
        }

        let mut file = default_folder.join("mod.rs");
        if !file.exists() {
            file = default_folder.with_extension("rs");
        }
        ensure!(
            file.exists(),
            "the library declares `mod {}`, but {} is missing; \
             restore the file, or remove that `mod` line",
            self.library.module_path(module),
            self.reader.shown(&file)
        );
        self.read_file(&file, &default_folder, module, outer.depth)
    }
}
