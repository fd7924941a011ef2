//! The work that each operating system does in its own way.
//!
//! `unix/` and `windows/` offer the same functions, and this file defines the types that they
//! share. They only start, measure and kill programs. `process/` decides when a limit is broken.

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

/// What a program may use in one run.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub cpu_ms: u64,
    /// How long the program may sleep or be blocked. This limit stops a program that hangs without
    /// using the CPU. Waiting for a core does not count, so a busy machine cannot break the limit.
    pub idle_ms: u64,
    /// The most memory that the program may really use. Pages that it never touches do not count.
    pub memory_kib: u64,
    /// The size of the main thread's stack. `None` keeps the system's default.
    pub stack_kib: Option<u64>,
    /// The most that the program may write to any one file, or to stdout.
    pub output_bytes: u64,
    /// The most memory that the program may reserve, even without touching it. Few sites have such
    /// a limit.
    pub reserved_kib: Option<u64>,
}

/// The CPU time and the memory that a program has used.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    pub cpu_ms: u64,
    pub memory_kib: u64,
}

impl Usage {
    /// Combines the longer of the two times with the larger of the two amounts of memory.
    pub fn max(self, other: Usage) -> Usage {
        Usage {
            cpu_ms: self.cpu_ms.max(other.cpu_ms),
            memory_kib: self.memory_kib.max(other.memory_kib),
        }
    }
}

/// What a program is doing at one moment.
///
/// The order of the variants matters: a program with several threads has the greatest of their
/// activities. For example, a program is working if any one of its threads is working.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    /// The program waits for something other than a pipe, such as a timer or a lock.
    #[default]
    Asleep,
    /// The program is not working, and the system does not tell why.
    Unclear,
    /// The program is blocked in a read or a write.
    #[cfg_attr(target_os = "macos", allow(dead_code))]
    OnPipe,
    /// The program is running, or is waiting for a core or for the disk.
    Working,
}

/// One measurement of a running program and of the processes that it has started.
#[derive(Default)]
pub struct Sample {
    /// The total CPU time of all the processes, and the memory of the largest process.
    pub usage: Usage,
    pub activity: Activity,
}

/// How a run ended. If the program broke a limit, the ending names that limit and not the exit
/// status.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    /// The program exited with this code.
    Exit(i32),
    /// The program was killed by the signal, or the Windows exception, that has this name.
    Killed(String),
    CpuLimit,
    IdleLimit,
    MemoryLimit,
    OutputLimit,
}

/// A resource of which the system may give a program less than the run's [`Limits`] ask for.
#[derive(Clone, Copy)]
pub enum Resource {
    Stack,
    FileSize,
    AddressSpace,
}

/// The process group in which a program starts.
#[derive(Clone, Copy)]
pub enum ProcessGroup {
    /// The program gets a new group. Ctrl-C does not reach it, and so cannot look like a crash.
    Own,
    /// The program joins the group of `judge`, which may use the terminal and receives Ctrl-C.
    SharedWithJudge,
}

/// The two kinds of entry that `judge` creates in a folder.
#[derive(Clone, Copy)]
pub enum EntryKind {
    File,
    Folder,
}

/// Numbers from a file's metadata that change whenever the file changes. Each system chooses its
/// own numbers, so stamps can only be compared for equality.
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
