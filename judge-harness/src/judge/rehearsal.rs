//! What passes here and may still fail on the site, for `submit` to find.

use super::{Judge, Subject, Trial};
use crate::cases::Case;
use crate::language::{Crash, Language};
use crate::model::{Cause, Failure, Note, Outcome};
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
    // Other languages do not tell when an allocation was refused.
    let is_rust = judge.solution.source.language == Language::Rust;
    let again = if is_rust { probe.evaluate().outcome } else { Outcome::pass() };
    // A case from stress may have no answer, and a helper has vouched for the first output.
    if !again.passed() && again.cause != Cause::NoAnswer {
        if !is_refused_allocation(probe, &again) {
            return again.with_note(Note::RunsDiffer);
        }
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

fn is_refused_allocation(probe: Trial, outcome: &Outcome) -> bool {
    let is_killed =
        |outcome: &Outcome| matches!(outcome.cause, Cause::Failed(Failure::Killed { .. }));
    let without_input = |limits| probe.judge.solution.run(Build::Site, Some(b"".into()), limits);
    match &outcome.cause {
        Cause::Failed(Failure::Crashed { crash: Crash::AllocationRefused { .. }, .. }) => true,
        // A thread's stack was refused.
        Cause::Failed(Failure::Crashed { crash: Crash::Panic { message, .. }, .. }) => {
            message.contains("kind: WouldBlock") || message.contains("kind: OutOfMemory")
        }
        // With too large a `static` it cannot start, whatever the input.
        _ => {
            is_killed(outcome)
                && without_input(probe.limits).is_ok_and(|run| is_killed(&run.outcome))
                && without_input(probe.judge.problem.limits())
                    .is_ok_and(|run| !is_killed(&run.outcome))
        }
    }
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
