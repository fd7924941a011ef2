//! How testlib and Kattis call a validator, a checker or an interactor, and read its verdict.

use super::{Build, Helper, Solution};
use crate::files::{self, RunFolder};
use crate::model::settings::Protocol;
use crate::model::{Cause, Evaluation, Failure, Note, Outcome, Verdict};
use crate::process::{End, Ending, InteractionJob, Job, Limits, OnLine, Run, Stream};
use crate::text::{self, excerpt, in_one_line};
use anyhow::{Error, Result, bail};
use std::fs;
use std::path::PathBuf;

/// Where a testlib interactor writes what it heard.
const TOUT: &str = "tout";

fn accepting_code(helper: &Helper) -> i32 {
    match helper.protocol {
        Protocol::Testlib => 0,
        Protocol::Kattis => 42,
    }
}

/// The error for a helper that ended without a verdict. `suspect` is what else may be at fault.
fn no_verdict(helper: &Helper, failure: Option<Failure>, suspect: &str) -> Error {
    helper.error(match failure {
        None => {
            "exited with code 0, which is no verdict for Kattis; exit 42 or 43, or drop `protocol`"
                .to_owned()
        }
        Some(failure @ Failure::Exit { code: 42 | 43, .. }) => {
            format!("{failure}; if it is written for Kattis, set `protocol = \"kattis\"`")
        }
        Some(failure) => format!("{failure}; correct it{suspect}"),
    })
}

/// Gives the validator's objection, if it has one. Many are a list of assertions, so a crash is one too.
pub fn validate(validator: &Helper, input: &[u8]) -> Result<Option<String>> {
    let folder = validator.toolbox.scratch.run_folder()?;
    let line_end: &[u8] = if input.is_empty() || input.ends_with(b"\n") {
        b""
    } else {
        b"\n"
    };
    let (run, output) = validator.run(
        validator.job(&folder)?,
        &folder,
        &[input, line_end].concat(),
    )?;
    if run.ending == Ending::Exit(accepting_code(validator)) {
        return Ok(None);
    }
    let said = in_one_line(&format!("{} {}", run.stderr, text::from_bytes(&output)));
    let reason = match validator.failure(&run)? {
        Some(failure)
            if failure.verdict() == Verdict::RuntimeError && run.ending != Ending::Exit(42) =>
        {
            let is_telling = matches!(failure, Failure::Crashed { .. }) || said.is_empty();
            if is_telling {
                format!("it {failure}")
            } else {
                excerpt::clip(said, 160)
            }
        }
        failure => bail!(no_verdict(validator, failure, "")),
    };
    let path = &validator.source.path;
    Ok(Some(format!(
        "the input is invalid, says {path}: {reason}; correct the input, or the validator"
    )))
}

/// A checker's or an interactor's runs on one case. Under Kattis's protocol they share a feedback
/// folder, where each may leave the input of another pass.
pub struct Passes<'a> {
    pub helper: &'a Helper,
    folder: RunFolder,
    feedback: Option<PathBuf>,
}

impl<'a> Passes<'a> {
    pub fn start(helper: &'a Helper) -> Result<Passes<'a>> {
        let folder = helper.toolbox.scratch.run_folder()?;
        let feedback = (helper.protocol == Protocol::Kattis).then(|| folder.path("feedback"));
        if let Some(feedback) = &feedback {
            let _ = fs::remove_dir_all(feedback);
            fs::create_dir(feedback).map_err(files::writing(feedback))?;
        }
        Ok(Passes {
            helper,
            folder,
            feedback,
        })
    }

    /// `suspect` is what else may be at fault if the checker fails.
    pub fn check(
        &self,
        input: &[u8],
        output: &[u8],
        answer: &[u8],
        suspect: &str,
    ) -> Result<Outcome> {
        let (job, stdin) = match &self.feedback {
            None => (
                self.job(&[("input", input), ("output", output), ("answer", answer)])?,
                &b""[..],
            ),
            Some(_) => (self.job(&[("input", input), ("answer", answer)])?, output),
        };
        self.verdict(&self.helper.run(job, &self.folder, stdin)?.0, suspect)
    }

    /// The evaluation's output is what a testlib interactor wrote down for a checker.
    pub fn interact(
        &self,
        (solution, build, limits): (&Solution, Build, Limits),
        input: &[u8],
        answer: Option<&[u8]>,
        on_line: Option<OnLine>,
    ) -> Result<Evaluation> {
        let interactor = match (&self.feedback, answer) {
            (Some(_), _) => {
                self.job(&[("input", input), ("answer", answer.unwrap_or_default())])?
            }
            (None, Some(answer)) => {
                self.job(&[("input", input), (TOUT, b""), ("answer", answer)])?
            }
            (None, None) => self.job(&[("input", input), (TOUT, b"")])?,
        };
        let folder = self.helper.toolbox.scratch.run_folder()?;
        let on_pipes = |job: Job| Job {
            input: Stream::Pipe,
            output: Stream::Pipe,
            ..job
        };
        let job = InteractionJob {
            solution: on_pipes(solution.job(build, &folder, limits)?),
            interactor: on_pipes(interactor),
            accepting_code: accepting_code(self.helper),
            is_watched: on_line.is_some(),
        };
        let ran = self.helper.toolbox.runner.interact(job, on_line)?;

        // As Kattis does: the interactor's own failure, then its rejection if that came first, then
        // the solution's failure, then the interactor's verdict. A flood may break any interactor.
        let mut outcome = match (
            self.verdict(&ran.interactor, ""),
            solution.failure(&ran.solution, &limits)?,
        ) {
            _ if ran.end == End::Deadlock && ran.interactor.ending != Ending::IdleLimit => {
                Outcome::new(Cause::Deadlock)
            }
            (Ok(rejection), _) if !rejection.passed() && ran.end == End::InteractorFirst => {
                rejection
            }
            (Ok(_), Some(failure)) | (_, Some(failure @ Failure::Output { .. })) => {
                Outcome::new(Cause::Failed(failure))
            }
            (Ok(verdict), None) => verdict,
            (Err(error), Some(failure)) if ran.end == End::SolutionFirst => {
                Outcome::error(error).with_note(Note::SolutionAlso(failure))
            }
            (Err(error), _) => Outcome::error(error),
        };
        outcome.usage = Some(ran.solution.usage);
        let tout = fs::read(self.folder.path(TOUT))
            .ok()
            .filter(|_| self.feedback.is_none());
        let (output, stderr) = (tout.unwrap_or_default(), ran.solution.stderr);
        Ok(Evaluation {
            output,
            stderr,
            transcript: Some(ran.transcript),
            ..outcome.into()
        })
    }

    /// The input that the last run left for another pass.
    pub fn take_next_input(&self) -> Result<Option<Vec<u8>>> {
        let file = self
            .feedback
            .as_ref()
            .map(|folder| folder.join("nextpass.in"));
        let Some(file) = file.filter(|file| file.exists()) else {
            return Ok(None);
        };
        let input = fs::read(&file).map_err(files::reading(&file))?;
        fs::remove_file(&file).map_err(files::writing(&file))?;
        Ok(Some(input))
    }

    /// Its arguments are these files, and Kattis's feedback folder with a final slash.
    fn job(&self, files: &[(&str, &[u8])]) -> Result<Job> {
        let mut job = self.helper.job(&self.folder)?;
        for (name, content) in files {
            job.arguments.push(self.folder.put(name, content)?.into());
        }
        job.add_arguments(self.feedback.iter().map(|folder| folder.join("")));
        Ok(job)
    }

    fn read_feedback(&self, name: &str) -> Option<String> {
        let content = fs::read(self.feedback.as_ref()?.join(name)).ok()?;
        Some(in_one_line(&text::from_bytes(&content))).filter(|said| !said.is_empty())
    }

    fn verdict(&self, run: &Run, suspect: &str) -> Result<Outcome> {
        let said = self
            .read_feedback("judgemessage.txt")
            .unwrap_or_else(|| in_one_line(&run.stderr));
        let by = self.helper.role;
        let rejected = |said: String, is_partial: bool| Cause::Rejected {
            by,
            said,
            is_partial,
        };
        let cause = match (self.helper.protocol, &run.ending, self.helper.failure(run)?) {
            // testlib's `_pc(N)` exits with N, even where that means something else.
            (Protocol::Testlib, Ending::Exit(_), _) if said.starts_with("partially correct (") => {
                rejected(said, true)
            }
            (Protocol::Testlib, _, None) => Cause::Passed(said),
            (Protocol::Testlib, Ending::Exit(1 | 2 | 4 | 8), _)
            | (Protocol::Kattis, Ending::Exit(43), _) => rejected(said, false),
            (Protocol::Testlib, Ending::Exit(7), _) => rejected(said, true),
            (Protocol::Kattis, Ending::Exit(42), _) => {
                match self.read_feedback("score_multiplier.txt") {
                    Some(share) if share.parse().is_ok_and(|share: f64| share < 1.0) => {
                        rejected(format!("{share} {said}"), true)
                    }
                    _ => Cause::Passed(said),
                }
            }
            (.., Some(Failure::Exit { code, .. })) => {
                let failure = Failure::Exit {
                    code,
                    last_words: said,
                };
                bail!(no_verdict(self.helper, Some(failure), suspect))
            }
            (.., failure) => bail!(no_verdict(self.helper, failure, suspect)),
        };
        let notes = Vec::from_iter(self.read_feedback("score.txt").map(Note::Score));
        Ok(Outcome {
            notes,
            ..Outcome::new(cause)
        })
    }
}
