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
    let HelperRun { run, stdout } = validator.run(job, &folder, &with_final_line_end(input))?;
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

/// Ends the last line of an input if it is not ended, because a strict validator demands that.
fn with_final_line_end(input: &[u8]) -> Vec<u8> {
    if input.is_empty() || input.ends_with(b"\n") {
        input.to_vec()
    } else {
        [input, b"\n"].concat()
    }
}

/// Whether a validator's failure means that the input is invalid. Many validators are a list of
/// assertions, so a crash counts. Kattis's accepting code does not count, because it shows that
/// the validator was written for the other protocol.
fn is_rejection(failure: &Failure, run: &Run) -> bool {
    failure.verdict() == Verdict::RuntimeError && run.ending != Ending::Exit(kattis::ACCEPTED)
}
