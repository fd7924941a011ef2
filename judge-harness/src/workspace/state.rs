//! Remembers the last verdict on each problem, and tells whether its files have changed since.

use crate::cases::Case;
use crate::files::{Scratch, Stamps};
use crate::model::Problem;
use crate::model::problem::{HELPERS_FOLDER, MANIFEST};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::{fs, io};
use walkdir::{DirEntry, WalkDir};
use xxhash_rust::xxh3::xxh3_64;

/// How far the user has come with a problem, as `list` and `watch` show it.
#[derive(Clone, Copy, PartialEq)]
pub enum State {
    /// The solution is still its template.
    NotStarted,
    Passing,
    Failing,
    /// No verdict is saved for the files as they are now.
    Changed,
}

/// A saved verdict. It is stored as JSON, so the names of its fields must not change.
#[derive(Serialize, Deserialize)]
struct LastVerdict {
    passed: bool,
    /// The [`digest`] of the files that were judged.
    digest: u64,
    /// The other files that the builds read, such as headers.
    also_read: Stamps,
}

/// The state of a problem according to its saved verdict. The result is never `NotStarted`.
pub fn load(problem: &Problem, cases: &[Case]) -> State {
    let json = fs::read(verdict_file(problem)).unwrap_or_default();
    let Ok(last) = serde_json::from_slice::<LastVerdict>(&json) else {
        return State::Changed;
    };

    let is_current = last.digest == digest(problem, cases) && last.also_read.are_current();
    if !is_current {
        State::Changed
    } else if last.passed {
        State::Passing
    } else {
        State::Failing
    }
}

/// Saves a verdict. `digest` must have been taken before the files were read for judging, so that
/// an edit during the run makes the verdict outdated.
pub fn save(problem: &Problem, passed: bool, digest: u64, also_read: Stamps) {
    let verdict = LastVerdict {
        passed,
        digest,
        also_read,
    };
    let json = serde_json::to_vec(&verdict).unwrap_or_default();

    // If the write fails, only the saved verdict is lost, so the command goes on.
    let _ = write_if_different(&verdict_file(problem), &json);
}

/// A number that changes whenever the problem's manifest, solution, helpers or cases change.
pub fn digest(problem: &Problem, cases: &[Case]) -> u64 {
    let own_files = [problem.folder.join(MANIFEST), problem.solution_file()];
    let case_files = cases
        .iter()
        .flat_map(|case| case.files())
        .map(|file| file.0.clone());
    let all_files = own_files
        .into_iter()
        .chain(helper_files(problem))
        .chain(case_files);
    let stamps = Stamps::of(all_files);

    // The edition may come from the top manifest, which is not among these files.
    let edition = problem.edition();
    xxh3_64(format!("{stamps:?}{edition}").as_bytes())
}

/// The files in the helpers' folder. Hidden files are left out, because an editor's swap file
/// changes with every few keys that the user types.
fn helper_files(problem: &Problem) -> impl Iterator<Item = PathBuf> {
    WalkDir::new(problem.folder.join(HELPERS_FOLDER))
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file() && !is_hidden(entry))
        .map(DirEntry::into_path)
}

fn is_hidden(entry: &DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

fn verdict_file(problem: &Problem) -> PathBuf {
    Scratch::home(&problem.shared.root)
        .join("verdicts")
        .join(format!("{}.json", problem.name))
}

fn write_if_different(file: &Path, content: &[u8]) -> io::Result<()> {
    if fs::read(file).is_ok_and(|old_content| old_content == content) {
        return Ok(());
    }

    let folder = file.with_file_name("");
    fs::create_dir_all(folder)?;
    fs::write(file, content)
}
