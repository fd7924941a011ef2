//! Finds a problem's helper programs, and the files that were meant to be one.

use crate::files::names_in;
use crate::language::Language;
use crate::model::problem::HELPERS;
use crate::model::{Fault, Problem, Result, Role};

const SOURCE_EXTENSIONS: [&str; 17] = [
    "rs", "cpp", "cc", "cxx", "c++", "c", "py", "py3", "java", "kt", "go", "js", "sh", "pas",
    "dpr", "rb", "exe",
];

fn other_names(role: Role) -> &'static [&'static str] {
    match role {
        Role::Check => &["checker", "chk", "spj", "judge", "compare", "output_validator"],
        Role::Interact => &["interactor", "interactive", "interaction", "testing_tool", "grader"],
        Role::Validate => &["validator", "val", "verifier", "input_validator"],
        Role::Brute => &["bruteforce", "brute_force", "naive", "slow", "bf", "stupid"],
        Role::Generate => &["generator", "gen"],
    }
}

/// The role's file, from the problem's folder.
pub fn find(problem: &Problem, role: Role) -> Result<Option<String>> {
    let is_it = |name: &String| {
        name.rsplit_once('.').is_some_and(|(stem, _)| stem == role.stem())
            && Language::of(name).is_some()
    };
    let names = names_in(&problem.folder.join(HELPERS)).into_iter();
    let mut files: Vec<String> =
        names.filter(is_it).map(|name| format!("{HELPERS}/{name}")).collect();
    if files.len() > 1 {
        return Err(Fault::TwoHelpers {
            role,
            paths: files.iter().map(|file| problem.path(file)).collect(),
        });
    }
    let Some(misnamed) = files.is_empty().then(|| near_miss(problem, role)).flatten() else {
        return Ok(files.pop());
    };
    let extension = match misnamed.to_lowercase().trim_end_matches(".txt").rsplit('.').next() {
        Some("cpp" | "cc" | "cxx" | "c++" | "c") => "cpp",
        Some("py" | "py3") => "py",
        _ => "rs",
    };
    let meant = problem.path(&format!("{HELPERS}/{}.{extension}", role.stem()));
    Err(Fault::MisnamedHelper { path: problem.path(&misnamed), meant })
}

/// A fault for a problem that is known to be interactive, and cannot be judged yet.
pub fn lacks_interactor(problem: &Problem) -> Option<Fault> {
    let lacks =
        problem.settings.interactive == Some(true) && find(problem, Role::Interact) == Ok(None);
    lacks.then(|| Fault::NoInteractor { problem: problem.name.clone() })
}

/// In `judge/`, in a folder of nearly that name, or beside it.
fn near_miss(problem: &Problem, role: Role) -> Option<String> {
    let beside = names_in(&problem.folder);
    let folders = beside
        .iter()
        .filter(|name| strsim::damerau_levenshtein(&name.to_lowercase(), HELPERS) <= 1);
    let inside = folders.flat_map(|folder| {
        let names = names_in(&problem.folder.join(folder)).into_iter();
        names
            .filter(|name| resembles(name, role, other_names(role)))
            .map(move |name| format!("{folder}/{name}"))
    });
    inside.chain(beside.iter().filter(|name| resembles(name, role, &[])).cloned()).next()
}

fn resembles(name: &str, role: Role, other_names: &[&str]) -> bool {
    let name = name.to_lowercase().replace('-', "_");
    // Notepad adds `.txt` unseen.
    let Some((stem, extension)) = name.trim_end_matches(".txt").split_once('.') else {
        return false;
    };
    let is_typo = strsim::damerau_levenshtein(stem.trim(), role.stem()) <= 1;
    let extension = extension.trim().trim_start_matches("rs.");
    SOURCE_EXTENSIONS.contains(&extension) && (is_typo || other_names.contains(&stem))
}
