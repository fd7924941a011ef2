//! Judges a single run of the solution: compiles, runs, compares, and adds the evidence.

use super::{Judge, Subject, Trial, compare, evidence, interactor};
use crate::model::{Evaluation, Outcome, Verdict};
use crate::roles::Build;
use anyhow::Result;

impl Trial<'_> {
    /// Judges one run, and adds evidence if the run did not pass. An error in the harness or in a
    /// helper becomes the outcome.
    pub(super) fn run_once(self) -> Evaluation {
        let evaluation = match self.run_and_compare() {
            Ok(evaluation) => evaluation,
            Err(error) => Outcome::error(error).into(),
        };

        match evaluation.outcome.verdict() {
            Verdict::Accepted | Verdict::CompileError => evaluation,
            _ => self.with_evidence(evaluation),
        }
    }

    pub(super) fn run_and_compare(self) -> Result<Evaluation> {
        if let Some(outcome) = self.judge.compile_and_report(self.build)? {
            return Ok(outcome.into());
        }
        if let Some(helper) = &self.judge.interactor {
            return interactor::run(self, helper, None);
        }

        let mut evaluation = self.run_solution(self.subject.input()?)?;
        if !evaluation.outcome.passed() {
            return Ok(evaluation);
        }

        let compared = match self.subject {
            Subject::Case(case) => compare::with_case(self, case, &mut evaluation),
            Subject::Input { answer, .. } => compare::with_answer(self, answer, &evaluation.output),
        };
        evaluation.conclude(compared.unwrap_or_else(Outcome::error));
        Ok(evaluation)
    }

    /// Adds what the user needs to see of the run, such as excerpts of its input and its output.
    pub fn with_evidence(self, mut evaluation: Evaluation) -> Evaluation {
        evidence::add(self, &mut evaluation);
        evaluation
    }
}

impl Judge {
    /// Compiles a build of the solution. If that fails, returns the outcome that every trial of
    /// the build will have.
    pub fn compile_and_report(&self, build: Build) -> Result<Option<Outcome>> {
        match self.solution.compile(build)? {
            Ok(_) => Ok(None),
            Err(errors) => Ok(Some(evidence::compile_error(self, build, errors))),
        }
    }
}
