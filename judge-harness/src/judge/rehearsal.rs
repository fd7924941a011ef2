//! What passes here and may still fail on the site, for `submit` to find.

use super::{Judge, Subject, Trial};
use crate::cases::Case;
use crate::language::{Crash, Language, Source, rust};
use crate::model::{Cause, Failure, Note, Outcome};
use crate::roles::Build;
use crate::text::compare::Mode;
use crate::text::tokens;
use anyhow::Result;

/// What keeps a Rust source that builds here from building on the site.
#[derive(Default)]
pub struct Portability {
    pub obstacles: Vec<Note>,
    pub caveat: Option<Note>,
}

pub fn portability(judge: &Judge) -> Result<Portability> {
    let Judge {
        problem,
        solution,
        toolbox,
        ..
    } = judge;
    let (flags, local) = (
        solution.options(Build::Site).flags(),
        solution.site_rustc.version(),
    );
    let mut found = Portability::default();
    let caveat = |has_clippy| {
        Some(Note::VersionUnchecked {
            local: local.to_owned(),
            has_clippy,
        })
    };
    match problem.compiler() {
        // What an older compiler builds, a newer one does too.
        Some(version) if rust::release(local) <= rust::release(version) => {}
        Some(version) => {
            let newer = rust::newer_than(version, toolbox, &solution.source, flags.clone())?;
            found.caveat = caveat(newer.is_some());
            found.obstacles.extend(
                newer
                    .into_iter()
                    .flatten()
                    .map(|(line, since)| Note::TooNew { line, since }),
            );
        }
        None => found.caveat = caveat(false),
    }
    if problem.site.is_on_windows {
        found.obstacles.extend(
            unix_lines(judge, flags)?
                .into_iter()
                .map(|line| Note::UnixOnly { line }),
        );
    }
    found.obstacles.dedup();
    Ok(found)
}

/// The lines that use a part of `std::os` which Windows lacks, unless a `cfg` turns them off there.
/// With the words for Unix misspelt, those conditions are false, and those paths are errors.
fn unix_lines(
    Judge {
        solution, toolbox, ..
    }: &Judge,
    mut flags: Vec<String>,
) -> Result<Vec<usize>> {
    const MARK: &str = "_lacking";
    let mut code = String::new();
    let is_sign = |c: char| !c.is_alphanumeric() && c != '_';
    for piece in String::from_utf8_lossy(&solution.source.code).split_inclusive(is_sign) {
        let (word, sign) = piece.split_at(piece.trim_end_matches(is_sign).len());
        let mark = if ["unix", "linux", "macos", "fd"].contains(&word) {
            MARK
        } else {
            ""
        };
        code.extend([word, mark, sign]);
    }
    if !code.contains(MARK) {
        return Ok(Vec::new());
    }
    let windows = [
        "windows",
        "target_os=\"windows\"",
        "target_family=\"windows\"",
    ];
    flags.extend(windows.map(|condition| format!("--cfg={condition}")));
    flags.push("--cap-lints=allow".to_owned());
    let source = Source {
        code: code.into(),
        ..solution.source.clone()
    };
    let errors = toolbox.rustc.check(toolbox, &source, flags)?.into_iter();
    let lacking = errors.filter(|error| error.text.contains(&format!("{MARK}` in `os`")));
    Ok(lacking.filter_map(|error| error.line).collect())
}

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
    probe.limits.reserved_kib = Some(probe.limits.memory_kib);
    // Other languages do not tell when an allocation was refused.
    let is_rust = judge.solution.source.language == Language::Rust;
    let again = if is_rust {
        probe.evaluate().outcome
    } else {
        Outcome::pass()
    };
    // A case from stress may have no answer, and a helper has vouched for the first output.
    if !again.passed() && again.cause != Cause::NoAnswer {
        if !is_refused_allocation(probe, &again) {
            return again.with_note(Note::RunsDiffer);
        }
        outcome.notes.push(Note::ReservesTooMuch);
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
    let without_input = |limits| {
        probe
            .judge
            .solution
            .run(Build::Site, Some(b"".into()), limits)
    };
    match &outcome.cause {
        Cause::Failed(Failure::Crashed {
            crash: Crash::AllocationRefused { .. },
            ..
        }) => true,
        // A thread's stack was refused.
        Cause::Failed(Failure::Crashed {
            crash: Crash::Panic { message, .. },
            ..
        }) => message.contains("kind: WouldBlock") || message.contains("kind: OutOfMemory"),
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
    text.trim_ascii_end()
        .split(|&byte| byte == b'\n')
        .map(|line| tokens(line).count())
}
