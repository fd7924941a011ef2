//! What the harness supplies to a Rust helper that is one function: `main`, and `Io` or `Source`.

use crate::language::rust::SUPPORT;
use crate::model::Role;
use crate::workspace::template;
use proc_macro2::TokenStream;

const FUNCTIONS: &str = include_str!("../../assets/functions.rs");
const SOURCE: [(&str, &str); 6] = [
    ("mod.rs", include_str!("../../assets/source/mod.rs")),
    ("graphs.rs", include_str!("../../assets/source/graphs.rs")),
    ("lists.rs", include_str!("../../assets/source/lists.rs")),
    ("numbers.rs", include_str!("../../assets/source/numbers.rs")),
    ("taken.rs", include_str!("../../assets/source/taken.rs")),
    ("trees.rs", include_str!("../../assets/source/trees.rs")),
];

/// The files that a helper's code needs beside it; none if it has a `main`. One line is appended
/// to the code, so that its line numbers hold.
pub fn add(role: Role, code: &mut Vec<u8>) -> Vec<(&'static str, String)> {
    let (function, parameters) = match role {
        Role::Check => ("check", "input, output, answer"),
        Role::Interact => ("interact", "input, io"),
        Role::Validate => ("validate", "input"),
        Role::Brute => ("solve", "io"),
        Role::Generate => ("generate", "source"),
    };
    // With a bracket left open, the compiler's error is clearest on the file alone.
    let Ok(tokens) = String::from_utf8_lossy(code).parse::<TokenStream>() else {
        return Vec::new();
    };
    let words: Vec<String> = tokens.into_iter().map(|token| token.to_string()).collect();
    let has = |name: &str| words.iter().any(|word| word == name);
    if role != Role::Generate && (has("main") || !has(function)) {
        return Vec::new();
    }
    let (mut files, supplied, start) = match role {
        Role::Generate => (
            SOURCE.map(|(name, text)| (name, text.to_owned())).to_vec(),
            "Source",
            "serve",
        ),
        _ => (
            vec![
                ("mod.rs", FUNCTIONS.to_owned()),
                ("contest_io.rs", template::io_module()),
            ],
            "Io",
            function,
        ),
    };
    let main = format!(
        "#[allow(dead_code)]\n#[path = \"mod.rs\"]\nmod judge_support;\nuse judge_support::{supplied};\n\
         fn main() {{\n    judge_support::{start}(|{parameters}| {function}({parameters}))\n}}\n"
    );
    files.push(("main.rs", main));
    code.extend(format!("\ninclude!(\"{SUPPORT}/main.rs\");\n").bytes());
    files
}
