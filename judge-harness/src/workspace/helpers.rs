//! Finds a problem's helper programs, and the files that were meant to be one.

use crate::files::names_in;
use crate::hint;
use crate::language::Language;
use crate::model::problem::{HELPERS, SOLUTION};
use crate::model::{Problem, Role};
use anyhow::{Result, bail};

const SOURCE_EXTENSIONS: [&str; 17] = [
    "rs", "cpp", "cc", "cxx", "c++", "c", "py", "py3", "java", "kt", "go", "js", "sh", "pas",
    "dpr", "rb", "exe",
];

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

/// The names beside a problem's manifest, and the paths in `judge/` or a folder of nearly that name.
pub struct Helpers<'a> {
    problem: &'a Problem,
    files: Vec<String>,
}

impl Helpers<'_> {
    pub fn of(problem: &Problem) -> Helpers<'_> {
        let mut files = names_in(&problem.folder);
        for folder in files
            .clone()
            .iter()
            .filter(|name| is_typo(&name.to_lowercase(), HELPERS))
        {
            let inside = names_in(&problem.folder.join(folder));
            files.extend(inside.iter().map(|name| format!("{folder}/{name}")));
        }
        Helpers { problem, files }
    }

    /// The role's file, from the problem's folder.
    pub fn find(&self, role: Role) -> Result<Option<String>> {
        let (problem, stem) = (self.problem, format!("{HELPERS}/{}", role.stem()));
        let is_it = |file: &&String| {
            file.rsplit_once('.')
                .is_some_and(|(start, _)| start == stem)
                && Language::of(file).is_some()
        };
        match self.files.iter().filter(is_it).collect::<Vec<&String>>()[..] {
            [] => {}
            [file] => return Ok(Some(file.clone())),
            [a, b, ..] => bail!(
                "{} and {} are each the {}; keep one",
                problem.path(a),
                problem.path(b),
                role.noun()
            ),
        }
        let Some(misnamed) = self.files.iter().find(|file| resembles(file, role)) else {
            return Ok(None);
        };
        let extension = match misnamed
            .to_lowercase()
            .trim_end_matches(".txt")
            .rsplit('.')
            .next()
        {
            Some("cpp" | "cc" | "cxx" | "c++" | "c") => "cpp",
            Some("py" | "py3") => "py",
            _ => "rs",
        };
        let (misnamed, meant) = (problem.path(misnamed), problem.path(&stem));
        bail!("{misnamed} would never be run; rename it to {meant}.{extension}, or move it away")
    }
}

/// Fails for a problem that is known to be interactive, and cannot be judged yet.
pub fn require_interactor(problem: &Problem) -> Result<()> {
    if problem.settings.interactive == Some(true)
        && matches!(Helpers::of(problem).find(Role::Interact), Ok(None))
    {
        let (name, helper) = (
            &problem.name,
            hint::quoted(&["helper", &problem.name, "interact"]),
        );
        bail!(
            "`{name}` is not judged: it is interactive, and has no interactor; {helper} writes a starting file"
        );
    }
    Ok(())
}

/// Whether a file of a problem's folder is a program, but not its solution or a helper.
pub fn is_another_solution(file: &str) -> bool {
    let (start, extension) = file.rsplit_once('.').unwrap_or_default();
    let is_helper = Role::ALL
        .iter()
        .any(|role| start == format!("{HELPERS}/{}", role.stem()));
    SOURCE_EXTENSIONS.contains(&extension.to_lowercase().as_str()) && file != SOLUTION && !is_helper
}

fn is_typo(word: &str, meant: &str) -> bool {
    strsim::damerau_levenshtein(word, meant) <= 1
}

/// The role's other names count only inside the folder.
fn resembles(file: &str, role: Role) -> bool {
    let file = file.to_lowercase().replace('-', "_");
    let (folder, name) = file.rsplit_once('/').unwrap_or(("", &file));
    // Notepad adds `.txt` unseen.
    let Some((stem, extension)) = name.trim_end_matches(".txt").split_once('.') else {
        return false;
    };
    SOURCE_EXTENSIONS.contains(&extension.trim().trim_start_matches("rs."))
        && (is_typo(stem.trim(), role.stem())
            || !folder.is_empty() && other_names(role).contains(&stem))
}
