//! One outcome in words.

use super::{code, paint};
use crate::hint;
use crate::language::{Crash, Diagnostic, Location};
use crate::model::problem::MANIFEST;
use crate::model::{Cause, ExcerptKind, Failure, Note, Outcome, Problem, VerifiedBy};
use crate::process::Speaker;
use crate::text::{self, NearMiss, excerpt};
use anstyle::Style;
use std::fmt;

const DIM: Style = Style::new().dimmed();

/// Whose outcome it is: a problem's, or one of its cases'.
#[derive(Clone, Copy)]
pub struct About<'a> {
    /// The case's id, or else the problem's name.
    pub id: &'a str,
    pub problem: &'a Problem,
}

impl<'a> About<'a> {
    pub fn problem(problem: &'a Problem) -> About<'a> {
        About { id: &problem.name, problem }
    }

    pub fn title(self) -> String {
        match self.problem.has_own_solution() {
            true => excerpt::escape(self.id),
            false => excerpt::escape(format!("{} ({})", self.id, self.problem.argument())),
        }
    }
}

/// What stands before a line of an interaction.
pub fn label(speaker: Option<Speaker>) -> &'static str {
    match speaker {
        Some(Speaker::Solution) => "    solution | ",
        Some(Speaker::Interactor) => "  interactor | ",
        None => "             | ",
    }
}

/// The reason in one line.
pub fn message(outcome: &Outcome) -> String {
    excerpt::clip(reason(outcome).split('\n').next().unwrap_or(""), 300)
}

fn reason(outcome: &Outcome) -> String {
    let mut text = match &outcome.cause {
        Cause::Passed(said) | Cause::Differs { summary: said, .. } => said.clone(),
        Cause::Rejected { by, said, is_partial: true } => {
            format!("{}: a partial score: {said}", by.noun())
        }
        Cause::Rejected { by, said, .. } if said.is_empty() => {
            format!("{}: rejected, with no message", by.noun())
        }
        Cause::Rejected { by, said, .. } => format!("{}: {said}", by.noun()),
        Cause::Deadlock => {
            "both sides wait for each other; did the solution flush its output?".to_owned()
        }
        Cause::NoOutputFile(name) => format!("the solution wrote no file called {name}"),
        Cause::Failed(failure) => failure.to_string(),
        Cause::DoesNotCompile(errors) => Diagnostic::first_few(errors),
        Cause::NoAnswer => "there is no .out and no current snapshot to compare with".to_owned(),
        Cause::Error(message) => return message.clone(),
    };
    for note in &outcome.notes {
        match note {
            Note::BruteDisagrees => text.insert_str(0, "the brute force disagrees: "),
            Note::Pass(number) if !outcome.passed() => {
                text.insert_str(0, &format!("pass {number}: "))
            }
            Note::InputLines { first, last } if first == last => {
                text += &format!(", for input line {last}")
            }
            Note::InputLines { first, last } => {
                text += &format!(", for input lines {first} to {last}")
            }
            Note::Score(score) => {
                text = format!("score {score}; {text}").trim_end_matches("; ").to_owned()
            }
            Note::OnSiteBuild(site) => text += &format!(", built as {} builds it", site.name),
            _ => {}
        }
    }
    text
}

/// What to know or to do next.
pub fn advice(about: About, outcome: &Outcome) -> Vec<String> {
    let (id, mut advice) = (about.id, Vec::new());
    match &outcome.cause {
        Cause::NoAnswer if !about.problem.has_own_solution() => advice.push(format!("write cases/{id}.out")),
        Cause::NoAnswer => {
            let accept = hint::quoted(&["accept", id]);
            advice.push(format!("if the output is right, record it with {accept}; or write cases/{id}.out"));
        }
        Cause::Deadlock => advice.push("each question needs a line end and a flush; the template's `Io` flushes before it reads".into()),
        Cause::NoOutputFile(name) => {
            advice.push(format!("`output-file` is set, so write to `File::create({name:?})` and not to stdout"));
        }
        _ => {}
    }
    advice.extend(outcome.notes.iter().filter_map(|it| note(about, it)));
    advice
}

/// `None` for one that is part of the reason.
pub fn note(About { id, problem }: About, note: &Note) -> Option<String> {
    let (is_own, accept) = (problem.has_own_solution(), hint::quoted(&["accept", id]));
    let (site, version) = (problem.site.name, problem.compiler().unwrap_or(""));
    let (source, manifest) = (problem.solution_path(), problem.path(MANIFEST));
    let problem = &problem.argument();
    Some(match note {
        Note::TooNew { line, since } => format!("{source}:{line} uses what came with Rust {since}, and {site} has {version}; do without it, or if the site has moved on, set `rust-version` under [package] in {manifest}"),
        Note::UnixOnly { line } => format!("{source}:{line} uses a part of `std::os` that Windows lacks, and {site} judges on Windows; use `std::io`, or put it under `#[cfg(unix)]`"),
        Note::VersionUnchecked { local, .. } if version.is_empty() => format!("the site's Rust version is not known, and this is {local}; `rust-version` in {manifest} has it checked"),
        Note::VersionUnchecked { has_clippy: true, .. } => format!("no call is newer than Rust {version}; newer syntax and trait impls show only after `rustup toolchain install {version}`"),
        Note::VersionUnchecked { local, .. } => format!("the compiler version was not checked: this is {local}, and {site} has {version}; `rustup component add clippy` finds newer calls"),
        Note::BruteDisagrees | Note::InputLines { .. } | Note::Pass(_) | Note::Score(_) | Note::OnSiteBuild(_) => return None,
        Note::Edition { site, edition } => {
            format!("{} builds Rust as edition {edition}", site.name)
        }
        Note::SlowChecks { checked_ms } => {
            let fate = checked_ms.map(|ms| format!("took {ms} ms"));
            let fate = fate.as_deref().unwrap_or("did not finish, so an overflow may be missed");
            format!("timed on the site's build; with overflow checks it {fate}")
        }
        Note::RunsDiffer => "runs differ: another on the same input did not fail; the order of a HashSet or HashMap changes from run to run".to_owned(),
        Note::SnapshotDiffers { .. } | Note::OutputIsCut if !is_own => return None,
        Note::SnapshotDiffers { matches_answer } => {
            let lead = if *matches_answer {
                "the output matches the .out, and only the snapshot differs; "
            } else {
                ""
            };
            let update = hint::quoted(&["accept", "--update", id]);
            format!("{lead}if the new output is right, record it with {update}")
        }
        Note::SnapshotOutdated => {
            format!("the snapshot is outdated, as the case has changed; {accept} renews it")
        }
        Note::SnapshotWasTheAnswer => format!(
            "what the checker rejects is never recorded; if the snapshot is wrong, delete cases/{id}.snap"
        ),
        Note::TooLargeToRecord => "no snapshot of so large an output; the .out decides".to_owned(),
        Note::Vouched(by) => format!("{id} has no .out{}", verification(*by)),
        Note::NotRecorded => "no snapshot was recorded".to_owned(),
        Note::Recorded { replaced, verified_by } => {
            let done = if *replaced { "updated" } else { "recorded" };
            format!("snapshot {done}{}", verification(*verified_by))
        }
        Note::ReservesTooMuch { kib } => format!(
            "{id} reserves more than the {} limit without touching it; a judge that limits address space would refuse that",
            text::size(*kib)
        ),
        Note::OtherLineBreaks => format!(
            "{id} passes by tokens, with other line breaks than its answer has; if they count, set `compare = \"lines\"`"
        ),
        Note::WritesToStderr => format!(
            "the site's build writes to stderr on {id}; a forgotten `dbg!` can cost the time limit"
        ),
        Note::OutputIsCut => format!("{} prints all of the output", hint::quoted(&["run", id])),
        Note::UnreadInput { line, text } => format!("the input of {id} is left unread from line {line} on: `{text}`; does a `continue` or `return` skip a read?"),
        Note::PrintsBesideIo { line } => format!("line {line} prints past `Io`, which holds its output back, so the order is mixed up; write everything with `io.line`, or with `io.line(format_args!(…))`"),
        Note::ExitsBeforeFlush { line } => format!("line {line} calls `process::exit`, which drops what `Io` has not written yet; leave `solve` with `return`"),
        Note::Warning { line, message } => format!("rustc warns of line {line}: {message}"),
        Note::InputIsInFile(name) => format!("`input-file` is set, so the input is in {name}, and stdin is empty"),
        Note::OwnFolder(left) if left.is_empty() => "a solution runs in an empty folder of its own, where it finds no file of yours; use --input, or a full path".to_owned(),
        Note::OwnFolder(left) => format!("a solution runs in a folder of its own, which is deleted with {}; print to stdout, or use a full path", left.join(", ")),
        Note::SolutionAlso(failure) => {
            format!("the solution {failure}, which may be what the interactor did not expect")
        }
        Note::NearMiss(miss) => near_miss(problem, *miss),
        Note::NoCrates(name) => {
            let instead = match name.as_str() {
                "proconio" | "text_io" => "read with the template's `io.read()` and `io.list(n)`",
                _ => "use std, or your own library",
            };
            format!("solutions here have no dependencies, so there is no `{name}`; {instead}")
        }
        Note::InLibrary => {
            let copy = hint::quoted(&["use", problem]);
            format!(
                "your library has what is missing; {copy} copies it in, with no `mod` line needed"
            )
        }
    })
}

fn verification(verified_by: VerifiedBy) -> &'static str {
    match verified_by {
        VerifiedBy::Answer => "",
        VerifiedBy::Brute => "; the brute force agrees",
        VerifiedBy::Checker => "; the checker accepts it, with no answer to compare it with",
        VerifiedBy::Nothing { brute_is_too_slow: true } => {
            ", unverified: the brute force is too slow for this input"
        }
        VerifiedBy::Nothing { .. } => ", unverified: there is no .out and no brute force",
    }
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
    let heading = paint(verdict, &format!("{} {}", code(verdict), about.title()));
    let mut text =
        format!("\n{}\n", format!("{heading}: {}", message(outcome)).trim_end_matches([':', ' ']));
    text.extend(reason(outcome).lines().skip(1).map(|line| excerpt::clip(line, 300) + "\n"));
    text += &excerpts(outcome);
    for note in advice(about, outcome) {
        text += &format!("  {DIM}note:{DIM:#} {}\n", excerpt::escape(note));
    }
    if let Some(command) = rerun {
        text += &format!("  {DIM}rerun:{DIM:#} {}\n", excerpt::escape(command));
    }
    text
}

pub fn excerpts(outcome: &Outcome) -> String {
    let mut text = String::new();
    for excerpt in &outcome.excerpts {
        let mut rows = excerpt.rows.clone();
        let title = match &excerpt.kind {
            ExcerptKind::Input(origin) => format!("input ({origin})"),
            ExcerptKind::Expected(origin) => format!("expected ({origin})"),
            ExcerptKind::OneRightAnswer(origin) => format!("a right answer ({origin})"),
            ExcerptKind::Actual => "actual".to_owned(),
            ExcerptKind::Output => "output".to_owned(),
            ExcerptKind::Stderr => "stderr".to_owned(),
            ExcerptKind::StderrOfPart => "stderr for those lines".to_owned(),
            ExcerptKind::Interaction(speakers) => {
                rows.iter_mut().zip(speakers).for_each(|(row, &by)| row.insert_str(0, label(by)));
                "the interaction".to_owned()
            }
        };
        text += &format!("  {DIM}{title}{DIM:#}\n{}\n", rows.join("\n"));
    }
    text
}

/// Reads on from the program's name.
impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Failure::Cpu { ms } => write!(f, "used more than {ms} ms of CPU time"),
            Failure::Idle { ms } => write!(f, "slept or was blocked for more than {ms} ms"),
            Failure::Memory { kib } => write!(f, "used more than {} of memory", text::size(*kib)),
            Failure::Output { bytes } => write!(f, "wrote more than {}", text::size(bytes >> 10)),
            Failure::Killed { by } => write!(f, "was killed by {by}"),
            Failure::Exit { code, last_words } => {
                let colon = if last_words.is_empty() { "" } else { ": " };
                write!(f, "exited with code {code}{colon}{}", excerpt::clip(last_words, 100))
            }
            Failure::Crashed { crash, stack_kib } => match (crash, stack_kib) {
                (Crash::Panic { location: Location { path, line, column }, message }, _) => {
                    write!(f, "panicked at {path}:{line}:{column}: {message}")
                }
                (Crash::Exception { location: Location { path, line, .. }, message }, _) => {
                    write!(f, "raised an exception at {path}:{line}: {message}")
                }
                (Crash::StackOverflow { in_main: true }, Some(kib)) => {
                    write!(f, "overflowed the stack of {}", text::size(*kib))
                }
                (Crash::StackOverflow { .. }, _) => write!(f, "overflowed the stack"),
                (Crash::AllocationRefused { bytes }, _) => {
                    write!(f, "memory allocation of {bytes} bytes failed")
                }
            },
        }
    }
}
