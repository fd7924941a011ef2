//! Finds the user's own line behind a panic.
//!
//! Some panics, such as an overflow in `sum`, name a line of std or of the I/O block. A backtrace
//! shows which line of the solution led there. Taking one is too slow for every run, so the
//! solution runs again when a backtrace is needed.

use super::Trial;
use crate::language::{Crash, Location, crash};
use crate::model::{Cause, Failure, Outcome};
use crate::roles::{Build, helper_limits};

impl Trial<'_> {
    /// If the outcome is a panic outside the user's own code, makes it name the user's line
    /// instead. The verdict never changes.
    pub fn find_own_panic_line(self, outcome: &mut Outcome) {
        let Cause::Failed(Failure::Crashed { crash, .. }) = &mut outcome.cause else {
            return;
        };
        let Crash::Panic { location, .. } = crash else {
            return;
        };
        if self.judge.solution.is_users_code(location) {
            return;
        }

        if let Some(own_location) = self.rerun_for_own_location() {
            *location = own_location;
        }
    }

    /// Runs the solution with a backtrace, and returns the innermost frame in the user's own code.
    fn rerun_for_own_location(self) -> Option<Location> {
        // The traced build is not optimised, so it needs higher limits.
        let traced_trial = self
            .with_build(Build::Traced)
            .with_limits(helper_limits(&self.limits));
        let run = traced_trial.run_and_compare().ok()?;

        let solution = &self.judge.solution;
        crash::frames(&run.stderr, &solution.source.path)
            .find(|frame| solution.is_users_code(frame))
    }
}
