//! How testlib and Kattis call a checker or an interactor, and read its verdict.

use super::helper::Helper;
use crate::files::RunFolder;
use crate::model::settings::Protocol;
use crate::model::{Cause, Failure, HelperFault, Result};
use crate::process::{Ending, Run, Word};
use crate::text;
use std::ffi::OsString;
use std::fs;
use std::path::MAIN_SEPARATOR_STR;

const FEEDBACK: &str = "feedback";

impl Protocol {
    pub fn accepting_code(self) -> i32 {
        match self {
            Protocol::Testlib => 0,
            Protocol::Kattis => 42,
        }
    }
}

/// `INPUT ANSWER FEEDBACK_DIR/`.
pub fn kattis_arguments(folder: &RunFolder, input: &[u8], answer: &[u8]) -> Result<[Word; 3]> {
    let feedback = folder.empty_folder(FEEDBACK)?;
    let with_slash = OsString::from_iter([feedback.as_os_str(), MAIN_SEPARATOR_STR.as_ref()]);
    Ok([
        folder.put("input", input)?.into(),
        folder.put("answer", answer)?.into(),
        with_slash.into(),
    ])
}

pub fn in_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<&str>>().join(" ")
}

/// What it decided, or else how it failed.
pub fn decision(
    helper: &Helper,
    run: &Run,
    folder: &RunFolder,
) -> std::result::Result<Cause, HelperFault> {
    let feedback = |name: &str| {
        let is_kattis = helper.protocol == Protocol::Kattis;
        let content =
            is_kattis.then(|| fs::read(folder.path(FEEDBACK).join(name)).ok()).flatten()?;
        Some(in_one_line(&text::from_bytes(&content))).filter(|said| !said.is_empty())
    };
    let said = feedback("judgemessage.txt").unwrap_or_else(|| in_one_line(&run.stderr));
    let rejected =
        |said: String, is_partial: bool| Ok(Cause::Rejected { by: helper.role, said, is_partial });
    match (helper.protocol, &run.ending, helper.failure(run)) {
        (Protocol::Testlib, _, None) => Ok(Cause::Passed(said)),
        (Protocol::Kattis, _, None) => Err(HelperFault::NoVerdict),
        (Protocol::Testlib, Ending::Exit(1 | 2 | 4 | 8), _)
        | (Protocol::Kattis, Ending::Exit(43), _) => rejected(said, false),
        (Protocol::Testlib, Ending::Exit(7), _) => rejected(said, true),
        (Protocol::Kattis, Ending::Exit(42), _) => match feedback("score_multiplier.txt") {
            Some(share) if share.parse().is_ok_and(|share: f64| share < 1.0) => {
                rejected(format!("{share} {said}"), true)
            }
            _ => Ok(Cause::Passed(said)),
        },
        (.., Some(Failure::Exit { code, .. })) => {
            Err(HelperFault::Failed(Failure::Exit { code, last_words: said }))
        }
        (.., Some(failure)) => Err(HelperFault::Failed(failure)),
    }
}
