//! The one rule for recording a snapshot.

use super::{Evaluation, Judge, SnapshotState, Subject};
use crate::files::atomic;
use crate::model::{Case, Grounds, Note, Outcome, Result};
use crate::roles::Build;
use crate::workspace::cases::snapshot;

/// Which snapshots the user has asked for.
#[derive(Clone, Copy, PartialEq)]
pub enum Consent {
    /// Missing ones, where a `.out` or the brute force is there to be asked.
    Checkable,
    Missing,
    MissingAndChanged,
}

pub enum Recording {
    NotWanted,
    Refused(Outcome),
    Allowed(Grounds),
}

impl Judge {
    pub fn recording(&self, case: &Case, evaluation: &Evaluation, consent: Consent) -> Recording {
        match evaluation.snapshot {
            SnapshotState::Missing => {}
            SnapshotState::Differs if consent == Consent::MissingAndChanged => {}
            _ => return Recording::NotWanted,
        }
        match self
            .second_opinion(case, &evaluation.output)
            .unwrap_or_else(|fault| Recording::Refused(fault.into()))
        {
            Recording::Allowed(Grounds::Nothing) if consent == Consent::Checkable => {
                Recording::NotWanted
            }
            Recording::Refused(mut objection) => {
                objection.exhibits.splice(..0, Subject::Case(case).exhibit());
                objection.usage = evaluation.outcome.usage;
                Recording::Refused(objection.noting(Note::NotRecorded))
            }
            recording => recording,
        }
    }

    /// Asks the brute force about an output that no `.out` vouches for.
    fn second_opinion(&self, case: &Case, output: &[u8]) -> Result<Recording> {
        let grounds = match &self.brute {
            _ if !case.answers.is_empty() => Grounds::Answer,
            None => Grounds::Nothing,
            Some(brute) => match brute.try_solve(&case.input.read()?)? {
                None => Grounds::BruteTooSlow,
                Some(answer) => {
                    match self.against_brute(Subject::Case(case), Some(&answer), output) {
                        outcome if outcome.passed() => Grounds::Brute,
                        outcome => {
                            return Ok(Recording::Refused(outcome.noting(Note::BruteDisagrees)));
                        }
                    }
                }
            },
        };
        Ok(Recording::Allowed(grounds))
    }

    /// Judges a case, and records its snapshot if nothing speaks against the output.
    pub fn record(&self, case: &Case, consent: Consent) -> Outcome {
        let evaluation = self.case(case, Build::Checked);
        let grounds = match self.recording(case, &evaluation, consent) {
            Recording::NotWanted => return evaluation.outcome,
            Recording::Refused(objection) => return objection,
            Recording::Allowed(grounds) => grounds,
        };
        let content = snapshot::file(&evaluation.output, &self.problem.comparison());
        let written = match &case.snapshot {
            Some(file) => atomic::replace(&file.0, content.as_bytes()),
            None => atomic::create(&case.sibling("snap").0, content.as_bytes()),
        };
        let outcome = match written {
            Ok(()) => Outcome::pass()
                .noting(Note::Recorded { replaced: case.snapshot.is_some(), grounds }),
            Err(error) => crate::model::Fault::from(error).into(),
        };
        Outcome { usage: evaluation.outcome.usage, ..outcome }
    }
}
