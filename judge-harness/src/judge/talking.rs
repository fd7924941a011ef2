//! An interactive trial. The interactor is the evidence, so it needs no answer and no snapshot.

use super::{Evaluation, Judge, SnapshotState, Subject, Trial};
use crate::language::Program;
use crate::model::{Outcome, Result};
use crate::roles::{Interactor, Played};

impl Judge {
    /// `by_brute` is the brute force's answer, if it was asked.
    pub(super) fn talk(
        &self,
        interactor: &Interactor,
        program: &Program,
        trial: Trial,
        by_brute: Option<Vec<u8>>,
    ) -> Result<Evaluation> {
        let input = trial.subject.input()?;
        let answer = match trial.subject {
            Subject::Case(case) => case.answers.first().map(|file| file.read()).transpose()?,
            Subject::Generated { .. } => by_brute,
        };
        let job = |folder: &_| self.solution.job(program, trial.build, folder, trial.limits);
        let played = interactor.play(&job, &input, answer.as_deref())?;
        Ok(self.conclude(played, &input, answer))
    }

    /// Under testlib's protocol, a checker has the last word on what the interactor wrote down.
    pub(super) fn conclude(
        &self,
        played: Played,
        input: &[u8],
        answer: Option<Vec<u8>>,
    ) -> Evaluation {
        let Played { mut outcome, stderr, for_checker, transcript, .. } = played;
        if let Some((checker, written)) =
            self.checker.as_ref().zip(for_checker).filter(|_| outcome.passed())
        {
            let cause = checker.check(
                input,
                &written,
                answer.as_deref().unwrap_or_default(),
                Some("the case's .out"),
            );
            outcome =
                Outcome { usage: outcome.usage, ..cause.map_or_else(Outcome::from, Outcome::new) };
        }
        Evaluation {
            outcome,
            output: Vec::new(),
            stderr,
            talk: transcript,
            answer,
            snapshot: SnapshotState::Irrelevant,
        }
    }
}
