//! Finds the problem or case that a complete name or a path refers to.

use super::Target;
use crate::cases::{self, Case};
use crate::os;
use crate::workspace::{Member, Workspace, helper_names};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

impl Workspace {
    /// To accept the start of a name too, call [`Workspace::expand_prefix`] first.
    pub fn target(&self, name: &str) -> Option<Target<'_>> {
        if let Some(member) = self.problem_named(name) {
            return Some(Target::Problem(member));
        }

        if let Some(path) = self.locate(name)
            && let Some(target) = self.target_at(&path)
        {
            return Some(target);
        }

        self.cases_named(name)
    }

    /// `name` is the problem's complete name, or the path of its folder.
    pub fn listed_or_unlisted_problem(&self, name: &str) -> Option<&Member> {
        let problems: Vec<&Member> = self.problems().chain(self.unlisted_problems()).collect();
        if let Some(member) = problems.iter().find(|member| member.name == name) {
            return Some(member);
        }

        // `locate` finds only paths that exist. If the problem's folder was deleted, treat `name`
        // as a path relative to the workspace root.
        let folder = self.locate(name).unwrap_or_else(|| self.root.join(name));
        problems.into_iter().find(|member| member.folder == folder)
    }

    /// `path` must be absolute and must exist. Returns `None` for a file in `cases/`.
    fn target_at(&self, path: &Path) -> Option<Target<'_>> {
        if let Some(member) = self.problem_around(path) {
            let file = os::relative(path, &member.folder);
            if helper_names::is_another_solution(&file) && !path.is_dir() {
                return Some(Target::Solution(member, file));
            }
            return Some(Target::Problem(member));
        }

        if path == self.root || Some(path) == self.canonical_cases_folder().as_deref() {
            return Some(Target::Everything);
        }

        let problems = self.problems_in(path);
        if problems.is_empty() {
            None
        } else {
            Some(Target::Folder(problems))
        }
    }

    /// Finds cases by a name such as `a_sum.1`, or by the name or path of one of their files.
    fn cases_named(&self, name: &str) -> Option<Target<'_>> {
        let file_name = self.file_name_in_cases(name);

        for member in self.problems() {
            // For the name `a.1`, the case name is `1`. Comparing case names also finds the file
            // `a_1.in`, whose id is `a_1`.
            let case_name = name
                .strip_prefix(&member.name)
                .and_then(|rest| rest.strip_prefix('.'));
            let cases: Vec<&Case> = member
                .cases
                .iter()
                .filter(|case| {
                    case.id == name
                        || case_name == Some(&case.name)
                        || case
                            .files()
                            .any(|file| file.0.file_name() == file_name.as_deref())
                })
                .collect();

            if !cases.is_empty() {
                return Some(Target::Cases(member, cases));
            }
        }
        None
    }

    /// Returns the file name in `path`, if `path` points to a file directly in `cases/`. The path
    /// may be relative to the current folder, to the workspace root or to `cases/`. The file does
    /// not have to exist.
    fn file_name_in_cases(&self, path: &str) -> Option<OsString> {
        let cases_folder = self.canonical_cases_folder()?;

        for base in [Path::new("."), &self.root, &self.root.join(cases::FOLDER)] {
            let file = base.join(path);
            if let Some(parent) = file.parent()
                && os::canonical(parent).is_ok_and(|parent| parent == cases_folder)
            {
                return file.file_name().map(OsStr::to_owned);
            }
        }
        None
    }

    fn canonical_cases_folder(&self) -> Option<PathBuf> {
        os::canonical(&self.root.join(cases::FOLDER)).ok()
    }
}
