//! Tells from a file's name whether the file is a helper, or was probably meant to be one.
//!
//! Every `file` here is a path from the problem's folder, written with `/`.

use crate::language::Language;
use crate::model::Role;
use crate::model::problem::{HELPERS_FOLDER, SOLUTION};

/// The extensions that mark a file as a program, even in a language that `judge` cannot run.
const PROGRAM_EXTENSIONS: [&str; 17] = [
    "rs", "cpp", "cc", "cxx", "c++", "c", "py", "py3", "java", "kt", "go", "js", "sh", "pas",
    "dpr", "rb", "exe",
];

/// Notepad adds this extension to a file's name, and Windows does not show it.
const HIDDEN_EXTENSION: &str = ".txt";

/// Whether a file has exactly the name of this role's helper, in a language that `judge` can run.
pub fn is_helper(file: &str, role: Role) -> bool {
    let Some((stem, _extension)) = file.rsplit_once('.') else {
        return false;
    };

    stem == path_without_extension(role) && Language::of(file).is_some()
}

/// Whether a file is a program, but is neither `src/main.rs` nor a helper.
pub fn is_another_solution(file: &str) -> bool {
    let Some((stem, extension)) = file.rsplit_once('.') else {
        return false;
    };

    let is_program = PROGRAM_EXTENSIONS.contains(&extension.to_lowercase().as_str());
    let has_a_helpers_name = Role::ALL
        .into_iter()
        .any(|role| stem == path_without_extension(role));
    is_program && file != SOLUTION && !has_a_helpers_name
}

/// Whether a name is that of the helpers' folder, or differs from that name by one typing error.
pub fn resembles_helpers_folder(name: &str) -> bool {
    is_within_one_typo(&name.to_lowercase(), HELPERS_FOLDER)
}

/// Whether a file was probably meant to be this role's helper.
pub fn resembles_helper(file: &str, role: Role) -> bool {
    let file = file.to_lowercase().replace('-', "_");
    let (folder, name) = file.rsplit_once('/').unwrap_or(("", &file));
    let Some((stem, extension)) = name.trim_end_matches(HIDDEN_EXTENSION).split_once('.') else {
        return false;
    };

    // A name such as `check.rs.rs` has its extension twice.
    let extension = extension.trim().trim_start_matches("rs.");
    if !PROGRAM_EXTENSIONS.contains(&extension) {
        return false;
    }

    // A name such as `slow.rs` counts only in the helpers' folder. Beside the manifest, such a file
    // may well be another solution.
    let is_in_helpers_folder = !folder.is_empty();
    is_within_one_typo(stem.trim(), role.stem())
        || (is_in_helpers_folder && other_names(role).contains(&stem))
}

/// The path that a misnamed helper should have.
pub fn corrected(misnamed: &str, role: Role) -> String {
    let misnamed = misnamed.to_lowercase();
    let name = misnamed.trim_end_matches(HIDDEN_EXTENSION);

    let extension = match name.rsplit('.').next() {
        Some("cpp" | "cc" | "cxx" | "c++" | "c") => "cpp",
        Some("py" | "py3") => "py",
        _ => "rs",
    };
    format!("{}.{extension}", path_without_extension(role))
}

/// The path of a role's helper up to the extension, such as `judge/check`.
fn path_without_extension(role: Role) -> String {
    format!("{HELPERS_FOLDER}/{}", role.stem())
}

/// The names that other tools and problem packages give to this role's helper.
fn other_names(role: Role) -> &'static [&'static str] {
    match role {
        Role::Check => &[
            "checker",
            "chk",
            "spj",
            "judge",
            "compare",
            "output_validator",
        ],
        Role::Interact => &[
            "interactor",
            "interactive",
            "interaction",
            "testing_tool",
            "grader",
        ],
        Role::Validate => &["validator", "val", "verifier", "input_validator"],
        Role::Brute => &["bruteforce", "brute_force", "naive", "slow", "bf", "stupid"],
        Role::Generate => &["generator", "gen"],
    }
}

/// Whether two words differ by at most one added, missing or wrong letter, or by one swap.
fn is_within_one_typo(word: &str, meant: &str) -> bool {
    strsim::damerau_levenshtein(word, meant) <= 1
}
