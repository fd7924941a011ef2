//! The long answer on a case: why it got its verdict, and the evidence.

use super::{Fault, Role, Site, Verdict};
use crate::language::{CompileError, Crash, Language};
use crate::os::{Ceiling, Resource};
use crate::process::{Ending, Limits, Run, Speaker, Usage};
use crate::text::NearMiss;

/// It holds excerpts only, so thousands of them stay small.
#[derive(Debug, Clone)]
pub struct Outcome {
    pub cause: Cause,
    /// `None` if the solution did not run.
    pub usage: Option<Usage>,
    pub exhibits: Vec<Exhibit>,
    pub notes: Vec<Note>,
}

#[derive(Debug, Clone)]
pub struct CaseOutcome {
    pub problem: String,
    pub case: String,
    /// The filter that selects the case.
    pub id: String,
    pub limits: Limits,
    /// False while the solution is still its template.
    pub is_started: bool,
    pub outcome: Outcome,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Cause {
    /// With what a checker said.
    Passed(String),
    /// Where the output first differs from the answer.
    Differs(String),
    Rejected {
        by: Role,
        said: String,
        is_partial: bool,
    },
    Deadlock,
    NoOutputFile(String),
    Failed(Failure),
    DoesNotCompile(CompileError),
    NoAnswer,
    Fault(Fault),
}

/// Why a run did not end with exit 0 inside its limits.
#[derive(Debug, Clone, PartialEq)]
pub enum Failure {
    Cpu {
        ms: u64,
    },
    Idle {
        ms: u64,
    },
    Memory {
        kib: u64,
    },
    Output {
        bytes: u64,
    },
    Crashed {
        crash: Crash,
        stack_kib: Option<u64>,
    },
    Killed {
        by: String,
    },
    Exit {
        code: i32,
        last_words: String,
    },
    /// It ran into a limit that the system holds below ours.
    Ceiling(Ceiling),
}

#[derive(Debug, Clone)]
pub struct Exhibit {
    pub what: Shown,
    /// Safe to print.
    pub rows: Vec<String>,
}

/// Each `String` tells where the text is from.
#[derive(Debug, Clone, PartialEq)]
pub enum Shown {
    Input(String),
    Expected(String),
    OneRightAnswer(String),
    Actual,
    Output,
    Stderr,
    /// Who said each row; `None` for the mark of a cut.
    Talk(Vec<Option<Speaker>>),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Note {
    Edition {
        site: &'static Site,
        edition: &'static str,
    },
    /// Only the site's build met the time limit. The checked one took this long, if it ended.
    SlowChecks {
        checked_ms: Option<u64>,
    },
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
        grounds: Grounds,
    },
    TooLargeToRecord,
    ReservesTooMuch {
        kib: u64,
    },
    OtherLineBreaks,
    WritesToStderr,
    OutputIsCut,
    /// A second run, to record the talk, ended in another way.
    TalkNotRepeated,
    /// What the solution did while its interactor failed.
    SolutionAlso(Failure),
    NearMiss(NearMiss),
    NoCrates(String),
    /// With the modules to copy, where they are known.
    InLibrary(Vec<String>),
}

/// What vouches for an output that is recorded.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Grounds {
    Answer,
    Brute,
    BruteTooSlow,
    /// With the output standing in for the answer.
    Checker,
    Nothing,
}

impl Outcome {
    pub fn new(cause: Cause) -> Outcome {
        Outcome { cause, usage: None, exhibits: Vec::new(), notes: Vec::new() }
    }

    pub fn pass() -> Outcome {
        Outcome::new(Cause::Passed(String::new()))
    }

    pub fn passed(&self) -> bool {
        matches!(self.cause, Cause::Passed(_))
    }

    pub fn verdict(&self) -> Verdict {
        match &self.cause {
            Cause::Passed(_) => Verdict::Accepted,
            Cause::Differs(_) | Cause::Rejected { .. } | Cause::NoOutputFile(_) => {
                Verdict::WrongAnswer
            }
            Cause::Deadlock => Verdict::TimeLimit,
            Cause::Failed(failure) => failure.verdict(),
            Cause::DoesNotCompile(_) => Verdict::CompileError,
            Cause::NoAnswer => Verdict::New,
            Cause::Fault(_) => Verdict::Fail,
        }
    }

    pub fn showing(mut self, what: Shown, rows: Vec<String>) -> Outcome {
        if !rows.is_empty() {
            self.exhibits.push(Exhibit { what, rows });
        }
        self
    }

    pub fn noting(mut self, note: Note) -> Outcome {
        self.notes.push(note);
        self
    }
}

impl From<Fault> for Outcome {
    fn from(fault: Fault) -> Outcome {
        Outcome::new(Cause::Fault(fault))
    }
}

impl Failure {
    pub fn of(run: &Run, limits: &Limits, language: Language) -> Option<Failure> {
        let failure = Failure::as_it_seems(run, limits, language)?;
        let exhausted = match &failure {
            Failure::Output { .. } => Resource::FileSize,
            Failure::Crashed { crash: Crash::StackOverflow { in_main: true }, .. } => {
                Resource::Stack
            }
            Failure::Crashed { crash: Crash::AllocationRefused { .. }, .. } => {
                Resource::AddressSpace
            }
            _ => return Some(failure),
        };
        let ceiling = run.ceilings.iter().find(|ceiling| ceiling.resource == exhausted);
        Some(ceiling.map_or(failure, |&ceiling| Failure::Ceiling(ceiling)))
    }

    fn as_it_seems(run: &Run, limits: &Limits, language: Language) -> Option<Failure> {
        let crash = || {
            let crash = language.crash(&run.stderr)?;
            Some(Failure::Crashed { crash, stack_kib: limits.stack_kib })
        };
        match &run.ending {
            // Rust's own report of a stack overflow outranks whatever status follows it.
            Ending::Exit(0) => crash().filter(|it| {
                matches!(it, Failure::Crashed { crash: Crash::StackOverflow { .. }, .. })
            }),
            Ending::CpuLimit => Some(Failure::Cpu { ms: limits.cpu_ms }),
            Ending::IdleLimit => Some(Failure::Idle { ms: limits.idle_ms }),
            Ending::MemoryLimit => Some(Failure::Memory { kib: limits.memory_kib }),
            Ending::OutputLimit => Some(Failure::Output { bytes: limits.output_bytes }),
            Ending::Killed(by) => crash().or(Some(Failure::Killed { by: by.clone() })),
            &Ending::Exit(code) => crash().or_else(|| {
                let last = run.stderr.lines().rfind(|line| !line.trim().is_empty());
                Some(Failure::Exit { code, last_words: last.unwrap_or("").to_owned() })
            }),
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Failure::Cpu { .. } | Failure::Idle { .. } => Verdict::TimeLimit,
            Failure::Memory { .. }
            | Failure::Crashed { crash: Crash::AllocationRefused { .. }, .. } => {
                Verdict::MemoryLimit
            }
            Failure::Output { .. } => Verdict::OutputLimit,
            Failure::Ceiling(_) => Verdict::Fail,
            Failure::Crashed { .. } | Failure::Killed { .. } | Failure::Exit { .. } => {
                Verdict::RuntimeError
            }
        }
    }
}
