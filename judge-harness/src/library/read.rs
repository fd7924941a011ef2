//! Reads the library's files into nodes.

use super::crates::Crate;
use super::paste::{self, LibraryFile};
use super::tokens::{
    self, Attribute, ItemTokens, group, inside, is_keyword, is_sign, is_word, word,
};
use super::words::{Import, Names};
use super::{Id, Kind, Library, Line, Node, ROOT};
use crate::text::BOM;
use anyhow::{Result, ensure};
use proc_macro2::{Delimiter, TokenTree};
use std::path::Path;

/// Deeper than any real library, so that a `#[path]` or an `include!` that leads in a circle ends.
const DEEPEST: usize = 32;

/// Where some items are read from, and what they go into.
#[derive(Clone, Copy)]
struct Scope<'a> {
    crate_root: Id,
    /// What its code calls each crate that it depends on, and that crate's module in the copy.
    dependencies: &'a [(String, String)],
    parent: Id,
    file: LibraryFile<'a>,
    /// What `#[path]` starts from.
    own_folder: &'a Path,
    /// Where the files of inner modules are.
    children: &'a Path,
    depth: usize,
}

/// The first crate is the root, and each other one a module in it.
pub fn library(crates: &[Crate]) -> Result<Library> {
    let mut library = Library {
        name: crates[0].name.clone(),
        ..Library::default()
    };
    library.nodes.push(Node {
        kind: Kind::Module,
        is_public: true,
        ..Node::default()
    });
    let module_name = |index: usize| format!("crate{index}_{}", crates[index].name);
    for (index, this) in crates.iter().enumerate().rev() {
        let mut dependencies = Vec::new();
        for (key, &other) in &this.dependencies {
            let name = key.replace('-', "_");
            match other {
                Some(other) if this.renamed.contains(key) => {
                    dependencies.push((name, module_name(other)))
                }
                Some(other) => dependencies.push((crates[other].name.clone(), module_name(other))),
                None => library.foreign_crates.push(name),
            }
        }
        let (mut crate_root, mut crate_path) = (ROOT, format!("crate::{}", library.name));
        if index > 0 {
            let (name, file) = (module_name(index), this.root_file.clone());
            crate_path += &format!("::{name}");
            let lines = vec![Line {
                text: format!("pub mod {name}"),
                number: 1,
                is_in_string: false,
            }];
            let node = Node {
                kind: Kind::Module,
                defines: vec![name],
                lines,
                file,
                ..Node::default()
            };
            crate_root = library.add(ROOT, node);
        }
        let (path, folder) = (&this.root_file, &this.root_file.with_file_name(""));
        let scope = Scope {
            crate_root,
            dependencies: &dependencies,
            parent: crate_root,
            file: LibraryFile {
                path,
                text: "",
                features: &this.features,
                crate_path: &crate_path,
            },
            own_folder: folder,
            children: folder,
            depth: 0,
        };
        library.read_file(path, folder, scope)?;
        library.import_dependencies(scope);
    }
    Ok(library)
}

impl Library {
    fn add(&mut self, parent: Id, node: Node) -> Id {
        let (id, outer) = (self.nodes.len(), &mut self.nodes[parent]);
        let module = if outer.kind == Kind::Module {
            parent
        } else {
            outer.module
        };
        outer.children.push(id);
        self.nodes.push(Node {
            parent,
            module,
            ..node
        });
        id
    }

    fn read_file(&mut self, path: &Path, children: &Path, outer: Scope) -> Result<()> {
        ensure!(
            outer.depth < DEEPEST,
            "{} includes itself; correct it",
            path.display()
        );
        let text = &paste::read_utf8(path)?
            .trim_start_matches(BOM)
            .replace("\r\n", "\n");
        let (file, own_folder) = (
            LibraryFile {
                path,
                text,
                ..outer.file
            },
            &path.with_file_name(""),
        );
        let scope = Scope {
            file,
            own_folder,
            children,
            depth: outer.depth + 1,
            ..outer
        };
        self.read_items(&tokens::lex_file(text, path)?, scope)
    }

    fn read_items(&mut self, mut rest: &[TokenTree], scope: Scope) -> Result<()> {
        while !rest.is_empty() {
            let item = ItemTokens::first_of(rest);
            rest = &rest[item.all.len()..];
            let is_inner_attribute = item.rest.is_empty();
            if item.is_off(scope.file.features) {
                // `#![cfg(test)]` takes the rest of its module with it.
                if is_inner_attribute {
                    break;
                }
            } else if is_word(item.rest.first(), "extern") && is_word(item.rest.get(1), "crate") {
                self.uses_alloc |= is_word(item.rest.get(2), "alloc");
            } else if let Some(name) = tokens::included(item.rest, "include") {
                let file = scope.file.path.with_file_name(name);
                self.read_file(&file, &file.with_file_name(""), scope)?;
            } else if is_inner_attribute
                && scope.parent == scope.crate_root
                && item.attribute("allow").is_none()
            {
                // Of a crate's own attributes, only `allow` means the same in a module.
            } else {
                self.read_item(&item, scope)?;
            }
        }
        Ok(())
    }

    fn read_item(&mut self, item: &ItemTokens, scope: Scope) -> Result<()> {
        let is_in_impl = self.nodes[scope.parent].kind == Kind::Impl;
        let kind = if is_in_impl {
            Kind::Method
        } else {
            kind_of(item, scope.crate_root)
        };
        let head = || scope.file.paste(&item.all[..item.all.len() - 1]);
        let has_children = matches!(kind, Kind::Module | Kind::Impl);
        let lines = if has_children {
            head()?
        } else {
            scope.file.paste(item.all)?
        };
        let words = words_of(&lines);
        let mut header = match kind {
            Kind::Impl | Kind::MacroCall => words.paths.clone(),
            Kind::TraitImpl => words_of(&head()?).paths,
            _ => Default::default(),
        };
        header.retain(|path| !words.macro_calls.contains(&path[path.len() - 1]));
        let (defines, file) = (
            names_defined(&kind, item.rest, &words),
            scope.file.path.to_owned(),
        );
        let is_public = item.is_public;
        let mut node = Node {
            kind,
            is_public,
            defines,
            file,
            lines,
            words,
            header,
            ..Node::default()
        };

        if let Kind::Use { lead } = &mut node.kind {
            let lines = scope
                .file
                .paste(&item.all[..item.all.len() - item.rest.len()])?;
            *lead = joined(&lines) + " ";
            self.add_use(node, scope);
            return Ok(());
        }
        let inner = Scope {
            parent: self.add(scope.parent, node),
            ..scope
        };
        match (
            &self.nodes[inner.parent].kind,
            group(item.rest.last(), Delimiter::Brace),
        ) {
            (Kind::Impl, Some(body)) => self.read_items(&inside(body), inner),
            (Kind::Module, _) => self.read_module(item, inner),
            _ => Ok(()),
        }
    }

    fn read_module(&mut self, item: &ItemTokens, scope: Scope) -> Result<()> {
        let given = item.attribute("path").and_then(Attribute::text);
        let given = given.map(|path| scope.own_folder.join(path));
        let folder = scope
            .children
            .join(self.nodes[scope.parent].defines[0].trim_start_matches("r#"));
        if let Some(body) = group(item.rest.last(), Delimiter::Brace) {
            let folder = &given.unwrap_or(folder);
            self.read_items(
                &inside(body),
                Scope {
                    own_folder: folder,
                    children: folder,
                    ..scope
                },
            )?;
        } else if let Some(file) = given {
            self.read_file(&file, &file.with_file_name(""), scope)?;
        } else {
            let within = Some(folder.join("mod.rs")).filter(|file| file.exists());
            let file = within.unwrap_or(folder.with_extension("rs"));
            let (name, path) = (self.path(scope.parent), file.display());
            ensure!(
                file.exists(),
                "the library declares `mod {name}`, but {path} is missing; restore it"
            );
            self.read_file(&file, &folder, scope)?;
        }
        self.import_dependencies(scope);
        Ok(())
    }

    /// A leaf that starts with a dependency is rewritten to lead to its module.
    fn add_use(&mut self, mut node: Node, scope: Scope) {
        let mut imports = std::mem::take(&mut node.words.imports);
        for import in &mut imports {
            if let Some((_, module)) = scope.dependencies.iter().find(|it| it.0 == import.path[0]) {
                import
                    .path
                    .splice(..1, ["crate".to_owned(), self.name.clone(), module.clone()]);
                node.lines.iter_mut().for_each(|line| line.text.clear());
            }
        }
        let (is_public, id) = (node.is_public, self.add(scope.parent, node));
        for import in imports {
            // A trait that is imported `as _` is still found by its name.
            let is_unnamed = import.name.as_deref() == Some("_");
            let name = if is_unnamed {
                import.path.last()
            } else {
                import.name.as_ref()
            };
            let defines = Vec::from_iter(name.cloned());
            self.add(
                id,
                Node {
                    kind: Kind::Leaf(import),
                    is_public,
                    defines,
                    ..Node::default()
                },
            );
        }
    }

    /// Any module may name a crate without importing it. In the copy that takes a `use`.
    fn import_dependencies(&mut self, scope: Scope) {
        for (name, module) in scope.dependencies {
            let is_imported = self.leaves(scope.parent).any(|(_, import)| {
                import.name.as_ref() == Some(name) && import.path.last() == Some(module)
            });
            let mut children = self.nodes[scope.parent]
                .children
                .iter()
                .map(|&id| &self.nodes[id]);
            if is_imported || children.any(|it| it.kind == Kind::Module && it.defines[0] == *name) {
                continue;
            }
            let is_public = scope.parent == ROOT;
            let lead = if is_public { "pub " } else { "" }.to_owned();
            let mut node = Node {
                kind: Kind::Use { lead },
                is_public,
                ..Node::default()
            };
            node.words.imports.push(Import {
                path: vec![name.clone()],
                name: Some(name.clone()),
            });
            self.add_use(node, scope);
        }
    }
}

fn joined(lines: &[Line]) -> String {
    lines
        .iter()
        .map(|line| &line.text[..])
        .collect::<Vec<&str>>()
        .join("\n")
}

fn words_of(lines: &[Line]) -> Names {
    Names::of(&tokens::lex(&joined(lines)).unwrap_or_default())
}

fn kind_of(item: &ItemTokens, crate_root: Id) -> Kind {
    let tokens = item.rest;
    let starts_with = |name: &str| {
        tokens
            .iter()
            .take(2)
            .any(|token| is_word(Some(token), name))
    };
    // `for<'a>` belongs to a bound.
    let has_trait = (0..tokens.len()).any(|at| {
        is_word(tokens.get(at), "for")
            && !(is_sign(tokens.get(at + 1), '<') && is_sign(tokens.get(at.wrapping_sub(1)), ':'))
    });
    match word(tokens.first()).as_deref() {
        None if tokens.is_empty() => Kind::InnerAttribute,
        Some("mod") if word(tokens.get(1)).is_some_and(|name| !is_keyword(&name)) => Kind::Module,
        Some("use") => Kind::Use {
            lead: String::new(),
        },
        Some("macro_rules") => Kind::Macro {
            exported_from: item.attribute("macro_export").map(|_| crate_root),
        },
        Some(first) if !is_keyword(first) && first != "union" => Kind::MacroCall,
        _ if starts_with("trait") => Kind::Trait,
        _ if starts_with("impl") && has_trait => Kind::TraitImpl,
        _ if starts_with("impl") => Kind::Impl,
        _ => Kind::Other,
    }
}

fn names_defined(kind: &Kind, tokens: &[TokenTree], words: &Names) -> Vec<String> {
    let last_group = tokens
        .iter()
        .rfind(|token| matches!(token, TokenTree::Group(_)));
    match (kind, last_group) {
        (Kind::Impl | Kind::TraitImpl | Kind::Use { .. }, _) => Vec::new(),
        // What a macro makes is unknown, but its arguments are likely names.
        (Kind::MacroCall, Some(TokenTree::Group(arguments))) => {
            let widths = ["size", "8", "16", "32", "64", "128"];
            let is_type = |name: &str| widths.contains(&name.trim_start_matches(['i', 'u', 'f']));
            let arguments = inside(arguments)
                .into_iter()
                .filter_map(|token| word(Some(&token)));
            let names = arguments.chain(words.declared.iter().cloned());
            names
                .filter(|name| !is_type(name) && !is_keyword(name))
                .collect()
        }
        (Kind::Method, _) if is_sign(tokens.get(1), '!') => Vec::new(),
        _ => {
            // The first word is a keyword, even where it is `union`.
            let mut names = tokens.iter().skip(1).filter_map(|token| word(Some(token)));
            let name = names.find(|name| !is_keyword(name) && name != "mut");
            // An `extern` block has no name of its own.
            name.map_or_else(|| Vec::from_iter(words.declared.clone()), |name| vec![name])
        }
    }
}
