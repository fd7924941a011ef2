//! Holds an output to an answer.

use super::evidence::FEW_ROWS;
use super::{Judge, SnapshotState, Subject};
use crate::model::{Case, CaseFile, Cause, Fault, Note, Outcome, Result, Shown};
use crate::text::{excerpt, near_miss};
use crate::workspace::cases::snapshot;

impl Judge {
    /// Answers come first: a snapshot only tells what the solution once printed.
    pub(super) fn against_case(&self, case: &Case, output: &[u8]) -> (Outcome, SnapshotState) {
        let mut by_answer = None;
        for file in &case.answers {
            let outcome =
                file.read().and_then(|answer| self.against_file(case, file, &answer, output));
            match outcome.unwrap_or_else(Outcome::from) {
                outcome if outcome.passed() => by_answer = Some(outcome),
                outcome => return (outcome, SnapshotState::Irrelevant),
            }
        }
        let unanswered = || Outcome::new(Cause::NoAnswer);
        let Some(file) = &case.snapshot else {
            return (by_answer.unwrap_or_else(unanswered), SnapshotState::Missing);
        };
        match self.against_snapshot(case, file, output) {
            Ok(Some(decided)) => decided,
            Ok(None) => (
                by_answer.unwrap_or_else(unanswered).noting(Note::SnapshotOutdated),
                SnapshotState::Outdated,
            ),
            Err(fault) => (fault.into(), SnapshotState::Irrelevant),
        }
    }

    /// `None` if the snapshot was made from another input or answer.
    fn against_snapshot(
        &self,
        case: &Case,
        file: &CaseFile,
        output: &[u8],
    ) -> Result<Option<(Outcome, SnapshotState)>> {
        let Some(recorded) = snapshot::parse(file.read_raw()?) else {
            let fault = Fault::NotASnapshot { path: file.to_string(), case: case.id.clone() };
            return Ok(Some((fault.into(), SnapshotState::Differs)));
        };
        if !recorded.is_current(case)? {
            return Ok(None);
        }
        let outcome = self.against_file(case, file, &recorded.output, output)?;
        let matches_answer = !case.answers.is_empty();
        Ok(Some(match outcome.cause {
            Cause::Passed(_) => (outcome, SnapshotState::Agrees),
            Cause::Rejected { .. } if !matches_answer => {
                (outcome.noting(Note::SnapshotWasTheAnswer), SnapshotState::Irrelevant)
            }
            _ => (outcome.noting(Note::SnapshotDiffers { matches_answer }), SnapshotState::Differs),
        }))
    }

    /// With no answer at hand, a checker can still tell whether an output is valid.
    pub(super) fn against_itself(&self, subject: Subject, output: &[u8]) -> Outcome {
        let checked = self
            .checker
            .as_ref()
            .map(|checker| checker.check(&subject.input()?, output, output, None));
        checked.map_or(Outcome::pass(), |cause| cause.map_or_else(Outcome::from, Outcome::new))
    }

    pub fn against_file(
        &self,
        case: &Case,
        file: &CaseFile,
        answer: &[u8],
        output: &[u8],
    ) -> Result<Outcome> {
        self.against(Subject::Case(case), file.to_string(), answer, output)
    }

    pub(super) fn against_brute(
        &self,
        subject: Subject,
        answer: Option<&[u8]>,
        output: &[u8],
    ) -> Outcome {
        match self.brute.as_ref().zip(answer) {
            Some((brute, answer)) => self
                .against(subject, brute.0.source.path.clone(), answer, output)
                .unwrap_or_else(Outcome::from),
            None => Outcome::pass(),
        }
    }

    /// By the checker, if there is one. `origin` names the answer.
    fn against(
        &self,
        subject: Subject,
        origin: String,
        answer: &[u8],
        output: &[u8],
    ) -> Result<Outcome> {
        if let Some(checker) = &self.checker {
            let outcome =
                Outcome::new(checker.check(&subject.input()?, output, answer, Some(&origin))?);
            return Ok(match outcome.passed() {
                true => outcome,
                false => outcome
                    .showing(Shown::OneRightAnswer(origin), excerpt::view(answer, FEW_ROWS))
                    .showing(Shown::Actual, excerpt::view(output, FEW_ROWS)),
            });
        }
        let Some(mismatch) = self.problem.comparison().first_mismatch(answer, output) else {
            return Ok(Outcome::pass());
        };
        let difference = excerpt::difference(answer, output, mismatch);
        let notes = Vec::from_iter(
            near_miss(self.problem.comparison(), answer, output).map(Note::NearMiss),
        );
        Ok(Outcome { notes, ..Outcome::new(Cause::Differs(difference.summary)) }
            .showing(Shown::Expected(origin), difference.expected)
            .showing(Shown::Actual, difference.actual))
    }
}
