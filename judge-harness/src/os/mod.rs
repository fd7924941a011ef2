//! The code that differs between operating systems.
//!
//! `unix/` and `windows/` provide the same functions, and this file defines the types that they
//! share. They start, measure and kill programs, but do not judge them. The module `process`
//! decides whether a program has exceeded a limit.

mod paths;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use paths::{relative, with_slashes};
#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

use serde::{Deserialize, Serialize};
use std::io::{self, PipeReader, PipeWriter};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub cpu_ms: u64,
    /// How long the program may sleep or be blocked. This limit stops a program that hangs without
    /// using the CPU. Time spent waiting for a free CPU core is left out, so a busy machine does
    /// not make a program exceed this limit.
    pub idle_ms: u64,
    /// The limit on the program's resident memory. Pages that it allocates but never touches are
    /// left out.
    pub memory_kib: u64,
    /// The size of the main thread's stack. `None` keeps the system's default.
    pub stack_kib: Option<u64>,
    /// The maximum number of bytes that the program may write to any one file, or to stdout.
    pub output_bytes: u64,
    /// The limit on the memory that the program may allocate, including pages that it never
    /// touches. Only Windows enforces this field. On Linux, `assets/site_rules.rs` sets the limit.
    pub reserved_kib: Option<u64>,
    /// Whether the user asked to see all of stderr. Several megabytes of it are then kept.
    pub keeps_all_stderr: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    pub cpu_ms: u64,
    pub memory_kib: u64,
}

impl Usage {
    pub fn max(self, other: Usage) -> Usage {
        Usage {
            cpu_ms: self.cpu_ms.max(other.cpu_ms),
            memory_kib: self.memory_kib.max(other.memory_kib),
        }
    }
}

/// What a program is doing at one moment.
///
/// The order of the variants matters. The activity of a program with several threads is the maximum
/// over its threads. For example, a program is `Working` if any of its threads is `Working`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    /// The program waits for something other than a pipe, such as a timer or a lock.
    #[default]
    Asleep,
    /// The program is not running, and the operating system does not report what it is waiting for.
    Unclear,
    /// The program is blocked in a read or a write.
    #[cfg_attr(target_os = "macos", allow(dead_code))]
    OnPipe,
    /// The program is running, or is waiting for a free CPU core or for the disk.
    Working,
}

/// One measurement of a running program and of the processes that it has started.
#[derive(Default)]
pub struct Sample {
    /// The total CPU time of all the processes, and the memory of the largest process.
    pub usage: Usage,
    pub activity: Activity,
}

/// How a run of a program ended. If the program exceeded a limit, the value is that limit, and not
/// the exit status.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Exit(i32),
    /// The program was killed by the signal, or the Windows exception, that has this name.
    Killed(String),
    CpuLimit,
    IdleLimit,
    MemoryLimit,
    OutputLimit,
}

/// A resource that the operating system may limit more strictly than [`Limits`] asks, for example
/// because of `ulimit`.
#[derive(Clone, Copy)]
pub enum Resource {
    Stack,
    FileSize,
    AddressSpace,
}

#[derive(Clone, Copy)]
pub enum ProcessGroup {
    /// The program gets a new process group. Ctrl-C in the terminal then does not kill it, so
    /// Ctrl-C is never reported as a crash of the program.
    Own,
    /// The program joins the process group of `judge`. It can then use the terminal, and it
    /// receives Ctrl-C.
    SharedWithJudge,
}

#[derive(Clone, Copy)]
pub enum EntryKind {
    File,
    Folder,
}

/// Numbers from a file's metadata, such as its size and its time of change. They change whenever
/// the file changes. Their meaning depends on the operating system, so only compare them for
/// equality.
pub type Stamp = [u64; 4];

/// One end of a two-way connection that is made of two pipes.
pub struct Link {
    pub reader: PipeReader,
    pub writer: PipeWriter,
}

impl Link {
    /// Creates both ends of a connection. Each end reads what the other end writes.
    pub fn pair() -> io::Result<(Link, Link)> {
        let (first_reader, second_writer) = pipe()?;
        let (second_reader, first_writer) = pipe()?;

        let first = Link {
            reader: first_reader,
            writer: first_writer,
        };
        let second = Link {
            reader: second_reader,
            writer: second_writer,
        };
        Ok((first, second))
    }
}
