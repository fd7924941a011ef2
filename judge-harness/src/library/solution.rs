//! How a solution refers to the library.

use super::marks::own_lines;
use super::render::is_standard_macro;
use super::tokens::{self, inside, is_path_joint, is_sign, is_word, span, word};
use super::words::{Import, Path, Words};
use proc_macro2::TokenTree;
use std::ops::Range;

/// The solution's words, as if it stood in the library's root. Its own names are left out.
pub fn words(source: &str, library: &str) -> Words {
    let lines: Vec<&str> = own_lines(source).into_iter().map(|(_, line)| line).collect();
    // Unfinished code may leave a bracket open, and then each line is taken by itself.
    let by_line = |line: &&str| {
        tokens::lex(line).or_else(|_| tokens::lex(&line.replace(|c| "()[]{}\"'".contains(c), " ")))
    };
    let tokens = tokens::lex(&lines.join("\n"))
        .unwrap_or_else(|_| lines.iter().flat_map(by_line).flatten().collect());
    let mut words = Words::of(&tokens);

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
    if tokens.windows(3).any(|it| it.iter().zip(extern_crate).all(|(a, b)| is_word(Some(a), b))) {
        words.imports.push(Import { path: root.clone(), name: None });
    }
    words.imports.iter_mut().for_each(|import| from_root(&mut import.path));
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
    find_extern_paths(&tokens::lex(text).unwrap_or_default(), library, false, &mut edits);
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
            find_extern_paths(&inside(group), library, is_inner || is_word(back(2), "mod"), edits);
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
