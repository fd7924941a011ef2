//! What each system does in its own way. The rules on limits are in `process/`.

#[cfg(unix)]
mod unix;
#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
mod windows;
#[cfg(windows)]
pub use windows::*;

use serde::{Deserialize, Serialize};
use std::io::{self, PipeReader, PipeWriter};
use std::path::{MAIN_SEPARATOR, Path};

/// As manifests and reports write a path, on any system.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// From `base` if it lies there, and with slashes.
pub fn relative(path: &Path, base: &Path) -> String {
    with_slashes(path.strip_prefix(base).unwrap_or(path))
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub cpu_ms: u64,
    /// The wall-clock backstop. It counts time asleep and not time spent waiting for a core,
    /// so a loaded machine cannot trip it.
    pub idle_ms: u64,
    pub memory_kib: u64,
    /// `None` keeps the system's.
    pub stack_kib: Option<u64>,
    /// For each file written, stdout included.
    pub output_bytes: u64,
    /// Counts memory that is only reserved, which few judges do.
    pub reserved_kib: Option<u64>,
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

/// Of several threads, the greatest counts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    #[default]
    Asleep,
    /// Not working, and the system does not tell why.
    Unclear,
    /// Blocked in a read or a write.
    #[cfg_attr(target_os = "macos", allow(dead_code))]
    OnPipe,
    /// On a core, or waiting for one or for the disk.
    Working,
}

/// A look at a running program and its descendants: their summed time, the largest in memory.
#[derive(Default)]
pub struct Sample {
    pub usage: Usage,
    pub activity: Activity,
}

/// How a run ended. A broken limit outranks the exit status.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Exit(i32),
    /// By a signal or an exception of this name.
    Killed(String),
    CpuLimit,
    IdleLimit,
    MemoryLimit,
    OutputLimit,
}

/// What a system may limit more tightly than a run asks for.
#[derive(Clone, Copy)]
pub enum Resource {
    Stack,
    FileSize,
    AddressSpace,
}

/// One end of a two-way connection.
pub struct Link {
    pub reader: PipeReader,
    pub writer: PipeWriter,
}

impl Link {
    pub fn pair() -> io::Result<(Link, Link)> {
        let ((from_second, to_first), (from_first, to_second)) = (pipe()?, pipe()?);
        Ok((
            Link {
                reader: from_second,
                writer: to_second,
            },
            Link {
                reader: from_first,
                writer: to_first,
            },
        ))
    }
}
