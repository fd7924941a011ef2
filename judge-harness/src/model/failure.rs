//! Why a program's run failed.

use super::site::{Memory, Site};
use super::verdict::Verdict;
use crate::language::{Crash, Location, Source, crash};
use crate::process::{Ending, Limits, Run};
use crate::text::{self, excerpt};
use std::fmt;

/// A quoted line of stderr is cut to this many terminal columns.
const LAST_WORDS_WIDTH: usize = 100;

/// Why a program's run failed. A size or a time in a variant is the limit that was exceeded.
#[derive(Debug, Clone, PartialEq)]
pub enum Failure {
    Cpu {
        ms: u64,
    },
    /// The program slept or was blocked for too long.
    Idle {
        ms: u64,
    },
    Memory {
        kib: u64,
    },
    /// The solution allocated too much memory, on a site that also counts unused allocations.
    Allocation {
        kib: u64,
        site: &'static Site,
    },
    Thread {
        site: &'static Site,
    },
    Output {
        bytes: u64,
    },
    /// The program crashed, and printed the cause on stderr, as a Rust panic does.
    Crashed {
        crash: Crash,
        /// The limit on the stack of the main thread, if one was set.
        stack_kib: Option<u64>,
    },
    Killed {
        /// The name of the signal, or on Windows the name of the exception.
        by: String,
    },
    Exit {
        code: i32,
        /// The last line of stderr that is not blank. The string is empty if there is none.
        last_words: String,
    },
}

/// A limit that the checked build may exceed although the site's build stays within it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Limit {
    /// The limit on CPU time. Time spent sleeping is not CPU time.
    Time,
    Memory,
    /// The size of the main thread's stack.
    Stack,
    /// The size of the stack of a thread that the solution has started.
    ThreadStack,
}

impl Failure {
    /// Returns why a run of `source` failed, or `None` if it exited with code 0, did not crash and
    /// stayed within its limits.
    pub fn of(run: &Run, limits: &Limits, source: &Source) -> Option<Failure> {
        let crash = match run.ending {
            Ending::Exit(0) => crash_despite_exit_0(&run.stderr, source),
            _ => Crash::parse(source.language, &run.stderr),
        };
        let reported_crash = crash.map(|crash| Failure::Crashed {
            crash,
            stack_kib: limits.stack_kib,
        });

        match &run.ending {
            Ending::CpuLimit => Some(Failure::Cpu { ms: limits.cpu_ms }),
            Ending::IdleLimit => Some(Failure::Idle { ms: limits.idle_ms }),
            Ending::MemoryLimit => Some(Failure::Memory {
                kib: limits.memory_kib,
            }),
            Ending::OutputLimit => Some(Failure::Output {
                bytes: limits.output_bytes,
            }),
            Ending::Exit(0) => reported_crash,
            Ending::Exit(code) => reported_crash.or_else(|| {
                let last_line = run.stderr.lines().rfind(|line| !line.trim().is_empty());
                Some(Failure::Exit {
                    code: *code,
                    last_words: last_line.unwrap_or("").to_owned(),
                })
            }),
            Ending::Killed(by) => reported_crash.or(Some(Failure::Killed { by: by.clone() })),
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Failure::Cpu { .. } | Failure::Idle { .. } => Verdict::TimeLimit,
            Failure::Memory { .. } | Failure::Allocation { .. } => Verdict::MemoryLimit,
            Failure::Thread { .. } => Verdict::RuntimeError,
            Failure::Output { .. } => Verdict::OutputLimit,
            Failure::Crashed { crash, .. } => match crash {
                Crash::AllocationRefused { .. } => Verdict::MemoryLimit,
                _ => Verdict::RuntimeError,
            },
            Failure::Killed { .. } | Failure::Exit { .. } => Verdict::RuntimeError,
        }
    }

    pub fn broken_limit(&self) -> Option<Limit> {
        match self {
            Failure::Cpu { .. } => Some(Limit::Time),
            Failure::Memory { .. } | Failure::Allocation { .. } => Some(Limit::Memory),
            Failure::Crashed { crash, .. } => match crash {
                Crash::StackOverflow { in_main: true } => Some(Limit::Stack),
                Crash::StackOverflow { in_main: false } => Some(Limit::ThreadStack),
                _ => None,
            },
            _ => None,
        }
    }
}

/// Finds a crash in the stderr of a program that exited with code 0. That happens when a thread
/// panics and the program ignores the result of `join`.
fn crash_despite_exit_0(stderr: &str, source: &Source) -> Option<Crash> {
    match Crash::parse(source.language, stderr)? {
        crash @ Crash::StackOverflow { .. } => Some(crash),
        Crash::Panic { .. } => {
            // A program may catch a panic on purpose. An overflow panic is still a failure: the
            // site's build does not panic on overflow, so the program would behave differently
            // there.
            let catches_panics = String::from_utf8_lossy(&source.code).contains("catch_unwind");
            crash::panics(stderr).find(|panic| !catches_panics || panic.wrapping_method().is_some())
        }
        // The launcher of Python programs exits with an error if any thread crashes. The exit code
        // was 0, so the program has handled the exception in this traceback.
        Crash::Exception { .. } => None,
        Crash::AllocationRefused { .. } => None,
    }
}

/// Formats the failure without a subject, such as "was killed by SIGSEGV". A caller can put the
/// program's name in front.
impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Failure::Cpu { ms } => write!(f, "used more than {ms} ms of CPU time"),
            Failure::Idle { ms } => write!(f, "slept or was blocked for more than {ms} ms"),
            Failure::Memory { kib } => write!(f, "used more than {} of memory", text::size(*kib)),
            Failure::Allocation { kib, site } => {
                let counted = match site.counted_memory {
                    Memory::Allocated => "untouched memory and the whole stack of a thread",
                    Memory::Committed | Memory::Used => "untouched memory",
                };
                let limit = text::size(*kib);
                write!(
                    f,
                    "allocated more than {limit}; {} also counts {counted}",
                    site.name
                )
            }
            Failure::Thread { site } => {
                write!(f, "started a thread, but {} allows no threads", site.name)
            }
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
            // The stack limit applies only to the main thread.
            Some(kib) if *in_main => write!(f, "overflowed the stack of {}", text::size(kib)),
            _ => write!(f, "overflowed the stack"),
        },
        Crash::AllocationRefused { bytes } => {
            write!(f, "was refused a memory allocation of {bytes} bytes")
        }
    }
}
