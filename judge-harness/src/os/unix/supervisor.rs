//! The supervisor as a process of its own. A child's peak memory counts its parent's, so the
//! parent has to be small; and it outlives a killed `judge` long enough to kill what it started.

use super::{Child, kernel};
use crate::os::Link;
use nix::fcntl::{FcntlArg, FdFlag, fcntl};
use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::Pid;
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{self, Command};
use std::time::{Duration, Instant};
use std::{env, thread};

const ARGUMENT: &str = "__supervise";

/// Waits for the supervisor when dropped, so close its link first.
pub struct Supervisor(process::Child);

impl Supervisor {
    /// The new process finds its end of the link with [`supervisor_link`].
    pub fn start(
        judge: &Path,
        link: Link,
        _serve: fn(Link) -> io::Result<()>,
    ) -> io::Result<Supervisor> {
        let mut command = Command::new(judge);
        let ends = [link.reader.as_raw_fd(), link.writer.as_raw_fd()];
        command
            .arg0("judge")
            .arg(ARGUMENT)
            .args(ends.map(|end| end.to_string()));
        // Out of reach of what kills `judge`'s group, so that it can clean up.
        command.process_group(0);
        // SAFETY: the hook only makes system calls.
        unsafe { command.pre_exec(move || set_flags(&link, FdFlag::empty())) };
        command.spawn().map(Supervisor)
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}

/// The link to `judge`, if this process was started as a supervisor.
pub fn supervisor_link() -> Option<Link> {
    let mut arguments = env::args_os().skip(1);
    arguments.next().filter(|first| first == ARGUMENT)?;
    let mut inherited = || {
        let number = arguments.next()?.to_str()?.parse().ok()?;
        // SAFETY: `Supervisor::start` left this open for us, and nothing else here uses it.
        Some(unsafe { OwnedFd::from_raw_fd(number) })
    };
    let link = Link {
        reader: inherited()?.into(),
        writer: inherited()?.into(),
    };
    set_flags(&link, FdFlag::FD_CLOEXEC).ok().map(|()| link)
}

fn set_flags(link: &Link, flags: FdFlag) -> io::Result<()> {
    fcntl(&link.reader, FcntlArg::F_SETFD(flags))?;
    fcntl(&link.writer, FcntlArg::F_SETFD(flags))?;
    Ok(())
}

/// What a supervisor waits on. Each stream becomes readable when its event has happened.
pub struct Events {
    judge_gone: PipeReader,
    told_to_stop: UnixStream,
    child_changed: UnixStream,
}

impl Events {
    pub fn new(link: &Link) -> io::Result<Events> {
        kernel::adopt_orphans()?;
        Ok(Events {
            judge_gone: link.reader.try_clone()?,
            told_to_stop: signal_pipe(&[SIGINT, SIGTERM, SIGHUP])?,
            child_changed: signal_pipe(&[SIGCHLD])?,
        })
    }

    /// Returns when a child has ended, a pipe holds something, or the time is up.
    pub fn wait(
        &self,
        _children: &[&Child],
        pipes: &[&PipeReader],
        timeout_ms: u8,
    ) -> io::Result<()> {
        let own = [
            self.judge_gone.as_fd(),
            self.told_to_stop.as_fd(),
            self.child_changed.as_fd(),
        ];
        let sources = own.into_iter().chain(pipes.iter().map(|pipe| pipe.as_fd()));
        match readable(sources, timeout_ms)[..] {
            [true, ..] | [_, true, ..] => Err(io::Error::other("it was interrupted")),
            [_, _, true, ..] => (&self.child_changed).read_exact(&mut [0]),
            _ => Ok(()),
        }
    }

    /// Kills and reaps what the last programs left behind.
    pub fn clean_up(&self) {
        let deadline = Instant::now() + Duration::from_secs(5);
        // This ends with the error that says no child is left.
        while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG))
            && Instant::now() < deadline
        {
            if status == WaitStatus::StillAlive {
                for orphan in kernel::children(Pid::this()) {
                    let _ = kill(orphan, Signal::SIGKILL);
                }
                thread::sleep(Duration::from_millis(1));
            }
        }
    }
}

fn signal_pipe(signals: &[i32]) -> io::Result<UnixStream> {
    let (reader, writer) = UnixStream::pair()?;
    for &signal in signals {
        signal_hook::low_level::pipe::register(signal, writer.try_clone()?)?;
    }
    Ok(reader)
}

/// Reads what a pipe holds now, which may be nothing.
pub fn read_ready(mut pipe: &PipeReader, buffer: &mut [u8]) -> io::Result<usize> {
    if readable([pipe.as_fd()].into_iter(), 0)[0] {
        pipe.read(buffer)
    } else {
        Ok(0)
    }
}

fn readable<'a>(sources: impl Iterator<Item = BorrowedFd<'a>>, timeout_ms: u8) -> Vec<bool> {
    let mut polled: Vec<PollFd> = sources
        .map(|source| PollFd::new(source, PollFlags::POLLIN))
        .collect();
    // An interrupted wait reports nothing, and the caller asks again.
    let _ = poll(&mut polled, timeout_ms);
    polled
        .iter()
        .map(|source| source.any() == Some(true))
        .collect()
}
