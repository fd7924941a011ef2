//! Saves new cases for one problem: never twice, and never over another file.

use super::atomic;
use crate::case::{self, Case, CaseFile};
use crate::compare::Mode;
use crate::scratch;
use crate::workspace::Workspace;
use anyhow::{Result, bail, ensure};
use std::borrow::Cow;
use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::xxh3_128;

pub struct CaseStore {
    folder: PathBuf,
    problem: String,
    final_newline_counts: bool,
    by_input: Vec<(u128, Case)>,
    /// In lower case, since some file systems ignore it.
    taken_ids: HashSet<String>,
    _lock: File,
}

pub enum Name<'a> {
    Exactly(&'a str),
    /// This one, or a numbered one after it.
    Like(&'a str),
    Any,
}

pub enum Saved {
    New(Case),
    /// The input was there without an answer, and has one now.
    Answered(Case),
    Present(Case),
}

impl Saved {
    pub fn case(&self) -> &Case {
        let (Saved::New(case) | Saved::Answered(case) | Saved::Present(case)) = self;
        case
    }
}

/// Final newlines get lost and gained in pasting, and do not make another case.
pub fn fingerprint(text: &[u8]) -> u128 {
    let end = text.iter().rposition(|&byte| byte != b'\n');
    xxh3_128(&text[..end.map_or(0, |last| last + 1)])
}

pub fn holds(file: &CaseFile, text: &[u8]) -> bool {
    file.read().is_ok_and(|saved| fingerprint(&saved) == fingerprint(text))
}

impl CaseStore {
    /// Other `judge` processes wait to save until the store is dropped.
    pub fn open(root: &Path, problem: &str) -> Result<CaseStore> {
        let folder = root.join(case::FOLDER);
        let unusable = |error| atomic::failed(&folder, error);
        fs::create_dir_all(&folder).map_err(unusable)?;
        let lock = scratch::lock(&folder).map_err(unusable)?;
        let workspace = Workspace::load(root)?;
        let (problem, cases) = workspace.problem(problem)?;
        let id =
            |entry: fs::DirEntry| Some(entry.path().file_stem()?.to_string_lossy().to_lowercase());
        let readable = |case: &Case| Some((fingerprint(&case.input.read().ok()?), case.clone()));
        let mut taken_ids: HashSet<String> =
            fs::read_dir(&folder).map_err(unusable)?.flatten().filter_map(id).collect();
        taken_ids.extend(
            cases.iter().map(|case| format!("{}.{}", problem.name, case.name).to_lowercase()),
        );
        Ok(CaseStore {
            problem: problem.name.clone(),
            final_newline_counts: problem.comparison.mode == Mode::Exact,
            by_input: cases.iter().filter_map(readable).collect(),
            taken_ids,
            folder,
            _lock: lock,
        })
    }

    pub fn with_input(&self, input: &[u8]) -> impl Iterator<Item = &Case> {
        let wanted = fingerprint(input);
        self.by_input.iter().filter(move |(known, _)| *known == wanted).map(|(_, case)| case)
    }

    /// Saves the case unless its input is there already, with whatever answer.
    pub fn save_input_once(
        &mut self,
        name: Name,
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<Saved> {
        let answered = self.with_input(input).find(|case| !case.answers.is_empty()).cloned();
        answered.map_or_else(|| self.save(name, input, answer), |case| Ok(Saved::Present(case)))
    }

    /// Saves the case unless its input is there with the same answer.
    pub fn save(&mut self, name: Name, input: &[u8], answer: Option<&[u8]>) -> Result<Saved> {
        let is_identical = |case: &&Case| {
            answer.is_none_or(|answer| case.answers.iter().any(|file| holds(file, answer)))
        };
        if let Some(case) = self.with_input(input).find(is_identical) {
            return Ok(Saved::Present(case.clone()));
        }
        let answer =
            answer.map(|text| if self.final_newline_counts { text.into() } else { ended(text) });
        let key = fingerprint(input);
        let unanswered =
            self.by_input.iter_mut().find(|(known, case)| *known == key && case.answers.is_empty());
        if let Some(((_, case), answer)) = unanswered.zip(answer.as_ref()) {
            atomic::create(&case.sibling("out").0, answer)?;
            case.answers.push(case.sibling("out"));
            return Ok(Saved::Answered(case.clone()));
        }

        let name = self.free(name)?;
        let id = format!("{}.{name}", self.problem);
        let file = |extension: &str| CaseFile(self.folder.join(format!("{id}.{extension}")));
        let (input_file, answer_file, input) = (file("in"), file("out"), ended(input));
        let mut files: Vec<(&Path, &[u8])> = vec![(&input_file.0, &input)];
        files.extend(answer.as_deref().map(|answer| (answer_file.0.as_path(), answer)));
        atomic::create_all(&files)?;
        let answers = answer.map(|_| answer_file).into_iter().collect();
        self.taken_ids.insert(id.to_lowercase());
        let case = Case { id, name, input: input_file, answers, snapshot: None };
        self.by_input.push((key, case.clone()));
        Ok(Saved::New(case))
    }

    /// The name that a new case would get.
    pub fn free(&self, name: Name) -> Result<String> {
        let is_free = |name: &str| {
            !self.taken_ids.contains(&format!("{}.{name}", self.problem).to_lowercase())
        };
        let (stem, first) = match name {
            Name::Exactly(name) | Name::Like(name) if is_free(name) => return Ok(name.to_owned()),
            Name::Exactly(name) => bail!(
                "the case {}/{}.{name} exists, and is left as it is; choose another name, or give none",
                case::FOLDER,
                self.problem
            ),
            Name::Like(name) => (format!("{name}-"), 2),
            Name::Any => ("case".to_owned(), 1),
        };
        let mut numbered = (first..).map(|number: u64| format!("{stem}{number}"));
        Ok(numbered.find(|name| is_free(name)).unwrap_or_default())
    }
}

pub const MAX_NAME_BYTES: usize = 120;

pub fn is_barred_from_names(c: char) -> bool {
    c.is_control() || c == '/' || c == '\\'
}

pub fn check_name(name: &str) -> Result<()> {
    ensure!(
        !name.is_empty() && name.len() <= MAX_NAME_BYTES && !name.contains(is_barred_from_names),
        "{name:?} cannot name a case; use up to {MAX_NAME_BYTES} bytes and no slashes (a file goes after --input)"
    );
    ensure!(
        !name.to_lowercase().ends_with(".in"),
        "{name:?} looks like a file, not a case's name; use --input {name}"
    );
    Ok(())
}

fn ended(text: &[u8]) -> Cow<'_, [u8]> {
    match text.last() {
        None | Some(b'\n') => Cow::Borrowed(text),
        Some(_) => Cow::Owned([text, b"\n"].concat()),
    }
}
