//! Saves new cases for one problem: never twice, and never over another file.

use super::{Case, CaseFile, FOLDER};
use crate::files::atomic;
use crate::model::Problem;
use crate::text::compare::Mode;
use crate::text::fingerprint;
use anyhow::{Result, bail};
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub const MAX_NAME_BYTES: usize = 120;

pub struct CaseStore<'a> {
    folder: PathBuf,
    problem: String,
    final_newline_counts: bool,
    cases: &'a mut Vec<Case>,
    /// Of each case's input, if that can be read.
    fingerprints: Vec<Option<u128>>,
    taken_ids: &'a mut BTreeSet<String>,
}

#[derive(Clone, Copy)]
pub enum Name<'a> {
    Exactly(&'a str),
    /// This one, or a numbered one after it.
    Like(&'a str),
    Any,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Saved {
    New,
    /// The input was there without an answer, and has one now.
    Answered,
    Present,
}

impl<'a> CaseStore<'a> {
    /// `taken_ids` are the names in `cases/` without their extensions, in lower case.
    pub fn new(
        problem: &Problem,
        cases: &'a mut Vec<Case>,
        taken_ids: &'a mut BTreeSet<String>,
    ) -> Self {
        let id = |case: &Case| format!("{}.{}", problem.name, case.name).to_lowercase();
        taken_ids.extend(cases.iter().map(id));
        let of_input = |case: &Case| Some(fingerprint(&case.input.read().ok()?));
        CaseStore {
            folder: problem.shared.root.join(FOLDER),
            problem: problem.name.clone(),
            final_newline_counts: problem.comparison().mode == Mode::Exact,
            fingerprints: cases.iter().map(of_input).collect(),
            cases,
            taken_ids,
        }
    }

    pub fn named(&self, name: &str) -> Option<&Case> {
        self.cases.iter().find(|case| case.name == name)
    }

    /// The first case with this input that `is_wanted`.
    pub fn find(&self, input: &[u8], is_wanted: impl Fn(&Case) -> bool) -> Option<&Case> {
        self.position(input, is_wanted).map(|at| &self.cases[at])
    }

    fn position(&self, input: &[u8], is_wanted: impl Fn(&Case) -> bool) -> Option<usize> {
        let wanted = Some(fingerprint(input));
        let mut cases = self.fingerprints.iter().zip(&*self.cases);
        cases.position(|(known, case)| *known == wanted && is_wanted(case))
    }

    /// Saves the case unless its input is there already, with whatever answer.
    pub fn save_input_once(
        &mut self,
        name: Name,
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<(Saved, Case)> {
        match self.find(input, |case| !case.answers.is_empty()) {
            Some(case) => Ok((Saved::Present, case.clone())),
            None => self.save(name, input, answer),
        }
    }

    /// Saves the case unless its input is there with the same answer.
    pub fn save(
        &mut self,
        name: Name,
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<(Saved, Case)> {
        let is_identical = |case: &Case| {
            answer.is_none_or(|answer| case.answers.iter().any(|file| file.holds(answer)))
        };
        if let Some(case) = self.find(input, is_identical) {
            return Ok((Saved::Present, case.clone()));
        }
        let answer = answer.map(|text| {
            if self.final_newline_counts {
                text.into()
            } else {
                ended(text)
            }
        });
        if let Some((at, answer)) = self
            .position(input, |case| case.answers.is_empty())
            .zip(answer.as_ref())
        {
            let case = &mut self.cases[at];
            atomic::create(&case.sibling("out").0, answer)?;
            case.answers.push(case.sibling("out"));
            return Ok((Saved::Answered, case.clone()));
        }

        let name = self.free(name)?;
        let id = format!("{}.{name}", self.problem);
        let file = |extension: &str| CaseFile(self.folder.join(format!("{id}.{extension}")));
        let (input_file, answer_file, input) = (file("in"), file("out"), ended(input));
        let mut files: Vec<(&Path, &[u8])> = vec![(&input_file.0, &input)];
        files.extend(
            answer
                .as_deref()
                .map(|answer| (answer_file.0.as_path(), answer)),
        );
        atomic::create_all(&files)?;
        let answers = answer.map(|_| answer_file).into_iter().collect();
        self.taken_ids.insert(id.to_lowercase());
        let case = Case {
            id,
            name,
            input: input_file,
            answers,
            snapshot: None,
            has_stray: false,
        };
        self.fingerprints.push(Some(fingerprint(&input)));
        self.cases.push(case.clone());
        Ok((Saved::New, case))
    }

    /// The name that a new case would get.
    pub fn free(&self, name: Name) -> Result<String> {
        let id = |name: &str| format!("{}.{name}", self.problem);
        let is_free = |name: &str| !self.taken_ids.contains(&id(name).to_lowercase());
        let (stem, first) = match name {
            Name::Exactly(name) | Name::Like(name) if is_free(name) => return Ok(name.to_owned()),
            Name::Exactly(name) => bail!(
                "the case cases/{} exists, and is left as it is; choose another name, or give none",
                id(name)
            ),
            Name::Like(name) => (format!("{name}-"), 2),
            Name::Any => ("case".to_owned(), 1),
        };
        let mut numbered = (first..).map(|number: u64| format!("{stem}{number}"));
        Ok(numbered.find(|name| is_free(name)).unwrap_or_default())
    }
}

fn ended(text: &[u8]) -> Cow<'_, [u8]> {
    match text.last() {
        None | Some(b'\n') => Cow::Borrowed(text),
        Some(_) => Cow::Owned([text, b"\n"].concat()),
    }
}
