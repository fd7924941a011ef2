//! Sorts the files of `cases/` into cases, and names each one that would be skipped.

use super::{Case, CaseFile, FOLDER, Fault, Owners, is_litter, natural_key, walk};
use crate::{excerpt, hint};
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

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
                let message = format!("cannot list {FOLDER}/: {error}; check its permissions");
                faults.push(Fault { problems: owners.all(), message });
                continue;
            }
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (id, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
        let extension = extension.trim().to_ascii_lowercase();
        let list: fn(&mut Group) -> &mut Vec<CaseFile> = match extension.as_str() {
            _ if is_litter(&name) => continue,
            "in" => |group| &mut group.inputs,
            "out" | "ans" => |group| &mut group.answers,
            "snap" => |group| &mut group.snapshots,
            other if is_near_miss(other) && !owners.fitting(id).is_empty() => {
                let remedy = format!("end its name with .in or .out, or move it out of {FOLDER}/");
                let message = format!("{} would never be judged; {remedy}", shown(folder, &path));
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

/// Another tool's extension for a case file, or a typo of ours; not a backup's `in~` or `bak`.
fn is_near_miss(extension: &str) -> bool {
    let is_typo_of = |ours: &&str| strsim::damerau_levenshtein(extension, ours) == 1;
    ["txt", "input", "output", "expected", "answer", "a"].contains(&extension)
        || extension.bytes().all(|byte| byte.is_ascii_lowercase())
            && ["in", "out", "ans"].iter().any(is_typo_of)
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
