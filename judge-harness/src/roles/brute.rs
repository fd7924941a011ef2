//! Gets the answer to an input from a brute force.

use super::helper::{Helper, HelperRun};
use crate::model::{Failure, Verdict};
use crate::text;
use anyhow::Result;
use std::fs;

/// What a brute force made of an input.
pub enum Solved {
    Answer(Vec<u8>),
    /// The brute force broke this time or memory limit, which only means that the input is too large.
    TooLarge(Failure),
}

impl Helper {
    /// Runs this brute force on an input. An error means that something is really broken.
    pub fn solve(&self, input: &[u8]) -> Result<Solved> {
        let HelperRun { run, stdout } = self.run_as_solution(input)?;

        if let Some(failure) = self.failure(&run)? {
            if matches!(failure.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit) {
                return Ok(Solved::TooLarge(failure));
            }
            let remedy = "correct it, or the input if that is invalid";
            return Err(self.error(format!("{failure}; {remedy}")));
        }

        // The answer is decoded now in the same way as it will be when it is read from a file.
        match text::decode(stdout) {
            Ok(answer) => Ok(Solved::Answer(answer)),
            Err(cause) => Err(self.error(format!("printed what is no text: {cause}"))),
        }
    }

    /// Runs the brute force with the input on stdin. A brute force that was written for a problem
    /// with file I/O also gets the input file, and its output file takes the place of its stdout.
    fn run_as_solution(&self, input: &[u8]) -> Result<HelperRun> {
        let folder = self.toolbox.scratch.run_folder()?;
        if let Some(problem) = &self.solves
            && let Some(name) = &problem.settings.input_file
        {
            folder.put(folder.working_folder().join(name), input)?;
        }

        let job = self.job(&folder)?;
        let mut ended = self.run(job, &folder, input)?;

        if let Some(problem) = &self.solves
            && let Some(name) = &problem.settings.output_file
            && let Ok(content) = fs::read(folder.working_folder().join(name))
        {
            ended.stdout = content;
        }
        Ok(ended)
    }
}
