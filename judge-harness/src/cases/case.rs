//! Defines [`Case`]: an input file, together with its answer files and its snapshot file.

use super::file::CaseFile;
use crate::text;
use anyhow::Result;
use std::iter;
use std::path::PathBuf;

/// The name of every case that `judge stress` saves starts with this prefix.
pub const STRESS_PREFIX: &str = "stress-";

/// One of these characters stands between the problem's name and the case's name in an id.
pub const SEPARATORS: [char; 4] = ['.', '_', '-', ' '];

/// One input file in `cases/`, with the answer files and the snapshot file that have the same name.
/// An example is `sum.1.in` with `sum.1.out` and `sum.1.snap`.
#[derive(Debug, Clone)]
pub struct Case {
    /// The file name without the extension. For `sum.1.in`, this is `sum.1`. The user types this id
    /// on the command line to select the case.
    pub id: String,
    /// The part of `id` after the problem's name. For `sum.1.in`, this is `1`.
    pub name: String,
    pub input: CaseFile,
    /// The files with the expected output. Their extension is `.out` or `.ans`.
    pub answers: Vec<CaseFile>,
    pub snapshot: Option<CaseFile>,
    /// Whether a [`Stray`](super::Stray) file has this case's name, as `sum.1.otu` does. That file
    /// may be a misnamed answer, so no snapshot is recorded for this case.
    pub has_misnamed_file: bool,
}

impl Case {
    /// Reads the input file, converts it to UTF-8, and adds a final newline if it is missing. The
    /// solution and all helper programs get the input in this form.
    pub fn read_input(&self) -> Result<Vec<u8>> {
        self.input.read().map(text::with_line_end)
    }

    /// The returned file may not exist.
    pub fn sibling(&self, extension: &str) -> CaseFile {
        CaseFile(self.input.0.with_extension(extension))
    }

    pub fn is_from_stress(&self) -> bool {
        self.name.starts_with(STRESS_PREFIX)
    }

    /// The comparison with `text` ignores final newlines.
    pub fn has_answer(&self, text: &[u8]) -> bool {
        self.answers.iter().any(|answer| answer.holds(text))
    }

    /// The input comes first, then the answers, and then the snapshot.
    pub fn files(&self) -> impl Iterator<Item = &CaseFile> {
        iter::once(&self.input)
            .chain(&self.answers)
            .chain(&self.snapshot)
    }

    /// Unlike [`Case::files`], this includes a `.snap.new` file, which is a snapshot that `cargo
    /// test` wrote and the user has not accepted yet.
    pub fn paths(&self) -> Vec<PathBuf> {
        let mut paths: Vec<PathBuf> = self.files().map(|file| file.0.clone()).collect();

        let pending_snapshot = self.sibling("snap.new").0;
        if pending_snapshot.exists() {
            paths.push(pending_snapshot);
        }
        paths
    }

    /// Returns whether this case of `problem` may be meant for another problem with a longer name.
    ///
    /// For example, if there is no problem `a_2`, then `a_2.mine.in` counts as case `2.mine` of
    /// `a`. But the file may be left over from a problem `a_2` that the user has removed.
    pub fn may_belong_to_another_problem(&self, problem: &str) -> bool {
        // The id is doubtful if `_` or `-` follows the problem's name, and another separator comes
        // later. For the problem `a`, the id `a_2.mine` is doubtful, but `a_2` and `a.2.mine` are
        // not.
        let after_problem = self.id.get(problem.len()..).unwrap_or("");
        match after_problem.strip_prefix(['_', '-']) {
            Some(name) => name.contains(SEPARATORS),
            None => false,
        }
    }
}

pub fn ownership_warning(problem: &str, cases: &[Case]) -> Option<String> {
    let doubtful: Vec<&Case> = cases
        .iter()
        .filter(|case| case.may_belong_to_another_problem(problem))
        .collect();

    let Case { input, name, .. } = doubtful.first()?;
    let more = text::and_the_rest(doubtful.len());
    Some(format!(
        "{input}{more} is judged as a case of `{problem}`, but may belong to another problem with \
         a similar name. So `move` and `remove` skip the file. If it belongs to `{problem}`, \
         rename it to {problem}.{name}.in; otherwise take it out of cases/"
    ))
}
