//! Turns a single Rust function, such as `check` or `generate`, into a whole program. It adds
//! `main`, and the type `Io` or `Source` that the function's parameters need.

use crate::language::rust::SUPPORT_FOLDER;
use crate::model::Role;
use crate::workspace::template;
use proc_macro2::TokenStream;

/// The name and the content of a source file that is compiled together with a helper.
pub(super) type SupportFile = (&'static str, String);

const FUNCTIONS_MODULE: &str = include_str!("../../assets/functions.rs");
const STRICT_MODULE: &str = include_str!("../../assets/strict.rs");
const GENERATOR_FILES: [(&str, &str); 6] = [
    ("mod.rs", include_str!("../../assets/source/mod.rs")),
    ("graphs.rs", include_str!("../../assets/source/graphs.rs")),
    ("lists.rs", include_str!("../../assets/source/lists.rs")),
    ("numbers.rs", include_str!("../../assets/source/numbers.rs")),
    ("taken.rs", include_str!("../../assets/source/taken.rs")),
    ("trees.rs", include_str!("../../assets/source/trees.rs")),
];

/// The function that the user writes for a role, such as `check(input, output, answer)`.
struct RoleFunction {
    name: &'static str,
    /// The names of the function's parameters, with commas between them.
    parameters: &'static str,
}

/// If `code` has only a function such as `check`, appends an `include!` line that adds `main`, and
/// returns the extra files to compile with it. Otherwise leaves `code` unchanged and returns no
/// files.
pub(super) fn add(role: Role, code: &mut Vec<u8>) -> Vec<SupportFile> {
    if !needs_support(role, code) {
        return Vec::new();
    }

    // The line is added at the end, so that compiler errors show the line numbers of the user's
    // file.
    code.extend(include_line().bytes());

    let mut files = module_files(role);
    files.push(("main.rs", main_file(role)));
    files
}

/// Replaces the line that [`add`] appended to a brute force with the `main` and the I/O block of a
/// solution. Other code is returned unchanged.
pub(super) fn with_main_of_solution(code: &[u8]) -> Vec<u8> {
    let Some(own_code) = code.strip_suffix(include_line().as_bytes()) else {
        return code.to_vec();
    };

    let call = template::SOLVE_ON_STANDARD_STREAMS;
    let io_block = template::io_module();
    let rest = format!("\nuse contest_io::Io;\nfn main() {{\n{call}\n}}\n{io_block}");
    [own_code, rest.as_bytes()].concat()
}

fn include_line() -> String {
    format!("\ninclude!(\"{SUPPORT_FOLDER}/main.rs\");\n")
}

/// Returns whether `main` must be added to `code`. A generator always needs it. Another helper
/// needs it if the code defines the function for its role, such as `check`, and has no `main`.
fn needs_support(role: Role, code: &[u8]) -> bool {
    // Splitting the code into tokens fails if, for example, a bracket is not closed. Nothing is
    // added then, because added code would make the compiler's error harder to understand.
    let Ok(tokens) = String::from_utf8_lossy(code).parse::<TokenStream>() else {
        return false;
    };
    if role == Role::Generate {
        return true;
    }

    let top_level_words: Vec<String> = tokens.into_iter().map(|token| token.to_string()).collect();
    let function = function_of(role);
    let has_main = top_level_words.iter().any(|word| word == "main");
    let has_function = top_level_words.iter().any(|word| word == function.name);
    has_function && !has_main
}

fn function_of(role: Role) -> RoleFunction {
    let (name, parameters) = match role {
        Role::Check => ("check", "input, output, answer"),
        Role::Interact => ("interact", "input, io"),
        Role::Validate => ("validate", "input"),
        Role::Brute => ("solve", "io"),
        Role::Generate => ("generate", "source"),
    };
    RoleFunction { name, parameters }
}

fn module_files(role: Role) -> Vec<SupportFile> {
    if role == Role::Generate {
        return GENERATOR_FILES
            .iter()
            .map(|&(name, text)| (name, text.to_owned()))
            .collect();
    }
    vec![
        ("mod.rs", FUNCTIONS_MODULE.to_owned()),
        ("strict.rs", STRICT_MODULE.to_owned()),
        ("contest_io.rs", template::io_module()),
    ]
}

/// Returns the source code of a `main` that calls the user's function through the module
/// `judge_support`. For a validator, the body of `main` is
/// `judge_support::validate(|input| validate(input))`.
fn main_file(role: Role) -> String {
    let RoleFunction { name, parameters } = function_of(role);
    let is_generator = role == Role::Generate;
    let supplied_type = if is_generator { "Source" } else { "Io" };
    let entry_point = if is_generator { "serve" } else { name };

    format!(
        "#[allow(dead_code)]\n\
         #[path = \"mod.rs\"]\n\
         mod judge_support;\n\
         use judge_support::{supplied_type};\n\
         fn main() {{\n    \
             judge_support::{entry_point}(|{parameters}| {name}({parameters}))\n\
         }}\n"
    )
}
