//! Runs a case with the compiler flags of the online judge. `judge submit` uses this to find
//! solutions that pass locally but may fail on the online judge.

pub use super::portability::{Portability, portability};

use super::{Judge, Subject, Trial};
use crate::cases::Case;
use crate::language::{Crash, Language};
use crate::model::{Cause, Failure, Note, Outcome};
use crate::roles::Build;
use crate::text::compare::Mode;
use crate::text::tokens;

/// Texts that appear in the standard library's panic message when the operating system cannot
/// allocate the stack for a new thread.
const THREAD_REFUSALS: [&str; 2] = ["kind: WouldBlock", "kind: OutOfMemory"];

/// The result of a run in which the memory limit also counts memory that the solution allocates but
/// never uses.
enum ReservationProbe {
    /// The solution stayed within the limit.
    Fits,
    /// An allocation failed. This is only a warning, because most online judges ignore memory that
    /// is never used.
    Refused,
    /// The solution failed for a reason other than memory, although it passed the same case in the
    /// previous run.
    Failed(Outcome),
}

/// Judges a case with the solution compiled as the online judge compiles it. If the case passes,
/// the outcome has one note for each reason why the online judge might still reject the solution.
pub fn rehearse(judge: &Judge, case: &Case) -> Outcome {
    let evaluation = judge.judge_case(case, Build::Site);
    let mut outcome = evaluation.outcome;
    if !outcome.passed() {
        return outcome;
    }

    // The caller wants only the notes that are added below.
    outcome.notes.clear();

    // Only Rust is checked, because only in Rust can a failed allocation be recognised from the
    // program's error message.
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

/// Runs a case again, with a memory limit that also counts allocated but unused memory. A second
/// run is needed because operating systems do not report that amount after a program exits.
fn probe_reserved_memory(judge: &Judge, case: &Case) -> ReservationProbe {
    let mut probe = judge.trial(Subject::Case(case), Build::Site);
    probe.limits.reserved_kib = Some(probe.limits.memory_kib);
    let outcome = probe.evaluate().outcome;

    // `NoAnswer` is fine here. If `judge stress` saved a case without an answer file, the brute
    // force or the checker has already accepted the output of the first run.
    if outcome.passed() || outcome.cause == Cause::NoAnswer {
        return ReservationProbe::Fits;
    }

    if reports_refused_memory(&outcome) || (is_killed(&outcome) && limit_prevents_start(probe)) {
        ReservationProbe::Refused
    } else {
        ReservationProbe::Failed(outcome)
    }
}

/// Returns whether the solution crashed because it could not allocate memory or a thread's stack.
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

/// Returns whether the memory limit in `probe` prevents the solution from starting, for example
/// because a `static` array is too large.
///
/// The test is two runs on an empty input. The operating system must kill the solution under the
/// limits of `probe`, and must not kill it under the normal limits.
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

/// Returns the number of tokens in each line of `text`, ignoring blank lines at the end.
fn token_count_of_each_line(text: &[u8]) -> impl Iterator<Item = usize> {
    text.trim_ascii_end()
        .split(|&byte| byte == b'\n')
        .map(|line| tokens(line).count())
}
