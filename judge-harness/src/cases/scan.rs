//! Sorts the files of `cases/` into cases, and names each one that would be skipped.

use super::{Case, CaseFile, FileKind, is_litter, walk};
use crate::text::excerpt::escape;
use crate::text::names::{self, natural_key};
use crate::{hint, os};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

/// The files that share one name.
type Group = Vec<(FileKind, PathBuf)>;

/// For the name of each crate that is not judged: why not, and the remedy.
pub type Outsiders<'a> = HashMap<&'a str, String>;

/// A file in `cases/` that is part of no case, and should be.
#[derive(Debug, Clone)]
pub struct Stray {
    /// From `cases/`.
    pub path: String,
    pub message: String,
    /// The problems it may concern; none if that is anyone's guess.
    pub problems: Vec<String>,
}

impl Stray {
    /// Whether its name is the case's, with something added.
    pub fn is_named_after(&self, case: &Case) -> bool {
        let path = self.path.to_lowercase();
        let rest = path.strip_prefix(&case.id.to_lowercase());
        rest.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    }
}

/// Every crate's cases, in natural order, and every file that is not part of one but should be.
pub fn scan(
    folder: &Path,
    problems: &[&str],
    outsiders: &Outsiders,
) -> (HashMap<String, Vec<Case>>, Vec<Stray>) {
    let owners = &Owners::new(problems.iter().chain(outsiders.keys()).copied());
    let mut groups: BTreeMap<String, Group> = BTreeMap::new();
    let mut strays = Vec::new();
    let mut stray = |path: &Path, trouble: &str, problems: Vec<String>| {
        let path = os::relative(path, folder);
        let message = format!("cases/{} {trouble}", escape(&path));
        strays.push(Stray {
            path,
            message,
            problems,
        });
    };
    for entry in walk(folder) {
        let path = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry.into_path(),
            Err(_) if !folder.exists() => break,
            // A broken link is a file like any other, and fails when it is read.
            Err(error) if error.path().is_some_and(|path| !path.exists()) => {
                error.path().unwrap_or(folder).to_owned()
            }
            Err(error) => {
                let trouble = format!("cannot be listed: {error}; check its permissions");
                stray(folder, &trouble, owners.all());
                continue;
            }
        };
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let (id, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
        match FileKind::of(extension) {
            _ if is_litter(&name) => {}
            Some(kind) if path.parent() == Some(folder) => {
                groups.entry(id.to_owned()).or_default().push((kind, path));
            }
            Some(_) => {
                let inside = path
                    .strip_prefix(folder)
                    .unwrap_or(&path)
                    .with_extension("");
                let suspects = inside
                    .iter()
                    .flat_map(|part| owners.suspects(&part.to_string_lossy()));
                let add = hint::quoted(&["add", "PROBLEM", "--from", "FOLDER"]);
                let trouble = format!(
                    "lies in a subfolder, where it is not judged; move it up as cases/PROBLEM.NAME.in, or move the folder out and use {add}"
                );
                stray(&path, &trouble, suspects.collect());
            }
            None if looks_like_data(&name, !owners.fitting(&name).is_empty()) => {
                let trouble = "would never be judged; \
                               end its name with .in or .out, or move it out of cases/";
                stray(&path, trouble, owners.suspects(id));
            }
            None => {}
        }
    }

    let mut cases: HashMap<String, Vec<Case>> = HashMap::new();
    for (id, mut group) in groups {
        group.sort_by(|a, b| a.1.cmp(&b.1));
        let input = group.iter().find(|(kind, _)| *kind == FileKind::Input);
        let shown = &input.unwrap_or(&group[0]).1;
        match assemble(&id, &group, owners, outsiders) {
            Ok((owner, case)) => {
                if let Some(reason) = outsiders.get(owner) {
                    let trouble = format!(
                        "is named after a crate that is not judged: {reason}, or rename the case"
                    );
                    stray(shown, &trouble, vec![owner.to_owned()]);
                }
                cases.entry(owner.to_owned()).or_default().push(case);
            }
            Err(trouble) => stray(shown, &trouble, owners.suspects(&id)),
        }
    }
    for list in cases.values_mut() {
        list.sort_by_cached_key(|case| natural_key(&case.name));
        for case in list {
            case.has_stray = strays.iter().any(|stray| stray.is_named_after(case));
        }
    }
    strays.sort_by(|a, b| a.path.cmp(&b.path));
    (cases, strays)
}

/// The case with its owner, or else what is wrong with these files.
fn assemble<'a>(
    id: &str,
    group: &Group,
    owners: &Owners<'a>,
    outsiders: &Outsiders,
) -> Result<(&'a str, Case), String> {
    let [mut inputs, answers, mut snapshots] =
        [FileKind::Input, FileKind::Answer, FileKind::Snapshot].map(|wanted| {
            let files = group.iter().filter(|(kind, _)| *kind == wanted);
            files
                .map(|(_, path)| CaseFile(path.clone()))
                .collect::<Vec<CaseFile>>()
        });
    if let ([first, second, ..], _) | (_, [first, second, ..]) = (&inputs[..], &snapshots[..]) {
        return Err(format!(
            "is in doubt: {first} and {second} claim the same case; rename one"
        ));
    }
    let Some(input) = inputs.pop() else {
        return Err(format!(
            "has no input; add cases/{}.in, or delete it",
            escape(id)
        ));
    };
    let mut fitting = owners.fitting(id);
    // A crate that is not judged keeps its own cases, and has no claim to a longer name's.
    match fitting.last() {
        Some(&longest) if outsiders.contains_key(longest.0) => fitting = vec![longest],
        _ => fitting.retain(|(name, _)| !outsiders.contains_key(name)),
    }
    if let [(problem, name)] = fitting[..] {
        let (id, name, snapshot) = (id.to_owned(), name.to_owned(), snapshots.pop());
        return Ok((
            problem,
            Case {
                id,
                name,
                input,
                answers,
                snapshot,
                has_stray: false,
            },
        ));
    }
    Err(match &owners.suspects(id)[..] {
        [] => "belongs to no problem; rename it to PROBLEM.NAME.in, \
               where PROBLEM is a workspace member with [package.metadata.judge]"
            .to_owned(),
        [meant] => format!("belongs to no problem; did you mean {meant}.NAME.in?"),
        several => format!(
            "fits both `{}`; rename it to PROBLEM.NAME.in",
            several.join("` and `")
        ),
    })
}

/// Tells test data from notes, pictures and backups, by the last word of its extension. One that
/// only wraps another, such as `.txt`, does not count.
fn looks_like_data(name: &str, starts_with_problem: bool) -> bool {
    const SIDES: &str = "in input out output ans answer expected";
    const OTHER_WORDS: &str = "inp stdin stdout exp sol res result ok dat data test sample case";
    let name = name.to_lowercase();
    let name = [".gz", ".zip", ".txt"]
        .iter()
        .fold(&name[..], |name, end| name.trim_end_matches(end));
    let extension = name
        .trim_end_matches(".a")
        .rsplit('.')
        .next()
        .unwrap_or(name);
    let word = extension
        .rsplit(|c: char| !c.is_alphabetic())
        .find(|word| !word.is_empty());
    // Swapped letters count, as in `.otu`.
    let letters = |word: &str| {
        let mut letters = word.as_bytes().to_vec();
        letters.sort_unstable();
        letters
    };
    let is_in = |list: &str| {
        list.split(' ')
            .any(|known| Some(letters(known)) == word.map(letters))
    };
    let is_number = word.is_none()
        && (starts_with_problem || !name.contains(char::is_alphabetic) || name.ends_with(".a"));
    !name.ends_with('~') && (is_in(SIDES) || is_number || starts_with_problem && is_in(OTHER_WORDS))
}

/// The problems' names, for telling whose a file is.
struct Owners<'a>(HashMap<String, Vec<&'a str>>);

impl<'a> Owners<'a> {
    fn new(problems: impl IntoIterator<Item = &'a str>) -> Self {
        let mut by_lowercase: HashMap<String, Vec<&str>> = HashMap::new();
        for problem in problems {
            by_lowercase
                .entry(problem.to_lowercase())
                .or_default()
                .push(problem);
        }
        Owners(by_lowercase)
    }

    fn all(&self) -> Vec<String> {
        let mut names: Vec<String> = self
            .0
            .values()
            .flatten()
            .map(|&name| name.to_owned())
            .collect();
        names.sort_unstable();
        names
    }

    fn called(&self, prefix: &str) -> Vec<&'a str> {
        let alike = self
            .0
            .get(&prefix.to_lowercase())
            .cloned()
            .unwrap_or_default();
        alike
            .iter()
            .find(|&&name| name == prefix)
            .map_or(alike.clone(), |&name| vec![name])
    }

    /// Each problem that fits `id`, with the case name that leaves.
    fn fitting<'id>(&self, id: &'id str) -> Vec<(&'a str, &'id str)> {
        let split_at = |end: usize| {
            let name = id
                .get(end + 1..)
                .filter(|name| !name.is_empty())
                .unwrap_or(id);
            self.called(&id[..end])
                .into_iter()
                .map(move |problem| (problem, name))
        };
        let dot = id.find('.').unwrap_or(id.len());
        let canonical: Vec<(&str, &str)> = split_at(dot).collect();
        if !canonical.is_empty() {
            return canonical;
        }
        id[..dot]
            .match_indices(['_', '-', ' '])
            .flat_map(|(end, _)| split_at(end))
            .collect()
    }

    /// The problems that fit `id`, or else one whose name it seems to misspell or run on from.
    fn suspects(&self, id: &str) -> Vec<String> {
        let fitting = self.fitting(id);
        if !fitting.is_empty() {
            return fitting
                .into_iter()
                .map(|(problem, _)| problem.to_owned())
                .collect();
        }
        let start = id.split('.').next().unwrap_or(id);
        names::nearest(start, self.all()).into_iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn data_is_told_from_everything_else() {
        let data = "p.in2 p.out2 p.1 p.01.a p.1.otu p.1.in.txt p.1.in.gz p.1.dat p.1_in p.1.sol p.sample1 \
            input1.txt in.txt 01 01.a sample_output_2.txt p2.out.txt p.1.txt";
        let other = "p.png p.md p.1.pdf p.1.in.bak p.1.in~ p.1.in.orig p.1.snap.new p.notes p.gen.py \
            notes.txt README gen_input.py Thumbs.db 2026.md p.notes.txt p.odt p.ini p.txt test.txt";
        for (names, expected) in [(data, true), (other, false)] {
            for name in names.split_whitespace() {
                assert_eq!(
                    looks_like_data(name, name.starts_with("p.")),
                    expected,
                    "{name}"
                );
            }
        }
    }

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
    }
}
