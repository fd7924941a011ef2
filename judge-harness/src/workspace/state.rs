//! Saves whether each problem passed when it was last judged, and detects whether its files have
//! changed since then.

use crate::cases::Case;
use crate::files::{Scratch, Stamps};
use crate::model::Problem;
use crate::model::problem::{HELPERS_FOLDER, MANIFEST};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::{fs, io, iter};
use walkdir::{DirEntry, WalkDir};
use xxhash_rust::xxh3::xxh3_64;

/// The status of a problem, as `judge list` and `judge watch` show it.
#[derive(Clone, Copy, PartialEq)]
pub enum State {
    /// The user has not edited the solution since it was created from the template.
    NotStarted,
    Passing,
    Failing,
    /// The problem has never been judged, or its files have changed since it was last judged.
    Changed,
}

/// Two hashes that identify one version of a problem's files. The solution has a hash of its own,
/// because `judge` itself changes that file when it copies the library into the solution.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Digest {
    pub solution: u64,
    /// The hash for the problem's `Cargo.toml`, its cases, and the files in `judge/`.
    other_files: u64,
}

/// This type is saved as JSON, so the names of its fields must not change.
#[derive(Serialize, Deserialize)]
struct LastVerdict {
    passed: bool,

    digest: Digest,
    /// The other files that the compiler read, such as C++ headers.
    also_read: Stamps,
}

/// This function never returns `State::NotStarted`.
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

/// The caller must compute `digest` before judging starts. Then, if the user edits a file during
/// judging, the saved result is seen as outdated.
pub fn save(problem: &Problem, passed: bool, digest: Digest, also_read: Stamps) {
    let verdict = LastVerdict {
        passed,
        digest,
        also_read,
    };
    let json = serde_json::to_vec(&verdict).unwrap_or_default();

    // Ignore a write error. The only effect is that `judge list` does not know this result.
    let _ = write_if_different(&verdict_file(problem), &json);
}

pub fn digest(problem: &Problem, cases: &[Case]) -> Digest {
    let case_files = cases
        .iter()
        .flat_map(|case| case.files())
        .map(|file| file.0.clone());
    let other_files = iter::once(problem.folder.join(MANIFEST))
        .chain(helper_files(problem))
        .chain(case_files);
    let stamps = Stamps::of(other_files);

    // Hash the Rust edition too. It may be inherited from the workspace's `Cargo.toml`, which is
    // not one of the hashed files.
    let edition = problem.edition();
    Digest {
        solution: solution_digest(problem),
        other_files: xxh3_64(format!("{stamps:?}{edition}").as_bytes()),
    }
}

pub fn solution_digest(problem: &Problem) -> u64 {
    let stamps = Stamps::of([problem.solution_file()]);
    xxh3_64(format!("{stamps:?}").as_bytes())
}

/// Hidden files are skipped, because an editor's swap file changes constantly while the user types.
fn helper_files(problem: &Problem) -> impl Iterator<Item = PathBuf> {
    WalkDir::new(problem.folder.join(HELPERS_FOLDER))
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
        .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
        .map(DirEntry::into_path)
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
