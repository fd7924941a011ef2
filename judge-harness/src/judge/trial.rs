//! Defines [`Trial`], and the input and the answer that it is made of.

use super::programs::Judge;
use crate::cases::Case;
use crate::model::Evaluation;
use crate::process::Limits;
use crate::roles::{Build, Input};
use anyhow::Result;
use std::borrow::Cow;

/// All that is needed to judge one run of a solution.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub judge: &'a Judge,
    pub subject: Subject<'a>,
    pub build: Build,
    pub limits: Limits,
}

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Case(&'a Case),
    /// An input that is not saved as a case, such as one that a generator has just made.
    Input {
        text: &'a [u8],
        /// Where the input is from, such as `pass 2`. It is shown in failure reports.
        origin: &'a str,
        answer: Answer<'a>,
    },
}

/// What an output is compared with.
#[derive(Clone, Copy)]
pub enum Answer<'a> {
    Known {
        text: &'a [u8],
        /// Where the answer is from, such as a file's path. It is shown in failure reports.
        origin: &'a str,
    },
    /// No answer is known, so the solution's own output is used as the answer. A checker can then
    /// still report an output that is invalid.
    OwnOutput,
    /// Every output is accepted, and the checker is not run.
    Unchecked,
}

impl<'a> Answer<'a> {
    pub(super) fn text(self) -> Option<&'a [u8]> {
        match self {
            Answer::Known { text, .. } => Some(text),
            Answer::OwnOutput | Answer::Unchecked => None,
        }
    }
}

impl Judge {
    /// The trial has the problem's normal limits. The solution does not run yet.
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

    pub(super) fn run_solution(self, input: Cow<[u8]>) -> Result<Evaluation> {
        let solution = &self.judge.solution;
        solution.run(self.build, Input::Whole(input), self.limits)
    }
}

impl<'a> Subject<'a> {
    /// A case's file is read again on each call. The input, the output and the answer may all be
    /// large, and this avoids keeping all three in memory.
    pub(super) fn input(self) -> Result<Cow<'a, [u8]>> {
        match self {
            Subject::Case(case) => case.read_input().map(Cow::Owned),
            Subject::Input { text, .. } => Ok(Cow::Borrowed(text)),
        }
    }
}
