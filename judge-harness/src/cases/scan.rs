//! Groups the files in `cases/` into cases, and reports each input or answer that cannot be used.
//!
//! The scan first groups the files by their id, so `a.1.in` and `a.1.out` form one group. A group
//! becomes a case if it has exactly one input and belongs to exactly one problem. Any other group
//! is reported as a [`Stray`].

use super::case::Case;
use super::file::{CaseFile, FileKind};
use super::owners::{IdSplit, Owners};
use super::stray::{Stray, looks_like_data};
use super::walk::files_below;
use crate::text::excerpt::escape;
use crate::text::names::natural_key;
use crate::{hint, os};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

/// The crates that are not judged, because they are not problems or are missing from
/// `workspace.members`. The key is a crate's name. The value tells the user what to change.
pub type Outsiders<'a> = HashMap<&'a str, String>;

/// Returns a map from each crate's name to its sorted cases, and a list of the strays. `folder` is
/// the workspace's `cases/`.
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

    let mut strays = scanner.strays;
    strays.sort_by(|left, right| left.path.cmp(&right.path));
    for cases in scanner.cases.values_mut() {
        cases.sort_by_cached_key(|case| natural_key(&case.name));
        for case in cases {
            case.has_misnamed_file = strays.iter().any(|stray| stray.is_named_after(case));
        }
    }
    (scanner.cases, strays)
}

struct Scanner<'a> {
    folder: &'a Path,
    owners: Owners<'a>,
    outsiders: &'a Outsiders<'a>,
    /// The key is the name of a crate.
    cases: HashMap<String, Vec<Case>>,
    strays: Vec<Stray>,
}

type Groups = BTreeMap<String, Vec<GroupedFile>>;

struct GroupedFile {
    kind: FileKind,
    path: PathBuf,
}

impl<'a> Scanner<'a> {
    fn group_files(&mut self) -> Groups {
        let folder = self.folder;
        let mut groups = Groups::new();

        for file in files_below(folder) {
            match file {
                Ok(path) => self.add_to_group_or_strays(path, &mut groups),
                Err(error) => {
                    let complaint = format!("cannot be listed: {error}; check its permissions");
                    self.add_stray(folder, &complaint, self.owners.all());
                }
            }
        }

        groups
    }

    fn add_to_group_or_strays(&mut self, path: PathBuf, groups: &mut Groups) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let (id, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
        let Some(kind) = FileKind::from_extension(extension) else {
            if looks_like_data(&name, &self.owners) {
                let complaint = "would never be judged; \
                               end its name with .in or .out, or move it out of cases/";
                self.add_stray(&path, complaint, self.owners.likely_problems(id));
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
        // The problem's name may be in the file name (`old/sum.1.in`) or in a folder name
        // (`sum/1.in`), so every part of the path is tried.
        let relative_path = path.strip_prefix(self.folder).unwrap_or(path);
        let likely_problems = relative_path
            .with_extension("")
            .iter()
            .flat_map(|part| self.owners.likely_problems(&part.to_string_lossy()))
            .collect();

        let add = hint::quoted(&["add", "PROBLEM", "--from", "FOLDER"]);
        let complaint = format!(
            "is not judged, because it is in a subfolder; move it to cases/PROBLEM.NAME.in. If the \
             subfolder has many cases, move it out of cases/, and then run {add} to copy them into \
             cases/ with the right names"
        );
        self.add_stray(path, &complaint, likely_problems);
    }

    fn add_case_or_stray(&mut self, id: &str, mut group: Vec<GroupedFile>) {
        group.sort_by(|left, right| left.path.cmp(&right.path));
        let input = group.iter().find(|file| file.kind == FileKind::Input);
        let file_to_report = &input.unwrap_or(&group[0]).path;

        let (owner, case) = match self.assemble_case(id, &group) {
            Ok(owned_case) => owned_case,
            Err(complaint) => {
                self.add_stray(file_to_report, &complaint, self.owners.likely_problems(id));
                return;
            }
        };

        if let Some(reason) = self.outsiders.get(owner) {
            let complaint = format!(
                "is not judged, because the crate `{owner}` is not set up as a problem in this \
                 workspace; {reason}, or rename the case"
            );
            self.add_stray(file_to_report, &complaint, vec![owner.to_owned()]);
        }
        self.cases.entry(owner.to_owned()).or_default().push(case);
    }

    /// Returns the case with the name of its crate. The error is a complaint for
    /// [`Self::add_stray`].
    fn assemble_case(&self, id: &str, group: &[GroupedFile]) -> Result<(&'a str, Case), String> {
        let input = at_most_one(files_of_kind(group, FileKind::Input))?;
        let snapshot = at_most_one(files_of_kind(group, FileKind::Snapshot))?;
        let Some(input) = input else {
            let id = escape(id);
            return Err(format!(
                "has no input file; add cases/{id}.in, or delete the other files of that case"
            ));
        };

        let Some(split) = self.unambiguous_split(id) else {
            return Err(self.explain_unclear_owner(id));
        };

        let case = Case {
            id: id.to_owned(),
            name: split.case_name.to_owned(),
            input,
            answers: files_of_kind(group, FileKind::Answer),
            snapshot,
            has_misnamed_file: false,
        };
        Ok((split.problem, case))
    }

    /// Returns `None` if no crate matches, or if several problems match.
    ///
    /// The crates in `self.outsiders` are not judged, so they normally do not count as a match. But
    /// if such a crate has the longest matching name, the file was probably meant for that crate.
    /// This function then returns that crate, so that the caller can tell the user why the file is
    /// not judged.
    fn unambiguous_split<'id>(&self, id: &'id str) -> Option<IdSplit<'a, 'id>> {
        let mut splits = self.owners.possible_splits(id);

        let longest = *splits.last()?;
        if self.outsiders.contains_key(longest.problem) {
            return Some(longest);
        }

        splits.retain(|split| !self.outsiders.contains_key(split.problem));
        match splits[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    fn explain_unclear_owner(&self, id: &str) -> String {
        match &self.owners.likely_problems(id)[..] {
            [] => "belongs to no problem; rename it to PROBLEM.NAME.in, \
                   where PROBLEM is the name of one of your problems"
                .to_owned(),
            [meant] => format!("belongs to no problem; did you mean {meant}.NAME.in?"),
            several => {
                let names = several.join("` or `");
                format!("could belong to `{names}`; rename it to PROBLEM.NAME.in")
            }
        }
    }

    /// The message for the user is the file's path followed by `complaint`.
    fn add_stray(&mut self, path: &Path, complaint: &str, problems: Vec<String>) {
        let path = os::relative(path, self.folder);
        let message = format!("cases/{} {complaint}", escape(&path));
        self.strays.push(Stray {
            path,
            message,
            problems,
        });
    }
}

fn files_of_kind(group: &[GroupedFile], kind: FileKind) -> Vec<CaseFile> {
    group
        .iter()
        .filter(|file| file.kind == kind)
        .map(|file| CaseFile(file.path.clone()))
        .collect()
}

/// A group can have several files of one kind, such as `a.in` and `a.IN`.
fn at_most_one(mut files: Vec<CaseFile>) -> Result<Option<CaseFile>, String> {
    if let [first, second, ..] = &files[..] {
        return Err(format!(
            "is not judged, because {first} and {second} have almost the same name, and a case can \
             use only one of them; rename the other"
        ));
    }
    Ok(files.pop())
}
