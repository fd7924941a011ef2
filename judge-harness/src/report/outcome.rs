//! One outcome in words.

use super::{hint, mebibytes, paint};
use crate::language::{CompileError, Crash, Place};
use crate::model::{Cause, Failure, Grounds, Note, Outcome, Shown, case};
use crate::os::{Ceiling, Resource};
use crate::process::Speaker;
use crate::text::{NearMiss, excerpt};
use anstyle::Style;
use std::fmt;

/// Of a compiler's errors.
const REASON_LINES: usize = 16;
/// By `Speaker`.
pub const SPEAKERS: [&str; 2] = ["    solution | ", "  interactor | "];
const DIM: Style = Style::new().dimmed();

/// Whose outcome it is: a problem's, or one of its cases'.
#[derive(Clone, Copy)]
pub struct About<'a> {
    /// The case's id, or else the problem's name.
    pub id: &'a str,
    pub problem: &'a str,
}

impl<'a> About<'a> {
    pub fn problem(name: &'a str) -> About<'a> {
        About { id: name, problem: name }
    }
}

/// The reason in one line.
pub fn message(outcome: &Outcome) -> String {
    excerpt::clip(reason(outcome).split('\n').next().unwrap_or(""), 300)
}

fn reason(outcome: &Outcome) -> String {
    let mut text = match &outcome.cause {
        Cause::Passed(said) | Cause::Differs(said) => said.clone(),
        Cause::Rejected { by, said, is_partial: true } => format!("{by}: a partial score: {said}"),
        Cause::Rejected { by, said, .. } if said.is_empty() => {
            format!("{by}: rejected, with no message")
        }
        Cause::Rejected { by, said, .. } => format!("{by}: {said}"),
        Cause::Deadlock => {
            "both sides wait for each other; did the solution flush its output?".to_owned()
        }
        Cause::NoOutputFile(name) => format!("the solution wrote no file called {name}"),
        Cause::Failed(failure) => failure.to_string(),
        Cause::DoesNotCompile(error) => error.to_string(),
        Cause::NoAnswer => "there is no .out and no current snapshot to compare with".to_owned(),
        Cause::Fault(fault) => return fault.to_string(),
    };
    for note in &outcome.notes {
        match note {
            Note::BruteDisagrees => text.insert_str(0, "the brute force disagrees: "),
            Note::OnSiteBuild(site) => text += &format!(", built as {} builds it", site.name),
            _ => {}
        }
    }
    text
}

/// What to know or to do next.
pub fn advice(about: About, outcome: &Outcome) -> Vec<String> {
    let id = about.id;
    let of_cause = match &outcome.cause {
        Cause::NoAnswer => Some(format!(
            "if the output is right, record it with {}; or write {}/{id}.out",
            hint::quoted(&["accept", id]),
            case::FOLDER
        )),
        Cause::Deadlock => Some("each question needs a line end and a flush; the template's `Io` flushes before it reads".to_owned()),
        Cause::NoOutputFile(name) => Some(format!("`output-file` is set, so write to `File::create({name:?})` and not to stdout")),
        _ => None,
    };
    of_cause.into_iter().chain(outcome.notes.iter().filter_map(|it| note(about, it))).collect()
}

pub fn note(About { id, problem }: About, note: &Note) -> Option<String> {
    Some(match note {
        Note::BruteDisagrees | Note::OnSiteBuild(_) => return None,
        Note::Edition { site, edition } => format!("{} builds Rust as edition {edition}", site.name),
        Note::SlowChecks { checked_ms: Some(ms) } => {
            format!("timed on the site's build; with overflow checks it took {ms} ms")
        }
        Note::SlowChecks { checked_ms: None } => {
            "timed on the site's build; with overflow checks it did not finish, so an overflow may be missed".to_owned()
        }
        Note::SnapshotDiffers { matches_answer } => {
            let lead = if *matches_answer { "the output matches the .out, and only the snapshot differs; " } else { "" };
            let update = hint::quoted(&["accept", "--update", id]);
            format!("{lead}if the new output is right, record it with {update}")
        }
        Note::SnapshotOutdated => {
            format!("the snapshot is outdated, as the case has changed; {} renews it", hint::quoted(&["accept", id]))
        }
        Note::SnapshotWasTheAnswer => {
            format!("what the checker rejects is never recorded; if the snapshot is wrong, delete {}/{id}.snap", case::FOLDER)
        }
        Note::TooLargeToRecord => "no snapshot of so large an output; the .out decides".to_owned(),
        Note::ReservesTooMuch { kib } => format!(
            "{id} reserves more than the {} limit without touching it; a judge that limits address space would refuse that",
            mebibytes(*kib)
        ),
        Note::OtherLineBreaks => format!(
            "{id} passes by tokens, with other line breaks than its answer has; if they count, set `compare = \"lines\"`"
        ),
        Note::WritesToStderr => format!("the site's build writes to stderr on {id}; a forgotten `dbg!` can cost the time limit"),
        Note::OutputIsCut => format!("{} prints all of the output", hint::quoted(&["run", id])),
        Note::NearMiss(miss) => near_miss(problem, *miss),
        Note::NoCrates(name) => {
            let instead = match name.as_str() {
                "proconio" | "text_io" => "read with the template's `io.read()` and `io.list(n)`".to_owned(),
                _ => format!("use std, or copy from your own library with {}", hint::quoted(&["use", problem, "MODULE"])),
            };
            format!("solutions here have no dependencies, so there is no `{name}`; {instead}")
        }
        Note::InLibrary(modules) => {
            let mut command = vec!["use", problem];
            command.extend(modules.iter().map(String::as_str).chain(modules.is_empty().then_some("MODULE")));
            format!("your library has what is missing; {} copies it in, with no `mod` line needed", hint::quoted(&command))
        }
        Note::TalkNotRepeated => "a talk this long is recorded in a second run, and that one ended differently".to_owned(),
        Note::SolutionAlso(failure) => format!("the solution {failure}, which may be what the interactor did not expect"),
        Note::NotRecorded => "no snapshot was recorded".to_owned(),
        Note::Recorded { replaced, grounds } => {
            let grounds = match grounds {
                Grounds::Answer => "",
                Grounds::Brute => "; the brute force agrees",
                Grounds::BruteTooSlow => ", unverified: the brute force is too slow for this input",
                Grounds::Checker => "; the checker accepts it, with no answer to hold it to",
Grounds::Nothing => ", unverified: there is no .out and no brute force",
            };
            format!("snapshot {}{grounds}", if *replaced { "updated" } else { "recorded" })
        }
    })
}

fn near_miss(problem: &str, miss: NearMiss) -> String {
    let (how, setting) = match miss {
        NearMiss::Tolerance(tolerance) => {
            ("the numbers are close", format!("float-tolerance = {tolerance:e}"))
        }
        NearMiss::Case => ("only the case of letters differs", "ignore-case = true".to_owned()),
        NearMiss::Blanks => {
            ("only spaces and line breaks differ", "compare = \"tokens\"".to_owned())
        }
        NearMiss::Order => {
            let checker = hint::quoted(&["helper", problem, "check"]);
            return format!(
                "the same tokens are in another order; if any order is right, write a checker: {checker}"
            );
        }
    };
    format!("{how}; if the statement allows that, add `{setting}` to the problem's Cargo.toml")
}

/// The reason, the evidence and the advice.
pub fn in_full(about: About, outcome: &Outcome, rerun: Option<&str>) -> String {
    let verdict = outcome.verdict();
    let heading = paint(verdict, &format!("{} {}", verdict.code(), excerpt::escape(about.id)));
    let mut text =
        format!("\n{}\n", format!("{heading}: {}", message(outcome)).trim_end_matches([':', ' ']));
    let reason = reason(outcome);
    text.extend(
        reason.lines().skip(1).take(REASON_LINES).map(|line| excerpt::clip(line, 116) + "\n"),
    );
    text.extend(reason.lines().nth(REASON_LINES + 1).map(|_| "… the rest is cut\n"));
    text += &exhibits(outcome);
    for note in advice(about, outcome) {
        text += &format!("  {DIM}note:{DIM:#} {}\n", excerpt::escape(note));
    }
    text.extend(
        rerun.map(|command| format!("  {DIM}rerun:{DIM:#} {}\n", excerpt::escape(command))),
    );
    text
}

pub fn exhibits(outcome: &Outcome) -> String {
    let mut text = String::new();
    for exhibit in &outcome.exhibits {
        let title = match &exhibit.what {
            Shown::Input(origin) => format!("input ({origin})"),
            Shown::Expected(origin) => format!("expected ({origin})"),
            Shown::OneRightAnswer(origin) => format!("a right answer ({origin})"),
            Shown::Actual => "actual".to_owned(),
            Shown::Output => "output".to_owned(),
            Shown::Talk(speakers) => {
                let label = |speaker: &Option<Speaker>| {
                    speaker.map_or("             | ", |it| SPEAKERS[it as usize])
                };
                let rows = speakers
                    .iter()
                    .zip(&exhibit.rows)
                    .map(|(speaker, row)| format!("{}{row}\n", label(speaker)));
                text += &format!("  {DIM}the talk{DIM:#}\n{}", rows.collect::<String>());
                continue;
            }
            Shown::Stderr => "stderr".to_owned(),
        };
        text += &format!("  {DIM}{title}{DIM:#}\n{}\n", exhibit.rows.join("\n"));
    }
    text
}

/// Reads on from the program's name.
impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Failure::Cpu { ms } => write!(f, "used more than {ms} ms of CPU time"),
            Failure::Idle { ms } => write!(f, "slept or was blocked for more than {ms} ms"),
            Failure::Memory { kib } => write!(f, "used more than {} of memory", mebibytes(*kib)),
            Failure::Output { bytes } => write!(f, "wrote more than {}", mebibytes(bytes >> 10)),
            Failure::Ceiling(ceiling) => ceiling.fmt(f),
            Failure::Killed { by } => write!(f, "was killed by {by}"),
            Failure::Exit { code, last_words } if last_words.is_empty() => {
                write!(f, "exited with code {code}")
            }
            Failure::Exit { code, last_words } => {
                write!(f, "exited with code {code}: {}", excerpt::clip(last_words, 100))
            }
            Failure::Crashed { crash, stack_kib } => match (crash, stack_kib) {
                (Crash::Panic { place: Place { path, line, column }, message }, _) => {
                    write!(f, "panicked at {path}:{line}:{column}: {message}")
                }
                (Crash::Exception { place: Place { path, line, .. }, message }, _) => {
                    write!(f, "raised an exception at {path}:{line}: {message}")
                }
                (Crash::StackOverflow { in_main: true }, Some(kib)) => {
                    write!(f, "overflowed the stack of {}", mebibytes(*kib))
                }
                (Crash::StackOverflow { .. }, _) => write!(f, "overflowed the stack"),
                (Crash::AllocationRefused { bytes }, _) => {
                    write!(f, "memory allocation of {bytes} bytes failed")
                }
            },
        }
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            CompileError::Rejected { errors, .. } => f.write_str(errors),
            CompileError::TooCostly => f.write_str("error: compiling takes too much time or space"),
            CompileError::IncludesFile { path } => {
                write!(
                    f,
                    "error: {path} includes another file, which the judge will not have; paste its text in"
                )
            }
        }
    }
}

impl fmt::Display for Ceiling {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (what, flag) = match self.resource {
            Resource::Stack => ("overflowed a stack", 's'),
            Resource::FileSize => ("filled a file", 'f'),
            Resource::AddressSpace => ("filled an address space", 'v'),
        };
        let size = if self.kib < 1024 { format!("{} KiB", self.kib) } else { mebibytes(self.kib) };
        write!(
            f,
            "{what} that this system limits to {size}, less than it should have; raise `ulimit -H{flag}`"
        )
    }
}
