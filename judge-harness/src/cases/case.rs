//! A case: an input file, and the answers and the snapshot that share its name.

use super::file::CaseFile;
use crate::text;
use anyhow::Result;
use std::iter;
use std::path::PathBuf;

/// The name of every case that `stress` saves starts with this prefix.
pub const STRESS_PREFIX: &str = "stress-";

/// The files in `cases/` that share a name.
#[derive(Debug, Clone)]
pub struct Case {
    /// The name of the case's files without the extension. As a filter, the id selects this case.
    pub id: String,
    /// The part of `id` after the problem's name.
    pub name: String,
    pub input: CaseFile,
    /// The `.out` and `.ans` files.
    pub answers: Vec<CaseFile>,
    pub snapshot: Option<CaseFile>,
    /// Whether a stray file is named after the case. That file may be meant as the answer, so no
    /// snapshot is recorded for the case.
    pub has_stray: bool,
}

impl Case {
    /// The input as every program gets it: decoded, and with a line end after its last line.
    pub fn read_input(&self) -> Result<Vec<u8>> {
        self.input.read().map(text::with_line_end)
    }

    /// The case's file with this extension, whether or not that file exists.
    pub fn sibling(&self, extension: &str) -> CaseFile {
        CaseFile(self.input.0.with_extension(extension))
    }

    pub fn is_from_stress(&self) -> bool {
        self.name.starts_with(STRESS_PREFIX)
    }

    /// Whether one of the case's answer files has this text. Final newlines are ignored.
    pub fn has_answer(&self, text: &[u8]) -> bool {
        self.answers.iter().any(|answer| answer.holds(text))
    }

    /// The case's files: first the input, then the answers, and then the snapshot.
    pub fn files(&self) -> impl Iterator<Item = &CaseFile> {
        iter::once(&self.input)
            .chain(&self.answers)
            .chain(&self.snapshot)
    }

    /// The paths of all the case's files, including a snapshot that `cargo test` left for review.
    pub fn paths(&self) -> Vec<PathBuf> {
        let mut paths: Vec<PathBuf> = self.files().map(|file| file.0.clone()).collect();

        let pending_snapshot = self.sibling("snap.new").0;
        if pending_snapshot.exists() {
            paths.push(pending_snapshot);
        }
        paths
    }

    /// Whether the case may be meant for a problem with a longer name than `problem`.
    ///
    /// For example, `a_2.mine` counts for the problem `a`, but may be left from a problem `a_2`.
    pub fn may_belong_to_another_problem(&self, problem: &str) -> bool {
        let after_problem = self.id.get(problem.len()..).unwrap_or("");
        match after_problem.strip_prefix(['_', '-']) {
            Some(name) => name.contains(['.', '_', '-', ' ']),
            None => false,
        }
    }
}

/// A warning that some cases of `problem` may be meant for another problem, if any case may be.
pub fn ownership_warning(problem: &str, cases: &[Case]) -> Option<String> {
    let doubtful: Vec<&Case> = cases
        .iter()
        .filter(|case| case.may_belong_to_another_problem(problem))
        .collect();

    let Case { input, name, .. } = doubtful.first()?;
    let more = text::and_the_rest(doubtful.len());
    Some(format!(
        "{input}{more} counts for `{problem}`, but may be another problem's, \
         so it is never removed or moved; rename it to {problem}.{name}.in, or put it aside"
    ))
}
