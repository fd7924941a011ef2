//! A run for the user to watch, with nothing compared.

use super::{Evaluation, Judge, ROOM_FOR_CHECKS};
use crate::model::{Cause, Outcome, Result};
use crate::process::Limits;
use crate::roles::{Build, Ran};

/// No limit, and still safe to add to.
const ENDLESS: u64 = u64::MAX >> 16;

impl Judge {
    /// Without `input`, the solution reads `judge`'s own stdin.
    pub fn show(&self, input: Option<&[u8]>) -> Result<Evaluation> {
        let program = match self.solution.compile(Build::Local)? {
            Ok(program) => program,
            Err(error) => return Ok(self.does_not_compile(error).into()),
        };
        // The user may type slowly, and debug prints take time and room.
        let limits = self.problem.limits();
        let limits = Limits {
            cpu_ms: ROOM_FOR_CHECKS * limits.cpu_ms,
            idle_ms: ENDLESS,
            output_bytes: ENDLESS,
            ..limits
        };
        let Ran { run, failure, .. } = self.solution.run_on_terminal(program, input, limits)?;
        let outcome =
            failure.map_or(Outcome::pass(), |failure| Outcome::new(Cause::Failed(failure)));
        Ok(Outcome { usage: Some(run.usage), ..outcome }.into())
    }
}
