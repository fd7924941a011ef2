//! The one rule for recording a snapshot.

use super::{Evaluation, Judge, SnapshotState, Subject};

use crate::model::{Case, Grounds, Note, Outcome, Result};
use crate::roles::Build;
use crate::workspace::cases::snapshot;

const SMALL_BYTES: usize = 1 << 20;

/// Which snapshots the user has asked for.
#[derive(Clone, Copy, PartialEq)]
pub enum Consent {
    /// Missing ones, where a `.out` or the brute force is there to be asked.
    Checkable,
    /// The same, but not of a large output that has a `.out`.
    CheckableAndSmall,
    Missing,
    MissingAndChanged,
}

pub enum Recording {
    NotWanted,
    TooLarge,
    Refused(Outcome),
    Allowed(Grounds),
}

impl Judge {
    pub fn recording(&self, case: &Case, evaluation: &Evaluation, consent: Consent) -> Recording {
        match evaluation.snapshot {
            _ if case.has_stray => return Recording::NotWanted,
            SnapshotState::Missing | SnapshotState::Outdated => {}
            SnapshotState::Differs if consent == Consent::MissingAndChanged => {}
            _ => return Recording::NotWanted,
        }
        match self
            .second_opinion(case, &evaluation.output)
            .unwrap_or_else(|fault| Recording::Refused(fault.into()))
        {
            Recording::Allowed(Grounds::Nothing | Grounds::Checker)
                if matches!(consent, Consent::Checkable | Consent::CheckableAndSmall) =>
            {
                Recording::NotWanted
            }
            Recording::Allowed(Grounds::Answer)
                if consent == Consent::CheckableAndSmall
                    && evaluation.output.len() > SMALL_BYTES =>
            {
                Recording::TooLarge
            }
            Recording::Refused(objection) => {
                let objection = Outcome { usage: evaluation.outcome.usage, ..objection };
                let objection = self.with_evidence(Subject::Case(case), evaluation, objection);
                Recording::Refused(objection.noting(Note::NotRecorded))
            }
            recording => recording,
        }
    }

    /// Asks the brute force and the checker about an output that no `.out` vouches for.
    fn second_opinion(&self, case: &Case, output: &[u8]) -> Result<Recording> {
        if !case.answers.is_empty() {
            return Ok(Recording::Allowed(Grounds::Answer));
        }
        let subject = Subject::Case(case);
        let answer =
            self.brute.as_ref().map(|brute| brute.try_solve(&case.input.read()?)).transpose()?;
        let (outcome, grounds) = match answer {
            Some(Some(answer)) => (
                self.against_brute(subject, Some(&answer), output).noting(Note::BruteDisagrees),
                Grounds::Brute,
            ),
            Some(None) => (self.against_itself(subject, output), Grounds::BruteTooSlow),
            None if self.checker.is_some() => {
                (self.against_itself(subject, output), Grounds::Checker)
            }
            None => (Outcome::pass(), Grounds::Nothing),
        };
        Ok(if outcome.passed() { Recording::Allowed(grounds) } else { Recording::Refused(outcome) })
    }

    /// Judges a case, and records its snapshot if nothing speaks against the output.
    pub fn record(&self, case: &Case, consent: Consent) -> Outcome {
        // Taken first, so that an edit during the run outdates the snapshot.
        let digest = snapshot::digest(case);
        let evaluation = self.case(case, Build::Checked);
        let grounds = match self.recording(case, &evaluation, consent) {
            Recording::NotWanted => return evaluation.outcome,
            Recording::TooLarge => return evaluation.outcome.noting(Note::TooLargeToRecord),
            Recording::Refused(objection) => return objection,
            Recording::Allowed(grounds) => grounds,
        };
        let comparison = self.problem.comparison();
        let outcome = match digest
            .and_then(|digest| snapshot::save(case, &digest, &evaluation.output, &comparison))
        {
            Ok(()) => Outcome::pass()
                .noting(Note::Recorded { replaced: case.snapshot.is_some(), grounds }),
            Err(fault) => fault.into(),
        };
        Outcome { usage: evaluation.outcome.usage, ..outcome }
    }
}
