//! Reads the verdict of a checker or an interactor from the way in which its run ended.

use super::feedback::{FeedbackFolder, SHARE_FILE, Share};
use super::helper::Helper;
use super::protocol::{kattis, no_verdict, testlib};
use crate::model::settings::Protocol;
use crate::model::{Cause, Failure, Note, Outcome};
use crate::process::{End, Ending, Interaction, Run};
use crate::text::in_one_line;
use anyhow::Result;

/// How testlib starts the message of its verdict `_pc(N)`, which gives a partial score.
const TESTLIB_PARTIAL_MESSAGE: &str = "partially correct (";

/// What a checker or an interactor decided about a solution.
enum Ruling {
    Accepted,
    Rejected,
    /// The solution earns only a part of the score, which counts as a rejection.
    Partial,
    /// The solution earns only this share of the score, which counts as a rejection.
    PartialShare(String),
}

/// Reads the verdict of a checker or an interactor. A run that gave no verdict is an error, and
/// `other_suspect` names what may then be at fault if the helper is not.
pub(super) fn of_helper(
    helper: &Helper,
    run: &Run,
    feedback: Option<&FeedbackFolder>,
    other_suspect: Option<&str>,
) -> Result<Outcome> {
    let message = feedback
        .and_then(FeedbackFolder::message)
        .unwrap_or_else(|| in_one_line(&run.stderr));
    let mut failure = helper.failure(run)?;

    let ruling = match helper.protocol {
        Protocol::Testlib => testlib_ruling(&run.ending, failure.as_ref(), &message),
        Protocol::Kattis => kattis_ruling(helper, &run.ending, feedback)?,
    };
    let Some(ruling) = ruling else {
        // The helper's whole message tells more than the last line of its stderr.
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

fn testlib_ruling(ending: &Ending, failure: Option<&Failure>, message: &str) -> Option<Ruling> {
    let Ending::Exit(code) = *ending else {
        return None;
    };

    // `_pc(N)` exits with code N, even where that code has another meaning.
    if message.starts_with(TESTLIB_PARTIAL_MESSAGE) {
        return Some(Ruling::Partial);
    }

    match code {
        // A stack overflow is a failure even if the program then exits with code 0.
        testlib::ACCEPTED if failure.is_none() => Some(Ruling::Accepted),
        testlib::WRONG_ANSWER
        | testlib::PRESENTATION_ERROR
        | testlib::EXTRA_OUTPUT
        | testlib::UNEXPECTED_END => Some(Ruling::Rejected),
        testlib::POINTS => Some(Ruling::Partial),
        _ => None,
    }
}

fn kattis_ruling(
    helper: &Helper,
    ending: &Ending,
    feedback: Option<&FeedbackFolder>,
) -> Result<Option<Ruling>> {
    let Ending::Exit(code @ (kattis::ACCEPTED | kattis::WRONG_ANSWER)) = *ending else {
        return Ok(None);
    };

    let ruling = match feedback.map_or(Share::Full, FeedbackFolder::share) {
        Share::Invalid(text) => {
            return Err(helper.error(format!(
                "wrote {text:?} to {SHARE_FILE}; make it write a number from 0 to 1, such as 0.5"
            )));
        }
        _ if code == kattis::WRONG_ANSWER => Ruling::Rejected,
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

/// Decides an interaction from what the interactor said and from how the solution ended.
///
/// When one program fails, the other often fails too. Unless the two were deadlocked, the first of
/// these that applies is the outcome, as on Kattis:
///
/// 1. The interactor gave no verdict.
/// 2. The interactor rejected the solution before the solution ended.
/// 3. The solution failed.
/// 4. The interactor gave its verdict.
pub(super) fn of_interaction(
    interaction: &Interaction,
    interactor_verdict: Result<Outcome>,
    solution_failure: Option<Failure>,
) -> Outcome {
    if interaction.end == End::Deadlock && interaction.interactor.ending != Ending::IdleLimit {
        return Outcome::new(Cause::Deadlock);
    }

    match interactor_verdict {
        Err(error) => match solution_failure {
            // A flood of output may break any interactor, so the solution is to blame.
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
