//! Finds a problem's helpers.
//!
//! A helper with a wrong name would never run, and a wrong solution could then pass. So a file that
//! was probably meant to be a helper is an error.

use super::helper_names;
use crate::model::{Problem, Role};
use crate::{files, hint};
use anyhow::{Result, bail};

/// The files of a problem that could be helpers.
pub struct Helpers<'a> {
    problem: &'a Problem,
    /// Paths from the problem's folder. They cover everything beside the manifest, and everything
    /// in `judge/` or in a folder with nearly that name.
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

    /// The path of a role's helper from the problem's folder, if the problem has that helper.
    /// Fails if two files claim the role, or if the only file for the role has a wrong name.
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
                "{} and {} are each the {}; keep one",
                self.problem.path(first),
                self.problem.path(second),
                role.noun()
            ),
        }
    }

    fn check_none_is_misnamed(&self, role: Role) -> Result<()> {
        for file in &self.candidates {
            if helper_names::resembles_helper(file, role) {
                bail!(
                    "{} would never be run; rename it to {}, or move it away",
                    self.problem.path(file),
                    self.problem.path(&helper_names::corrected(file, role))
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

    // An error about a misnamed interactor is reported later, when the helpers are built.
    if let Ok(None) = Helpers::of(problem).find(Role::Interact) {
        let name = &problem.name;
        bail!(
            "`{name}` is not judged: it is interactive, and has no interactor; \
             {} writes a starting file",
            hint::quoted(&["helper", name, "interact"])
        );
    }
    Ok(())
}
