//! Asks a validator whether an input is legal.

use super::helper::{Helper, HelperRun};
use super::protocol::{accepting_code, kattis, no_verdict};
use crate::model::{Failure, Verdict};
use crate::process::{Ending, Run};
use crate::text::{self, excerpt, in_one_line};
use anyhow::Result;

/// The length to which a validator's own message is cut.
const MESSAGE_WIDTH: usize = 160;

/// Runs a validator on an input, and returns its objection if it has one. An error means that the
/// validator itself is broken.
pub fn validate(validator: &Helper, input: &[u8]) -> Result<Option<String>> {
    let folder = validator.toolbox.scratch.run_folder()?;
    let job = validator.job(&folder)?;
    let HelperRun { run, stdout } = validator.run(job, &folder, input)?;
    if run.ending == Ending::Exit(accepting_code(validator.protocol)) {
        return Ok(None);
    }

    let failure = match validator.failure(&run)? {
        Some(failure) if is_rejection(&failure, &run) => failure,
        other => return Err(no_verdict(validator, other, None)),
    };

    let message = in_one_line(&format!("{} {}", run.stderr, text::from_bytes(&stdout)));
    let reason = if matches!(failure, Failure::Crashed { .. }) || message.is_empty() {
        format!("it {failure}")
    } else {
        excerpt::clip(message, MESSAGE_WIDTH)
    };

    let path = &validator.source.path;
    Ok(Some(format!(
        "the input is invalid, says {path}: {reason}; correct the input, or the validator"
    )))
}

/// Whether a validator's failure means that the input is invalid. Many validators are a list of
/// assertions, so a crash counts. Kattis's accepting code does not count, because it shows that
/// the validator was written for the other protocol.
fn is_rejection(failure: &Failure, run: &Run) -> bool {
    failure.verdict() == Verdict::RuntimeError && run.ending != Ending::Exit(kattis::ACCEPTED)
}
