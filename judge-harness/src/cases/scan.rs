//! Sorts the files of `cases/` into cases, and names each one that would be skipped.

use super::owners::Owners;
use super::{Case, CaseFile, FileKind, is_litter, walk};
use crate::text::excerpt::escape;
use crate::text::names::natural_key;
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
        strays.push(Stray { path, message, problems });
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
                stray(
                    folder,
                    &format!("cannot be listed: {error}; check its permissions"),
                    owners.all(),
                );
                continue;
            }
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (id, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
        match FileKind::of(extension) {
            _ if is_litter(&name) => {}
            Some(kind) if path.parent() == Some(folder) => {
                groups.entry(id.to_owned()).or_default().push((kind, path));
            }
            Some(_) => {
                let inside = path.strip_prefix(folder).unwrap_or(&path).with_extension("");
                let suspects =
                    inside.iter().flat_map(|part| owners.suspects(&part.to_string_lossy()));
                let add = hint::quoted(&["add", "PROBLEM", "--from", "FOLDER"]);
                let trouble = format!(
                    "lies in a subfolder, where it is not judged; move it up as cases/PROBLEM.NAME.in, or move the folder out and use {add}"
                );
                stray(&path, &trouble, suspects.collect());
            }
            None if looks_like_data(&name, !owners.fitting(&name).is_empty()) => {
                let trouble = "would never be judged; end its name with .in or .out, or move it out of cases/";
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
            files.map(|(_, path)| CaseFile(path.clone())).collect::<Vec<CaseFile>>()
        });
    if let ([first, second, ..], _) | (_, [first, second, ..]) = (&inputs[..], &snapshots[..]) {
        return Err(format!("is in doubt: {first} and {second} claim the same case; rename one"));
    }
    let Some(input) = inputs.pop() else {
        return Err(format!("has no input; add cases/{}.in, or delete it", escape(id)));
    };
    let mut fitting = owners.fitting(id);
    // A crate that is not judged keeps its own cases, and has no claim to a longer name's.
    match fitting.last() {
        Some(&longest) if outsiders.contains_key(longest.0) => fitting = vec![longest],
        _ => fitting.retain(|(name, _)| !outsiders.contains_key(name)),
    }
    if let [(problem, name)] = fitting[..] {
        let (id, name, snapshot) = (id.to_owned(), name.to_owned(), snapshots.pop());
        return Ok((problem, Case { id, name, input, answers, snapshot, has_stray: false }));
    }
    Err(match &owners.suspects(id)[..] {
        [] => "belongs to no problem; rename it to PROBLEM.NAME.in, where PROBLEM is a workspace member with [package.metadata.judge]".to_owned(),
        [meant] => format!("belongs to no problem; did you mean {meant}.NAME.in?"),
        several => format!("fits both `{}`; rename it to PROBLEM.NAME.in", several.join("` and `")),
    })
}

/// Tells test data from notes, pictures and backups, by the last word of its extension. One that
/// only wraps another, such as `.txt`, does not count.
fn looks_like_data(name: &str, starts_with_problem: bool) -> bool {
    const SIDES: &str = "in input out output ans answer expected";
    const OTHER_WORDS: &str = "inp stdin stdout exp sol res result ok dat data test sample case";
    let name = name.to_lowercase();
    let name =
        [".gz", ".zip", ".txt"].iter().fold(&name[..], |name, end| name.trim_end_matches(end));
    let extension = name.trim_end_matches(".a").rsplit('.').next().unwrap_or(name);
    let word = extension.rsplit(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
    // Swapped letters count, as in `.otu`.
    let letters = |word: &str| {
        let mut letters = word.as_bytes().to_vec();
        letters.sort_unstable();
        letters
    };
    let is_in = |list: &str| list.split(' ').any(|known| Some(letters(known)) == word.map(letters));
    let is_number = word.is_none()
        && (starts_with_problem || !name.contains(char::is_alphabetic) || name.ends_with(".a"));
    !name.ends_with('~') && (is_in(SIDES) || is_number || starts_with_problem && is_in(OTHER_WORDS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn data_is_told_from_everything_else() {
        let data = "p.in2 p.out2 p.1 p.01.a p.1.otu p.1.in.txt p.1.in.gz p.1.dat p.1_in p.1.sol p.sample1 \
            input1.txt in.txt 01 01.a sample_output_2.txt p2.out.txt p.1.txt";
        let other = "p.png p.md p.1.pdf p.1.in.bak p.1.in~ p.1.in.orig p.1.snap.new p.notes p.gen.py \
            notes.txt README gen_input.py Thumbs.db 2026.md p.notes.txt p.odt p.ini p.txt test.txt";
        for (names, expected) in [(data, true), (other, false)] {
            for name in names.split_whitespace() {
                assert_eq!(looks_like_data(name, name.starts_with("p.")), expected, "{name}");
            }
        }
    }
}
