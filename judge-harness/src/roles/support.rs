//! Completes a Rust helper that is only one function. The harness supplies `main`, and the type
//! `Io` or `Source` that the function takes.

use crate::language::rust::SUPPORT_FOLDER;
use crate::model::Role;
use crate::workspace::template;
use proc_macro2::TokenStream;

/// The name and the text of a file that is compiled with a helper.
pub(super) type SupportFile = (&'static str, String);

/// The module that calls the function of a checker, interactor, validator or brute force.
const FUNCTIONS_MODULE: &str = include_str!("../../assets/functions.rs");
/// The module that reads the numbers in a solution's output.
const STRICT_MODULE: &str = include_str!("../../assets/strict.rs");
/// The names and texts of the files that define `Source` for a generator.
const GENERATOR_FILES: [(&str, &str); 6] = [
    ("mod.rs", include_str!("../../assets/source/mod.rs")),
    ("graphs.rs", include_str!("../../assets/source/graphs.rs")),
    ("lists.rs", include_str!("../../assets/source/lists.rs")),
    ("numbers.rs", include_str!("../../assets/source/numbers.rs")),
    ("taken.rs", include_str!("../../assets/source/taken.rs")),
    ("trees.rs", include_str!("../../assets/source/trees.rs")),
];

/// The function that the user writes for a role.
struct RoleFunction {
    name: &'static str,
    /// The names of the function's parameters, with commas between them.
    parameters: &'static str,
}

/// Makes the code of a one-function helper include a `main`, and returns the files that must be
/// compiled with it. Other code is left as it is, and needs no files.
pub(super) fn add(role: Role, code: &mut Vec<u8>) -> Vec<SupportFile> {
    if !needs_support(role, code) {
        return Vec::new();
    }

    // The line is added at the end, so that the user's line numbers stay the same.
    code.extend(format!("\ninclude!(\"{SUPPORT_FOLDER}/main.rs\");\n").bytes());

    let mut files = module_files(role);
    files.push(("main.rs", main_file(role)));
    files
}

/// Whether the code has the role's function and no `main`. A generator always counts as such code.
fn needs_support(role: Role, code: &[u8]) -> bool {
    // If a bracket is left open, the compiler's error is clearest when nothing has been added.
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

/// The files of the module `judge_support`, which the supplied `main` calls.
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

/// The text of the supplied `main`, which hands the user's function to `judge_support`.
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
