//! Talks with the solution, and ranks what went wrong on either side.

use super::helper::Helper;
use super::protocol;
use crate::files::RunFolder;
use crate::language::{Language, Toolbox};
use crate::model::settings::Protocol;
use crate::model::{Cause, Failure, Note, Outcome, Problem, Result, Role};
use crate::process::talk::{End, Pair, Recording, Talk};
use crate::process::{Job, Stream, Transcript};
use std::fs;
use std::sync::Arc;

/// Recording doubles the cost of an exchange. So a talk of more turns than this starts again on
/// bare pipes, and is recorded only if it fails.
const RECORDED_TURNS: usize = 2000;
const TOUT: &str = "tout";

pub struct Interactor(pub Helper);

pub struct Played {
    pub outcome: Outcome,
    /// The solution's.
    pub stderr: String,
    /// What the interactor left for a checker, if its protocol has one follow.
    pub for_checker: Option<Vec<u8>>,
    pub transcript: Option<Transcript>,
    is_given_up: bool,
}

/// Makes the solution's job, for a fresh folder each time.
type Solution<'a> = &'a dyn Fn(&RunFolder) -> Job;

impl Interactor {
    pub fn find(toolbox: &Arc<Toolbox>, problem: &Problem) -> Result<Option<Interactor>> {
        Ok(Helper::find(toolbox, problem, Role::Interact)?.map(Interactor))
    }

    pub fn play(&self, solution: Solution, input: &[u8], answer: Option<&[u8]>) -> Result<Played> {
        let play = |recording: Recording| self.play_once(solution, input, answer, recording);
        let short = play(Recording::UpTo(RECORDED_TURNS))?;
        if !short.is_given_up {
            return Ok(short);
        }
        let bare = play(Recording::None)?;
        if bare.outcome.passed() {
            return Ok(bare);
        }
        let recorded = play(Recording::UpTo(usize::MAX))?;
        Ok(match recorded.outcome.verdict() == bare.outcome.verdict() {
            true => recorded,
            false => Played { outcome: bare.outcome.noting(Note::TalkNotRepeated), ..bare },
        })
    }

    pub fn play_once(
        &self,
        solution: Solution,
        input: &[u8],
        answer: Option<&[u8]>,
        recording: Recording,
    ) -> Result<Played> {
        let (toolbox, protocol) = (&self.0.toolbox, self.0.protocol);
        let (mut partner, folder) = self.0.prepare()?;
        if protocol == Protocol::Kattis {
            partner.arguments.extend(protocol::kattis_arguments(
                &folder,
                input,
                answer.unwrap_or_default(),
            )?);
        } else {
            partner
                .arguments
                .extend([folder.put("input", input)?.into(), folder.put(TOUT, b"")?.into()]);
            partner.arguments.extend(
                answer.map(|answer| folder.put("answer", answer)).transpose()?.map(Into::into),
            );
        }
        let solution_folder = toolbox.scratch.run_folder()?;
        let [solution, partner] = [solution(&solution_folder), partner].map(|job| Job {
            input: Stream::Pipe,
            output: Stream::Pipe,
            ..job
        });
        let limits = solution.limits;
        let pair = Pair { solution, partner, accepting_code: protocol.accepting_code(), recording };
        let talk = toolbox.runner.start_talk(pair)?.wait()?;

        let failure = Failure::of(&talk.solution, &limits, Language::Rust);
        Ok(Played {
            outcome: Outcome {
                usage: Some(talk.solution.usage),
                ..self.rank(&talk, failure, &folder)
            },
            for_checker: (protocol == Protocol::Testlib)
                .then(|| fs::read(folder.path(TOUT)).unwrap_or_default()),
            is_given_up: talk.end == End::GivenUp,
            stderr: talk.solution.stderr,
            transcript: talk.transcript,
        })
    }

    /// As Kattis does: the interactor's own failure, then its rejection if that came first, then
    /// the solution's failure, then the interactor's verdict.
    fn rank(&self, talk: &Talk, failure: Option<Failure>, folder: &RunFolder) -> Outcome {
        match (protocol::decision(&self.0, &talk.partner, folder), failure) {
            _ if talk.end == End::Deadlock => Outcome::new(Cause::Deadlock),
            (Err(fault), failure) => {
                let earlier = failure.filter(|_| talk.end == End::SolutionFirst);
                Outcome {
                    notes: Vec::from_iter(earlier.map(Note::SolutionAlso)),
                    ..self.0.fault(fault).into()
                }
            }
            (Ok(rejection @ Cause::Rejected { .. }), _) if talk.end == End::PartnerFirst => {
                Outcome::new(rejection)
            }
            (Ok(_), Some(failure)) => Outcome::new(Cause::Failed(failure)),
            (Ok(decided), None) => Outcome::new(decided),
        }
    }
}
