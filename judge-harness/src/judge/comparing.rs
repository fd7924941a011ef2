//! Holds an output to an answer.

use super::{Judge, SnapshotState, Subject};
use crate::model::{Case, CaseFile, Cause, Fault, Note, Outcome, Result, Shown};
use crate::text::excerpt;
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
        let by_snapshot = match &case.snapshot {
            Some(file) => self.against_snapshot(case, file, output),
            None => {
                let unanswered = || {
                    Outcome::new(Cause::NoAnswer).showing(Shown::Output, excerpt::head(output, 10))
                };
                Ok((by_answer.unwrap_or_else(unanswered), SnapshotState::Missing))
            }
        };
        by_snapshot.unwrap_or_else(|fault| (fault.into(), SnapshotState::Irrelevant))
    }

    fn against_snapshot(
        &self,
        case: &Case,
        file: &CaseFile,
        output: &[u8],
    ) -> Result<(Outcome, SnapshotState)> {
        let Some(recorded) = snapshot::parse(file.read_raw()?) else {
            let fault = Fault::NotASnapshot { path: file.to_string(), case: case.id.clone() };
            return Ok((fault.into(), SnapshotState::Differs));
        };
        Ok(match self.against_file(case, file, &recorded, output)? {
            outcome if outcome.passed() => (outcome, SnapshotState::Agrees),
            outcome => (outcome.noting(Note::SnapshotDiffers), SnapshotState::Differs),
        })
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
                Outcome::new(checker.check(&subject.input()?, output, answer, &origin)?);
            return Ok(match outcome.passed() {
                true => outcome,
                false => outcome
                    .showing(Shown::OneRightAnswer(origin), excerpt::head(answer, 4))
                    .showing(Shown::Actual, excerpt::head(output, 4)),
            });
        }
        let Some(mismatch) = self.problem.comparison().first_mismatch(answer, output) else {
            return Ok(Outcome::pass());
        };
        let difference = excerpt::difference(answer, output, mismatch);
        Ok(Outcome::new(Cause::Differs(difference.summary))
            .showing(Shown::Expected(origin), difference.expected)
            .showing(Shown::Actual, difference.actual))
    }
}
