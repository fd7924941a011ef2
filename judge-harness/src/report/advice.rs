//! What to know of an outcome, or to do next.

use super::outcome::About;
use crate::hint;
use crate::model::problem::MANIFEST;
use crate::model::{Cause, Note, Outcome, VerifiedBy};
use crate::text::{self, NearMiss};

pub fn all(about: About, outcome: &Outcome) -> Vec<String> {
    let id = about.id;
    let for_cause = match &outcome.cause {
        Cause::NoAnswer if !about.problem.has_own_solution() => {
            Some(format!("write cases/{id}.out"))
        }
        Cause::NoAnswer => Some(format!(
            "if the output is right, record it with {}; or write cases/{id}.out",
            hint::quoted(&["accept", id])
        )),
        Cause::Deadlock => Some(String::from(
            "each question needs a line end and a flush; the template's `Io` flushes before it reads",
        )),
        Cause::NoOutputFile(name) => Some(format!(
            "`output-file` is set, so write to `File::create({name:?})` and not to stdout"
        )),
        _ => None,
    };
    for_cause
        .into_iter()
        .chain(outcome.notes.iter().filter_map(|it| note(about, it)))
        .collect()
}

/// `None` for one that is part of the reason.
pub fn note(About { id, problem }: About, note: &Note) -> Option<String> {
    let (site, version) = (problem.site.name, problem.compiler().unwrap_or(""));
    let (source, manifest) = (problem.solution_path(), problem.path(MANIFEST));
    Some(match note {
        Note::BruteDisagrees
        | Note::InputLines { .. }
        | Note::Pass(_)
        | Note::Score(_)
        | Note::OnSiteBuild(_) => return None,

        // Building.
        Note::Edition => format!("{site} builds Rust as edition {}", problem.edition()),
        Note::Warning { line, message } => format!("rustc warns of line {line}: {message}"),
        Note::NoCrates(name) => {
            let instead = match name.as_str() {
                "proconio" | "text_io" => "read with the template's `io.read()` and `io.list(n)`",
                _ => "use std, or your own library",
            };
            format!("solutions here have no dependencies, so there is no `{name}`; {instead}")
        }
        Note::InLibrary => format!(
            "your library has what is missing; {} copies it in, with no `mod` line needed",
            hint::quoted(&["use", &problem.argument()])
        ),

        // Running.
        Note::SlowChecks { checked_ms } => {
            let fate = checked_ms.map(|ms| format!("took {ms} ms"));
            let fate = fate
                .as_deref()
                .unwrap_or("did not finish, so an overflow may be missed");
            format!("timed on the site's build; with overflow checks it {fate}")
        }
        Note::RunsDiffer => String::from(
            "runs differ: another on the same input did not fail; \
             the order of a HashSet or HashMap changes from run to run",
        ),
        Note::NearMiss(miss) => near_miss(&problem.argument(), *miss),
        Note::UnreadInput { line, text } => format!(
            "the input of {id} is left unread from line {line} on: `{text}`; \
             does a `continue` or `return` skip a read?"
        ),
        Note::PrintsBesideIo { line } => format!(
            "line {line} prints past `Io`, which holds its output back, so the order is mixed up; \
             write everything with `io.line`, or with `io.line(format_args!(…))`"
        ),
        Note::ExitsBeforeFlush { line } => format!(
            "line {line} calls `process::exit`, which drops what `Io` has not written yet; \
             leave `solve` with `return`"
        ),
        Note::InputIsInFile(name) => {
            format!("`input-file` is set, so the input is in {name}, and stdin is empty")
        }
        Note::OwnFolder(left) if left.is_empty() => String::from(
            "a solution runs in an empty folder of its own, where it finds no file of yours; \
             use --input, or a full path",
        ),
        Note::OwnFolder(left) => format!(
            "a solution runs in a folder of its own, which is deleted with {}; \
             print to stdout, or use a full path",
            left.join(", ")
        ),
        Note::SolutionAlso(failure) => {
            format!("the solution {failure}, which may be what the interactor did not expect")
        }

        // Snapshots.
        Note::SnapshotDiffers { .. } | Note::OutputIsCut if !problem.has_own_solution() => {
            return None;
        }
        Note::OutputIsCut => format!("{} prints all of the output", hint::quoted(&["run", id])),
        Note::SnapshotDiffers { matches_answer } => {
            let lead = "the output matches the .out, and only the snapshot differs; ";
            let lead = if *matches_answer { lead } else { "" };
            let update = hint::quoted(&["accept", "--update", id]);
            format!("{lead}if the new output is right, record it with {update}")
        }
        Note::SnapshotOutdated => format!(
            "the snapshot is outdated, as the case has changed; {} renews it",
            hint::quoted(&["accept", id])
        ),
        Note::SnapshotWasTheAnswer => format!(
            "what the checker rejects is never recorded; \
             if the snapshot is wrong, delete cases/{id}.snap"
        ),
        Note::TooLargeToRecord => "no snapshot of so large an output; the .out decides".to_owned(),
        Note::NotRecorded => "no snapshot was recorded".to_owned(),
        Note::Recorded {
            replaced,
            verified_by,
        } => {
            let done = if *replaced { "updated" } else { "recorded" };
            format!("snapshot {done}{}", verification(*verified_by))
        }
        Note::Vouched(by) => format!("{id} has no .out{}", verification(*by)),

        // Submitting.
        Note::TooNew { line, since } => format!(
            "{source}:{line} uses what came with Rust {since}, and {site} has {version}; do \
             without it, or if the site has moved on, set `rust-version` in {manifest}'s [package]"
        ),
        Note::UnixOnly { line } => format!(
            "{source}:{line} uses a part of `std::os` that Windows lacks, and {site} judges on \
             Windows; use `std::io`, or put it under `#[cfg(unix)]`"
        ),
        Note::VersionUnchecked { local, .. } if version.is_empty() => format!(
            "the site's Rust version is not known, and this is {local}; \
             with `rust-version` in {manifest}, newer calls are found"
        ),
        Note::VersionUnchecked {
            has_clippy: true, ..
        } => format!(
            "no call is newer than Rust {version}; \
             newer syntax and trait impls show only after `rustup toolchain install {version}`"
        ),
        Note::VersionUnchecked { local, .. } => format!(
            "the compiler version was not checked: this is {local}, and {site} has {version}; \
             after `rustup component add clippy`, newer calls are found"
        ),
        Note::ReservesTooMuch => format!(
            "{id} reserves more than the {} limit without touching it; \
             a judge that limits address space would refuse that",
            text::size(problem.limits().memory_kib)
        ),
        Note::OtherLineBreaks => format!(
            "{id} passes by tokens, with other line breaks than its answer has; \
             if they count, set `compare = \"lines\"`"
        ),
        Note::WritesToStderr => format!(
            "the site's build writes to stderr on {id}; a forgotten `dbg!` can cost the time limit"
        ),
    })
}

fn verification(verified_by: VerifiedBy) -> &'static str {
    match verified_by {
        VerifiedBy::Answer => "",
        VerifiedBy::Brute => "; the brute force agrees",
        VerifiedBy::Checker => "; the checker accepts it, with no answer to compare it with",
        VerifiedBy::Nothing {
            brute_is_too_slow: true,
        } => ", unverified: the brute force is too slow for this input",
        VerifiedBy::Nothing { .. } => ", unverified: there is no .out and no brute force",
    }
}

fn near_miss(problem: &str, miss: NearMiss) -> String {
    let (how, setting) = match miss {
        NearMiss::Tolerance(tolerance) => (
            "the numbers are close",
            format!("float-tolerance = {tolerance:e}"),
        ),
        NearMiss::Case => (
            "only the case of letters differs",
            "ignore-case = true".to_owned(),
        ),
        NearMiss::Blanks => (
            "only spaces and line breaks differ",
            "compare = \"tokens\"".to_owned(),
        ),
        NearMiss::Order => {
            let checker = hint::quoted(&["helper", problem, "check"]);
            return format!(
                "the same tokens are in another order; if any order is right, write a checker: {checker}"
            );
        }
    };
    format!("{how}; if the statement allows that, add `{setting}` to the problem's Cargo.toml")
}
