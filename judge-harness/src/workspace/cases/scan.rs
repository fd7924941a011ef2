//! Sorts the files of `cases/` into cases, and names each one that would be skipped.

use super::near_miss::looks_like_data;
use super::{Owners, is_litter, walk};
use crate::model::case::Part;
use crate::model::{Case, CaseFile, Stray, StrayKind};
use crate::text::names::natural_key;
use crate::workspace::Member;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

/// The files that share one name.
type Group = Vec<(Part, PathBuf)>;

/// Every crate's cases, in natural order, and every file that is not part of one but should be.
pub fn scan(
    folder: &Path,
    members: &[Member],
    unlisted: &[Member],
) -> (HashMap<String, Vec<Case>>, Vec<Stray>) {
    let outsiders = outsiders(members, unlisted);
    let problems = members.iter().filter(|member| member.problem.is_some());
    let owners =
        &Owners::new(problems.map(|member| member.name.as_str()).chain(outsiders.keys().copied()));
    let mut groups: BTreeMap<String, Group> = BTreeMap::new();
    let mut strays = Vec::new();
    let mut stray = |path: &Path, kind: StrayKind, problems: Vec<String>| {
        let path = crate::os::with_slashes(path.strip_prefix(folder).unwrap_or(path));
        strays.push(Stray { path, kind, problems });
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
                stray(folder, StrayKind::Unlistable(error.to_string()), owners.all());
                continue;
            }
        };
        let name = file_name(&path);
        let (id, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
        match Part::of(extension).filter(|&part| part != Part::ForeignAnswer) {
            _ if is_litter(&name) => {}
            Some(part) if path.parent() == Some(folder) => {
                groups.entry(id.to_owned()).or_default().push((part, path));
            }
            Some(_) => {
                let inside = path.strip_prefix(folder).unwrap_or(&path).with_extension("");
                let suspects =
                    inside.iter().flat_map(|part| owners.suspects(&part.to_string_lossy()));
                stray(&path, StrayKind::InSubfolder, suspects.collect());
            }
            None if looks_like_data(&name, owners.fitting(&name).last().map(|(_, rest)| *rest)) => {
                stray(&path, StrayKind::UnknownForm, owners.suspects(id));
            }
            None => {}
        }
    }

    let mut cases: HashMap<String, Vec<Case>> = HashMap::new();
    for (id, group) in groups {
        match assemble(&id, group, owners, &outsiders) {
            Ok((owner, case)) => {
                if let Some(kind) = outsiders.get(owner) {
                    stray(&case.input.0, kind.clone(), vec![owner.to_owned()]);
                }
                cases.entry(owner.to_owned()).or_default().push(case);
            }
            Err((file, kind)) => stray(&file.0, kind, owners.suspects(&id)),
        }
    }
    for list in cases.values_mut() {
        list.sort_by_cached_key(|case| natural_key(&case.name));
        for case in list {
            case.has_stray = strays.iter().any(|stray| stray.touches(case));
        }
    }
    strays.sort_by(|a, b| a.path.cmp(&b.path));
    (cases, strays)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// What is wrong with a case of each crate that is not judged.
type Outsiders<'a> = HashMap<&'a str, StrayKind>;

fn outsiders<'a>(members: &'a [Member], unlisted: &'a [Member]) -> Outsiders<'a> {
    let plain =
        members.iter().filter(|member| member.problem.is_none()).map(|member| (member, true));
    let mut outsiders = Outsiders::new();
    for (member, is_listed) in plain.chain(unlisted.iter().map(|member| (member, false))) {
        // A copied crate may still have the name of its original.
        for name in [&member.name, member.path.rsplit('/').next().unwrap_or("")] {
            outsiders
                .insert(name, StrayKind::NotAProblem { folder: member.path.clone(), is_listed });
        }
    }
    for problem in members.iter().filter(|member| member.problem.is_some()) {
        outsiders.remove(problem.name.as_str());
    }
    outsiders
}

fn assemble<'a>(
    id: &str,
    mut group: Group,
    owners: &Owners<'a>,
    outsiders: &Outsiders,
) -> Result<(&'a str, Case), (CaseFile, StrayKind)> {
    group.sort_by(|a, b| a.1.cmp(&b.1));
    let [mut inputs, answers, mut snapshots] =
        [Part::Input, Part::Answer, Part::Snapshot].map(|wanted| {
            let files = group.iter().filter(|(part, _)| *part == wanted);
            files.map(|(_, path)| CaseFile(path.clone())).collect::<Vec<CaseFile>>()
        });
    if let ([first, second, ..], _) | (_, [first, second, ..]) = (&inputs[..], &snapshots[..]) {
        return Err((first.clone(), StrayKind::SameCaseAs(file_name(&second.0))));
    }
    let Some(input) = inputs.pop() else {
        return Err((CaseFile(group.swap_remove(0).1), StrayKind::NoInput { id: id.to_owned() }));
    };
    let mut fitting = owners.fitting(id);
    // A crate that is not judged keeps its own cases, and has no claim to a longer name's.
    match fitting.last() {
        Some(&longest) if outsiders.contains_key(longest.0) => fitting = vec![longest],
        _ => fitting.retain(|(name, _)| !outsiders.contains_key(name)),
    }
    match fitting[..] {
        [(problem, name)] => {
            let (id, name) = (id.to_owned(), name.to_owned());
            Ok((
                problem,
                Case { id, name, input, answers, snapshot: snapshots.pop(), has_stray: false },
            ))
        }
        [] => Err((input, StrayKind::FitsNone)),
        _ => Err((input, StrayKind::FitsTwo)),
    }
}
