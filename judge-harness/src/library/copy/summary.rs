//! Remembers between commands which names the library has, and which copies of the library are up
//! to date.
//!
//! Reading a large library takes about as long as compiling a solution. With a summary, the library
//! is read only after it has changed, or when a new name in a solution may need more of it.

use super::lock;
use crate::files::{Scratch, Stamps};
use crate::library::names::Names;
use crate::library::tree::Library;
use crate::model::settings::WorkspaceSettings;
use crate::text::fingerprint;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

/// The open names of one copy can be many, and each command reads the whole summary.
const MAX_COPIES_WITH_NAMES: usize = 16;

/// What is known about one version of the library.
#[derive(Serialize, Deserialize)]
pub struct Summary {
    folder: PathBuf,
    /// The summary is valid until one of these files changes.
    pub files: Stamps,
    pub crate_name: String,
    /// The names of the library's items and methods.
    pub names: HashSet<String>,
    /// The Rust editions of the library and of its path dependencies.
    pub editions: BTreeSet<String>,
    /// The names that the library's macros look for in the crate that calls them.
    pub names_in_caller: HashSet<String>,
    answers: Mutex<HashMap<Question, bool>>,
    /// See [`Summary::open_names`]. The key is the hash of the subject.
    open_names: Mutex<HashMap<u128, HashSet<String>>>,
}

/// The hash of a question about one solution's copy of the library. For one version of the library,
/// the same hash always has the same answer.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Question(u128);

impl Summary {
    /// Reads the saved summary. Returns `None` if it is missing, or if the library has changed
    /// since it was saved.
    pub fn load(shared: &WorkspaceSettings) -> Option<Summary> {
        let json = fs::read(summary_file(shared)).ok()?;
        let summary: Summary = serde_json::from_slice(&json).ok()?;

        let is_valid = summary.folder == shared.library_folder() && summary.files.are_current();
        is_valid.then_some(summary)
    }

    pub fn of(library: &Library, shared: &WorkspaceSettings) -> Summary {
        let mut names = HashSet::from([library.name.clone()]);
        let mut names_in_caller = HashSet::new();
        for node in &library.nodes {
            names_in_caller.extend(node.names_in_caller.iter().map(|(name, _)| name.clone()));
            names.extend(node.offered_names().cloned());
        }

        Summary {
            folder: shared.library_folder(),
            files: library.files.clone(),
            crate_name: library.name.clone(),
            names,
            editions: library.editions(),
            names_in_caller,
            answers: Mutex::default(),
            open_names: Mutex::default(),
        }
    }

    /// Saves the summary. An error is ignored, because the next command can read the library again.
    pub fn save(&self, shared: &WorkspaceSettings) {
        if let Ok(json) = serde_json::to_vec(self) {
            let _ = fs::write(summary_file(shared), json);
        }
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// Returns the open names of a copy, which `staleness` explains. `subject` identifies the copy.
    /// `find` runs only if the names are not remembered.
    pub fn open_names(
        &self,
        subject: &str,
        find: impl FnOnce() -> Result<HashSet<String>>,
    ) -> Result<HashSet<String>> {
        let key = fingerprint(subject.as_bytes());
        if let Some(names) = lock(&self.open_names).get(&key) {
            return Ok(names.clone());
        }

        let names = find()?;
        let mut remembered = lock(&self.open_names);
        if remembered.len() >= MAX_COPIES_WITH_NAMES {
            remembered.clear();
        }
        remembered.insert(key, names.clone());
        Ok(names)
    }

    /// Hashes `subject` together with how a solution uses the library. Most edits do not change the
    /// result, because the names that the library does not have are left out.
    pub fn question(&self, subject: &str, solution: &Names) -> Question {
        let mut text = format!("{subject}{:?}", solution.defined_macros);
        for path in &solution.paths {
            if path.iter().any(|name| self.has_name(name)) {
                text += &format!("{path:?}");
            }
        }
        for member in solution.members.union(&solution.macro_arguments) {
            if self.has_name(member) {
                text.push('.');
                text += member;
            }
        }
        for import in &solution.imports {
            text += &format!("{:?} as {:?}", import.path, import.name);
        }
        Question(fingerprint(text.as_bytes()))
    }

    pub fn answer_to(&self, question: Question) -> Option<bool> {
        lock(&self.answers).get(&question).copied()
    }

    pub fn remember(&self, question: Question, answer: bool, shared: &WorkspaceSettings) {
        lock(&self.answers).insert(question, answer);
        self.save(shared);
    }
}

fn summary_file(shared: &WorkspaceSettings) -> PathBuf {
    Scratch::home(&shared.root).join("library.json")
}
