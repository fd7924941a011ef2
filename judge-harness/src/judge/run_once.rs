//! Judges a single run of the solution: compiles it, runs it, compares its output, and collects the
//! details for the report.

use super::{Judge, Subject, Trial, compare, evidence, interactor, lost_output};
use crate::language::{Diagnostic, rust};
use crate::model::{Cause, Evaluation, Outcome, Verdict};
use crate::roles::Build;
use anyhow::Result;

impl Trial<'_> {
    /// If the run fails, excerpts are added to the outcome. An error of `judge` or of a helper
    /// becomes an outcome with the verdict `FAIL`.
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

    /// Compiles the solution, runs it once, and decides whether its output is right. Unlike
    /// [`Trial::run_once`], this does not collect the details for a report.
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

    pub fn with_evidence(self, mut evaluation: Evaluation) -> Evaluation {
        evidence::add(self, &mut evaluation);
        evaluation
    }
}

impl Judge {
    /// Compiles the solution for `build`. Returns `None` on success, and otherwise the compile
    /// error as an outcome, which is the same for every input.
    pub fn compile_and_report(&self, build: Build) -> Result<Option<Outcome>> {
        let error = self.compile_errors[build as usize].get(|| {
            if let Err(errors) = self.solution.compile(build)? {
                return Ok(Some(evidence::compile_error(self, build, errors)));
            }
            // `judge run` gives no verdict, so it runs whatever compiles.
            if build == Build::Local {
                return Ok(None);
            }

            let traps = self.output_traps()?;
            Ok((!traps.is_empty()).then(|| Outcome::new(Cause::DoesNotCompile(traps.clone()))))
        });
        error.cloned()
    }

    /// Returns an error for each line that can lose or reorder the output of `Io`. The first call
    /// may run the compiler.
    pub(super) fn output_traps(&self) -> Result<&Vec<Diagnostic>> {
        let source = &self.solution.source;
        let list_calls = || {
            let compiled_source = self.solution.stand_in().unwrap_or(source);
            let options = self.solution.options_for_listing_calls();
            rust::reachable_calls(&self.toolbox, compiled_source, &options)
        };
        self.traps.get(|| lost_output::errors(source, list_calls))
    }
}
