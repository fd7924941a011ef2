//! Why a program's run failed.

use super::verdict::Verdict;
use crate::language::{Crash, Language, Location};
use crate::process::{Ending, Limits, Run};
use crate::text::{self, excerpt};
use std::fmt;

/// The columns that a message has for quoting a program's last line of stderr.
const LAST_WORDS_WIDTH: usize = 100;

/// Why a run did not end with exit code 0 inside its limits.
#[derive(Debug, Clone, PartialEq)]
pub enum Failure {
    /// The program used more CPU time than this limit.
    Cpu { ms: u64 },
    /// The program slept or was blocked for longer than this limit.
    Idle { ms: u64 },
    /// The program used more memory than this limit.
    Memory { kib: u64 },
    /// The program wrote more than this limit.
    Output { bytes: u64 },
    /// The program told on stderr why it died.
    Crashed {
        crash: Crash,
        /// The limit on the stack of the main thread, if one was set.
        stack_kib: Option<u64>,
    },
    /// The system ended the program.
    Killed {
        /// The name of the signal, or on Windows the name of the exception.
        by: String,
    },
    /// The program exited with a code other than 0.
    Exit {
        code: i32,
        /// The last line of stderr that is not blank. The string is empty if there is none.
        last_words: String,
    },
}

/// A limit that the checked build may break although the site's build keeps it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Limit {
    /// The limit on CPU time. Sleeping for too long does not count.
    Time,
    Memory,
    /// The size of the main thread's stack.
    Stack,
    /// The size of the stack of a thread that the solution has started.
    ThreadStack,
}

impl Failure {
    /// Tells why a run failed. Returns `None` if it ended with exit code 0 inside its limits.
    pub fn of(run: &Run, limits: &Limits, language: Language) -> Option<Failure> {
        let reported_crash = Failure::reported_crash(run, limits, language);

        match &run.ending {
            Ending::CpuLimit => Some(Failure::Cpu { ms: limits.cpu_ms }),
            Ending::IdleLimit => Some(Failure::Idle { ms: limits.idle_ms }),
            Ending::MemoryLimit => Some(Failure::Memory {
                kib: limits.memory_kib,
            }),
            Ending::OutputLimit => Some(Failure::Output {
                bytes: limits.output_bytes,
            }),
            // Rust's own report of a stack overflow counts, whatever exit code follows it.
            Ending::Exit(0) => reported_crash.filter(Failure::is_stack_overflow),
            Ending::Exit(code) => Some(reported_crash.unwrap_or_else(|| Failure::Exit {
                code: *code,
                last_words: last_words(&run.stderr).to_owned(),
            })),
            Ending::Killed(by) => {
                Some(reported_crash.unwrap_or_else(|| Failure::Killed { by: by.clone() }))
            }
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Failure::Cpu { .. } | Failure::Idle { .. } => Verdict::TimeLimit,
            Failure::Memory { .. } => Verdict::MemoryLimit,
            Failure::Output { .. } => Verdict::OutputLimit,
            Failure::Crashed { crash, .. } => match crash {
                Crash::AllocationRefused { .. } => Verdict::MemoryLimit,
                _ => Verdict::RuntimeError,
            },
            Failure::Killed { .. } | Failure::Exit { .. } => Verdict::RuntimeError,
        }
    }

    /// The limit on time, memory or stack that the program broke, if it broke one.
    pub fn broken_limit(&self) -> Option<Limit> {
        match self {
            Failure::Cpu { .. } => Some(Limit::Time),
            Failure::Memory { .. } => Some(Limit::Memory),
            Failure::Crashed { crash, .. } => match crash {
                Crash::StackOverflow { in_main: true } => Some(Limit::Stack),
                Crash::StackOverflow { in_main: false } => Some(Limit::ThreadStack),
                _ => None,
            },
            _ => None,
        }
    }

    /// The crash that the program described on stderr, if there is one.
    fn reported_crash(run: &Run, limits: &Limits, language: Language) -> Option<Failure> {
        Some(Failure::Crashed {
            crash: Crash::parse(language, &run.stderr)?,
            stack_kib: limits.stack_kib,
        })
    }

    fn is_stack_overflow(&self) -> bool {
        match self {
            Failure::Crashed { crash, .. } => matches!(crash, Crash::StackOverflow { .. }),
            _ => false,
        }
    }
}

fn last_words(stderr: &str) -> &str {
    let last_line = stderr.lines().rfind(|line| !line.trim().is_empty());
    last_line.unwrap_or("")
}

/// The words continue a sentence that starts with the program, as in "the checker was killed by …".
impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Failure::Cpu { ms } => write!(f, "used more than {ms} ms of CPU time"),
            Failure::Idle { ms } => write!(f, "slept or was blocked for more than {ms} ms"),
            Failure::Memory { kib } => write!(f, "used more than {} of memory", text::size(*kib)),
            Failure::Output { bytes } => write!(f, "wrote more than {}", text::size(bytes / 1024)),
            Failure::Crashed { crash, stack_kib } => write_crash(f, crash, *stack_kib),
            Failure::Killed { by } => write!(f, "was killed by {by}"),
            Failure::Exit { code, last_words } => {
                write!(f, "exited with code {code}")?;
                if !last_words.is_empty() {
                    write!(f, ": {}", excerpt::clip(last_words, LAST_WORDS_WIDTH))?;
                }
                Ok(())
            }
        }
    }
}

fn write_crash(f: &mut fmt::Formatter, crash: &Crash, stack_kib: Option<u64>) -> fmt::Result {
    match crash {
        Crash::Panic { location, message } => {
            let Location { path, line, column } = location;
            write!(f, "panicked at {path}:{line}:{column}: {message}")
        }
        Crash::Exception { location, message } => {
            let Location { path, line, .. } = location;
            write!(f, "raised an exception at {path}:{line}: {message}")
        }
        Crash::StackOverflow { in_main } => match stack_kib {
            // The limit applies only to the main thread. Other threads choose their own size.
            Some(kib) if *in_main => write!(f, "overflowed the stack of {}", text::size(kib)),
            _ => write!(f, "overflowed the stack"),
        },
        Crash::AllocationRefused { bytes } => {
            write!(f, "was refused a memory allocation of {bytes} bytes")
        }
    }
}
