//! What some code declares, imports and mentions.

use super::tokens::{group, inside, is_keyword, is_path_joint, is_sign, word};
use proc_macro2::{Delimiter, TokenTree};
use std::collections::BTreeSet;

pub type Path = Vec<String>;

#[derive(Default)]
pub struct Names {
    /// Down to a lone word.
    pub paths: BTreeSet<Path>,
    pub macro_calls: BTreeSet<String>,
    /// The words after a `.` or a `::`, which may be a trait's.
    pub members: BTreeSet<String>,
    /// The words after `fn`, `struct` and the like.
    pub declared: BTreeSet<String>,
    pub imports: Vec<Import>,
}

/// One leaf of a `use` tree.
#[derive(Clone, PartialEq)]
pub struct Import {
    pub path: Path,
    /// `None` for a glob.
    pub name: Option<String>,
}

impl Names {
    /// At any depth.
    pub fn of(tokens: &[TokenTree]) -> Names {
        let mut words = Names::default();
        words.add(tokens);
        words
    }

    fn add(&mut self, tokens: &[TokenTree]) {
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            // `..name` is a range, and `.name` a field or a method.
            let before =
                |back: usize, sign: char| at >= back && is_sign(tokens.get(at - back), sign);
            let (is_member, follows_joint) = (
                before(1, '.') && !before(2, '.'),
                before(1, ':') && before(2, ':'),
            );
            at += 1;
            match token {
                TokenTree::Group(group) => self.add(&inside(group)),
                TokenTree::Literal(literal) => self.add_format_names(&literal.to_string()),
                TokenTree::Punct(_) => {}
                TokenTree::Ident(name) if is_member => drop(self.members.insert(name.to_string())),
                TokenTree::Ident(name) if name == "use" => {
                    let length = tokens[at..]
                        .iter()
                        .take_while(|token| !is_sign(Some(token), ';'))
                        .count();
                    read_use_tree(&tokens[at..at + length], Vec::new(), &mut self.imports);
                    at += length;
                }
                TokenTree::Ident(name) => {
                    let mut path = vec![name.to_string()];
                    if is_keyword(&path[0]) && !["impl", "mod", "extern"].contains(&&path[0][..]) {
                        let after_keyword = at + usize::from(name == "macro_rules");
                        self.declared.extend(word(tokens.get(after_keyword)));
                    }
                    while is_path_joint(&tokens[at..])
                        && let Some(next) = word(tokens.get(at + 2))
                    {
                        path.push(next);
                        at += 3;
                    }
                    self.members
                        .extend(path.iter().skip(usize::from(!follows_joint)).cloned());
                    if is_sign(tokens.get(at), '!')
                        && matches!(tokens.get(at + 1), Some(TokenTree::Group(_)))
                    {
                        self.macro_calls.extend(path.last().cloned());
                    }
                    self.paths.insert(path);
                }
            }
        }
    }

    /// As in `"{NAME:WIDTH$}"`.
    fn add_format_names(&mut self, literal: &str) {
        for (inside, _) in literal
            .split('{')
            .skip(1)
            .filter_map(|rest| rest.split_once('}'))
        {
            let names = inside.split(|c: char| !c.is_alphanumeric() && c != '_');
            self.paths.extend(
                names
                    .filter(|it| !it.is_empty())
                    .map(|it| vec![it.to_owned()]),
            );
        }
    }
}

fn read_use_tree(tokens: &[TokenTree], mut path: Path, imports: &mut Vec<Import>) {
    let mut alias = None;
    for (at, token) in tokens.iter().enumerate() {
        if let Some(branches) = group(Some(token), Delimiter::Brace) {
            let branches = inside(branches);
            for branch in branches
                .split(|token| is_sign(Some(token), ','))
                .filter(|it| !it.is_empty())
            {
                read_use_tree(branch, path.clone(), imports);
            }
            return;
        }
        match word(Some(token)) {
            None if is_sign(Some(token), '*') && !path.is_empty() => {
                return imports.push(Import { path, name: None });
            }
            Some(name) if name == "as" => {
                alias = word(tokens.get(at + 1));
                break;
            }
            Some(name) if name != "self" || path.is_empty() => path.push(name),
            _ => {}
        }
    }
    if let Some(last) = path.last() {
        imports.push(Import {
            name: Some(alias.unwrap_or(last.clone())),
            path,
        });
    }
}
