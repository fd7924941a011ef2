//! Finds the line of the user's own code that led to a panic.
//!
//! Some panics, such as an overflow in `Iterator::sum`, report a line in the standard library or in
//! the I/O code from the solution template. A backtrace shows which line of the user's code made
//! the call. Backtraces are too slow for every run, so the solution is run again when one is
//! needed.

use super::Trial;
use crate::language::{Crash, crash};
use crate::model::{Cause, Failure, Outcome};
use crate::roles::{Build, helper_limits};

impl Trial<'_> {
    /// If `outcome` is a panic outside the user's own code, replaces the panic's location with the
    /// line of the user's code that led to it. The verdict never changes.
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

        // `Build::Traced` is not optimised, so it needs higher time and memory limits.
        let traced_trial = self
            .with_build(Build::Traced)
            .with_limits(helper_limits(&self.limits));
        let Ok(run) = traced_trial.run_and_compare() else {
            return;
        };

        let solution = &self.judge.solution;
        let mut frames = crash::frames(&run.stderr, &solution.source.path);
        if let Some(own_location) = frames.find(|frame| solution.is_users_code(frame)) {
            *location = own_location;
        }
    }
}
