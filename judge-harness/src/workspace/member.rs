//! One crate of a workspace, which is usually a problem.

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

/// A crate in the workspace's folder. The member list of the workspace may or may not name it.
pub struct Member {
    /// The package's name, or the folder's name if the manifest cannot be read.
    pub name: String,
    /// The path of the crate's folder from the workspace root, written with `/`.
    pub path: String,
    /// The absolute path of the crate's folder.
    pub folder: PathBuf,
    kind: Kind,
    pub cases: Vec<Case>,
}

/// What a crate is, according to its manifest.
enum Kind {
    Problem(Box<Problem>),
    /// The manifest has an error. The crate counts as a problem, so that judging reports the error.
    Broken {
        message: String,
    },
    /// The manifest has no `[package.metadata.judge]` table. The user's library is such a crate.
    OtherCrate,
}

impl Member {
    /// Reads the crate at `path` from the workspace root. The caller fills in the cases.
    ///
    /// An error in the manifest is kept for [`Member::problem`] to return, so that one broken
    /// problem does not stop the commands on other problems.
    pub(super) fn load(root: &Path, top: &TopManifest, path: &str) -> Member {
        let folder = root.join(path);
        let manifest_path = format!("{path}/{MANIFEST}");
        let manifest = manifest::read(&folder, &manifest_path);

        let package_name = manifest.as_ref().ok().and_then(package::name);
        let name = package_name.unwrap_or(last_part(path)).to_owned();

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

    /// Whether the crate is a problem. A crate with a broken manifest counts as a problem.
    pub fn is_problem(&self) -> bool {
        !matches!(self.kind, Kind::OtherCrate)
    }

    /// The problem that the manifest describes, or an error that says why there is none.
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

    /// The problem, with another file of its folder as the solution.
    pub fn problem_with(&self, file: &str) -> Result<Problem> {
        ensure!(
            Language::of(file).is_some(),
            "{}/{file} cannot be judged; name a .rs, .cpp, .cc or .py file",
            self.path
        );

        Ok(Problem {
            solution: file.to_owned(),
            ..self.problem()?.clone()
        })
    }

    /// Whether the solution differs from its template. A broken problem counts as started.
    pub fn is_started(&self) -> bool {
        let Ok(problem) = self.problem() else {
            return true;
        };

        let code = fs::read(self.folder.join(SOLUTION)).unwrap_or_default();
        !template::is_untouched(problem, &code)
    }

    /// When the solution was last written, whether by the user or by an import.
    pub(super) fn edit_time(&self) -> Option<SystemTime> {
        files::modified(&self.folder.join(SOLUTION))
    }

    /// The cases that surely belong to this problem. Only these cases are moved or removed with it.
    pub(super) fn certain_cases(&self) -> impl Iterator<Item = &Case> {
        self.cases
            .iter()
            .filter(|case| !case.may_belong_to_another_problem(&self.name))
    }

    pub(super) fn folder_name(&self) -> &str {
        last_part(&self.path)
    }

    /// Whether `path` is the crate's folder, or lies inside that folder.
    pub(super) fn contains(&self, path: &Path) -> bool {
        path.starts_with(&self.folder)
    }

    /// Whether the crate's folder is `folder`, or lies inside `folder`.
    pub(super) fn lies_in(&self, folder: &Path) -> bool {
        self.folder.starts_with(folder)
    }

    /// The advice for a crate that is not judged because it is not a problem.
    pub(super) fn how_to_make_a_problem(&self) -> String {
        let path = &self.path;
        format!("give {path}/{MANIFEST} a [package.metadata.judge] table")
    }

    /// The advice for a crate that is not judged because it is missing from the member list.
    pub(super) fn how_to_list(&self) -> String {
        let by_hand = format!("add \"{}\" to the members in Cargo.toml", self.path);

        let new_can_adopt_it = self.problem().is_ok() && self.folder.ends_with(&self.name);
        if new_can_adopt_it {
            format!("{by_hand}, as {} does", hint::quoted(&["new", &self.name]))
        } else {
            by_hand
        }
    }
}

fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
