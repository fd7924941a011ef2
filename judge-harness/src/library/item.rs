//! What an item defines, imports and mentions.

use super::tokens::{self, ItemTokens, group, inside, is_path_joint, is_sign, is_word, word};
use proc_macro2::{Delimiter, TokenTree};

pub type Path = Vec<String>;

pub struct Item {
    pub kind: Kind,
    /// As it is pasted. Of a module, what stands before its body.
    pub text: String,
    pub is_public: bool,
    pub defines: Vec<String>,
    pub imports: Vec<Import>,
    /// Each path in it, down to a lone word.
    pub mentions: Vec<Path>,
    pub macro_calls: Vec<String>,
    /// The words after a `.` or a `::`, which may be a trait's.
    pub members: Vec<String>,
}

#[derive(PartialEq)]
pub enum Kind {
    Module(usize),
    /// With its attributes and visibility, as text.
    Use {
        lead: String,
    },
    Macro {
        is_exported: bool,
    },
    Trait,
    ExternCrate,
    InnerAttribute,
    Other,
}

/// One leaf of a `use` tree.
pub struct Import {
    pub path: Path,
    /// `None` for a glob.
    pub name: Option<String>,
}

impl Item {
    pub fn new(kind: Kind, text: String, is_public: bool) -> Item {
        Item {
            kind,
            text,
            is_public,
            defines: Vec::new(),
            imports: Vec::new(),
            mentions: Vec::new(),
            macro_calls: Vec::new(),
            members: Vec::new(),
        }
    }

    /// Any item but a module.
    pub fn read(file: &str, tokens: &ItemTokens, wrapper: &str) -> Item {
        let rest = tokens.rest;
        let lead = &tokens.all[..tokens.all.len() - rest.len()];
        let kind = match word(rest.first()).as_deref() {
            None if rest.is_empty() => Kind::InnerAttribute,
            Some("use") if lead.is_empty() => Kind::Use { lead: String::new() },
            Some("use") => Kind::Use { lead: tokens::pasted(file, lead, wrapper) + " " },
            Some("macro_rules") => Kind::Macro {
                is_exported: tokens.attributes.iter().any(|it| it.name == "macro_export"),
            },
            Some("extern") if is_word(rest.get(1), "crate") => Kind::ExternCrate,
            _ if rest.iter().take(2).any(|token| is_word(Some(token), "trait")) => Kind::Trait,
            _ => Kind::Other,
        };
        let mut item = Item::new(kind, tokens::pasted(file, tokens.all, wrapper), tokens.is_public);
        item.defines = names_defined(rest);
        tokens::prune(tokens.all, &mut |kept| item.note_mentions(kept));
        item
    }

    fn note_mentions(&mut self, tokens: &[TokenTree]) {
        let mut at = 0;
        while at < tokens.len() {
            // `..name` is a range, and `.name` a field or a method.
            let before =
                |back: usize, sign: char| at >= back && is_sign(tokens.get(at - back), sign);
            let Some(first) = word(tokens.get(at)).filter(|_| !before(1, '.') || before(2, '.'))
            else {
                self.members.extend(word(tokens.get(at)));
                at += 1;
                continue;
            };
            self.members.extend(before(1, ':').then(|| first.clone()));
            at += 1;
            if first == "use" {
                let length =
                    tokens[at..].iter().take_while(|token| !is_sign(Some(token), ';')).count();
                read_use_tree(&tokens[at..at + length], Vec::new(), &mut self.imports);
                at += length;
                continue;
            }
            let mut path = vec![first];
            while is_path_joint(&tokens[at..])
                && let Some(next) = word(tokens.get(at + 2))
            {
                self.members.push(next.clone());
                path.push(next);
                at += 3;
            }
            if is_sign(tokens.get(at), '!')
                && matches!(tokens.get(at + 1), Some(TokenTree::Group(_)))
            {
                self.macro_calls.extend(path.last().cloned());
            }
            self.mentions.push(path);
        }
    }
}

fn names_defined(tokens: &[TokenTree]) -> Vec<String> {
    if let Some(TokenTree::Group(arguments)) =
        tokens.iter().find(|token| matches!(token, TokenTree::Group(_)))
        && is_macro_call(tokens)
    {
        // What a macro makes is unknown, but its arguments are likely names.
        let words = inside(arguments).into_iter().filter_map(|token| word(Some(&token)));
        return words.filter(|word| word.starts_with(char::is_uppercase)).collect();
    }
    const LEADS: [&str; 15] = [
        "fn",
        "struct",
        "enum",
        "union",
        "trait",
        "type",
        "const",
        "static",
        "mut",
        "unsafe",
        "async",
        "extern",
        "crate",
        "macro_rules",
        "auto",
    ];
    let mut words = tokens.iter().filter_map(|token| word(Some(token)));
    let name = words.find(|word| !LEADS.contains(&word.as_str()));
    name.filter(|name| name != "impl" && name != "use").into_iter().collect()
}

fn is_macro_call(tokens: &[TokenTree]) -> bool {
    let is_in_path = |token: &&TokenTree| word(Some(token)).is_some() || is_sign(Some(token), ':');
    let path = tokens.iter().take_while(is_in_path).count();
    is_sign(tokens.get(path), '!') && matches!(tokens.get(path + 1), Some(TokenTree::Group(_)))
}

fn read_use_tree(tokens: &[TokenTree], mut path: Path, imports: &mut Vec<Import>) {
    let mut alias = None;
    for (at, token) in tokens.iter().enumerate() {
        if let Some(branches) = group(Some(token), Delimiter::Brace) {
            for branch in inside(branches)
                .split(|token| is_sign(Some(token), ','))
                .filter(|it| !it.is_empty())
            {
                read_use_tree(branch, path.clone(), imports);
            }
            return;
        }
        match word(Some(token)) {
            None if is_sign(Some(token), '*') => return imports.push(Import { path, name: None }),
            Some(name) if name == "as" => {
                alias = word(tokens.get(at + 1));
                break;
            }
            Some(name) if name != "self" || path.is_empty() => path.push(name),
            _ => {}
        }
    }
    let name = alias.or(path.last().cloned());
    imports.extend(name.map(|name| Import { path, name: Some(name) }));
}
