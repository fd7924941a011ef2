//! Runs a checker or an interactor. Its command-line arguments depend on whether it was written for
//! the library testlib or for the Kattis problem format:
//!
//! | | testlib | Kattis |
//! |---|---|---|
//! | checker | `INPUT OUTPUT ANSWER` | `INPUT ANSWER FEEDBACK/`, with the output on stdin |
//! | interactor | `INPUT TOUT [ANSWER]` | `INPUT ANSWER FEEDBACK/` |
//!
//! `OUTPUT` is the solution's output, and `ANSWER` is the expected answer. `TOUT` is a file that
//! the interactor may write. `FEEDBACK/` is a [`FeedbackFolder`]. The arguments from the setting
//! `checker-arguments` come last.

use super::feedback::FeedbackFolder;
use super::helper::{Helper, HelperRun};
use super::protocol::{accepting_code, require_no_printed_rejection};
use super::solution::{Build, Solution};
use super::verdict;
use crate::files::RunFolder;
use crate::model::settings::Protocol;
use crate::model::{Evaluation, Outcome};
use crate::process::{InteractionJob, Job, Limits, OnLine, Stream};
use anyhow::Result;
use std::fs;

/// A testlib interactor may write the solution's answers to this file, to be checked afterwards.
const TOUT: &str = "tout";

/// Runs a checker or an interactor on one case. Most problems need one run. In a multi-pass problem
/// the solution runs several times on a case, and each of these *passes* is judged separately.
pub struct Passes<'a> {
    pub helper: &'a Helper,
    folder: RunFolder,
    /// The same folder is used for all passes of one case. It is `None` for a testlib helper.
    pub(super) feedback: Option<FeedbackFolder>,
}

#[derive(Clone, Copy)]
pub struct Contestant<'a> {
    pub solution: &'a Solution,
    pub build: Build,
    pub limits: Limits,
}

impl<'a> Passes<'a> {
    pub fn start(helper: &'a Helper) -> Result<Passes<'a>> {
        let folder = helper.toolbox.scratch.run_folder()?;
        let feedback = match helper.protocol {
            Protocol::Testlib => None,
            Protocol::Kattis => Some(FeedbackFolder::create(&folder)?),
        };

        Ok(Passes {
            helper,
            folder,
            feedback,
        })
    }

    /// Runs the checker on one output of the solution, and returns the checker's verdict.
    ///
    /// If the checker gives no verdict, for example because it crashes, the error says "fix the
    /// checker, or fix ...". `other_suspect` completes that sentence with another possible cause,
    /// such as the answer file.
    pub fn check(
        &self,
        input: &[u8],
        output: &[u8],
        answer: &[u8],
        other_suspect: &str,
    ) -> Result<Outcome> {
        let ended = self.run_checker(input, output, answer)?;
        let feedback = self.feedback.as_ref();
        let outcome = verdict::of_helper(self.helper, &ended.run, feedback, Some(other_suspect))?;

        if outcome.passed() {
            require_no_printed_rejection(self.helper, &ended, output)?;
        }
        Ok(outcome)
    }

    pub(super) fn run_checker(
        &self,
        input: &[u8],
        output: &[u8],
        answer: &[u8],
    ) -> Result<HelperRun> {
        let mut job = self.helper.job(&self.folder)?;
        self.add_file_argument(&mut job, "input", input)?;
        let stdin = match &self.feedback {
            None => {
                self.add_file_argument(&mut job, "output", output)?;
                self.add_file_argument(&mut job, "answer", answer)?;
                b""
            }
            Some(feedback) => {
                self.add_file_argument(&mut job, "answer", answer)?;
                job.add_arguments([feedback.as_argument()]);
                output
            }
        };
        job.add_arguments(self.helper.arguments.clone());

        self.helper.run(job, &self.folder, stdin)
    }

    /// Runs the solution and the interactor once, connected to each other by pipes. The `output` of
    /// the returned [`Evaluation`] is the content of the interactor's output file ([`TOUT`]), and
    /// not the solution's stdout.
    pub fn interact(
        &self,
        contestant: Contestant,
        input: &[u8],
        answer: Option<&[u8]>,
        on_line: Option<OnLine>,
    ) -> Result<Evaluation> {
        let Contestant {
            solution,
            build,
            limits,
        } = contestant;
        let toolbox = &self.helper.toolbox;

        let interactor_job = self.interactor_job(input, answer)?;
        let solution_folder = toolbox.scratch.run_folder()?;
        let solution_job = solution.job(build, &solution_folder, limits)?;
        let job = InteractionJob {
            solution: with_pipes(solution_job),
            interactor: with_pipes(interactor_job),
            accepting_code: accepting_code(self.helper.protocol),
            is_watched: on_line.is_some(),
        };
        let mut interaction = toolbox.runner.interact(job, on_line)?;
        let interactor_stderr = &mut interaction.interactor.stderr;
        self.helper.library.correct_places(interactor_stderr);
        solution.restore_own_path(&mut interaction.solution.stderr);

        let feedback = self.feedback.as_ref();
        let interactor_verdict =
            verdict::of_helper(self.helper, &interaction.interactor, feedback, None);
        let solution_failure = solution.failure(&interaction.solution, &limits)?;
        let mut outcome =
            verdict::of_interaction(&interaction, interactor_verdict, solution_failure);
        outcome.usage = Some(interaction.solution.usage);

        Ok(Evaluation {
            output: self.read_interactor_output(),
            stderr: interaction.solution.stderr,
            stderr_cut_bytes: interaction.solution.stderr_cut_bytes,
            transcript: Some(interaction.transcript),
            ..outcome.into()
        })
    }

    /// Returns the input for the solution's next run, if the helper asked for another run.
    pub fn take_next_input(&self) -> Result<Option<Vec<u8>>> {
        match &self.feedback {
            Some(feedback) => feedback.take_next_input(),
            None => Ok(None),
        }
    }

    /// Runs the interactor as if the solution printed `output` and read nothing.
    pub(super) fn run_interactor_alone(
        &self,
        input: &[u8],
        output: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<HelperRun> {
        let job = self.interactor_job(input, answer)?;
        self.helper.run(job, &self.folder, output)
    }

    fn interactor_job(&self, input: &[u8], answer: Option<&[u8]>) -> Result<Job> {
        let mut job = self.helper.job(&self.folder)?;
        self.add_file_argument(&mut job, "input", input)?;
        match &self.feedback {
            None => {
                self.add_file_argument(&mut job, TOUT, b"")?;
                if let Some(answer) = answer {
                    self.add_file_argument(&mut job, "answer", answer)?;
                }
            }
            Some(feedback) => {
                self.add_file_argument(&mut job, "answer", answer.unwrap_or_default())?;
                job.add_arguments([feedback.as_argument()]);
            }
        }
        job.add_arguments(self.helper.arguments.clone());
        Ok(job)
    }

    fn add_file_argument(&self, job: &mut Job, name: &str, content: &[u8]) -> Result<()> {
        let path = self.folder.put(name, content)?;
        job.add_arguments([path]);
        Ok(())
    }

    /// Returns the content of the file [`TOUT`], which a Kattis interactor does not have.
    pub(super) fn read_interactor_output(&self) -> Vec<u8> {
        match self.helper.protocol {
            Protocol::Testlib => fs::read(self.folder.path(TOUT)).unwrap_or_default(),
            Protocol::Kattis => Vec::new(),
        }
    }
}

fn with_pipes(job: Job) -> Job {
    Job {
        input: Stream::Pipe,
        output: Stream::Pipe,
        ..job
    }
}
