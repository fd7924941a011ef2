//! Tells whether a problem's files have changed, and what its last verdict on them was.

use crate::cases::Case;
use crate::files::{Scratch, Stamps};
use crate::model::Problem;
use crate::model::problem::{HELPERS, MANIFEST};
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::PathBuf;
use walkdir::{DirEntry, WalkDir};
use xxhash_rust::xxh3::xxh3_64;

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    NotStarted,
    Passing,
    Failing,
    /// No verdict is on record for the files as they are now.
    Changed,
}

#[derive(Serialize, Deserialize)]
struct LastVerdict {
    passed: bool,
    digest: u64,
    /// What the builds read besides, such as headers.
    also_read: Stamps,
}

/// Changes whenever the problem's manifest, solution, helpers or cases do.
pub fn digest(problem: &Problem, cases: &[Case]) -> u64 {
    let own = [MANIFEST, &problem.solution].map(|file| problem.folder.join(file));
    let helpers = WalkDir::new(problem.folder.join(HELPERS))
        .follow_links(true)
        .sort_by_file_name();
    // An editor's swap file changes with every few keys.
    let is_source = |entry: &DirEntry| {
        entry.file_type().is_file() && !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let helpers = helpers
        .into_iter()
        .flatten()
        .filter(is_source)
        .map(DirEntry::into_path);
    let of_cases = cases
        .iter()
        .flat_map(|case| case.files())
        .map(|file| file.0.clone());
    let stamps = Stamps::of(own.into_iter().chain(helpers).chain(of_cases));
    xxh3_64(format!("{stamps:?}{}", problem.edition()).as_bytes())
}

/// `digest` was taken before the files were read. A failure to save costs only the record.
pub fn save(problem: &Problem, passed: bool, digest: u64, also_read: Stamps) {
    let (file, verdict) = (
        file(problem),
        LastVerdict {
            passed,
            digest,
            also_read,
        },
    );
    let text = serde_json::to_vec(&verdict).unwrap_or_default();
    if fs::read(&file).ok().as_ref() != Some(&text) {
        let _ = fs::create_dir_all(file.with_file_name("")).and_then(|()| fs::write(&file, text));
    }
}

pub fn load(problem: &Problem, cases: &[Case]) -> State {
    match serde_json::from_slice::<LastVerdict>(&fs::read(file(problem)).unwrap_or_default()) {
        Ok(last) if last.digest == digest(problem, cases) && last.also_read.are_current() => {
            if last.passed {
                State::Passing
            } else {
                State::Failing
            }
        }
        _ => State::Changed,
    }
}

fn file(problem: &Problem) -> PathBuf {
    Scratch::home(&problem.shared.root)
        .join("verdicts")
        .join(format!("{}.json", problem.name))
}
