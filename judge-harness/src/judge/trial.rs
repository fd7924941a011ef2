//! The description of one question to a judge.

use super::programs::Judge;
use crate::cases::Case;
use crate::model::Evaluation;
use crate::process::Limits;
use crate::roles::{Build, Input};
use anyhow::Result;
use std::borrow::Cow;

/// One question to a judge: does this build of the solution pass this input within these limits?
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub judge: &'a Judge,
    pub subject: Subject<'a>,
    pub build: Build,
    pub limits: Limits,
}

/// The input that a trial gives to the solution, and the answer that belongs to that input.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Case(&'a Case),
    /// An input that is not saved as a case, such as one that a generator has just made.
    Input {
        text: &'a [u8],
        /// Where the input is from, as the report will name it.
        origin: &'a str,
        answer: Answer<'a>,
    },
}

/// What an output is compared with.
#[derive(Clone, Copy)]
pub enum Answer<'a> {
    Known {
        text: &'a [u8],
        /// Where the answer is from, as the report will name it.
        origin: &'a str,
    },
    /// No answer is known, so the output stands in for the answer. A checker can then still tell
    /// whether the output is valid.
    OwnOutput,
    /// Every output passes, and no checker is asked.
    Unchecked,
}

impl Judge {
    /// Describes a trial under the problem's own limits. Nothing runs yet.
    pub fn trial<'a>(&'a self, subject: Subject<'a>, build: Build) -> Trial<'a> {
        Trial {
            judge: self,
            subject,
            build,
            limits: self.problem.limits(),
        }
    }
}

impl Trial<'_> {
    pub(super) fn with_build(self, build: Build) -> Self {
        Trial { build, ..self }
    }

    pub(super) fn with_limits(self, limits: Limits) -> Self {
        Trial { limits, ..self }
    }

    /// Runs the trial's build under the trial's limits on `input`. The output is not compared.
    pub(super) fn run_solution(self, input: Cow<[u8]>) -> Result<Evaluation> {
        let solution = &self.judge.solution;
        solution.run(self.build, Input::Whole(input), self.limits)
    }
}

impl<'a> Subject<'a> {
    /// The text of the input. A case's input is read anew on each call, so that it need not stay
    /// in memory beside the output and the answer. All three may be large.
    pub(super) fn input(self) -> Result<Cow<'a, [u8]>> {
        match self {
            Subject::Case(case) => case.read_input().map(Cow::Owned),
            Subject::Input { text, .. } => Ok(Cow::Borrowed(text)),
        }
    }
}
