//! Tests that a checker or an interactor can reject an output. Until it passes this test, its
//! verdict "accepted" is not trusted.

use super::Judge;
use crate::model::{Evaluation, Role};
use crate::process::Speaker;
use crate::roles::{self, Helper, Probed};
use anyhow::{Result, bail};

/// The maximum number of stored cases on which a helper is tested.
const MAX_CASES: usize = 10;

/// Fails if the checker accepts every output. It has just accepted `output` for `input` and
/// `answer`.
pub(super) fn require_of_checker(
    judge: &Judge,
    checker: &Helper,
    input: &[u8],
    output: &[u8],
    answer: &[u8],
) -> Result<()> {
    // In an interactive problem, the checker reads the interactor's output file. If that file is
    // empty, the interactor has given the verdict alone, and the checker has nothing to reject.
    if judge.interactor.is_some() && output.trim_ascii().is_empty() {
        return Ok(());
    }
    require_rejection(judge, checker, input, output, Some(answer))
}

/// Fails if the interactor accepts every solution. It has just accepted `interaction` for `input`
/// and `answer`.
pub(super) fn require_of_interactor(
    judge: &Judge,
    interactor: &Helper,
    input: &[u8],
    answer: Option<&[u8]>,
    interaction: &Evaluation,
) -> Result<()> {
    // An interactor that writes an output file leaves the verdict to the answer or the checker.
    if !interaction.output.is_empty() {
        return Ok(());
    }

    let mut output = String::new();
    if let Some(transcript) = &interaction.transcript {
        for (speaker, line) in transcript.start.iter().chain(&transcript.end) {
            if *speaker == Speaker::Solution {
                output += line;
            }
        }
    }
    require_rejection(judge, interactor, input, output.as_bytes(), answer)
}

fn require_rejection(
    judge: &Judge,
    helper: &Helper,
    input: &[u8],
    output: &[u8],
    answer: Option<&[u8]>,
) -> Result<()> {
    let is_checker = helper.role == Role::Check;
    let is_behind_interactor = is_checker && judge.interactor.is_some();

    let says_no = |input: &[u8], output: &[u8], answer: Option<&[u8]>| -> Result<bool> {
        Ok(match roles::probe(helper, input, output, answer)? {
            Probed::SaysNo => true,
            // The interactor may write only a score. A correct checker then accepts every number,
            // so a crash on nonsense is enough.
            Probed::CrashesOnlyOnNonsense => is_behind_interactor,
            Probed::AcceptsAll => false,
        })
    };
    let test = || {
        if says_no(input, output, answer)? {
            return Ok(());
        }

        // A correct helper may ignore the output for a trivial input, such as `n = 0`. So test the
        // helper on other cases too.
        let mut cases = judge.stored_cases()?;
        cases.retain(|case| !is_checker || !case.answers.is_empty());
        for case in cases.iter().take(MAX_CASES) {
            let answer = case.answers.first().map(|file| file.read()).transpose();
            let (Ok(input), Ok(answer)) = (case.read_input(), answer) else {
                continue;
            };
            let right_output = match &answer {
                Some(answer) if is_checker => answer,
                _ => output,
            };
            if says_no(&input, right_output, answer.as_deref())? {
                return Ok(());
            }
        }

        let error = roles::never_says_no(helper);
        if is_behind_interactor {
            bail!("{error}\nif the interactor gives the verdict alone, remove the checker");
        }
        Err(error)
    };

    let name = &helper.source.path;
    let other_inputs = is_behind_interactor.to_string();
    let trust = &helper.trust;
    trust.get(|| helper.once_per_version(name, &other_inputs, test))?;
    Ok(())
}
