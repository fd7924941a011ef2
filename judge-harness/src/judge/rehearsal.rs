//! Runs a case as the site will, so that `submit` finds what passes here and may fail there.

pub use super::portability::{Portability, portability};

use super::{Judge, Subject, Trial};
use crate::cases::Case;
use crate::language::{Crash, Language};
use crate::model::{Cause, Failure, Note, Outcome};
use crate::roles::Build;
use crate::text::compare::Mode;
use crate::text::tokens;

/// The errors that std's panic names when the system refuses the stack of a new thread.
const THREAD_REFUSALS: [&str; 2] = ["kind: WouldBlock", "kind: OutOfMemory"];

/// How a solution did when the memory limit also covered memory that is reserved but never used.
enum ReservationProbe {
    /// The solution stayed within the limit.
    Fits,
    /// The system refused memory to the solution. Most sites allow such a reservation.
    Refused,
    /// The solution failed for another reason, although it had passed before.
    Failed(Outcome),
}

/// Judges a case on the site's build. If the case passes, the outcome has one note for each reason
/// why the site might still reject the solution.
pub fn rehearse(judge: &Judge, case: &Case) -> Outcome {
    let evaluation = judge.judge_case(case, Build::Site);
    let mut outcome = evaluation.outcome;
    if !outcome.passed() {
        return outcome;
    }
    outcome.notes.clear();

    // Programs in other languages do not tell when an allocation was refused.
    if judge.solution.source.language == Language::Rust {
        match probe_reserved_memory(judge, case) {
            ReservationProbe::Fits => {}
            ReservationProbe::Refused => outcome.notes.push(Note::ReservesTooMuch),
            ReservationProbe::Failed(failure) => return failure.with_note(Note::RunsDiffer),
        }
    }
    if !evaluation.stderr.is_empty() {
        outcome.notes.push(Note::WritesToStderr);
    }
    if has_other_line_breaks(judge, case, &evaluation.output) {
        outcome.notes.push(Note::OtherLineBreaks);
    }
    outcome
}

/// Runs a case again with a limit on reserved memory. A second run is needed because no system
/// tells afterwards how much memory a program had reserved.
fn probe_reserved_memory(judge: &Judge, case: &Case) -> ReservationProbe {
    let mut probe = judge.trial(Subject::Case(case), Build::Site);
    probe.limits.reserved_kib = Some(probe.limits.memory_kib);
    let outcome = probe.evaluate().outcome;

    // A case from stress may have no answer. A helper has then vouched for the first run's output.
    if outcome.passed() || outcome.cause == Cause::NoAnswer {
        return ReservationProbe::Fits;
    }

    if reports_refused_memory(&outcome) || (is_killed(&outcome) && limit_prevents_start(probe)) {
        ReservationProbe::Refused
    } else {
        ReservationProbe::Failed(outcome)
    }
}

/// Whether the solution crashed with a message that an allocation or a thread's stack was refused.
fn reports_refused_memory(outcome: &Outcome) -> bool {
    let Cause::Failed(Failure::Crashed { crash, .. }) = &outcome.cause else {
        return false;
    };
    match crash {
        Crash::AllocationRefused { .. } => true,
        Crash::Panic { message, .. } => THREAD_REFUSALS.iter().any(|kind| message.contains(kind)),
        _ => false,
    }
}

/// Finds out whether the probe's limit keeps the solution from starting at all, as it does when a
/// `static` is too large. Such a solution is killed even on an empty input, but only under that
/// limit.
fn limit_prevents_start(probe: Trial) -> bool {
    let limited_run = probe.run_solution(b"".into());
    if !limited_run.is_ok_and(|run| is_killed(&run.outcome)) {
        return false;
    }

    let usual_trial = probe.with_limits(probe.judge.problem.limits());
    let usual_run = usual_trial.run_solution(b"".into());
    usual_run.is_ok_and(|run| !is_killed(&run.outcome))
}

fn is_killed(outcome: &Outcome) -> bool {
    matches!(outcome.cause, Cause::Failed(Failure::Killed { .. }))
}

/// Whether the output breaks its lines at other places than an answer file does, and passed only
/// because tokens are compared by default. The problem's real checker may be stricter.
fn has_other_line_breaks(judge: &Judge, case: &Case, output: &[u8]) -> bool {
    let uses_default_comparison = judge.problem.settings.compare.is_none()
        && judge.checker.is_none()
        && judge.interactor.is_none();
    if !uses_default_comparison || judge.problem.comparison().mode != Mode::Tokens {
        return false;
    }

    let mut answers = case.answers.iter().filter_map(|file| file.read().ok());
    answers.any(|answer| !tokens_per_line(&answer).eq(tokens_per_line(output)))
}

fn tokens_per_line(text: &[u8]) -> impl Iterator<Item = usize> {
    text.trim_ascii_end()
        .split(|&byte| byte == b'\n')
        .map(|line| tokens(line).count())
}
