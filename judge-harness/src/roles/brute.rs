//! Runs a brute force to get the expected answer for an input.

use super::helper::{Helper, HelperRun};
use super::support;
use crate::language::rust::{self, Call};
use crate::language::{BuildOptions, Source};
use crate::model::{Failure, Verdict};
use crate::text;
use anyhow::Result;
use std::fs;

pub enum Solved {
    Answer(Vec<u8>),
    /// The brute force exceeded its time or memory limit. This does not mean that it has a bug,
    /// only that the input is too large for it.
    TooLarge(Failure),
}

impl Helper {
    /// Running out of time or memory gives `Ok(Solved::TooLarge(_))`. Any other failure, such as a
    /// crash, gives `Err`.
    pub fn solve(&self, input: &[u8]) -> Result<Solved> {
        self.solve_within(input, self.limits.cpu_ms)
    }

    pub fn solve_within(&self, input: &[u8], time_ms: u64) -> Result<Solved> {
        let HelperRun { run, stdout } = self.run_as_solution(input, time_ms)?;

        if let Some(failure) = self.failure(&run)? {
            if matches!(failure.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit) {
                return Ok(Solved::TooLarge(failure));
            }
            let remedy = "fix the brute force, or fix the input if the input is invalid";
            return Err(self.error(format!("{failure}; {remedy}")));
        }

        // The output may be saved as an answer file. It is decoded in the same way as such a file,
        // so that the verdict is the same before and after saving.
        match text::decode(stdout) {
            Ok(answer) => Ok(Solved::Answer(answer)),
            Err(cause) => Err(self.error(format!("printed an answer that is not text: {cause}"))),
        }
    }

    /// Returns the brute force as one file, in the form of a solution. The line numbers of the
    /// user's code do not change.
    pub fn as_solution(&self) -> Source {
        Source {
            code: support::with_main_of_solution(&self.source.code),
            ..self.source.clone()
        }
    }

    /// Lists the calls that [`Helper::as_solution`] can reach.
    pub fn reachable_calls(&self) -> Result<Vec<Call>> {
        // Compiling the brute force also builds the library that it uses.
        self.compile()?;
        let options = BuildOptions {
            library: self.library.rlib(),
            ..self.build_options()
        };
        rust::reachable_calls(&self.toolbox, &self.as_solution(), &options)
    }

    /// Runs the brute force with the input on stdin.
    ///
    /// The brute force may be a solution to a problem that uses named files, such as `input.txt`
    /// and `output.txt`. The input is then also written to the input file. If the brute force
    /// creates the output file, the content of that file replaces its stdout.
    fn run_as_solution(&self, input: &[u8], time_ms: u64) -> Result<HelperRun> {
        let folder = self.toolbox.scratch.run_folder()?;
        if let Some(problem) = &self.solves
            && let Some(name) = &problem.settings.input_file
        {
            folder.put(folder.working_folder().join(name), input)?;
        }

        let mut job = self.job(&folder)?;
        job.limits.cpu_ms = time_ms;
        job.limits.idle_ms = time_ms;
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
