//! What passes here and may still fail on the site, for `submit` to find.

use super::{Judge, Subject};
use crate::cases::Case;
use crate::model::{Note, Outcome};
use crate::roles::Build;
use crate::text::compare::Mode;
use crate::text::tokens;

/// Judges a case on the site's build. A pass has a note for each doubt.
pub fn rehearse(judge: &Judge, case: &Case) -> Outcome {
    let evaluation = judge.case(case, Build::Site);
    let mut outcome = evaluation.outcome;
    if !outcome.passed() {
        return outcome;
    }
    outcome.notes.clear();
    // No system tells afterwards what was reserved, so the case runs again with that limited.
    let mut probe = judge.trial(Subject::Case(case), Build::Site);
    let kib = probe.limits.memory_kib;
    probe.limits.reserved_kib = Some(kib);
    let again = probe.evaluate().outcome;
    if !again.passed() && !again.ran_out_of_time() {
        outcome.notes.push(Note::ReservesTooMuch { kib });
    }
    if !evaluation.stderr.is_empty() {
        outcome.notes.push(Note::WritesToStderr);
    }
    if has_other_line_breaks(judge, case, &evaluation.output) {
        outcome.notes.push(Note::OtherLineBreaks);
    }
    outcome
}

fn has_other_line_breaks(judge: &Judge, case: &Case, output: &[u8]) -> bool {
    let is_by_default = judge.problem.settings.compare.is_none()
        && judge.checker.is_none()
        && judge.interactor.is_none();
    let mut answers = case.answers.iter().filter_map(|file| file.read().ok());
    is_by_default
        && judge.problem.comparison().mode == Mode::Tokens
        && answers.any(|answer| !tokens_per_line(&answer).eq(tokens_per_line(output)))
}

fn tokens_per_line(text: &[u8]) -> impl Iterator<Item = usize> {
    text.trim_ascii_end().split(|&byte| byte == b'\n').map(|line| tokens(line).count())
}
