//! Decides from its name whether a file is a helper, or a helper with a misspelled name.
//!
//! In this module, each `file` argument is relative to the problem's folder and uses `/`, such as
//! `judge/check.rs`.

use crate::language::Language;
use crate::model::Role;
use crate::model::problem::{HELPERS_FOLDER, SOLUTION};

/// This list includes languages that `judge` cannot run.
const PROGRAM_EXTENSIONS: [&str; 17] = [
    "rs", "cpp", "cc", "cxx", "c++", "c", "py", "py3", "java", "kt", "go", "js", "sh", "pas",
    "dpr", "rb", "exe",
];

/// Notepad may save `check.rs` as `check.rs.txt`. Windows hides this extension, so the user does
/// not notice it.
const HIDDEN_EXTENSION: &str = ".txt";

pub fn is_helper(file: &str, role: Role) -> bool {
    let Some((stem, _extension)) = file.rsplit_once('.') else {
        return false;
    };

    stem == path_without_extension(role) && Language::of(file).is_some()
}

/// Any program except `src/main.rs` and the helpers counts as another solution, such as `slow.py`.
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

pub fn resembles_helpers_folder(name: &str) -> bool {
    is_within_one_typo(&name.to_lowercase(), HELPERS_FOLDER)
}

/// Returns whether `file` was probably meant as the helper for `role`, as `judge/checker.rs` is.
pub fn resembles_helper(file: &str, role: Role) -> bool {
    let file = file.to_lowercase().replace('-', "_");
    let (folder, name) = file.rsplit_once('/').unwrap_or(("", &file));
    let Some((stem, extension)) = name.trim_end_matches(HIDDEN_EXTENSION).split_once('.') else {
        return false;
    };

    // Also recognise a doubled extension, as in `check.rs.rs`.
    let extension = extension.trim().trim_start_matches("rs.");
    if !PROGRAM_EXTENSIONS.contains(&extension) {
        return false;
    }

    // Alternative names such as `slow.rs` are recognised only inside the `judge/` folder. Directly
    // in the problem's folder, such a file may be a second solution.
    let is_in_helpers_folder = !folder.is_empty();
    is_within_one_typo(stem.trim(), role.stem())
        || (is_in_helpers_folder && names_in_other_tools(role).contains(&stem))
}

/// Returns the path that a misnamed helper must have so that `judge` finds it. For example,
/// `judge/checker.cpp` must be `judge/check.cpp`. Returns `None` if the file is in a language that
/// `judge` cannot run.
pub fn corrected_path(misnamed: &str, role: Role) -> Option<String> {
    let misnamed = misnamed.to_lowercase();
    let name = misnamed.trim_end_matches(HIDDEN_EXTENSION);

    let extension = match name.rsplit('.').next()?.trim() {
        "cpp" | "cc" | "cxx" | "c++" | "c" => "cpp",
        "py" | "py3" => "py",
        "rs" => "rs",
        _ => return None,
    };
    Some(format!("{}.{extension}", path_without_extension(role)))
}

fn path_without_extension(role: Role) -> String {
    format!("{HELPERS_FOLDER}/{}", role.stem())
}

fn names_in_other_tools(role: Role) -> &'static [&'static str] {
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

/// A typo is an added, missing or wrong letter, or two swapped letters.
fn is_within_one_typo(word: &str, meant: &str) -> bool {
    strsim::damerau_levenshtein(word, meant) <= 1
}
