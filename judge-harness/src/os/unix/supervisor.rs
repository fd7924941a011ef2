//! Starts a supervisor, which on Unix is a second `judge` process.
//!
//! The supervisor is a separate process for two reasons. A child's peak memory includes the memory
//! of its parent, so the parent of a measured program has to be small. Also, when `judge` is
//! killed, the supervisor lives on long enough to kill the programs that it has started.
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

/// The first argument of a `judge` process that is to act as a supervisor.
const SUPERVISOR_ARGUMENT: &str = "__supervise";

/// A running supervisor. Dropping this value waits for the supervisor to exit, so close the link
/// to the supervisor first.
pub struct Supervisor {
    process: process::Child,
}

impl Supervisor {
    /// Starts the executable `judge` as a supervisor, and gives it `link`. The supervisor keeps
    /// `live_input` as its stdin.
    ///
    /// Only Windows needs `_serve`. Here the new process gets its link from [`supervisor_link`],
    /// and then calls that function itself.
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

        // A signal to the group of `judge` must miss the supervisor, which still has to clean up.
        command.process_group(NEW_PROCESS_GROUP);

        // Clearing the close-on-exec flag after the fork lets only this process inherit the link.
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

/// The pipe that the calling supervisor got when it was started.
pub fn live_input() -> Stdio {
    Stdio::inherit()
}

/// Takes the link to `judge`, if this process was started as a supervisor. Call it only once.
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

    // The programs that the supervisor starts must not inherit the link.
    set_descriptor_flags(&link, FdFlag::FD_CLOEXEC).ok()?;
    Some(link)
}

/// Takes ownership of the file descriptor whose number is in an argument of the supervisor.
fn take_inherited_descriptor(argument: &OsStr) -> Option<OwnedFd> {
    let number: RawFd = argument.to_str()?.parse().ok()?;
    // SAFETY: `Supervisor::start` left this descriptor open for this process, and no other code in
    // this process uses it.
    Some(unsafe { OwnedFd::from_raw_fd(number) })
}

/// Sets the flags of both pipes of a link. This runs between fork and exec, so it must not
/// allocate.
fn set_descriptor_flags(link: &Link, flags: FdFlag) -> io::Result<()> {
    fcntl(&link.reader, FcntlArg::F_SETFD(flags))?;
    fcntl(&link.writer, FcntlArg::F_SETFD(flags))?;
    Ok(())
}
