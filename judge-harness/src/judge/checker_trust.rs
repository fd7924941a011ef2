//! Makes sure that a checker can reject an output, before its "accepted" counts.

use super::Judge;
use crate::roles::{self, Helper, Probed};
use anyhow::Result;

/// The most stored cases on which a checker is tried.
const MAX_CASES: usize = 10;

/// Fails if the checker accepts every output. It has just accepted `output` for `input` and
/// `answer`.
pub(super) fn require_rejection(
    judge: &Judge,
    checker: &Helper,
    input: &[u8],
    output: &[u8],
    answer: &[u8],
) -> Result<()> {
    // Behind an interactor, the checker reads what the interactor wrote. If that is nothing, the
    // interactor has given the verdict alone, and the checker has nothing to reject.
    let is_interactive = judge.interactor.is_some();
    if is_interactive && output.trim_ascii().is_empty() {
        return Ok(());
    }

    let says_no = |input: &[u8], output: &[u8], answer: &[u8]| -> Result<bool> {
        Ok(
            match roles::probe_checker(checker, input, output, answer)? {
                Probed::SaysNo => true,
                // An interactor may write only a score, for which every number is right.
                Probed::CrashesOnlyOnNonsense => is_interactive,
                Probed::AcceptsAll => false,
            },
        )
    };
    let test = || {
        if says_no(input, output, answer)? {
            return Ok(());
        }

        // A working checker may read nothing of the output for a trivial input, such as `n = 0`.
        let cases = judge.stored_cases()?;
        let with_answer = cases.iter().filter(|case| !case.answers.is_empty());
        for case in with_answer.take(MAX_CASES) {
            if let Ok(input) = case.read_input()
                && let Ok(answer) = case.answers[0].read()
                && says_no(&input, &answer, &answer)?
            {
                return Ok(());
            }
        }

        let error = roles::never_says_no(checker);
        if is_interactive {
            anyhow::bail!("{error}\nif the interactor gives the verdict alone, remove the checker");
        }
        Err(error)
    };

    let name = &checker.source.path;
    let other_inputs = is_interactive.to_string();
    let trust = &checker.trust;
    trust.get(|| checker.once_per_version(name, &other_inputs, test))?;
    Ok(())
}
