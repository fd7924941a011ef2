//! The two entry points for judging a solution: [`Judge::judge_case`] for a saved case, and
//! [`Trial::evaluate`] for any input.

use super::costly_checks::{has_failed, run_site_build};
use super::second_opinion::{self, Opinion};
use super::{Answer, Judge, Subject, Trial, compare, costly_checks};
use crate::cases::Case;
use crate::language::Language;
use crate::model::{Cause, Evaluation, Limit, Note, Outcome, VerifiedBy};
use crate::roles::{self, Build};
use anyhow::{Result, bail};

impl Judge {
    pub fn judge_case(&self, case: &Case, build: Build) -> Evaluation {
        self.judge_case_in(self.trial(Subject::Case(case), build), case)
    }

    /// Does the same as [`Judge::judge_case`], with the build and the limits of `trial`.
    pub(super) fn judge_case_in(&self, trial: Trial, case: &Case) -> Evaluation {
        let validity = self.require_valid_input(case);
        let renewal = match validity.and_then(|()| self.renew_stress_answer(case)) {
            Ok(renewal) => renewal,
            Err(error) => return trial.with_evidence(Outcome::error(error).into()),
        };

        let mut evaluation = trial.evaluate();
        trial.find_own_panic_line(&mut evaluation.outcome);
        self.apply_renewal(renewal, case, &mut evaluation);

        // `judge stress` may save a failing input without an answer. Such a case is judged as
        // `judge stress` judged it, so that the case passes once the solution is fixed.
        if evaluation.outcome.cause == Cause::NoAnswer && case.is_from_stress() {
            self.judge_by_brute_or_checker(case, &mut evaluation);
        }
        // For any other case without an answer, the verdict stays `NEW`. If the checker accepts the
        // output, only a note is added.
        if evaluation.outcome.cause == Cause::NoAnswer
            && self.checker.is_some()
            && let Ok(checked) = compare::with_answer(trial, Answer::OwnOutput, &evaluation.output)
            && checked.passed()
        {
            evaluation.outcome.notes.push(Note::OnlyCheckerAccepts);
        }
        evaluation
    }

    fn require_valid_input(&self, case: &Case) -> Result<()> {
        if let Some(validator) = &self.validator
            && let Some(objection) = roles::validate(validator, &case.read_input()?)?
        {
            bail!(objection);
        }
        Ok(())
    }

    fn judge_by_brute_or_checker(&self, case: &Case, evaluation: &mut Evaluation) {
        match second_opinion::ask(self, case, &evaluation.output) {
            Opinion::NoObjection(helper @ (VerifiedBy::Brute | VerifiedBy::Checker)) => {
                evaluation.outcome = Outcome {
                    usage: evaluation.outcome.usage,
                    ..Outcome::accepted().with_note(Note::Vouched(helper))
                };
            }
            Opinion::NoObjection(_) => {}
            Opinion::Objection(objection) => {
                second_opinion::apply_objection(self, case, objection, evaluation);
            }
        }
    }
}

impl Trial<'_> {
    /// Runs the solution and judges its output. A failure is final, with one exception: if the
    /// checked build exceeds a limit on time, memory or stack, the site's build runs too.
    pub fn evaluate(self) -> Evaluation {
        let mut evaluation = self.run_once();
        if self.has_overflow_checks()
            && let Some(limit) = evaluation.outcome.broken_limit()
        {
            return self.rerun_and_note_debug_prints(evaluation, limit);
        }

        // Code under `cfg(debug_assertions)` may break the site's rules on threads and paths, so
        // the first run did not enforce those rules. The site's build lacks that code, so run it
        // with the rules enforced.
        if !has_failed(&evaluation) && self.judge.solution.escapes_site_rules(self.build) {
            let site_run = run_site_build(self);
            if has_failed(&site_run) {
                evaluation = site_run;
            }
        }
        evaluation
    }

    /// `first` is the run of the checked build that exceeded `limit`. That build also runs the
    /// debug prints under `cfg(debug_assertions)`. If those prints may be the reason why only
    /// `first` was too slow, this function adds a note.
    fn rerun_and_note_debug_prints(self, first: Evaluation, limit: Limit) -> Evaluation {
        let much_stderr_kib = first.much_stderr_kib();
        let mut last = costly_checks::rerun_after_broken_limit(self, first, limit);

        if limit == Limit::Time
            && last.outcome.passed()
            && let Some(kib) = much_stderr_kib
        {
            last.outcome
                .notes
                .push(Note::MuchStderrInCheckedBuild { kib });
        }
        last
    }

    fn has_overflow_checks(self) -> bool {
        self.build == Build::Checked && self.judge.solution.source.language == Language::Rust
    }
}
