//! The files of `cases/`, grouped into cases and matched to problems.

use crate::{excerpt, hint, text};
use anyhow::{Context, Result, ensure};
use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub const FOLDER: &str = "cases";

/// A file directly in `cases/`. It displays as its path from the workspace root.
#[derive(Debug, Clone, PartialEq)]
pub struct CaseFile(pub PathBuf);

impl CaseFile {
    pub fn read(&self) -> Result<Vec<u8>> {
        text::decode(self.read_raw()?).with_context(|| self.to_string())
    }

    pub fn read_raw(&self) -> Result<Vec<u8>> {
        // Opening a named pipe would wait for ever.
        ensure!(
            self.0.is_file() || !self.0.exists(),
            "{self} is not a regular file; replace it with one"
        );
        text::read_raw(&self.0).with_context(|| self.to_string())
    }
}

impl fmt::Display for CaseFile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let name = self.0.file_name().unwrap_or_default().as_encoded_bytes();
        write!(formatter, "{FOLDER}/{}", excerpt::escape(name))
    }
}

#[derive(Debug, Clone)]
pub struct Case {
    /// The files' name without its extension; as a filter, it selects this case.
    pub id: String,
    /// The part of `id` after the problem.
    pub name: String,
    pub input: CaseFile,
    pub answers: Vec<CaseFile>,
    pub snapshot: Option<CaseFile>,
}

impl Case {
    /// The file with this extension, whether or not it exists.
    pub fn sibling(&self, extension: &str) -> CaseFile {
        CaseFile(self.input.0.with_extension(extension))
    }

    pub fn files(&self) -> impl Iterator<Item = &CaseFile> {
        [&self.input].into_iter().chain(&self.answers).chain(&self.snapshot)
    }
}

/// Something that keeps a problem or a file from being judged. No run passes with one.
#[derive(Debug, Clone, PartialEq)]
pub struct Fault {
    /// The problems it may concern; none if that is anyone's guess.
    pub problems: Vec<String>,
    pub message: String,
}

/// The problems' names, for telling whose a file is.
pub struct Owners<'a>(HashMap<String, Vec<&'a str>>);

impl<'a> Owners<'a> {
    pub fn new(problems: impl IntoIterator<Item = &'a str>) -> Self {
        let mut by_lowercase: HashMap<String, Vec<&str>> = HashMap::new();
        for problem in problems {
            by_lowercase.entry(problem.to_lowercase()).or_default().push(problem);
        }
        Owners(by_lowercase)
    }

    fn called(&self, prefix: &str) -> Vec<&'a str> {
        let alike = self.0.get(&prefix.to_lowercase()).cloned().unwrap_or_default();
        alike.iter().find(|&&name| name == prefix).map_or(alike.clone(), |&name| vec![name])
    }

    /// Each problem that fits `id`, with the case name that leaves.
    fn fitting<'id>(&self, id: &'id str) -> Vec<(&'a str, &'id str)> {
        let split_at = |end: usize| {
            let name = id.get(end + 1..).filter(|name| !name.is_empty()).unwrap_or(id);
            self.called(&id[..end]).into_iter().map(move |problem| (problem, name))
        };
        let dot = id.find('.').unwrap_or(id.len());
        let canonical: Vec<(&str, &str)> = split_at(dot).collect();
        if !canonical.is_empty() {
            return canonical;
        }
        id[..dot].match_indices(['_', '-', ' ']).flat_map(|(end, _)| split_at(end)).collect()
    }

    /// The problems that fit `id`, or else one whose name it seems to misspell or run on from.
    fn suspects(&self, id: &str) -> Vec<String> {
        let mut suspects: Vec<&str> =
            self.fitting(id).into_iter().map(|(problem, _)| problem).collect();
        if suspects.is_empty() {
            let mut names: Vec<&str> = self.0.values().flatten().copied().collect();
            names.sort_unstable();
            suspects.extend(hint::nearest(id.split('.').next().unwrap_or(id), names, hint::TYPO));
        }
        suspects.into_iter().map(str::to_owned).collect()
    }
}

/// What editors, file managers and merges leave behind.
pub fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#']) || name.starts_with("~$") || name == "__MACOSX"
}

/// The files that share one name.
#[derive(Default)]
struct Group {
    inputs: Vec<CaseFile>,
    answers: Vec<CaseFile>,
    snapshots: Vec<CaseFile>,
}

/// Every problem's cases, in natural order, and every file that is not part of one but should be.
pub fn scan(folder: &Path, owners: &Owners) -> (HashMap<String, Vec<Case>>, Vec<Fault>) {
    let mut groups: BTreeMap<String, Group> = BTreeMap::new();
    let mut faults = Vec::new();
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
    for entry in walk.filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy())) {
        let path = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry.into_path(),
            Err(_) if !folder.exists() => break,
            // A broken link is a file like any other, and fails when it is read.
            Err(error) if error.path().is_some_and(|path| !path.exists()) => {
                error.path().unwrap_or(folder).to_owned()
            }
            Err(error) => {
                let message = format!("cannot list {FOLDER}/: {error}; check its permissions");
                faults.push(Fault {
                    problems: owners.0.values().flatten().map(|&name| name.to_owned()).collect(),
                    message,
                });
                continue;
            }
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (id, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
        let list: fn(&mut Group) -> &mut Vec<CaseFile> = match extension
            .to_ascii_lowercase()
            .as_str()
        {
            _ if is_litter(&name) => continue,
            "in" => |group| &mut group.inputs,
            "out" | "ans" => |group| &mut group.answers,
            "snap" => |group| &mut group.snapshots,
            "txt" | "inp" | "input" | "output" | "expected" | "answer" | "a"
                if !owners.fitting(id).is_empty() =>
            {
                let message = format!(
                    "{} would never be judged; end its name with .in or .out, or move it out of {FOLDER}/",
                    shown(folder, &path)
                );
                faults.push(Fault { problems: owners.suspects(id), message });
                continue;
            }
            _ => continue,
        };
        if path.parent() == Some(folder) {
            list(groups.entry(id.to_owned()).or_default()).push(CaseFile(path));
        } else {
            faults.push(nested(folder, &path, id, owners));
        }
    }

    let mut cases: HashMap<String, Vec<Case>> = HashMap::new();
    for (id, group) in groups {
        match assemble(&id, group, owners) {
            Ok((problem, case)) => cases.entry(problem.to_owned()).or_default().push(case),
            Err(message) => faults.push(Fault { problems: owners.suspects(&id), message }),
        }
    }
    for list in cases.values_mut() {
        list.sort_by_cached_key(|case| natural_key(&case.name));
    }
    faults.sort_by(|a, b| a.message.cmp(&b.message));
    (cases, faults)
}

fn shown(folder: &Path, path: &Path) -> String {
    let inside = path.strip_prefix(folder).unwrap_or(path);
    format!("{FOLDER}/{}", excerpt::escape(inside.as_os_str().as_encoded_bytes()))
}

fn nested(folder: &Path, path: &Path, id: &str, owners: &Owners) -> Fault {
    let mut problems = owners.suspects(id);
    for part in path.strip_prefix(folder).unwrap_or(path).parent().into_iter().flatten() {
        problems.extend(owners.suspects(&part.to_string_lossy()));
    }
    let message = format!(
        "{} lies in a subfolder, where it is not judged; move it up as {FOLDER}/PROBLEM.NAME.in, or move the folder out and use {}",
        shown(folder, path),
        hint::quoted(&["add", "PROBLEM", "--from", "FOLDER"])
    );
    Fault { problems, message }
}

fn assemble<'a>(
    id: &str,
    mut group: Group,
    owners: &Owners<'a>,
) -> Result<(&'a str, Case), String> {
    for list in [&mut group.inputs, &mut group.answers, &mut group.snapshots] {
        list.sort_by(|a, b| a.0.cmp(&b.0));
    }
    if let ([first, second, ..], _) | (_, [first, second, ..]) =
        (&group.inputs[..], &group.snapshots[..])
    {
        return Err(format!("{first} and {second} claim the same case; rename one"));
    }
    let Some(input) = group.inputs.pop() else {
        let files = group.answers.iter().chain(&group.snapshots);
        let names: Vec<String> = files.map(CaseFile::to_string).collect();
        return Err(format!(
            "{}: no input goes with it; add {FOLDER}/{}.in, or delete it",
            names.join(" and "),
            excerpt::escape(id)
        ));
    };
    match owners.fitting(id)[..] {
        [(problem, name)] => {
            let (answers, snapshot) = (group.answers, group.snapshots.pop());
            Ok((
                problem,
                Case { id: id.to_owned(), name: name.to_owned(), input, answers, snapshot },
            ))
        }
        [(first, _), (second, _), ..] => {
            Err(format!("{input} fits both `{first}` and `{second}`; rename it to PROBLEM.NAME.in"))
        }
        [] => {
            let remedy = match owners.suspects(id).first() {
                Some(meant) => format!("did you mean {meant}.NAME.in?"),
                None => "rename it to PROBLEM.NAME.in, where PROBLEM is a workspace member with [package.metadata.judge]".to_owned(),
            };
            Err(format!("{input} belongs to no problem; {remedy}"))
        }
    }
}

/// Orders `2` before `10`.
pub fn natural_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec()))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn a_file_name_fits_the_problems_it_starts_with() {
        let owners = Owners::new(["a", "a_b", "jar"]);
        for (id, fits) in [
            ("a.x.y", vec![("a", "x.y")]),
            ("a_b.x", vec![("a_b", "x")]),
            ("a_b_1", vec![("a", "b_1"), ("a_b", "1")]),
            ("JAR-1", vec![("jar", "1")]),
            ("jar copy", vec![("jar", "copy")]),
            ("jar", vec![("jar", "jar")]),
            ("jars.1", vec![]),
            ("x.jar", vec![]),
        ] {
            assert_eq!(owners.fitting(id), fits, "{id}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn the_dotted_form_always_finds_its_own_problem(
            problems in prop::collection::btree_set("[aA][ab_-]{0,3}", 1..6),
            name in "[ab._ é語-]{1,6}",
        ) {
            let owners = Owners::new(problems.iter().map(String::as_str));
            for problem in &problems {
                let id = format!("{problem}.{name}");
                prop_assert_eq!(owners.fitting(&id), [(problem.as_str(), name.as_str())]);
            }
        }

        #[test]
        fn the_loose_forms_find_every_problem_that_fits(
            problems in prop::collection::btree_set("a[ab_-]{0,3}", 1..6),
            id in "a[ab_-]{0,4}[_-][0-9語]",
        ) {
            let owners = Owners::new(problems.iter().map(String::as_str));
            let fits = |problem: &&String| id.strip_prefix(*problem).is_some_and(|rest| rest.starts_with(['_', '-']));
            let found: Vec<_> = owners.fitting(&id).into_iter().map(|(problem, _)| problem).collect();
            prop_assert_eq!(found, problems.iter().filter(fits).collect::<Vec<_>>());
        }

        #[test]
        fn numbered_cases_sort_by_their_numbers(a in 0..2000u32, b in 0..2000u32) {
            let key = |number: u32| natural_key(&format!("sample{number}x"));
            prop_assert_eq!(key(a).cmp(&key(b)), a.cmp(&b));
        }
    }
}
