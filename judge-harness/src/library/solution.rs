//! The solution's side: how it refers to the library, and the marked part that holds its copy.

use super::render::is_standard_macro;
use super::tokens::{self, inside, is_path_joint, is_sign, is_word, span, word};
use super::words::{Import, Names, Path};
use crate::text::fingerprint;
use crate::workspace::template;
use anyhow::{Result, bail};
use proc_macro2::TokenTree;
use std::ops::Range;

/// The solution's words, as if it stood in the library's root. Its own names are left out.
pub fn words(source: &str, library: &str) -> Names {
    let lines: Vec<&str> = own_lines(source)
        .into_iter()
        .map(|(_, line)| line)
        .collect();
    // Unfinished code may leave a bracket open, and then each line is taken by itself.
    let by_line = |line: &&str| {
        tokens::lex(line).or_else(|_| tokens::lex(&line.replace(|c| "()[]{}\"'".contains(c), " ")))
    };
    let tokens = tokens::lex(&lines.join("\n"))
        .unwrap_or_else(|_| lines.iter().flat_map(by_line).flatten().collect());
    let mut words = Names::of(&tokens);

    let root = vec!["crate".to_owned(), library.to_owned()];
    let from_root = |path: &mut Path| {
        let is_outer = |name: &&String| matches!(name.as_str(), "crate" | "self" | "super");
        let outer = path.iter().take_while(is_outer).count();
        path.drain(..outer.min(path.len() - 1));
        if path[0] == library {
            path.splice(..1, root.clone());
        }
    };
    let extern_crate = ["extern", "crate", library];
    if tokens.windows(3).any(|it| {
        it.iter()
            .zip(extern_crate)
            .all(|(a, b)| is_word(Some(a), b))
    }) {
        words.imports.push(Import {
            path: root.clone(),
            name: None,
        });
    }
    words
        .imports
        .iter_mut()
        .for_each(|import| from_root(&mut import.path));
    words.imports.retain(|import| {
        !matches!(import.path[0].as_str(), "self" | "super") && import.path != ["crate"]
    });
    let mut paths = Vec::from_iter(std::mem::take(&mut words.paths));
    paths.iter_mut().for_each(from_root);
    let has_glob = words.imports.iter().any(|import| import.name.is_none());
    let is_own =
        |name: &String| words.declared.contains(name) || is_standard_macro(name) && !has_glob;
    words.paths = paths.into_iter().filter(|path| !is_own(&path[0])).collect();
    words
}

/// Rewrites what works only where the library is another crate: `extern crate`, and paths that
/// start with its name outside the root module.
pub fn without_extern_paths(source: &str, library: &str) -> String {
    let (mut edits, mut source) = (Vec::new(), source.to_owned());
    let text = source.trim_start_matches(crate::text::BOM);
    let offset = source.len() - text.len();
    find_extern_paths(
        &tokens::lex(text).unwrap_or_default(),
        library,
        false,
        &mut edits,
    );
    for (range, text) in edits.into_iter().rev() {
        source.replace_range(offset + range.start..offset + range.end, &text);
    }
    source
}

fn find_extern_paths(
    tokens: &[TokenTree],
    library: &str,
    is_inner: bool,
    edits: &mut Vec<(Range<usize>, String)>,
) {
    for (at, token) in tokens.iter().enumerate() {
        let back = |count: usize| tokens.get(at.wrapping_sub(count));
        if let TokenTree::Group(group) = token {
            find_extern_paths(
                &inside(group),
                library,
                is_inner || is_word(back(2), "mod"),
                edits,
            );
        } else if !is_word(Some(token), library) {
            continue;
        } else if is_word(back(1), "crate") && is_word(back(2), "extern") {
            let takes_macros = is_sign(back(4), '#')
                && back(3).is_some_and(|it| it.to_string().contains("macro_use"));
            let (start, text) = match is_word(tokens.get(at + 1), "as") {
                true => (2, format!("use crate::{library}")),
                false if takes_macros => (4, format!("use crate::{library}::*")),
                false => (2, format!("use crate::{library} as _")),
            };
            edits.push((span(&tokens[at - start..=at]), text));
        } else if is_path_joint(&tokens[at + 1..]) {
            let follows_joint = is_sign(back(1), ':') && is_sign(back(2), ':');
            if follows_joint && word(back(3)).is_none_or(|before| before == "use") {
                edits.push((span(&tokens[at - 2..=at]), format!("crate::{library}")));
            } else if is_inner && !follows_joint {
                edits.push((span(&tokens[at..=at]), format!("crate::{library}")));
            }
        }
    }
}

// The marks are a stored format.
/// Then come the names that were asked for, and ` ----`.
const START: &str = "// ---- Library, copied by `judge use`:";
/// Then comes a digest of the lines between the marks, and ` ----`.
const END: &str = "// ---- End of the library, digest";

/// A solution, cut open where its copy is or will be.
#[derive(Clone)]
pub struct Marked {
    pub before: String,
    pub after: String,
    pub names: Vec<String>,
    pub is_edited: bool,
}

pub fn has_copy(source: &str) -> bool {
    source.contains(START) || source.contains(END)
}

impl Marked {
    /// `path` names the source in an error.
    pub fn parse(source: &str, path: &str) -> Result<Marked> {
        // Where each line with this mark starts and ends, and what it says.
        let marks = |mark: &'static str| {
            Vec::from_iter(source.match_indices(mark).map(|(start, _)| {
                let line = source[start..].split_inclusive('\n').next().unwrap_or("");
                (
                    start,
                    start + line.len(),
                    line[mark.len()..].trim_end().trim_end_matches('-'),
                )
            }))
        };
        match (&marks(START)[..], &marks(END)[..]) {
            ([], []) => {
                let line_end = if source.contains("\r\n") {
                    "\r\n"
                } else {
                    "\n"
                };
                let before = source.trim_end().to_owned() + line_end + line_end;
                Ok(Marked {
                    before,
                    after: String::new(),
                    names: Vec::new(),
                    is_edited: false,
                })
            }
            (&[(start, first, names)], &[(last, end, stored)]) if first <= last => Ok(Marked {
                before: source[..start].to_owned(),
                after: source[end..].to_owned(),
                names: names.split_whitespace().map(str::to_owned).collect(),
                is_edited: stored.trim() != digest(&source[first..last]),
            }),
            _ => bail!(
                "the two marks around the library's copy in {path} are not as they were written; restore them, or delete the copy"
            ),
        }
    }

    /// The whole source, with this copy.
    pub fn with(&self, copy: &str) -> String {
        let names = String::from_iter(self.names.iter().map(|name| format!(" {name}")));
        let mut part = format!("{START}{names} ----\n{copy}{END} {} ----\n", digest(copy));
        if self.before.contains("\r\n") {
            part = part.replace('\n', "\r\n");
        }
        [&self.before[..], &part, &self.after].concat()
    }
}

/// Editors and Git change the ends of lines unasked.
fn digest(text: &str) -> String {
    let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
    format!("{:08x}", fingerprint(lines.join("\n").as_bytes()) as u32)
}

/// A solution's numbered lines, without its I/O block and its copy of the library.
pub fn own_lines(source: &str) -> Vec<(usize, &str)> {
    let (block, mut is_in_copy) = (template::io_block(source), false);
    let is_own = |&(number, line): &(usize, &str)| {
        is_in_copy = line.starts_with(START) || is_in_copy && !line.starts_with(END);
        !is_in_copy && !block.contains(&number)
    };
    (1..).zip(source.lines()).filter(is_own).collect()
}
