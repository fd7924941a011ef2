//! Records which answer files `judge stress` wrote, so that `judge` can update them when the brute
//! force changes.
//!
//! The record is the file `judge/stress-answers.json` of the problem. For each such case, it has a
//! hash of the input and the answer. If the user edits or renames the case, the record no longer
//! matches it, and `judge` treats the answer as written by the user.

use super::Case;
use super::store::answer_to_store;
use crate::files::{self, atomic};
use crate::model::Problem;
use crate::model::problem::HELPERS_FOLDER;
use crate::text::{self, fingerprint};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;

const FILE_NAME: &str = "stress-answers.json";

pub struct Origins {
    file: PathBuf,
    /// The bytes that were read, or `None` if the file does not exist.
    content: Option<Vec<u8>>,
    /// The key is the name of a case, without the problem's name.
    entries: BTreeMap<String, Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    hash: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    brute: Option<OtherBrute>,
}

/// A program that was given with `stress --brute`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OtherBrute {
    /// The name of the problem whose settings the program runs with.
    pub problem: String,
    /// The path from that problem's folder to the source file.
    pub file: String,
}

/// Who wrote the answer file of a case.
#[derive(PartialEq)]
pub enum Author {
    /// The user, or a site from which the case was imported.
    User,
    /// `stress` wrote the answer with this brute force. `None` means the problem's own brute force.
    Stress(Option<OtherBrute>),
    /// `stress` saved the case, but the record has no entry for it. Releases 1 to 4 kept no record,
    /// so nothing shows whether the user has edited their answers.
    Unknown,
}

impl Origins {
    pub fn read(problem: &Problem) -> Result<Origins> {
        let name = format!("{HELPERS_FOLDER}/{FILE_NAME}");
        let mut origins = Origins {
            file: problem.folder.join(&name),
            content: None,
            entries: BTreeMap::new(),
        };
        if !origins.file.exists() {
            return Ok(origins);
        }

        let path = problem.path(&name);
        let content = files::read_raw(&origins.file).context(path.clone())?;
        origins.entries = text::decode(content.clone())
            .and_then(|json| Ok(serde_json::from_slice(&json)?))
            .with_context(|| format!("{path} is damaged; restore it or delete it"))?;
        origins.content = Some(content);
        Ok(origins)
    }

    pub fn author(&self, case: &Case) -> Author {
        match self.entries.get(&case.name) {
            Some(entry) if hash_of_files(case).as_ref() == Some(&entry.hash) => {
                Author::Stress(entry.brute.clone())
            }
            None if case.is_from_stress() => Author::Unknown,
            _ => Author::User,
        }
    }

    /// Records that `brute` gave this answer for the case. The caller must lock the workspace
    /// before it calls [`Origins::read`], and must still hold that lock.
    pub fn record(
        mut self,
        case: &Case,
        input: &[u8],
        answer: &[u8],
        brute: Option<OtherBrute>,
    ) -> Result<()> {
        let hash = hash(input, answer);
        self.entries
            .insert(case.name.clone(), Entry { hash, brute });

        let json = serde_json::to_string_pretty(&self.entries)? + "\n";
        match &self.content {
            Some(old) => atomic::replace(&self.file, old, json.as_bytes()),
            None => atomic::create(&self.file, json.as_bytes()),
        }
    }
}

/// Replaces the case's answer if `stress` wrote it. `answer` is the brute force's new output for
/// `input`. Returns whether the file was changed.
pub fn replace_answer(problem: &Problem, case: &Case, input: &[u8], answer: &[u8]) -> Result<bool> {
    let _lock = atomic::lock(&problem.shared.root)?;
    let file = &case.answers[0];
    let old = file.read_raw()?;

    // The user may have edited the case while the brute force ran.
    let origins = Origins::read(problem)?;
    let Author::Stress(brute) = origins.author(case) else {
        return Ok(false);
    };
    let new = answer_to_store(problem.comparison().mode, answer);
    if file.read()? == new {
        return Ok(false);
    }

    // If the process is killed between these two writes, the record keeps the old hash. The new
    // answer then counts as written by the user.
    atomic::replace(&file.0, &old, &new)?;
    origins.record(case, input, &new, brute)?;
    Ok(true)
}

/// Returns `None` if the case does not have exactly one answer, or cannot be read.
fn hash_of_files(case: &Case) -> Option<String> {
    let [answer] = &case.answers[..] else {
        return None;
    };
    Some(hash(&case.input.read().ok()?, &answer.read().ok()?))
}

/// This hash is stored in users' workspaces, so its formula must not change.
fn hash(input: &[u8], answer: &[u8]) -> String {
    let [input, answer] = [input, answer].map(|text| fingerprint(text) as u64);
    format!("{input:016x}{answer:016x}")
}
