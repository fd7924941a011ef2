//! Runs a validator, which is a program that checks whether an input follows the problem's rules.

use super::helper::{Helper, HelperRun};
use super::protocol::{accepting_code, kattis, no_verdict};
use crate::model::{Failure, Verdict};
use crate::process::{Ending, Run};
use crate::text::{self, excerpt, in_one_line};
use anyhow::Result;

/// The maximum length of the validator's output in an error message. Longer output is truncated.
const MESSAGE_WIDTH: usize = 160;

/// Runs a validator on an input. Returns `Ok(None)` if the input is valid, and `Ok(Some(message))`
/// if it is invalid. `Err` means that the validator itself does not work.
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
    // After a crash, the description of the crash is shown instead of the raw output.
    let reason = if matches!(failure, Failure::Crashed { .. }) || message.is_empty() {
        format!("it {failure}")
    } else {
        excerpt::clip(message, MESSAGE_WIDTH)
    };

    let path = &validator.source.path;
    Ok(Some(format!(
        "the input is invalid according to {path}: {reason}; \
         fix the input, or fix the validator if the input is valid"
    )))
}

/// Returns whether a failed run of a validator means that the input is invalid.
///
/// Many validators are a list of assertions, so a crash or an exit code other than 0 rejects the
/// input. The exception is exit code 42, which means "valid" on Kattis. Such a validator was
/// written for Kattis, and the problem's `protocol` setting is wrong.
fn is_rejection(failure: &Failure, run: &Run) -> bool {
    failure.verdict() == Verdict::RuntimeError && run.ending != Ending::Exit(kattis::ACCEPTED)
}
