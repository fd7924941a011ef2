//! Tells whether a selection's files have changed.

use super::Selection;
use crate::cases::Case;
use crate::model::Problem;
use crate::model::problem::{HELPERS, MANIFEST};
use crate::os;
use std::collections::BTreeMap;
use std::path::PathBuf;
use walkdir::WalkDir;

type Stamp = (PathBuf, Option<[u64; 4]>);

#[derive(Default, PartialEq)]
pub struct Stamps {
    pub problems: BTreeMap<String, Vec<Stamp>>,
    errors: Vec<String>,
}

impl Stamps {
    pub fn of(selection: &Selection) -> Stamps {
        let each = selection
            .problems
            .iter()
            .map(|(problem, cases)| (problem.name.clone(), stamps(problem, cases)));
        Stamps { problems: each.collect(), errors: selection.errors.clone() }
    }
}

fn stamps(problem: &Problem, cases: &[Case]) -> Vec<Stamp> {
    let own = [MANIFEST, &problem.solution].map(|file| problem.folder.join(file));
    let helpers = WalkDir::new(problem.folder.join(HELPERS)).follow_links(true).sort_by_file_name();
    // An editor's swap file changes with every few keys.
    let is_source = |entry: &walkdir::DirEntry| {
        entry.file_type().is_file() && !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let helpers = helpers.into_iter().flatten().filter(is_source).map(walkdir::DirEntry::into_path);
    let of_cases = cases.iter().flat_map(|case| case.files()).map(|file| file.0.clone());
    let stamp = |path: PathBuf| {
        let stamp = path.metadata().ok().map(|file| os::stamp(&file));
        (path, stamp)
    };
    own.into_iter().chain(helpers).chain(of_cases).map(stamp).collect()
}
