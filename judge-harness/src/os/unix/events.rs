//! Lets a supervisor on Unix wait for its programs, and clean up after them.

use super::child::Child;
use super::{kernel, pipes};
use crate::os::Link;
use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::Pid;
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};
use std::io::{self, PipeReader, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::thread;
use std::time::{Duration, Instant};

/// How long the supervisor keeps trying to kill the processes that a run left behind.
const CLEAN_UP_TIMEOUT: Duration = Duration::from_secs(5);

/// How long killed processes get to die before the supervisor looks for them again.
const PAUSE_AFTER_KILL: Duration = Duration::from_millis(1);

/// The events that wake a supervisor. Each is a stream that becomes readable when the event
/// happens, so a single `poll` can wait for all of them.
pub struct Events {
    /// The pipe that carries requests. During a run it becomes readable only if `judge` has
    /// cancelled the run or has died.
    requests: PipeReader,
    /// This stream gets a byte when a signal tells the supervisor to stop.
    stop_signals: UnixStream,
    /// This stream gets a byte when a child of the supervisor ends or is suspended.
    child_signals: UnixStream,
}

impl Events {
    /// Prepares this process to supervise programs for the `judge` at the other end of `link`.
    pub fn new(link: &Link) -> io::Result<Events> {
        kernel::adopt_orphans()?;

        Ok(Events {
            requests: link.reader.try_clone()?,
            stop_signals: stream_of_signals(&[SIGINT, SIGTERM, SIGHUP])?,
            child_signals: stream_of_signals(&[SIGCHLD])?,
        })
    }

    /// Waits until a child has ended, one of the pipes holds data, or the time is up. Returns an
    /// error if the run must be given up.
    pub fn wait(
        &self,
        _children: &[&Child],
        pipes: &[&PipeReader],
        timeout_ms: u8,
    ) -> io::Result<()> {
        let own_streams = [
            self.requests.as_fd(),
            self.stop_signals.as_fd(),
            self.child_signals.as_fd(),
        ];
        let other_streams = pipes.iter().map(|pipe| pipe.as_fd());
        let streams = own_streams.into_iter().chain(other_streams);

        let readable = pipes::wait_until_readable(streams, timeout_ms);
        let judge_has_given_up = readable[0];
        let was_told_to_stop = readable[1];
        let child_has_changed = readable[2];

        if judge_has_given_up || was_told_to_stop {
            return Err(io::Error::other("it was interrupted"));
        }
        if child_has_changed {
            // Reading the signal's byte keeps the same signal from ending the next wait too.
            (&self.child_signals).read_exact(&mut [0])?;
        }
        Ok(())
    }

    /// Kills the processes that the last run left behind, and collects their exit statuses.
    pub fn clean_up(&self) {
        let deadline = Instant::now() + CLEAN_UP_TIMEOUT;

        // `waitpid` fails when no child is left, which is the normal end of this loop.
        while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG))
            && Instant::now() < deadline
        {
            if status == WaitStatus::StillAlive {
                kill_all_children();
                thread::sleep(PAUSE_AFTER_KILL);
            }
        }
    }
}

fn kill_all_children() {
    for child in kernel::children(Pid::this()) {
        let _ = kill(child, Signal::SIGKILL);
    }
}

/// Creates a stream that gets one byte whenever this process receives one of the signals.
fn stream_of_signals(signals: &[i32]) -> io::Result<UnixStream> {
    let (reader, writer) = UnixStream::pair()?;
    for &signal in signals {
        signal_hook::low_level::pipe::register(signal, writer.try_clone()?)?;
    }
    Ok(reader)
}
