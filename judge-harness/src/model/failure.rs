//! Why a program's run failed.

use super::Verdict;
use crate::language::{Crash, Language, Location};
use crate::process::{Ending, Limits, Run};
use crate::text::{self, excerpt};
use std::fmt;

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
}

impl Failure {
    /// `None` if the run ended with exit 0 inside its limits.
    pub fn of(run: &Run, limits: &Limits, language: Language) -> Option<Failure> {
        let failure = match (&run.ending, Crash::parse(language, &run.stderr)) {
            (Ending::CpuLimit, _) => Failure::Cpu { ms: limits.cpu_ms },
            (Ending::IdleLimit, _) => Failure::Idle { ms: limits.idle_ms },
            (Ending::MemoryLimit, _) => Failure::Memory {
                kib: limits.memory_kib,
            },
            (Ending::OutputLimit, _) => Failure::Output {
                bytes: limits.output_bytes,
            },
            // Rust's own report of a stack overflow outranks whatever status follows it.
            (Ending::Exit(0), crash) if !matches!(crash, Some(Crash::StackOverflow { .. })) => {
                return None;
            }
            (_, Some(crash)) => Failure::Crashed {
                crash,
                stack_kib: limits.stack_kib,
            },
            (Ending::Killed(by), None) => Failure::Killed { by: by.clone() },
            (&Ending::Exit(code), None) => {
                let last = run.stderr.lines().rfind(|line| !line.trim().is_empty());
                Failure::Exit {
                    code,
                    last_words: last.unwrap_or("").to_owned(),
                }
            }
        };
        Some(failure)
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Failure::Cpu { .. } | Failure::Idle { .. } => Verdict::TimeLimit,
            Failure::Memory { .. }
            | Failure::Crashed {
                crash: Crash::AllocationRefused { .. },
                ..
            } => Verdict::MemoryLimit,
            Failure::Output { .. } => Verdict::OutputLimit,
            Failure::Crashed { .. } | Failure::Killed { .. } | Failure::Exit { .. } => {
                Verdict::RuntimeError
            }
        }
    }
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
                write!(
                    f,
                    "exited with code {code}{colon}{}",
                    excerpt::clip(last_words, 100)
                )
            }
            Failure::Crashed { crash, stack_kib } => match (crash, stack_kib) {
                (
                    Crash::Panic {
                        location: Location { path, line, column },
                        message,
                    },
                    _,
                ) => {
                    write!(f, "panicked at {path}:{line}:{column}: {message}")
                }
                (
                    Crash::Exception {
                        location: Location { path, line, .. },
                        message,
                    },
                    _,
                ) => {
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
