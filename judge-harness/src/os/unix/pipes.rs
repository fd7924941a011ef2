//! Finds out what state a pipe is in, so that the caller does not block on it.

use nix::poll::{PollFd, PollFlags, poll};
use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, BorrowedFd};

/// The timeout that makes `poll` answer at once.
const NO_WAIT: u8 = 0;

/// Reads what a pipe holds now, without waiting. Returns 0 if the pipe is empty.
pub fn read_ready(mut pipe: &PipeReader, buffer: &mut [u8]) -> io::Result<usize> {
    let is_readable = wait_until_readable([pipe.as_fd()], NO_WAIT)[0];
    if is_readable {
        pipe.read(buffer)
    } else {
        Ok(0)
    }
}

/// Waits until one of the sources can be read, or the time is up. Returns for each source, in
/// order, whether it can be read. A source whose writer has closed it counts as readable.
pub fn wait_until_readable<'a>(
    sources: impl IntoIterator<Item = BorrowedFd<'a>>,
    timeout_ms: u8,
) -> Vec<bool> {
    let mut polled: Vec<PollFd> = sources
        .into_iter()
        .map(|source| PollFd::new(source, PollFlags::POLLIN))
        .collect();

    // If a signal interrupts the wait, no source is marked as readable, and the caller asks again.
    let _ = poll(&mut polled, timeout_ms);

    polled
        .iter()
        .map(|source| source.any() == Some(true))
        .collect()
}

/// Whether our stdin is a regular file, and not a pipe or a terminal.
pub fn stdin_is_file() -> bool {
    let Ok(descriptor) = io::stdin().as_fd().try_clone_to_owned() else {
        return false;
    };
    File::from(descriptor)
        .metadata()
        .is_ok_and(|metadata| metadata.is_file())
}

/// Whether the reader of our stdout has gone, as `head` does once it has enough lines.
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
