//! Saves new cases for one problem. No case is saved twice, and no file is overwritten.

use super::{Case, CaseFile, FOLDER};
use crate::files::atomic;
use crate::model::Problem;
use crate::text::compare::Mode;
use crate::text::{self, fingerprint};
use anyhow::{Result, bail};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// A case's name becomes part of a file name, and file systems limit the length of file names.
pub const MAX_NAME_BYTES: usize = 120;

pub struct CaseStore<'a> {
    folder: PathBuf,
    problem: String,
    mode: Mode,
    cases: &'a mut Vec<Case>,
    /// `input_fingerprints[i]` is a hash of the input of `cases[i]`, or `None` if that input cannot
    /// be read.
    input_fingerprints: Vec<Option<u128>>,
    /// The ids of all files in `cases/`, in lower case.
    taken_ids: &'a mut BTreeSet<String>,
}

#[derive(Clone, Copy)]
pub enum Name<'a> {
    /// The case gets this name. Saving fails if a case with this name exists.
    Exactly(&'a str),
    /// The case gets this name if it is unused, and otherwise `NAME-2`, `NAME-3` and so on.
    Like(&'a str),
    /// The case gets the first unused name of `case1`, `case2` and so on.
    Any,
}

/// What saving a case has changed.
#[derive(Clone, Copy, PartialEq)]
pub enum Saved {
    New,
    /// A case with the same input existed but had no answer. The answer was added to that case.
    Answered,
    /// The same case already existed, so nothing was written.
    Present,
}

impl<'a> CaseStore<'a> {
    /// `cases` lists the problem's existing cases. The store appends each new case to that list.
    pub fn new(
        problem: &Problem,
        cases: &'a mut Vec<Case>,
        taken_ids: &'a mut BTreeSet<String>,
    ) -> Self {
        let mut input_fingerprints = Vec::new();
        for case in cases.iter() {
            // If `a_1.in` exists, `a.1.in` must not be created. Both would be case `1` of `a`.
            taken_ids.insert(format!("{}.{}", problem.name, case.name).to_lowercase());

            let input = case.input.read().ok();
            input_fingerprints.push(input.map(|input| fingerprint(&input)));
        }

        CaseStore {
            folder: problem.shared.root.join(FOLDER),
            problem: problem.name.clone(),
            mode: problem.comparison().mode,
            cases,
            input_fingerprints,
            taken_ids,
        }
    }

    pub fn named(&self, name: &str) -> Option<&Case> {
        self.cases.iter().find(|case| case.name == name)
    }

    pub fn find(&self, input: &[u8], is_wanted: impl Fn(&Case) -> bool) -> Option<&Case> {
        let index = self.position(input, is_wanted)?;
        Some(&self.cases[index])
    }

    /// Saves a case like [`Self::save`], except when a case with this input already has an answer.
    /// Then nothing is written, even if the two answers differ.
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

    /// Saves a case, unless a case with the same input and the same answer exists.
    ///
    /// If a case has the same input and no answer, that case gets the answer.
    pub fn save(
        &mut self,
        name: Name,
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<(Saved, Case)> {
        let identical_case = match answer {
            Some(answer) => self.find(input, |case| case.has_answer(answer)),
            None => self.find(input, |_| true),
        };
        if let Some(case) = identical_case {
            return Ok((Saved::Present, case.clone()));
        }

        let answer = answer.map(|answer| answer_to_store(self.mode, answer));
        if let Some(answer) = &answer
            && let Some(index) = self.position(input, |case| case.answers.is_empty())
        {
            let case = self.add_answer(index, answer)?;
            return Ok((Saved::Answered, case));
        }

        let input = text::with_line_end(input.to_vec());
        let case = self.create_case(name, &input, answer.as_deref())?;
        Ok((Saved::New, case))
    }

    /// Returns the name that a new case would get.
    pub fn free_name(&self, name: Name) -> Result<String> {
        match name {
            Name::Exactly(name) | Name::Like(name) if self.is_free(name) => Ok(name.to_owned()),
            Name::Exactly(name) => bail!(
                "the case `{}` already exists; choose another name, or omit the name",
                self.id_for(name)
            ),
            Name::Like(name) => Ok(self.first_free_numbered(&format!("{name}-"), 2)),
            Name::Any => Ok(self.first_free_numbered("case", 1)),
        }
    }

    fn position(&self, input: &[u8], is_wanted: impl Fn(&Case) -> bool) -> Option<usize> {
        let wanted_fingerprint = Some(fingerprint(input));
        (0..self.cases.len()).find(|&index| {
            self.input_fingerprints[index] == wanted_fingerprint && is_wanted(&self.cases[index])
        })
    }

    fn add_answer(&mut self, index: usize, answer: &[u8]) -> Result<Case> {
        let case = &mut self.cases[index];
        let answer_file = case.sibling("out");

        atomic::create(&answer_file.0, answer)?;
        case.answers.push(answer_file);
        Ok(case.clone())
    }

    /// Writes either all files of the case, or none.
    fn create_case(&mut self, name: Name, input: &[u8], answer: Option<&[u8]>) -> Result<Case> {
        let name = self.free_name(name)?;
        let id = self.id_for(&name);
        let input_path = self.folder.join(format!("{id}.in"));
        let answer_path = self.folder.join(format!("{id}.out"));

        let mut files: Vec<(&Path, &[u8])> = vec![(&input_path, input)];
        let mut answers = Vec::new();
        if let Some(answer) = answer {
            files.push((&answer_path, answer));
            answers.push(CaseFile(answer_path.clone()));
        }
        atomic::create_all(&files)?;

        let case = Case {
            id,
            name,
            input: CaseFile(input_path),
            answers,
            snapshot: None,
            has_misnamed_file: false,
        };
        self.taken_ids.insert(case.id.to_lowercase());
        self.input_fingerprints.push(Some(fingerprint(input)));
        self.cases.push(case.clone());
        Ok(case)
    }

    fn first_free_numbered(&self, prefix: &str, first_number: u64) -> String {
        let mut number = first_number;
        loop {
            let name = format!("{prefix}{number}");
            if self.is_free(&name) {
                return name;
            }
            number += 1;
        }
    }

    /// Upper and lower case count as equal, as they do on some file systems.
    fn is_free(&self, name: &str) -> bool {
        !self.taken_ids.contains(&self.id_for(name).to_lowercase())
    }

    fn id_for(&self, name: &str) -> String {
        format!("{}.{name}", self.problem)
    }
}

/// A missing final newline is added, unless outputs are compared byte by byte.
pub(super) fn answer_to_store(mode: Mode, answer: &[u8]) -> Vec<u8> {
    if mode == Mode::Exact {
        answer.to_vec()
    } else {
        text::with_line_end(answer.to_vec())
    }
}
