//! A run for the user to watch, with nothing compared.

use super::{Evaluation, Judge, ROOM_FOR_CHECKS};
use crate::model::{Cause, Outcome, Result};
use crate::process::Limits;
use crate::process::talk::Recording;
use crate::roles::{Build, Ran};

/// No limit, and still safe to add to.
const ENDLESS: u64 = u64::MAX >> 16;

impl Judge {
    /// Without `input`, the solution reads `judge`'s own stdin. With one and an interactor, their
    /// talk is printed after `labels`. The output is that of the problem's output file.
    pub fn show(
        &self,
        input: Option<&[u8]>,
        answer: Option<Vec<u8>>,
        labels: [String; 2],
    ) -> Result<Evaluation> {
        let program = match self.solution.compile(Build::Local)? {
            Ok(program) => program,
            Err(error) => return Ok(self.does_not_compile(error).into()),
        };
        // The user may type slowly, and debug prints take time and room.
        let limits = self.problem.limits();
        let to_file = self.problem.settings.output_file.is_some();
        let output_bytes = if to_file { limits.output_bytes } else { ENDLESS };
        let limits = Limits {
            cpu_ms: ROOM_FOR_CHECKS * limits.cpu_ms,
            idle_ms: ENDLESS,
            output_bytes,
            ..limits
        };
        if let Some((interactor, input)) = self.interactor.as_ref().zip(input) {
            let job = |folder: &_| self.solution.job(program, Build::Local, folder, limits);
            let played =
                interactor.play_once(&job, input, answer.as_deref(), Recording::Printed(labels))?;
            return Ok(self.conclude(played, input, answer));
        }
        let Ran { run, output, failure, missing_file } =
            self.solution.run(program, Build::Local, input.map(Into::into), limits)?;
        let cause = failure.map(Cause::Failed).or(missing_file.map(Cause::NoOutputFile));
        let outcome =
            Outcome { usage: Some(run.usage), ..cause.map_or(Outcome::pass(), Outcome::new) };
        Ok(Evaluation { output, ..outcome.into() })
    }
}
