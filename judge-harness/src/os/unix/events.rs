//! Waits for running programs on Unix, and kills the processes that remain after a run.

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

/// How long to keep trying to kill the processes that are still running after a program has ended.
const CLEAN_UP_TIMEOUT: Duration = Duration::from_secs(5);

const PAUSE_AFTER_KILL: Duration = Duration::from_millis(1);

/// The events that the supervisor process waits for while a program runs. Each field is a stream
/// that becomes readable when its event happens, so one `poll` call can wait for all of them.
pub struct Events {
    /// The pipe on which `judge` sends requests. During a run, it becomes readable only if `judge`
    /// has cancelled the run or has died.
    requests: PipeReader,
    stop_signals: UnixStream,
    child_signals: UnixStream,
}

impl Events {
    /// Sets up the signal handlers of this supervisor process.
    pub fn new(link: &Link) -> io::Result<Events> {
        kernel::adopt_orphans()?;

        Ok(Events {
            requests: link.reader.try_clone()?,
            stop_signals: stream_of_signals(&[SIGINT, SIGTERM, SIGHUP])?,
            child_signals: stream_of_signals(&[SIGCHLD])?,
        })
    }

    /// Waits until a child process ends, one of `pipes` has data, or `timeout_ms` has passed.
    /// Returns an error if `judge` has cancelled the run or has died, or if a signal tells this
    /// process to stop.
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
            return Err(io::Error::other("the run was interrupted"));
        }
        if child_has_changed {
            // Consume the byte that the signal handler wrote. Otherwise the next wait would return
            // at once.
            (&self.child_signals).read_exact(&mut [0])?;
        }
        Ok(())
    }

    /// Kills the child processes that are still running after a run, and waits for them so that no
    /// zombies remain.
    pub fn clean_up(&self) {
        let deadline = Instant::now() + CLEAN_UP_TIMEOUT;

        // Each `waitpid` removes one child that has ended, or reports that all children are still
        // alive. When a child is killed, its own children become children of this process, so the
        // killing is repeated. The loop ends when no child is left, because `waitpid` then fails.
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
