//! Reads the library's files into nodes, each with its text as it will be pasted.

use super::crates::Crate;
use super::tokens::{
    self, Attribute, ItemTokens, group, inside, is_keyword, is_path_joint, is_sign, is_word, span,
    word,
};
use super::words::{Import, Words};
use super::{Id, Kind, Library, Line, Node, ROOT};
use crate::files;
use anyhow::{Context, Result, anyhow, ensure};
use proc_macro2::{Delimiter, Literal, TokenTree};
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// Deeper than any real library, so that a `#[path]` or an `include!` that leads in a circle ends.
const DEEPEST: usize = 32;

/// Where some items are read from, and what they go into.
#[derive(Clone)]
struct Scope<'a> {
    own_crate: &'a Crate,
    crate_root: Id,
    /// What its code calls each crate that it depends on, and that crate's module in the copy.
    dependencies: &'a [(String, String)],
    parent: Id,
    file: usize,
    text: &'a str,
    /// What `#[path]` starts from.
    own_folder: PathBuf,
    /// Where the files of inner modules are.
    children: PathBuf,
    depth: usize,
}

pub fn library(crates: &[Crate]) -> Result<Library> {
    let mut library = Library { name: crates[0].name.clone(), ..Library::default() };
    library.nodes.push(Node { kind: Kind::Module, is_public: true, ..Node::default() });
    let module_name = |index: usize| {
        let is_twin = crates[..index].iter().any(|other| other.name == crates[index].name);
        format!(
            "crate_{}{}",
            crates[index].name,
            if is_twin { index.to_string() } else { String::new() }
        )
    };
    for (index, own_crate) in crates.iter().enumerate().rev() {
        let mut dependencies = Vec::new();
        for (key, &other) in &own_crate.dependencies {
            let name = other
                .filter(|_| !own_crate.renamed.contains(key))
                .map_or(key.replace('-', "_"), |it| crates[it].name.clone());
            match other {
                Some(other) => dependencies.push((name, module_name(other))),
                None => drop(library.foreign_crates.insert(name)),
            }
        }
        let mut parent = ROOT;
        if index > 0 {
            let lines = vec![Line {
                text: format!("pub mod {}", module_name(index)),
                number: 1,
                is_in_string: false,
            }];
            let (defines, file) = (vec![module_name(index)], library.files.len());
            parent = library
                .add(ROOT, Node { kind: Kind::Module, defines, lines, file, ..Node::default() });
        }
        let (own_folder, children) = Default::default();
        let scope = Scope {
            own_crate,
            crate_root: parent,
            dependencies: &dependencies,
            parent,
            file: 0,
            text: "",
            own_folder,
            children,
            depth: 0,
        };
        library.read_file(&own_crate.root_file, own_crate.root_file.with_file_name(""), &scope)?;
        library.import_dependencies(&scope);
    }
    Ok(library)
}

impl Library {
    fn add(&mut self, parent: Id, node: Node) -> Id {
        let id = self.nodes.len();
        let module = if self.nodes[parent].kind == Kind::Module {
            parent
        } else {
            self.nodes[parent].module
        };
        self.nodes[parent].children.push(id);
        self.nodes.push(Node { parent, module, ..node });
        id
    }

    fn read_file(&mut self, file: &Path, children: PathBuf, outer: &Scope) -> Result<()> {
        let path = file.display();
        ensure!(outer.depth < DEEPEST, "{path} includes itself; correct it");
        let text = fs::read_to_string(file).map_err(files::reading(file))?;
        let text = &text.trim_start_matches(crate::text::BOM).replace("\r\n", "\n");
        let tokens = tokens::lex(text).map_err(|error| {
            anyhow!(
                "{path}:{}: a bracket, string or comment is not closed; correct it",
                error.span().start().line
            )
        })?;
        let (own_folder, depth) = (file.with_file_name(""), outer.depth + 1);
        let scope =
            Scope { file: self.files.len(), text, own_folder, children, depth, ..outer.clone() };
        self.files.push(file.to_owned());
        self.read_items(&tokens, &scope)
    }

    fn read_items(&mut self, mut rest: &[TokenTree], scope: &Scope) -> Result<()> {
        while !rest.is_empty() {
            let item = ItemTokens::first_of(rest);
            rest = &rest[item.all.len()..];
            match (item.is_off(&scope.own_crate.features), item.rest) {
                // `#![cfg(test)]` takes the rest of its module with it.
                (true, []) => break,
                (true, _) => {}
                // Of a crate's own attributes, only these mean the same in a module.
                (_, [])
                    if scope.parent == scope.crate_root && item.attribute("allow").is_none() => {}
                (_, tokens)
                    if is_word(tokens.first(), "extern") && is_word(tokens.get(1), "crate") =>
                {
                    self.uses_alloc |= is_word(tokens.get(2), "alloc");
                }
                (_, tokens)
                    if self.nodes[scope.parent].kind == Kind::Module
                        && tokens::included(tokens, "include").is_some() =>
                {
                    let file = self.files[scope.file]
                        .with_file_name(tokens::included(tokens, "include").unwrap_or_default());
                    self.read_file(&file, file.with_file_name(""), scope)?;
                }
                _ => self.read_item(&item, scope)?,
            }
        }
        Ok(())
    }

    fn read_item(&mut self, item: &ItemTokens, scope: &Scope) -> Result<()> {
        let kind = kind_of(item, scope, self.nodes[scope.parent].kind == Kind::Impl);
        let has_children = matches!(kind, Kind::Module | Kind::Impl);
        let lines = self.paste(&item.all[..item.all.len() - usize::from(has_children)], scope)?;
        let mut words = Words::of(&tokens::lex(&joined(&lines)).unwrap_or_default());
        let mut header = match kind {
            Kind::Impl | Kind::MacroCall => Vec::from_iter(words.paths.clone()),
            Kind::TraitImpl => {
                let head = joined(&self.paste(&item.all[..item.all.len() - 1], scope)?);
                Vec::from_iter(Words::of(&tokens::lex(&head).unwrap_or_default()).paths)
            }
            _ => Vec::new(),
        };
        header.retain(|path| !words.macro_calls.contains(&path[path.len() - 1]));
        let defines = names_defined(&kind, item.rest, &words);
        let mut node = Node {
            is_public: item.is_public,
            defines,
            file: scope.file,
            header,
            ..Node::default()
        };
        if let Kind::Use { .. } = kind {
            let lead = &item.all[..item.all.len() - item.rest.len()];
            let lead = if lead.is_empty() {
                String::new()
            } else {
                joined(&self.paste(lead, scope)?) + " "
            };
            self.add_use(
                scope,
                Node { kind: Kind::Use { lead }, lines, ..node },
                std::mem::take(&mut words.imports),
            );
            return Ok(());
        }
        (node.kind, node.lines, node.words) = (kind, lines, words);
        let id = self.add(scope.parent, node);
        let (inner, body) =
            (Scope { parent: id, ..scope.clone() }, group(item.rest.last(), Delimiter::Brace));
        match (&self.nodes[id].kind, body) {
            (Kind::Impl, Some(body)) => self.read_items(&inside(body), &inner),
            (Kind::Module, _) => self.read_module(item, inner),
            _ => Ok(()),
        }
    }

    fn read_module(&mut self, item: &ItemTokens, scope: Scope) -> Result<()> {
        let given = item.attribute("path").and_then(Attribute::text);
        let folder =
            scope.children.join(self.nodes[scope.parent].defines[0].trim_start_matches("r#"));
        let (beside, within) = (folder.with_extension("rs"), folder.join("mod.rs"));
        match (
            group(item.rest.last(), Delimiter::Brace),
            given.map(|path| scope.own_folder.join(path)),
        ) {
            (Some(body), given) => {
                let folder = given.unwrap_or(folder);
                self.read_items(
                    &inside(body),
                    &Scope { own_folder: folder.clone(), children: folder, ..scope.clone() },
                )?
            }
            (None, Some(file)) => self.read_file(&file, file.with_file_name(""), &scope)?,
            (None, None) if within.exists() => self.read_file(&within, folder, &scope)?,
            (None, None) => {
                let name = self.path(scope.parent);
                ensure!(
                    beside.exists(),
                    "the library declares `mod {name}`, but {} is missing; restore it",
                    beside.display()
                );
                self.read_file(&beside, folder, &scope)?
            }
        }
        self.import_dependencies(&scope);
        Ok(())
    }

    /// A leaf that starts with a dependency is rewritten to lead to its module.
    fn add_use(&mut self, scope: &Scope, mut node: Node, mut imports: Vec<Import>) {
        for import in &mut imports {
            if let Some((_, module)) =
                scope.dependencies.iter().find(|(name, _)| *name == import.path[0])
            {
                import.path.splice(..1, ["crate".to_owned(), self.name.clone(), module.clone()]);
                node.lines.truncate(1);
                node.lines.iter_mut().for_each(|line| line.text.clear());
            }
        }
        let (is_public, id) = (node.is_public, self.add(scope.parent, node));
        for import in imports {
            // A trait that is imported `as _` is still found by its name.
            let name = import
                .name
                .as_ref()
                .and_then(|name| if name == "_" { import.path.last() } else { Some(name) });
            let defines = Vec::from_iter(name.cloned());
            self.add(id, Node { kind: Kind::Leaf(import), is_public, defines, ..Node::default() });
        }
    }

    /// Any module may name a crate without importing it. In the copy that takes a `use`.
    fn import_dependencies(&mut self, scope: &Scope) {
        for (name, module) in scope.dependencies {
            let is_imported = |(_, import): (Id, &Import)| {
                import.name.as_ref() == Some(name) && import.path.last() == Some(module)
            };
            let is_module = |&child: &Id| {
                self.nodes[child].kind == Kind::Module && self.nodes[child].defines[0] == *name
            };
            if !self.leaves(scope.parent).any(is_imported)
                && !self.nodes[scope.parent].children.iter().any(is_module)
            {
                let is_public = scope.parent == ROOT;
                let lead = if is_public { "pub " } else { "" }.to_owned();
                let import = Import { path: vec![name.clone()], name: Some(name.clone()) };
                self.add_use(
                    scope,
                    Node { kind: Kind::Use { lead }, is_public, ..Node::default() },
                    vec![import],
                );
            }
        }
    }

    /// The lines of some tokens after [`Library::edit`]. Those that it empties go.
    fn paste(&self, tokens: &[TokenTree], scope: &Scope) -> Result<Vec<Line>> {
        let mut edits = Edits::default();
        self.edit(tokens, scope, Within::Code, &mut edits)?;
        let Range { start, end } = span(tokens);
        let before = &scope.text[scope.text[..start].rfind('\n').map_or(0, |at| at + 1)..start];
        let (mut text, mut at) =
            (if before.trim().is_empty() { before } else { "" }.to_owned(), start);
        for (range, replacement) in edits.changes {
            // Line ends stay, so that each line keeps its number.
            let line_ends = "\n".repeat(scope.text[range.clone()].matches('\n').count());
            text += &[&scope.text[at..range.start], &replacement, &line_ends].concat();
            at = range.end;
        }
        text += &scope.text[at..end];
        let pairs = text.split('\n').zip(scope.text[start..end].split('\n'));
        let lines =
            (tokens[0].span().start().line..).zip(pairs).filter_map(|(number, (new, old))| {
                let is_in_string = edits.string_lines.contains(&number);
                (is_in_string || !new.trim().is_empty() || old.trim().is_empty()).then(|| Line {
                    text: new.to_owned(),
                    number,
                    is_in_string,
                })
            });
        Ok(lines.collect())
    }

    /// Drops docs and what is turned off, settles features, puts included files in place, and leads
    /// `crate::` into the copy.
    fn edit(
        &self,
        tokens: &[TokenTree],
        scope: &Scope,
        within: Within,
        edits: &mut Edits,
    ) -> Result<()> {
        let mut at = 0;
        while at < tokens.len() {
            if let Some((count, text)) = self.replacement(&tokens[at..], scope, within)? {
                edits.changes.push((span(&tokens[at..at + count]), text));
                at += count;
                continue;
            }
            let back = |count: usize| tokens.get(at.wrapping_sub(count));
            let is_call = is_sign(back(1), '!') && word(back(2)).is_some();
            match &tokens[at] {
                TokenTree::Group(group) => {
                    let within = match word(back(1 + usize::from(is_call))).as_deref() {
                        Some("cfg" | "cfg_attr") => Within::Condition,
                        _ if is_call && within == Within::Code => Within::MacroInput,
                        _ => within,
                    };
                    self.edit(&inside(group), scope, within, edits)?;
                }
                TokenTree::Literal(literal) => edits
                    .string_lines
                    .extend(literal.span().start().line + 1..=literal.span().end().line),
                _ => {}
            }
            at += 1;
        }
        Ok(())
    }

    /// How many of the first tokens to replace, and with what.
    fn replacement(
        &self,
        tokens: &[TokenTree],
        scope: &Scope,
        within: Within,
    ) -> Result<Option<(usize, String)>> {
        let features = &scope.own_crate.features;
        if let Some(attribute) = Attribute::starting(tokens).filter(|_| within == Within::Code) {
            let item = ItemTokens::first_of(tokens);
            let is_off =
                item.is_off(features) && word(item.rest.first()).is_some_and(|it| is_keyword(&it));
            let count = if is_off {
                Some(item.all.len())
            } else {
                attribute.is_left_out().then_some(attribute.tokens)
            };
            return Ok(count.map(|count| (count, String::new())));
        }
        let Some(first) = word(tokens.first()) else { return Ok(None) };
        if first == "crate" && is_path_joint(&tokens[1..]) {
            let path = ["crate", &self.name, &self.path(scope.crate_root)].join("::");
            return Ok(Some((1, path.trim_end_matches("::").to_owned())));
        }
        if within == Within::Condition
            && first == "feature"
            && let Some(name) = tokens::string(tokens.get(2))
        {
            return Ok(Some((
                3,
                if features.contains(&name) { "all()" } else { "any()" }.to_owned(),
            )));
        }
        let Some(name) = tokens::included(tokens, &first).filter(|_| first.starts_with("include"))
        else {
            return Ok(None);
        };
        let file = self.files[scope.file].with_file_name(name);
        let bytes = fs::read(&file).map_err(files::reading(&file))?;
        let text = || {
            str::from_utf8(&bytes)
                .with_context(|| format!("{} is not UTF-8; save it so", file.display()))
        };
        Ok(match first.as_str() {
            "include_bytes" => Some((3, Literal::byte_string(&bytes).to_string())),
            "include_str" => Some((3, Literal::string(text()?).to_string())),
            "include" => {
                text()?.parse::<proc_macro2::TokenStream>().ok().map(|it| (3, format!("({it})")))
            }
            _ => None,
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Code,
    /// A macro may want the docs that it is given.
    MacroInput,
    Condition,
}

#[derive(Default)]
struct Edits {
    /// In the order of the text.
    changes: Vec<(Range<usize>, String)>,
    string_lines: Vec<usize>,
}

fn joined(lines: &[Line]) -> String {
    lines.iter().map(|line| &line.text[..]).collect::<Vec<&str>>().join("\n")
}

fn kind_of(item: &ItemTokens, scope: &Scope, is_in_impl: bool) -> Kind {
    let tokens = item.rest;
    let starts_with = |name: &str| tokens.iter().take(2).any(|token| is_word(Some(token), name));
    // `for<'a>` belongs to a bound.
    let has_trait = (0..tokens.len()).any(|at| {
        is_word(tokens.get(at), "for")
            && !(is_sign(tokens.get(at + 1), '<') && is_sign(tokens.get(at.wrapping_sub(1)), ':'))
    });
    match word(tokens.first()).as_deref() {
        _ if is_in_impl => Kind::Method,
        None if tokens.is_empty() => Kind::InnerAttribute,
        Some("mod") if word(tokens.get(1)).is_some() => Kind::Module,
        Some("use") => Kind::Use { lead: String::new() },
        Some("macro_rules") => {
            Kind::Macro { exported_from: item.attribute("macro_export").map(|_| scope.crate_root) }
        }
        Some(first) if !is_keyword(first) => Kind::MacroCall,
        _ if starts_with("trait") => Kind::Trait,
        _ if starts_with("impl") => {
            if has_trait {
                Kind::TraitImpl
            } else {
                Kind::Impl
            }
        }
        _ => Kind::Other,
    }
}

fn names_defined(kind: &Kind, tokens: &[TokenTree], words: &Words) -> Vec<String> {
    let mut names = tokens.iter().filter_map(|token| word(Some(token)));
    match (kind, tokens.iter().rfind(|token| matches!(token, TokenTree::Group(_)))) {
        (Kind::Impl | Kind::TraitImpl | Kind::Use { .. }, _) => Vec::new(),
        // What a macro makes is unknown, but its arguments are likely names.
        (Kind::MacroCall, Some(TokenTree::Group(arguments))) => {
            let is_type = |name: &str| {
                ["size", "8", "16", "32", "64", "128"]
                    .contains(&name.trim_start_matches(['i', 'u', 'f']))
            };
            let arguments = inside(arguments).into_iter().filter_map(|token| word(Some(&token)));
            arguments
                .chain(words.declared.iter().cloned())
                .filter(|name| !is_type(name) && !is_keyword(name))
                .collect()
        }
        (Kind::Method, _) if is_sign(tokens.get(1), '!') => Vec::new(),
        // An `extern` block.
        (Kind::Other, _) if names.clone().all(|name| is_keyword(&name)) => {
            Vec::from_iter(words.declared.clone())
        }
        _ => Vec::from_iter(names.find(|name| !is_keyword(name) && name != "mut")),
    }
}
