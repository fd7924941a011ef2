//! Runs a case on the site's build, for `judge submit`.

pub use super::portability::{Portability, portability};

use super::Judge;
use crate::cases::Case;
use crate::model::{Note, Outcome};
use crate::roles::Build;
use crate::text::compare::Mode;
use crate::text::tokens;

/// If the case passes, the outcome has one note for each reason why the site might still reject the
/// solution.
pub fn rehearse(judge: &Judge, case: &Case) -> Outcome {
    let evaluation = judge.judge_case(case, Build::Site);
    let mut outcome = evaluation.outcome;
    if !outcome.passed() {
        return outcome;
    }

    // The caller wants only the notes that are added below.
    outcome.notes.clear();

    if !evaluation.stderr.is_empty() {
        outcome.notes.push(Note::WritesToStderr);
    }
    if has_other_line_breaks(judge, case, &evaluation.output) {
        outcome.notes.push(Note::OtherLineBreaks);
    }
    outcome
}

/// Returns whether `output` was accepted only because the default comparison treats all whitespace
/// as equal. An example is the output `1 2` on one line, when the answer has `1` and `2` on
/// separate lines. The online judge may be stricter.
fn has_other_line_breaks(judge: &Judge, case: &Case, output: &[u8]) -> bool {
    let uses_default_comparison = judge.problem.settings.compare.is_none()
        && judge.checker.is_none()
        && judge.interactor.is_none();
    if !uses_default_comparison || judge.problem.comparison().mode != Mode::Tokens {
        return false;
    }

    let mut answers = case.answers.iter().filter_map(|file| file.read().ok());
    answers.any(|answer| !token_count_of_each_line(&answer).eq(token_count_of_each_line(output)))
}

fn token_count_of_each_line(text: &[u8]) -> impl Iterator<Item = usize> {
    text.trim_ascii_end()
        .split(|&byte| byte == b'\n')
        .map(|line| tokens(line).count())
}
