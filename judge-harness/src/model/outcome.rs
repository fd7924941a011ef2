//! What became of a run: its verdict, why it got that, and the evidence.

use super::{Failure, Role, Site};
use crate::language::Diagnostic;
use crate::process::{Speaker, Transcript, Usage};
use crate::text::NearMiss;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    CompileError,
    /// There is nothing to compare the output with.
    New,
    /// The case could not be judged, through no fault of the solution.
    Fail,
}

/// It holds excerpts only, so thousands of them stay small.
#[derive(Debug, Clone)]
pub struct Outcome {
    pub cause: Cause,
    /// `None` if the solution did not run.
    pub usage: Option<Usage>,
    pub excerpts: Vec<Excerpt>,
    pub notes: Vec<Note>,
}

/// An outcome, with the whole texts of its run.
pub struct Evaluation {
    pub outcome: Outcome,
    pub output: Vec<u8>,
    pub stderr: String,
    /// How many bytes are missing from its middle.
    pub stderr_cut: usize,
    pub transcript: Option<Transcript>,
    pub snapshot: SnapshotState,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SnapshotState {
    /// The case was decided before its snapshot mattered, so nothing may be recorded.
    Irrelevant,
    Missing,
    /// It was made from another input or answer.
    Outdated,
    Agrees,
    Differs,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Cause {
    /// With what a checker said.
    Passed(String),
    /// The output first differs from the answer at byte `offset`.
    Differs {
        summary: String,
        offset: usize,
    },
    Rejected {
        by: Role,
        said: String,
        is_partial: bool,
    },
    Deadlock,
    NoOutputFile(String),
    Failed(Failure),
    DoesNotCompile(Vec<Diagnostic>),
    NoAnswer,
    /// Through no fault of the solution.
    Error(String),
}

#[derive(Debug, Clone)]
pub struct Excerpt {
    pub kind: ExcerptKind,
    /// Safe to print.
    pub rows: Vec<String>,
}

impl Excerpt {
    /// Keeps the rows that matter most: those at a mark, or else the end of stderr or of an
    /// interaction, or else the start.
    pub fn keep_rows(&mut self, most: usize) {
        let spare = self.rows.len().saturating_sub(most);
        let caret = self.rows.iter().position(|row| row.ends_with(" ^"));
        let marked = self.rows.iter().position(|row| row.starts_with('>'));
        let start = match &mut self.kind {
            ExcerptKind::Interaction(speakers) => speakers.drain(..spare).len(),
            ExcerptKind::Stderr | ExcerptKind::StderrOfPart => spare,
            _ => caret
                .map(|at| (at + 1).saturating_sub(most))
                .or(marked)
                .unwrap_or(0),
        };
        self.rows = self.rows.drain(start.min(spare)..).take(most).collect();
    }
}

/// Each `String` tells where the text is from.
#[derive(Debug, Clone, PartialEq)]
pub enum ExcerptKind {
    Input(String),
    Expected(String),
    OneRightAnswer(String),
    Actual,
    Output,
    Stderr,
    /// For the lines of input that failed.
    StderrOfPart,
    /// Who wrote each row; `None` for the mark of a cut.
    Interaction(Vec<Option<Speaker>>),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Note {
    /// The site's is not the usual one.
    Edition,
    /// Only the site's build met the time limit. The checked one took this long, if it ended.
    SlowChecks {
        checked_ms: Option<u64>,
    },
    /// Another run on the same input ended in another way.
    RunsDiffer,
    /// The number of the last pass that ran, where there were several.
    Pass(usize),
    Score(String),
    OnSiteBuild(&'static Site),
    SnapshotDiffers {
        matches_answer: bool,
    },
    SnapshotOutdated,
    /// The checker rejected the output, with only the snapshot for an answer.
    SnapshotWasTheAnswer,
    BruteDisagrees,
    NotRecorded,
    Recorded {
        replaced: bool,
        verified_by: VerifiedBy,
    },
    TooLargeToRecord,
    /// It has no answer, and passes all the same.
    Vouched(VerifiedBy),
    ReservesTooMuch,
    OtherLineBreaks,
    /// The line uses what came with this version, after the site's.
    TooNew {
        line: usize,
        since: String,
    },
    /// The line would not compile on the site's Windows.
    UnixOnly {
        line: usize,
    },
    /// Which of its version's differences were not looked for. The site's build used `local`.
    VersionUnchecked {
        local: String,
        has_clippy: bool,
    },
    WritesToStderr,
    OutputIsCut,
    InputIsInFile(String),
    /// What the solution read for its wrong line or its crash, from 1.
    InputLines {
        first: usize,
        last: usize,
    },
    PrintsBesideIo {
        line: usize,
    },
    ExitsBeforeFlush {
        line: usize,
    },
    /// The compiler's.
    Warning {
        line: usize,
        message: String,
    },
    /// `Io` left the input from here on.
    UnreadInput {
        line: usize,
        text: String,
    },
    /// A run has a folder of its own. It left these files there.
    OwnFolder(Vec<String>),
    /// What the solution did while its interactor failed.
    SolutionAlso(Failure),
    NearMiss(NearMiss),
    NoCrates(String),
    InLibrary,
}

/// What vouches for an output.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum VerifiedBy {
    Answer,
    Brute,
    /// With the output standing in for the answer.
    Checker,
    Nothing {
        brute_is_too_slow: bool,
    },
}

impl Outcome {
    pub fn new(cause: Cause) -> Outcome {
        Outcome {
            cause,
            usage: None,
            excerpts: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub fn pass() -> Outcome {
        Outcome::new(Cause::Passed(String::new()))
    }

    pub fn error(error: anyhow::Error) -> Outcome {
        Outcome::new(Cause::Error(format!("{error:#}")))
    }

    pub fn passed(&self) -> bool {
        matches!(self.cause, Cause::Passed(_))
    }

    pub fn ran_out_of_time(&self) -> bool {
        matches!(self.cause, Cause::Failed(Failure::Cpu { .. }))
    }

    pub fn verdict(&self) -> Verdict {
        match &self.cause {
            Cause::Passed(_) => Verdict::Accepted,
            Cause::Differs { .. } | Cause::Rejected { .. } | Cause::NoOutputFile(_) => {
                Verdict::WrongAnswer
            }
            Cause::Deadlock => Verdict::TimeLimit,
            Cause::Failed(failure) => failure.verdict(),
            Cause::DoesNotCompile(_) => Verdict::CompileError,
            Cause::NoAnswer => Verdict::New,
            Cause::Error(_) => Verdict::Fail,
        }
    }

    pub fn show(&mut self, kind: ExcerptKind, rows: Vec<String>) {
        self.excerpts.push(Excerpt { kind, rows });
    }

    pub fn with_note(mut self, note: Note) -> Outcome {
        self.notes.push(note);
        self
    }
}

impl From<Outcome> for Evaluation {
    fn from(outcome: Outcome) -> Evaluation {
        let (output, stderr, stderr_cut, transcript) = Default::default();
        let snapshot = SnapshotState::Irrelevant;
        Evaluation {
            outcome,
            output,
            stderr,
            stderr_cut,
            transcript,
            snapshot,
        }
    }
}

impl Evaluation {
    /// Replaces the verdict on this run, and keeps what was measured and noted.
    pub fn conclude(&mut self, mut outcome: Outcome) {
        outcome.usage = self
            .outcome
            .usage
            .into_iter()
            .chain(outcome.usage)
            .reduce(Usage::max);
        outcome.notes.append(&mut self.outcome.notes);
        self.outcome = outcome;
    }
}
