//! Starts a supervisor, which on Unix is a second `judge` process.
//!
//! The supervisor is a separate process for two reasons. The peak memory that the kernel reports
//! for a child includes the memory of its parent, so the parent of a measured program has to be
//! small. Also, when `judge` is killed, the supervisor keeps running long enough to kill the
//! programs that it has started.
//!
//! The command line is `judge __supervise READER WRITER`. The last two words are the numbers of the
//! file descriptors that link the supervisor to `judge`.

use super::child::NEW_PROCESS_GROUP;
use crate::os::Link;
use nix::fcntl::{FcntlArg, FdFlag, fcntl};
use std::env;
use std::ffi::OsStr;
use std::io::{self, PipeReader};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{self, Command, Stdio};

const SUPERVISOR_ARGUMENT: &str = "__supervise";

/// A running supervisor process. Dropping this value waits for the process to exit. The process
/// exits when its pipes are closed, so close them first.
pub struct Supervisor {
    process: process::Child,
}

impl Supervisor {
    /// Starts the executable `judge` as a supervisor process, which inherits the pipes of `link`.
    /// If `live_input` is given, it becomes the stdin of that process.
    ///
    /// `_serve` is used only on Windows. On Unix, the new process calls [`supervisor_link`] to get
    /// its pipes, and then starts the supervisor's main loop itself.
    pub fn start(
        judge: &Path,
        link: Link,
        live_input: Option<PipeReader>,
        _serve: fn(Link) -> io::Result<()>,
    ) -> io::Result<Supervisor> {
        let mut command = Command::new(judge);
        command
            .arg0("judge")
            .arg(SUPERVISOR_ARGUMENT)
            .arg(link.reader.as_raw_fd().to_string())
            .arg(link.writer.as_raw_fd().to_string());

        if let Some(pipe) = live_input {
            command.stdin(pipe);
        }

        // Give the supervisor its own process group, so that Ctrl-C kills only `judge`. The
        // supervisor must survive to kill the programs that it has started.
        command.process_group(NEW_PROCESS_GROUP);

        // Clear the close-on-exec flag of the two pipes only after the fork. Then this child
        // inherits the pipes, but children that other threads start do not.
        // SAFETY: The hook runs between fork and exec, where it must not allocate or take a lock.
        // `set_descriptor_flags` only makes system calls.
        unsafe { command.pre_exec(move || set_descriptor_flags(&link, FdFlag::empty())) };

        let process = command.spawn()?;
        Ok(Supervisor { process })
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        let _ = self.process.wait();
    }
}

/// The live input is the pipe that was given to [`Supervisor::start`], which is the stdin of this
/// process.
pub fn live_input() -> Stdio {
    Stdio::inherit()
}

/// If this process was started as a supervisor (`judge __supervise READER WRITER`), returns the
/// pipes to the parent `judge` process. Call it only once, because it takes ownership of the file
/// descriptors.
pub fn supervisor_link() -> Option<Link> {
    let mut arguments = env::args_os().skip(1);
    if arguments.next()? != SUPERVISOR_ARGUMENT {
        return None;
    }

    let reader = take_inherited_descriptor(&arguments.next()?)?;
    let writer = take_inherited_descriptor(&arguments.next()?)?;
    let link = Link {
        reader: reader.into(),
        writer: writer.into(),
    };

    // The programs that this process starts must not inherit its pipes to `judge`.
    set_descriptor_flags(&link, FdFlag::FD_CLOEXEC).ok()?;
    Some(link)
}

fn take_inherited_descriptor(argument: &OsStr) -> Option<OwnedFd> {
    let number: RawFd = argument.to_str()?.parse().ok()?;
    // SAFETY: `Supervisor::start` left this descriptor open for this process, and no other code in
    // this process uses it.
    Some(unsafe { OwnedFd::from_raw_fd(number) })
}

/// This function runs between fork and exec, so it must not allocate.
fn set_descriptor_flags(link: &Link, flags: FdFlag) -> io::Result<()> {
    fcntl(&link.reader, FcntlArg::F_SETFD(flags))?;
    fcntl(&link.writer, FcntlArg::F_SETFD(flags))?;
    Ok(())
}
