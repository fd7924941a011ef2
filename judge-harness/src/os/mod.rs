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
use std::io::{self, ErrorKind, PipeReader, PipeWriter};
use std::path::{MAIN_SEPARATOR, Path};

/// As manifests and reports write a path, on any system.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// An `io::Error` that can be kept, compared and sent to another process.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Error {
    pub is_missing: bool,
    pub is_taken: bool,
    /// In the system's words.
    pub text: String,
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        let kind = error.kind();
        let is_plain = error.raw_os_error().is_some() || kind == ErrorKind::Other;
        Error {
            is_missing: kind == ErrorKind::NotFound,
            is_taken: kind == ErrorKind::AlreadyExists,
            // tempfile's own text names the temporary file.
            text: if is_plain { error.to_string() } else { kind.to_string() },
        }
    }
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

#[cfg_attr(windows, allow(dead_code))] // Only Unix kills for a limit.
pub enum Exit {
    Code(i32),
    /// By a signal or an exception of this name.
    Killed(String),
    CpuLimit,
    FileLimit,
}

/// What the system itself is asked to hold a program to.
#[derive(Clone, Copy)]
#[cfg_attr(windows, allow(dead_code))] // There, `process/` alone holds these limits.
pub struct Confinement {
    pub cpu_ms: u64,
    pub stack_kib: Option<u64>,
    pub file_bytes: u64,
    /// Counts memory that is only reserved, too.
    pub reserved_kib: Option<u64>,
    /// It reads or writes what `judge` itself does.
    pub on_terminal: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Resource {
    Stack,
    FileSize,
    AddressSpace,
}

/// A limit that the system holds below what was asked for.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Ceiling {
    pub resource: Resource,
    pub kib: u64,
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
            Link { reader: from_second, writer: to_second },
            Link { reader: from_first, writer: to_first },
        ))
    }
}
