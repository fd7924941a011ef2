//! Finds a problem's helpers: its checker, interactor, validator, brute force and generator.
//!
//! A helper with a misspelled file name would never run, and a wrong solution could then be
//! accepted. So a file whose name is nearly a helper's name is reported as an error.

use super::helper_names;
use crate::model::{Problem, Role};
use crate::{files, hint};
use anyhow::{Result, bail};

/// The files of a problem that could be helpers.
pub struct Helpers<'a> {
    problem: &'a Problem,
    /// The paths of the files, relative to the problem's folder. The list has every entry of that
    /// folder, of its subfolder `judge/`, and of subfolders with a similar name, such as `jugde/`.
    candidates: Vec<String>,
}

impl Helpers<'_> {
    pub fn of(problem: &Problem) -> Helpers<'_> {
        let beside_manifest = files::names_in(&problem.folder);
        let mut candidates = beside_manifest.clone();

        for folder in &beside_manifest {
            if helper_names::resembles_helpers_folder(folder) {
                let names = files::names_in(&problem.folder.join(folder));
                candidates.extend(names.iter().map(|name| format!("{folder}/{name}")));
            }
        }

        Helpers {
            problem,
            candidates,
        }
    }

    /// Returns the path of the helper relative to the problem's folder, such as `judge/check.rs`.
    /// Fails if there are two such files, or if the helper exists only under a misspelled name.
    pub fn find(&self, role: Role) -> Result<Option<String>> {
        let found: Vec<&String> = self
            .candidates
            .iter()
            .filter(|file| helper_names::is_helper(file, role))
            .collect();

        match found[..] {
            [] => {
                self.check_none_is_misnamed(role)?;
                Ok(None)
            }
            [file] => Ok(Some(file.clone())),
            [first, second, ..] => bail!(
                "both {} and {} could be the {}, but only one is allowed; delete or rename one \
                 of them",
                self.problem.path(first),
                self.problem.path(second),
                role.noun()
            ),
        }
    }

    fn check_none_is_misnamed(&self, role: Role) -> Result<()> {
        for file in &self.candidates {
            if helper_names::resembles_helper(file, role) {
                let remedy = match helper_names::corrected_path(file, role) {
                    Some(path) => format!("rename it to {}", self.problem.path(&path)),
                    None => "write it in Rust, C++ or Python".to_owned(),
                };
                bail!(
                    "{} would never be run; {remedy}, or move it out of the problem's folder",
                    self.problem.path(file)
                );
            }
        }
        Ok(())
    }
}

/// Fails if the settings say that a problem is interactive, but the problem has no interactor.
pub fn require_interactor(problem: &Problem) -> Result<()> {
    if problem.settings.interactive != Some(true) {
        return Ok(());
    }

    // `find` returns an error if the interactor's file name is misspelled. That error is ignored
    // here, because it is reported later, when the interactor is built.
    if let Ok(None) = Helpers::of(problem).find(Role::Interact) {
        let name = &problem.name;
        bail!(
            "`{name}` is not judged: it is interactive, and has no interactor; run {} to create \
             one from a template",
            hint::quoted(&["helper", name, "interact"])
        );
    }
    Ok(())
}
