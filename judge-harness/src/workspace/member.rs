//! One crate of a workspace. Most crates are the solution of one contest problem.

use super::manifest::top::TopManifest;
use super::manifest::{self, package};
use super::template;
use crate::cases::Case;
use crate::language::Language;
use crate::model::Problem;
use crate::model::problem::{MANIFEST, SOLUTION};
use crate::{files, hint};
use anyhow::{Context, Result, bail, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A crate inside the workspace's folder. This type is also used for a crate that is missing from
/// `workspace.members`.
pub struct Member {
    /// The package name, or the folder's name if the crate's `Cargo.toml` cannot be read.
    pub name: String,
    /// The crate's folder relative to the workspace root, such as `r12/a_sum`.
    pub path: String,
    pub folder: PathBuf,
    kind: Kind,
    pub cases: Vec<Case>,
}

enum Kind {
    Problem(Box<Problem>),
    /// The crate's `Cargo.toml` has an error. `judge` cannot know whether the crate is a contest
    /// problem, and assumes that it is. So judging reports the error and does not skip the crate.
    Broken {
        message: String,
    },
    /// The crate has no `[package.metadata.judge]` table. An example is the library.
    OtherCrate,
}

impl Member {
    /// The field `cases` is left for the caller to fill.
    ///
    /// An error in the crate's `Cargo.toml` is stored, and [`Member::problem`] returns it later.
    /// This way, one broken problem does not stop commands on other problems.
    pub(super) fn load(root: &Path, top: &TopManifest, path: &str) -> Member {
        let folder = root.join(path);
        let manifest_path = format!("{path}/{MANIFEST}");
        let manifest = manifest::read(&folder, &manifest_path);

        let package_name = manifest.as_ref().ok().and_then(package::name);
        let name = package_name.unwrap_or(last_path_component(path)).to_owned();

        let problem = manifest
            .and_then(|manifest| package::problem(&manifest, top, path).context(manifest_path));
        let kind = match problem {
            Ok(Some(problem)) => Kind::Problem(Box::new(problem)),
            Ok(None) => Kind::OtherCrate,
            Err(error) => Kind::Broken {
                message: format!("{error:#}"),
            },
        };

        Member {
            name,
            path: path.to_owned(),
            folder,
            kind,
            cases: Vec::new(),
        }
    }

    /// Also returns true if the crate's `Cargo.toml` has an error.
    pub fn is_problem(&self) -> bool {
        !matches!(self.kind, Kind::OtherCrate)
    }

    pub fn problem(&self) -> Result<&Problem> {
        match &self.kind {
            Kind::Problem(problem) => Ok(problem),
            Kind::Broken { message } => bail!("{message}"),
            Kind::OtherCrate => bail!("{}", self.how_to_make_a_problem()),
        }
    }

    /// Makes [`Member::problem`] fail with this message, so that the problem is not judged.
    pub(super) fn mark_broken(&mut self, message: String) {
        self.kind = Kind::Broken { message };
    }

    /// Returns a copy of this crate's problem in which `file` is judged instead of `src/main.rs`.
    /// `file` is relative to the crate's folder.
    pub fn problem_with(&self, file: &str) -> Result<Problem> {
        ensure!(
            Language::of(file).is_some(),
            "{}/{file} cannot be judged; give a .rs, .cpp, .cc or .py file",
            self.path
        );

        Ok(Problem {
            solution: file.to_owned(),
            ..self.problem()?.clone()
        })
    }

    /// Returns whether the user has edited `src/main.rs` since it was created from the template.
    /// Also returns true if the problem cannot be loaded.
    pub fn is_started(&self) -> bool {
        let Ok(problem) = self.problem() else {
            return true;
        };

        let code = fs::read(self.folder.join(SOLUTION)).unwrap_or_default();
        !template::is_untouched(problem, &code)
    }

    /// Importing a problem also sets this time, because the import creates the solution.
    pub(super) fn edit_time(&self) -> Option<SystemTime> {
        files::modified(&self.folder.join(SOLUTION))
    }

    /// `judge move` and `judge remove` change only these cases.
    pub(super) fn unambiguous_cases(&self) -> impl Iterator<Item = &Case> {
        self.cases
            .iter()
            .filter(|case| !case.may_belong_to_another_problem(&self.name))
    }

    pub(super) fn folder_name(&self) -> &str {
        last_path_component(&self.path)
    }

    pub(super) fn contains(&self, path: &Path) -> bool {
        path.starts_with(&self.folder)
    }

    pub(super) fn lies_in(&self, folder: &Path) -> bool {
        self.folder.starts_with(folder)
    }

    pub(super) fn how_to_make_a_problem(&self) -> String {
        let path = &self.path;
        format!("add a [package.metadata.judge] table to {path}/{MANIFEST}")
    }

    pub(super) fn how_to_add_to_members(&self) -> String {
        let by_hand = format!("add \"{}\" to the members in Cargo.toml", self.path);

        // `judge new NAME` adds an existing problem to the list instead of creating a new one.
        // Suggest that command only if the problem is valid and its folder is called `NAME`.
        let judge_new_can_add_it = self.problem().is_ok() && self.folder.ends_with(&self.name);
        if judge_new_can_add_it {
            format!(
                "{by_hand}, or run {} to add it",
                hint::quoted(&["new", &self.name])
            )
        } else {
            by_hand
        }
    }
}

fn last_path_component(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
