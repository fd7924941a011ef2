//! The text of the `note:` lines under a verdict, which say what happened and what to do next.

use super::about::About;
use crate::hint;
use crate::model::problem::MANIFEST;
use crate::model::{Cause, Failure, GaveUp, Limit, Note, Outcome, VerifiedBy};
use crate::text::{self, NearMiss};

/// Crates that contestants often use to read input.
const INPUT_CRATES: [&str; 2] = ["proconio", "text_io"];

/// Returns the advice on the cause of an outcome, and then the text of each of its notes.
pub fn all(about: About, outcome: &Outcome) -> Vec<String> {
    let mut advice = Vec::new();

    advice.extend(for_cause(about, &outcome.cause));
    for outcome_note in &outcome.notes {
        advice.extend(note(about, outcome_note));
    }
    advice
}

fn for_cause(About { id, problem }: About, cause: &Cause) -> Option<String> {
    let advice = match cause {
        Cause::NoAnswer if problem.has_own_solution() => format!(
            "if the output is right, record it with {}; or write the answer in cases/{id}.out",
            hint::quoted(&["accept", id])
        ),
        Cause::NoAnswer => format!("write the answer in cases/{id}.out"),
        Cause::Failed(Failure::Crashed { crash, .. }) => {
            let method = crash.wrapping_method()?;
            let mut others = vec!["wrapping_mul", "wrapping_add", "wrapping_sub"];
            others.retain(|other| *other != method);
            format!(
                "the result does not fit in its integer type. Fix the calculation, or use a wider \
                 type. If the number should wrap around, as in a hash, use `{method}` (also `{}`)",
                others.join("`, `")
            )
        }
        Cause::Deadlock => "end each question with a line break, and flush the output; \
             the template's `Io` flushes before it reads"
            .to_owned(),
        Cause::NoOutputFile(name) => format!(
            "the problem has the setting `output-file`, \
             so write to `File::create({name:?})` and not to stdout"
        ),
        _ => return None,
    };
    Some(advice)
}

/// Returns the text of one note, or `None` if the note gets no line of its own.
pub fn note(About { id, problem }: About, note: &Note) -> Option<String> {
    let site = problem.site.name;
    let site_version = problem.rustc_version().unwrap_or("");
    let edition = problem.edition();
    let name = problem.command_line_name();
    let source = problem.solution_path();
    let manifest = problem.path(MANIFEST);

    let advice = match note {
        // `reason.rs` puts these notes into the verdict's own line.
        Note::BruteDisagrees
        | Note::InputLines { .. }
        | Note::EndedInPass(_)
        | Note::Score(_)
        | Note::OnSiteBuild(_) => return None,

        // These notes are about building the solution.
        Note::CompilesInEdition(working) if problem.site.editions.contains(working) => format!(
            "the solution needs Rust edition {working}, but the problem uses {edition}; \
             set `edition = \"{working}\"` in {manifest}, and choose that edition on the site"
        ),
        Note::CompilesInEdition(working) => format!(
            "the solution compiles as edition {working}, but {site} builds Rust as \
             edition {edition}; change the code so that edition {edition} accepts it"
        ),
        Note::IoBlockChanged {
            first_line,
            is_in_template,
        } => {
            let copy = "`mod contest_io` from spare/src/main.rs into your solution";
            let steps = if *is_in_template {
                let new = hint::quoted(&["new", "spare"]);
                let remove = hint::quoted(&["remove", "spare"]);
                format!("{new}. Copy {copy}. Then run {remove}")
            } else {
                format!(
                    "`judge new spare`, in an empty folder outside this workspace. \
                     Then copy {copy}"
                )
            };
            format!(
                "the I/O block (`mod contest_io`, from line {first_line}) was changed, perhaps by \
                 \"replace all\"; undo the change in that block. If you cannot undo it, create a \
                 temporary problem with {steps}"
            )
        }
        Note::IoCannotWrite(type_name) => {
            let remedy = if type_name.starts_with("Vec<") || type_name.starts_with('[') {
                "write a list with `io.row(&values)` or `io.lines(&values)`"
            } else {
                "if the type has `Display`, write `io.line(format_args!(\"{}\", value))`"
            };
            format!("`io` cannot write a value of type `{type_name}`; {remedy}")
        }
        Note::CompilerWarning { line, message } => {
            format!("the compiler warns about line {line}: {message}")
        }
        Note::NoCrates(name) => {
            let remedy = if INPUT_CRATES.contains(&name.as_str()) {
                "read with the template's `io.read()` and `io.list(n)`"
            } else {
                "use std, or your own library"
            };
            format!("solutions here have no dependencies, so there is no `{name}`; {remedy}")
        }
        Note::InLibrary => format!(
            "the solution needs newer code from your library, but `cargo test` never changes a \
             solution; {} copies that code",
            hint::quoted(&["test", &name])
        ),
        Note::ModuleFile => "a solution is one file, so remove that `mod` line; \
             keep shared code in your library, and import it with `use`"
            .to_owned(),

        // These notes are about the limits.
        Note::CostlyChecks { limit, usage } => {
            let memory = text::size(usage.memory_kib);
            let cost = match limit {
                Limit::Time => format!("took {} ms", usage.cpu_ms),
                Limit::Memory => format!("used {memory}"),
                Limit::Stack | Limit::ThreadStack => {
                    format!("needed a larger stack, and used {memory}")
                }
            };
            format!("measured with the site's compiler flags; the checked build {cost}")
        }
        Note::ChecksDidNotFinish(limit) => {
            let remedy = match limit {
                Limit::ThreadStack => "; give your thread a larger `stack_size`",
                Limit::Time | Limit::Memory | Limit::Stack => "",
            };
            format!(
                "measured with the site's compiler flags; the checked build ran out of {}, \
                 so an overflow may be missed{remedy}",
                resource_name(*limit)
            )
        }
        Note::RanWithMoreRoom(limit) => format!(
            "the checked build (with overflow and debug checks) ran out of {}, but the site's \
             build did not. So the checked build ran again with higher limits, and this is its \
             result",
            resource_name(*limit)
        ),
        Note::LimitsNotJudged => format!(
            "this run has overflow checks, so it can need more time, memory and stack than on the \
             site; run {} to check the limits",
            hint::quoted(&["test", &name])
        ),
        Note::MuchStderr { kib } => format!(
            "the solution wrote at least {} to stderr; printing takes time, \
             so remove debug prints such as `eprintln!` and `dbg!`",
            text::size(*kib)
        ),
        Note::MuchStderrInCheckedBuild { kib } => format!(
            "the checked build wrote at least {} to stderr, which takes time",
            text::size(*kib)
        ),
        Note::StackCountsAsMemory => "the stack counts as memory; \
             if the solution uses recursion, check that the recursion ends"
            .to_owned(),

        // These notes are about what the solution did while it ran.
        Note::RunsDiffer => "runs differ: another run on the same input did not fail; \
             a common cause is the order of a HashSet or HashMap, which changes from run to run"
            .to_owned(),
        Note::InputLinesNotFound(gave_up) => {
            let reason = match gave_up {
                GaveUp::TooSlow => "the search would take too long",
                GaveUp::TooManyFailures => {
                    "too many cases failed; test this case alone to see its lines"
                }
                GaveUp::Unclear => "shorter inputs did not show them",
            };
            format!("could not find the failing input lines: {reason}")
        }
        Note::LocalCodeDidNotRun {
            flag,
            case_id,
            input,
        } => {
            let run = if problem.has_own_solution() {
                hint::quoted(&["run", case_id])
            } else {
                hint::quoted(&["run", &name, "--input", input])
            };
            format!(
                "`{flag}` is set here, as on the site; \
                 to see the debug prints that this flag turns off, use {run}"
            )
        }
        Note::NearMiss(NearMiss::Tolerance(tolerance)) => {
            let setting = format!("float-tolerance = {tolerance:e}");
            suggest_setting("the numbers are close", &setting, &manifest)
        }
        Note::NearMiss(NearMiss::LetterCase) => suggest_setting(
            "only upper and lower case differ",
            "ignore-case = true",
            &manifest,
        ),
        Note::NearMiss(NearMiss::Blanks) => suggest_setting(
            "only spaces and line breaks differ",
            "compare = \"tokens\"",
            &manifest,
        ),
        Note::NearMiss(NearMiss::Order) => format!(
            "the output has the right tokens in another order; \
             if any order is right, write a checker: {}",
            hint::quoted(&["helper", &name, "check"])
        ),
        Note::UnreadInput { line, text } => format!(
            "the solution did not read all the input of {id}. The unread part starts at \
             line {line}: `{text}`. Does a `continue` or `return` skip a read?"
        ),
        Note::InputIsInFile(file) => format!(
            "the problem has the setting `input-file`, so the input is in {file}, \
             and stdin is empty"
        ),
        Note::RanInTemporaryFolder(files_left) if files_left.is_empty() => {
            "the solution runs in an empty folder of its own, so it cannot find your files; \
             use --input, or a full path"
                .to_owned()
        }
        Note::RanInTemporaryFolder(files_left) => format!(
            "the solution runs in a temporary folder of its own, so the files that it wrote were \
             deleted: {}; print to stdout, or use a full path",
            files_left.join(", ")
        ),
        Note::CheckerRejectsAnswer(file) => format!(
            "the checker also rejects {file}; if that file is correct, the checker has a bug"
        ),
        Note::SolutionAlso(failure) => {
            format!("the solution {failure}; that may be why the interactor failed")
        }

        // These notes are about answers and snapshots. Only the output of `src/main.rs` can be
        // recorded, so another solution file gets no advice on recording.
        Note::OutputIsCut | Note::SnapshotDiffers { .. } if !problem.has_own_solution() => {
            return None;
        }
        Note::OutputIsCut => format!("{} prints all of the output", hint::quoted(&["run", id])),
        Note::SnapshotDiffers { matches_answer } => {
            let finding = if *matches_answer {
                "the output matches the .out file, and only the snapshot differs; "
            } else {
                ""
            };
            let update = hint::quoted(&["accept", "--update", id]);
            format!("{finding}if the new output is right, record it with {update}")
        }
        Note::OnlyCheckerAccepts => "the checker accepts the output, but it had no answer file to \
             compare with. A better answer may exist, so the case does not pass yet"
            .to_owned(),
        Note::SnapshotOutdated => format!(
            "the snapshot is outdated, because the case has changed; {} records a new one",
            hint::quoted(&["accept", id])
        ),
        Note::SnapshotWasTheAnswer => format!(
            "an output that the checker rejects cannot be recorded; \
             if the snapshot is wrong, delete cases/{id}.snap"
        ),
        Note::TooLargeToRecord => "no snapshot was recorded, because the output is large; \
             the .out file is enough"
            .to_owned(),
        Note::NotRecorded => "no snapshot was recorded".to_owned(),
        Note::Recorded {
            replaced,
            verified_by,
        } => {
            let done = if *replaced { "updated" } else { "recorded" };
            format!("snapshot {done}{}", verification(*verified_by))
        }
        Note::Vouched(verified_by) => {
            format!("{id} has no .out file{}", verification(*verified_by))
        }
        Note::AnswerReplaced(file) => {
            format!("replaced {file}, because the brute force now gives another answer")
        }
        Note::AnswerMayBeStale(file) => format!(
            "the brute force agrees with your output. If you did not write the answer yourself, \
             it came from an older brute force; delete it with {}",
            hint::quoted(&["remove", file])
        ),

        // The remaining notes come from `submit`.
        //
        // This advice names `since`, and not the site's real version, because Cargo refuses a
        // `rust-version` that is newer than the installed Rust.
        Note::TooNew { line, name, since } => format!(
            "{source}:{line} uses `{name}`, which needs Rust {since}, but {site} has \
             {site_version}; use something else. If the site now has Rust {since} or newer, set \
             `rust-version = \"{since}\"` under [package] in {manifest}"
        ),
        Note::UnixOnly { line } => format!(
            "{source}:{line} does not compile on Windows, and {site} judges on Windows. There, \
             `std::os::unix` and `std::os::fd` do not exist, and code under `#[cfg(unix)]` is \
             ignored. Use `std::io`, or write a version that compiles under `#[cfg(windows)]`"
        ),
        Note::UnixPath { line, path } => format!(
            "{source}:{line} uses `{path}`, but {site} judges on Windows, which has no such file; \
             use the standard input and output directly"
        ),
        Note::StartsThread { line } => format!(
            "{source}:{line} starts a thread, but {site} allows no threads; call the function \
             directly. The main thread's stack is large enough there"
        ),
        Note::ClippyMissing => format!(
            "{site} has Rust {site_version}, which may lack a function that you use. Clippy can \
             check that; install it with `rustup component add clippy`"
        ),
        Note::OtherLineBreaks => format!(
            "{id} passes, but the output has different line breaks from the answer; \
             if the site checks line breaks, set `compare = \"lines\"`"
        ),
        Note::WritesToStderr => format!(
            "your solution writes to stderr on {id}; remove debug prints such as `dbg!`, because \
             they can make the solution too slow"
        ),
    };
    Some(advice)
}

fn resource_name(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "time",
        Limit::Memory => "memory",
        Limit::Stack | Limit::ThreadStack => "stack",
    }
}

fn suggest_setting(difference: &str, setting: &str, manifest: &str) -> String {
    format!(
        "{difference}; if the problem statement allows this difference, add `{setting}` under \
         [package.metadata.judge] in {manifest}"
    )
}

/// Returns the end of a message, which says what confirmed that the output is right.
fn verification(verified_by: VerifiedBy) -> &'static str {
    match verified_by {
        VerifiedBy::Answer => "",
        VerifiedBy::Brute => "; the brute force agrees",
        VerifiedBy::Checker => {
            "; the checker accepts the output, but had no answer to compare it with"
        }
        VerifiedBy::Nothing { brute_broke } => match brute_broke {
            Some(Limit::Memory) => ", unverified: the brute force runs out of memory on this input",
            Some(_) => ", unverified: the brute force is too slow for this input",
            None => ", unverified: there is no .out file and no brute force",
        },
    }
}
