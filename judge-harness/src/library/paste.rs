//! Turns a piece of a library file into the text that works inside a solution.

use super::Line;
use super::tokens::{
    self, Attribute, ItemTokens, inside, is_keyword, is_path_joint, is_sign, span, word,
};
use crate::files;
use anyhow::{Result, anyhow};
use proc_macro2::{Literal, TokenStream, TokenTree};
use std::collections::BTreeSet;
use std::fs;
use std::ops::Range;
use std::path::Path;

#[derive(Clone, Copy)]
pub struct LibraryFile<'a> {
    pub path: &'a Path,
    pub text: &'a str,
    pub features: &'a BTreeSet<String>,
    /// What its `crate` becomes, such as `crate::library`.
    pub crate_path: &'a str,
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
    /// The numbers of the lines that continue a string.
    string_lines: BTreeSet<usize>,
}

pub fn read_utf8(file: &Path) -> Result<String> {
    let bytes = fs::read(file).map_err(files::reading(file))?;
    String::from_utf8(bytes)
        .map_err(|_| anyhow!("{} is not UTF-8; save it as UTF-8", file.display()))
}

impl LibraryFile<'_> {
    /// The lines of some of its tokens, without docs and what is turned off, with features settled,
    /// included files in place, and `crate::` leading into the copy.
    pub fn paste(&self, tokens: &[TokenTree]) -> Result<Vec<Line>> {
        let Some(first) = tokens.first() else {
            return Ok(Vec::new());
        };
        let mut edits = Edits::default();
        self.find_edits(tokens, Within::Code, &mut edits)?;
        let Range { start, end } = span(tokens);
        let indentation = self.text[..start]
            .rsplit('\n')
            .next()
            .filter(|it| it.trim().is_empty());
        let (mut text, mut at) = (indentation.unwrap_or("").to_owned(), start);
        for (range, replacement) in edits.changes {
            // Line ends stay, so that each line keeps its number.
            let line_ends = "\n".repeat(self.text[range.clone()].matches('\n').count());
            text.extend([&self.text[at..range.start], &replacement, &line_ends]);
            at = range.end;
        }
        text += &self.text[at..end];

        let mut lines = Vec::new();
        let new_and_old = text.split('\n').zip(self.text[start..end].split('\n'));
        for (number, (new, old)) in (first.span().start().line..).zip(new_and_old) {
            let is_in_string = edits.string_lines.contains(&number);
            let was_emptied = new.trim().is_empty() && !old.trim().is_empty();
            if is_in_string || !was_emptied {
                lines.push(Line {
                    text: new.to_owned(),
                    number,
                    is_in_string,
                });
            }
        }
        Ok(lines)
    }

    fn find_edits(&self, tokens: &[TokenTree], within: Within, edits: &mut Edits) -> Result<()> {
        let mut at = 0;
        while at < tokens.len() {
            if let Some((count, text)) = self.replacement(&tokens[at..], within)? {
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
                    self.find_edits(&inside(group), within, edits)?;
                }
                TokenTree::Literal(literal) => {
                    let (start, end) = (literal.span().start(), literal.span().end());
                    edits.string_lines.extend(start.line + 1..=end.line);
                }
                _ => {}
            }
            at += 1;
        }
        Ok(())
    }

    /// How many of the first tokens to replace, and with what.
    fn replacement(&self, tokens: &[TokenTree], within: Within) -> Result<Option<(usize, String)>> {
        if within == Within::Code
            && let Some(attribute) = Attribute::starting(tokens)
        {
            let item = ItemTokens::first_of(tokens);
            if item.is_off(self.features)
                && word(item.rest.first()).is_some_and(|it| is_keyword(&it))
            {
                return Ok(Some((item.all.len(), String::new())));
            }
            return Ok(attribute
                .is_left_out()
                .then_some((attribute.tokens, String::new())));
        }
        let Some(first) = word(tokens.first()) else {
            return Ok(None);
        };
        Ok(match first.as_str() {
            "crate" if is_path_joint(&tokens[1..]) => Some((1, self.crate_path.to_owned())),
            "feature" if within == Within::Condition => {
                let is_on = tokens::string(tokens.get(2)).map(|name| self.features.contains(&name));
                is_on.map(|is_on| (3, if is_on { "all()" } else { "any()" }.to_owned()))
            }
            "include" | "include_str" | "include_bytes" => match tokens::included(tokens, &first) {
                Some(name) => Some((3, included(&first, &self.path.with_file_name(name))?)),
                None => None,
            },
            _ => None,
        })
    }
}

/// The expression that one of the `include` macros makes of a file.
fn included(macro_name: &str, file: &Path) -> Result<String> {
    Ok(match macro_name {
        "include_bytes" => {
            Literal::byte_string(&fs::read(file).map_err(files::reading(file))?).to_string()
        }
        "include_str" => Literal::string(&read_utf8(file)?).to_string(),
        _ => format!(
            "({})",
            TokenStream::from_iter(tokens::lex_file(&read_utf8(file)?, file)?)
        ),
    })
}
