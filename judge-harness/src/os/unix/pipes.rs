//! Checks the state of pipes, so that the caller can avoid blocking on them.

use nix::poll::{PollFd, PollFlags, poll};
use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, BorrowedFd};

const NO_WAIT: u8 = 0;

/// Reads the bytes that are in a pipe now, without blocking. Returns 0 if the pipe is empty.
pub fn read_ready(mut pipe: &PipeReader, buffer: &mut [u8]) -> io::Result<usize> {
    let is_readable = wait_until_readable([pipe.as_fd()], NO_WAIT)[0];
    if is_readable {
        pipe.read(buffer)
    } else {
        Ok(0)
    }
}

/// Waits until one of `sources` is readable, or `timeout_ms` has passed. Returns one `bool` for
/// each source, which is `true` if that source is readable. A pipe whose writing end is closed
/// counts as readable.
pub fn wait_until_readable<'a>(
    sources: impl IntoIterator<Item = BorrowedFd<'a>>,
    timeout_ms: u8,
) -> Vec<bool> {
    let mut polled: Vec<PollFd> = sources
        .into_iter()
        .map(|source| PollFd::new(source, PollFlags::POLLIN))
        .collect();

    // Ignore errors. If a signal interrupts `poll`, no source is marked as readable, and the caller
    // simply tries again.
    let _ = poll(&mut polled, timeout_ms);

    polled
        .iter()
        .map(|source| source.any() == Some(true))
        .collect()
}

pub fn stdin_is_file() -> bool {
    let Ok(descriptor) = io::stdin().as_fd().try_clone_to_owned() else {
        return false;
    };
    File::from(descriptor)
        .metadata()
        .is_ok_and(|metadata| metadata.is_file())
}

/// Returns whether the program that reads this process's stdout has closed it. For example, `head`
/// does that when it has read enough lines.
pub fn stdout_is_closed() -> bool {
    let stdout = io::stdout();
    let mut polled = [PollFd::new(stdout.as_fd(), PollFlags::POLLOUT)];
    if poll(&mut polled, NO_WAIT).is_err() {
        return false;
    }

    let closed = PollFlags::POLLERR | PollFlags::POLLHUP;
    polled[0]
        .revents()
        .is_some_and(|events| events.intersects(closed))
}
