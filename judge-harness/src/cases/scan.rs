//! Sorts the files of `cases/` into cases, and reports each file that would be skipped.
//!
//! The scan first groups the files by their id, so `a.1.in` and `a.1.out` form one group. A group
//! with exactly one input and exactly one owner becomes a case. Any other group becomes a stray.

use super::case::Case;
use super::file::{CaseFile, FileKind};
use super::owners::{Owners, Reading};
use super::stray::{Stray, looks_like_data};
use super::walk::{is_litter, walk};
use crate::text::excerpt::escape;
use crate::text::names::natural_key;
use crate::{hint, os};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

/// The crates of the workspace that are not judged. Each name maps to the reason and the remedy.
pub type Outsiders<'a> = HashMap<&'a str, String>;

/// Reads the folder `cases/`. Returns the cases of each crate in natural order, and the strays.
pub fn scan(
    folder: &Path,
    problems: &[&str],
    outsiders: &Outsiders,
) -> (HashMap<String, Vec<Case>>, Vec<Stray>) {
    let crates = problems.iter().chain(outsiders.keys()).copied();
    let mut scanner = Scanner {
        folder,
        owners: Owners::new(crates),
        outsiders,
        cases: HashMap::new(),
        strays: Vec::new(),
    };

    for (id, group) in scanner.group_files() {
        scanner.add_case_or_stray(&id, group);
    }
    scanner.mark_cases_with_strays();
    scanner.sort_results();

    (scanner.cases, scanner.strays)
}

/// A scan in progress.
struct Scanner<'a> {
    folder: &'a Path,
    owners: Owners<'a>,
    outsiders: &'a Outsiders<'a>,
    /// The cases found so far, under the name of their crate.
    cases: HashMap<String, Vec<Case>>,
    strays: Vec<Stray>,
}

/// The files that share one id, under that id.
type Groups = BTreeMap<String, Vec<GroupedFile>>;

struct GroupedFile {
    kind: FileKind,
    path: PathBuf,
}

impl<'a> Scanner<'a> {
    /// Lists the folder, and groups the inputs, answers and snapshots by their id. Other files that
    /// seem to be meant for judging become strays.
    fn group_files(&mut self) -> Groups {
        let folder = self.folder;
        let mut groups = Groups::new();

        for entry in walk(folder) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => self.place_file(entry.into_path(), &mut groups),
                Err(_) if !folder.exists() => break,
                Err(error) => match broken_link(&error) {
                    // A broken link counts as a file, so its case fails when the link is read.
                    Some(link) => self.place_file(link.to_owned(), &mut groups),
                    None => {
                        let trouble = format!("cannot be listed: {error}; check its permissions");
                        self.add_stray(folder, &trouble, self.owners.all());
                    }
                },
            }
        }

        groups
    }

    /// Adds a file to its group, reports the file as a stray, or ignores it.
    fn place_file(&mut self, path: PathBuf, groups: &mut Groups) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // The walk leaves out litter, but not litter that is a broken link.
        if is_litter(&name) {
            return;
        }

        let (id, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
        let Some(kind) = FileKind::from_extension(extension) else {
            if looks_like_data(&name, &self.owners) {
                let trouble = "would never be judged; \
                               end its name with .in or .out, or move it out of cases/";
                self.add_stray(&path, trouble, self.owners.suspects(id));
            }
            return;
        };

        if path.parent() == Some(self.folder) {
            let group = groups.entry(id.to_owned()).or_default();
            group.push(GroupedFile { kind, path });
        } else {
            self.add_stray_in_subfolder(&path);
        }
    }

    fn add_stray_in_subfolder(&mut self, path: &Path) {
        // The problem may be named by the file, or by any folder on the way to the file.
        let inside = path.strip_prefix(self.folder).unwrap_or(path);
        let suspects = inside
            .with_extension("")
            .iter()
            .flat_map(|part| self.owners.suspects(&part.to_string_lossy()))
            .collect();

        let add = hint::quoted(&["add", "PROBLEM", "--from", "FOLDER"]);
        let trouble = format!(
            "lies in a subfolder, where it is not judged; move it up as cases/PROBLEM.NAME.in, \
             or move the folder out and use {add}"
        );
        self.add_stray(path, &trouble, suspects);
    }

    /// Makes a case of the files that share `id`, or reports why they are no case.
    fn add_case_or_stray(&mut self, id: &str, mut group: Vec<GroupedFile>) {
        group.sort_by(|left, right| left.path.cmp(&right.path));
        let input = group.iter().find(|file| file.kind == FileKind::Input);
        let file_to_report = &input.unwrap_or(&group[0]).path;

        let (owner, case) = match self.assemble_case(id, &group) {
            Ok(owned_case) => owned_case,
            Err(trouble) => {
                self.add_stray(file_to_report, &trouble, self.owners.suspects(id));
                return;
            }
        };

        if let Some(reason) = self.outsiders.get(owner) {
            let trouble =
                format!("is named after a crate that is not judged: {reason}, or rename the case");
            self.add_stray(file_to_report, &trouble, vec![owner.to_owned()]);
        }
        self.cases.entry(owner.to_owned()).or_default().push(case);
    }

    /// Returns the name of the crate that owns a group, and the case that the group forms. An error
    /// says what is wrong with the group.
    fn assemble_case(&self, id: &str, group: &[GroupedFile]) -> Result<(&'a str, Case), String> {
        let input = at_most_one(files_of_kind(group, FileKind::Input))?;
        let snapshot = at_most_one(files_of_kind(group, FileKind::Snapshot))?;
        let Some(input) = input else {
            let id = escape(id);
            return Err(format!("has no input; add cases/{id}.in, or delete it"));
        };

        let Some(reading) = self.only_reading(id) else {
            return Err(self.explain_unclear_owner(id));
        };

        let case = Case {
            id: id.to_owned(),
            name: reading.case_name.to_owned(),
            input,
            answers: files_of_kind(group, FileKind::Answer),
            snapshot,
            has_stray: false,
        };
        Ok((reading.problem, case))
    }

    /// The reading of `id` that names the owner, or `None` if no crate or several crates fit.
    ///
    /// A crate that is not judged owns the case if its name is the longest that fits. Otherwise
    /// such a crate has no claim, so it cannot put the cases of a real problem in doubt.
    fn only_reading<'id>(&self, id: &'id str) -> Option<Reading<'a, 'id>> {
        let mut readings = self.owners.readings(id);

        let longest = *readings.last()?;
        if self.outsiders.contains_key(longest.problem) {
            return Some(longest);
        }

        readings.retain(|reading| !self.outsiders.contains_key(reading.problem));
        match readings[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// Says what to do about a file that fits no problem, or that fits several problems.
    fn explain_unclear_owner(&self, id: &str) -> String {
        match &self.owners.suspects(id)[..] {
            [] => "belongs to no problem; rename it to PROBLEM.NAME.in, \
                   where PROBLEM is a workspace member with [package.metadata.judge]"
                .to_owned(),
            [meant] => format!("belongs to no problem; did you mean {meant}.NAME.in?"),
            several => {
                let names = several.join("` and `");
                format!("fits both `{names}`; rename it to PROBLEM.NAME.in")
            }
        }
    }

    /// Reports a file. In the message, `trouble` follows the file's path.
    fn add_stray(&mut self, path: &Path, trouble: &str, problems: Vec<String>) {
        let path = os::relative(path, self.folder);
        let message = format!("cases/{} {trouble}", escape(&path));
        self.strays.push(Stray {
            path,
            message,
            problems,
        });
    }

    fn mark_cases_with_strays(&mut self) {
        for case in self.cases.values_mut().flatten() {
            case.has_stray = self.strays.iter().any(|stray| stray.is_named_after(case));
        }
    }

    fn sort_results(&mut self) {
        for cases in self.cases.values_mut() {
            cases.sort_by_cached_key(|case| natural_key(&case.name));
        }
        self.strays
            .sort_by(|left, right| left.path.cmp(&right.path));
    }
}

/// The path of the link, if a walk failed because a link leads nowhere.
fn broken_link(error: &walkdir::Error) -> Option<&Path> {
    error.path().filter(|path| !path.exists())
}

fn files_of_kind(group: &[GroupedFile], kind: FileKind) -> Vec<CaseFile> {
    group
        .iter()
        .filter(|file| file.kind == kind)
        .map(|file| CaseFile(file.path.clone()))
        .collect()
}

/// Returns the only file, if there is one. An error names two rivals, such as `a.in` and `a.IN`.
fn at_most_one(mut files: Vec<CaseFile>) -> Result<Option<CaseFile>, String> {
    if let [first, second, ..] = &files[..] {
        return Err(format!(
            "is in doubt: {first} and {second} claim the same case; rename one"
        ));
    }
    Ok(files.pop())
}
