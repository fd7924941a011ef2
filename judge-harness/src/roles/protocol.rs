//! The exit codes with which a checker, interactor or validator reports its verdict. There are two
//! conventions: one from the library testlib, and one from the Kattis problem format.

use super::helper::{Helper, HelperRun};
use super::probes;
use crate::language::Language;
use crate::model::settings::Protocol;
use crate::model::{Failure, Role};
use crate::text;
use anyhow::{Error, Result};

/// The exit codes of checkers that use the library testlib. The comment on each constant starts
/// with testlib's own name for the verdict.
pub(super) mod testlib {
    /// `_ok`: the output is right.
    pub const ACCEPTED: i32 = 0;
    /// `_wa`: the output is wrong.
    pub const WRONG_ANSWER: i32 = 1;
    /// `_pe`: the output is not in the required format.
    pub const PRESENTATION_ERROR: i32 = 2;
    /// `_dirt`: the solution printed extra text after its answer.
    pub const EXTRA_OUTPUT: i32 = 4;
    /// `_points`: the output gets a numeric score, instead of being simply right or wrong.
    pub const POINTS: i32 = 7;
    /// `_unexpected_eof`: the output ends too early.
    pub const UNEXPECTED_END: i32 = 8;
}

/// The exit codes of Kattis's problem package format.
pub(super) mod kattis {
    pub const ACCEPTED: i32 = 42;
    pub const WRONG_ANSWER: i32 = 43;
}

/// Returns the exit code with which a checker, interactor or validator reports "accepted".
pub(super) fn accepting_code(protocol: Protocol) -> i32 {
    match protocol {
        Protocol::Testlib => testlib::ACCEPTED,
        Protocol::Kattis => kattis::ACCEPTED,
    }
}

/// Creates the error for a helper that was tested on wrong texts and rejected none of them.
pub fn never_says_no(helper: &Helper) -> Error {
    let texts = if helper.role == Role::Validate {
        "input"
    } else {
        "output"
    };
    let which = if probes::only_complains(helper) {
        " that has the right format"
    } else {
        ", even nonsense or an empty text"
    };
    let mut complaint = format!("accepts every {texts}{which}; {}", how_to_say_no(helper));

    if helper.source.code.trim_ascii().is_empty() {
        complaint += ". The file is empty";
    } else if helper.source.language == Language::Python {
        complaint += ". If the check is in a function, the file must also call that function";
    }
    helper.error(complaint)
}

/// Fails if a checker or validator that has accepted `judged_text` printed a line such as `WA`.
pub(super) fn require_no_printed_rejection(
    helper: &Helper,
    ended: &HelperRun,
    judged_text: &[u8],
) -> Result<()> {
    let printed = rejecting_line(&ended.stdout).or(rejecting_line(ended.run.stderr.as_bytes()));

    // If the judged text has such a line itself, the helper may only be quoting it.
    if let Some(line) = printed
        && rejecting_line(judged_text).is_none()
    {
        let line = text::from_bytes(line.trim_ascii());
        let advice = how_to_say_no(helper);
        return Err(helper.error(format!(
            "printed `{line:.40}`, but did not reject; {advice}"
        )));
    }
    Ok(())
}

fn rejecting_line(text: &[u8]) -> Option<&[u8]> {
    text::lines(text).find(|line| {
        ["wa", "wrong answer", "invalid"].iter().any(|words| {
            let (start, rest) = line.split_at(words.len().min(line.len()));
            let is_whole_word = rest.first().is_none_or(|next| b" :,.!\r\n".contains(next));
            start.eq_ignore_ascii_case(words.as_bytes()) && is_whole_word
        })
    })
}

fn how_to_say_no(helper: &Helper) -> String {
    let code = match helper.protocol {
        Protocol::Testlib => testlib::WRONG_ANSWER,
        Protocol::Kattis => kattis::WRONG_ANSWER,
    };
    let action = if !helper.has_own_main() {
        "use `assert!` or `panic!`".to_owned()
    } else if helper.source.language == Language::Python {
        format!("call `sys.exit({code})`")
    } else {
        format!("exit with code {code}")
    };
    format!("to reject, it must {action}, because a printed message is not a verdict")
}

/// Creates the error for a checker, interactor or validator that ended without giving a verdict.
/// `failure` is `None` if it exited with code 0. `other_suspect` describes another possible cause,
/// such as the answer file, and is added to the advice in the message.
pub(super) fn no_verdict(
    helper: &Helper,
    failure: Option<Failure>,
    other_suspect: Option<&str>,
) -> Error {
    let Some(failure) = failure else {
        return helper.error(
            "exited with code 0, which is not a verdict in the Kattis protocol; make it exit \
             with 42 (accept) or 43 (reject), or remove `protocol` from the problem's Cargo.toml",
        );
    };

    let role = helper.role.noun();
    let remedy = if is_kattis_verdict(&failure) {
        "if it is written for Kattis, set `protocol = \"kattis\"` in the problem's Cargo.toml"
            .to_owned()
    } else if let Some(suspect) = other_suspect {
        format!("fix the {role}, or fix {suspect}")
    } else {
        format!("fix the {role}")
    };
    helper.error(format!("{failure}; {remedy}"))
}

fn is_kattis_verdict(failure: &Failure) -> bool {
    matches!(
        failure,
        Failure::Exit {
            code: kattis::ACCEPTED | kattis::WRONG_ANSWER,
            ..
        }
    )
}
