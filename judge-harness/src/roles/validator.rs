//! Runs a validator, which checks whether an input follows the problem's rules.

use super::helper::{Helper, HelperRun};
use super::probes;
use super::protocol::{kattis, never_says_no, no_verdict, require_no_printed_rejection};
use crate::model::{Failure, Verdict};
use crate::text::{self, excerpt, in_one_line};
use anyhow::Result;

const MESSAGE_WIDTH: usize = 160;

/// Runs a validator on an input. Returns `Ok(None)` if the input is valid, and `Ok(Some(message))`
/// if it is invalid. `Err` means that the validator itself does not work.
pub fn validate(validator: &Helper, input: &[u8]) -> Result<Option<String>> {
    let ended = run_on(validator, input)?;
    let HelperRun { run, stdout } = &ended;
    if validator.has_said_yes(run) {
        require_no_printed_rejection(validator, &ended, input)?;
        let test = || require_rejection(validator, input);
        let name = &validator.source.path;
        let trust = &validator.trust;
        trust.get(|| validator.once_per_version(name, "", test))?;
        return Ok(None);
    }

    let failure = match validator.failure(run)? {
        Some(failure) if is_rejection(&failure) => failure,
        other => return Err(no_verdict(validator, other, None)),
    };

    let message = in_one_line(&format!("{} {}", run.stderr, text::from_bytes(stdout)));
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

/// Fails if the validator accepts every input. It has just accepted `valid_input`.
fn require_rejection(validator: &Helper, valid_input: &[u8]) -> Result<()> {
    let mut wrong_inputs: Vec<Vec<u8>> = probes::lookalikes(valid_input).collect();
    if !probes::only_complains(validator) {
        wrong_inputs.extend(probes::nonsense());
    }

    for probe in wrong_inputs {
        if !validator.has_said_yes(&run_on(validator, &probe)?.run) {
            return Ok(());
        }
    }
    Err(never_says_no(validator))
}

fn run_on(validator: &Helper, input: &[u8]) -> Result<HelperRun> {
    let folder = validator.toolbox.scratch.run_folder()?;
    let mut job = validator.job(&folder)?;
    job.add_arguments(validator.arguments.clone());
    validator.run(job, &folder, input)
}

/// Returns whether a failed run of a validator means that the input is invalid.
///
/// Many validators are a list of assertions, so a crash or an exit code other than 0 rejects the
/// input. The exception is exit code 42, which means "valid" on Kattis. Such a validator was
/// written for Kattis, and the problem's `protocol` setting is wrong.
fn is_rejection(failure: &Failure) -> bool {
    match failure {
        Failure::Exit { code, .. } => *code != kattis::ACCEPTED,
        _ => failure.verdict() == Verdict::RuntimeError,
    }
}
