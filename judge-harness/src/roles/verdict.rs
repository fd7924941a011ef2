//! Converts the exit code and the messages of a checker or an interactor into a verdict.

use super::feedback::{FeedbackFolder, SHARE_FILE, Share};
use super::helper::Helper;
use super::protocol::{kattis, no_verdict, testlib};
use crate::model::settings::Protocol;
use crate::model::{Cause, Failure, Note, Outcome};
use crate::process::{End, Ending, Interaction, Run};
use crate::text::in_one_line;
use anyhow::Result;

/// The start of the message that a checker prints when it gives a partial score with `_pc(N)` from
/// the library testlib.
const TESTLIB_PARTIAL_MESSAGE: &str = "partially correct (";

enum Ruling {
    Accepted,
    Rejected,
    /// The solution gets only a part of the full score, which counts as a wrong answer.
    Partial,
    /// The same as `Partial`, with a known fraction such as "0.5".
    PartialShare(String),
}

/// Returns an error if the helper gave no verdict, for example because it crashed. The error also
/// mentions `other_suspect`, which is another possible cause such as the answer file.
pub(super) fn of_helper(
    helper: &Helper,
    run: &Run,
    feedback: Option<&FeedbackFolder>,
    other_suspect: Option<&str>,
) -> Result<Outcome> {
    let mut message = feedback
        .and_then(FeedbackFolder::message)
        .unwrap_or_else(|| in_one_line(&run.stderr));
    let mut failure = helper.failure(run)?;

    let ruling = match helper.protocol {
        // With testlib's partial score `_pc(N)`, the exit code is N, which may equal the code of
        // another verdict. So the message is checked before the exit code.
        Protocol::Testlib => match testlib_partial_message(run) {
            Some(partial_message) => {
                message = in_one_line(partial_message);
                Some(Ruling::Partial)
            }
            None => testlib_ruling(helper, run),
        },
        Protocol::Kattis => kattis_ruling(helper, run, feedback)?,
    };
    let Some(ruling) = ruling else {
        // `last_words` is only the last line of the program's stderr. The whole message is more
        // useful to the user, so it replaces that line.
        if let Some(Failure::Exit { last_words, .. }) = &mut failure {
            *last_words = message;
        }
        return Err(no_verdict(helper, failure, other_suspect));
    };

    let mut outcome = Outcome::new(ruling.into_cause(helper, message));
    if let Some(score) = feedback.and_then(FeedbackFolder::score) {
        outcome.notes.push(Note::Score(score));
    }
    Ok(outcome)
}

/// Returns testlib's message about a partial score, without what the helper printed before it. That
/// earlier text may lack a line end.
fn testlib_partial_message(run: &Run) -> Option<&str> {
    let (earlier, _) = run.stderr.rsplit_once(TESTLIB_PARTIAL_MESSAGE)?;

    // If the line starts with testlib's `ok`, the checker accepted the output. The words "partially
    // correct" are then only a part of its message.
    let is_in_ok_message = earlier.rsplit('\n').next()?.starts_with("ok ");
    let has_exited = matches!(run.ending, Ending::Exit(_));
    (has_exited && !is_in_ok_message).then(|| &run.stderr[earlier.len()..])
}

fn testlib_ruling(helper: &Helper, run: &Run) -> Option<Ruling> {
    let Ending::Exit(code) = run.ending else {
        return None;
    };

    match code {
        _ if helper.has_said_yes(run) => Some(Ruling::Accepted),
        testlib::WRONG_ANSWER
        | testlib::PRESENTATION_ERROR
        | testlib::EXTRA_OUTPUT
        | testlib::UNEXPECTED_END => Some(Ruling::Rejected),
        testlib::POINTS => Some(Ruling::Partial),
        _ => None,
    }
}

/// Returns `Ok(None)` if the exit code is not a verdict, and `Err` if [`SHARE_FILE`] is invalid.
fn kattis_ruling(
    helper: &Helper,
    run: &Run,
    feedback: Option<&FeedbackFolder>,
) -> Result<Option<Ruling>> {
    let has_said_no = run.ending == Ending::Exit(kattis::WRONG_ANSWER);
    if !has_said_no && !helper.has_said_yes(run) {
        return Ok(None);
    }

    let ruling = match feedback.map_or(Share::Full, FeedbackFolder::share) {
        Share::Invalid(text) => {
            return Err(helper.error(format!(
                "wrote {text:?} to {SHARE_FILE}; make it write the score as a number from 0 to \
                 1, such as 0.5"
            )));
        }
        _ if has_said_no => Ruling::Rejected,
        Share::Partial(share) => Ruling::PartialShare(share),
        Share::Full => Ruling::Accepted,
    };
    Ok(Some(ruling))
}

impl Ruling {
    fn into_cause(self, helper: &Helper, message: String) -> Cause {
        let is_partial = matches!(self, Ruling::Partial | Ruling::PartialShare(_));
        let said = match self {
            Ruling::Accepted => return Cause::Passed(message),
            Ruling::Rejected | Ruling::Partial => message,
            Ruling::PartialShare(share) => format!("{share} {message}"),
        };

        Cause::Rejected {
            by: helper.role,
            said,
            is_partial,
        }
    }
}

/// Combines the interactor's verdict and the result of the solution's run into one outcome.
///
/// When one of the two programs fails, the other often fails as a consequence, so the order of the
/// checks matters. A deadlock, in which each program waits for the other, is reported first.
/// Otherwise the first true statement in this list decides, as on Kattis:
///
/// 1. The interactor gave no verdict: the outcome is the interactor's error.
/// 2. The interactor rejected the solution before the solution ended: the outcome is that
///    rejection.
/// 3. The solution crashed or exceeded a limit: the outcome is that failure.
/// 4. The interactor gave a verdict: the outcome is that verdict.
pub(super) fn of_interaction(
    interaction: &Interaction,
    interactor_verdict: Result<Outcome>,
    solution_failure: Option<Failure>,
) -> Outcome {
    // If the interactor exceeded its own idle limit, its error is reported instead of a deadlock.
    if interaction.end == End::Deadlock && interaction.interactor.ending != Ending::IdleLimit {
        return Outcome::new(Cause::Deadlock);
    }

    match interactor_verdict {
        Err(error) => match solution_failure {
            // The interactor failed, and the solution exceeded the output limit. Too much output
            // can break even a correct interactor, so the solution's failure is reported.
            Some(failure @ Failure::Output { .. }) => Outcome::new(Cause::Failed(failure)),
            Some(failure) if interaction.end == End::SolutionFirst => {
                Outcome::error(error).with_note(Note::SolutionAlso(failure))
            }
            _ => Outcome::error(error),
        },
        Ok(verdict) if !verdict.passed() && interaction.end == End::InteractorFirst => verdict,
        Ok(verdict) => match solution_failure {
            Some(failure) => Outcome::new(Cause::Failed(failure)),
            None => verdict,
        },
    }
}
