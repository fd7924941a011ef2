//! Starts a supervisor, which on Windows is a thread of `judge`.
//!
//! Unix needs a separate process, but Windows does not. Here a program's peak memory does not
//! include the memory of its parent. Also, a job object kills the programs even if `judge` itself
//! is killed.

use crate::os::Link;
use std::cell::Cell;
use std::io::{self, PipeReader};
use std::path::Path;
use std::process::Stdio;
use std::thread;

thread_local! {
    /// The input pipe that was given to [`Supervisor::start`] for this thread. It is stored here
    /// until it becomes the stdin of a program.
    static LIVE_INPUT: Cell<Option<PipeReader>> = const { Cell::new(None) };
}

/// A running supervisor thread. The thread ends by itself when its pipes are closed.
pub struct Supervisor;

impl Supervisor {
    /// Starts a thread that calls `serve` with `link`. Only Unix needs the path `_judge`.
    pub fn start(
        _judge: &Path,
        link: Link,
        live_input: Option<PipeReader>,
        serve: fn(Link) -> io::Result<()>,
    ) -> io::Result<Supervisor> {
        thread::Builder::new().spawn(move || {
            LIVE_INPUT.set(live_input);
            serve(link)
        })?;
        Ok(Supervisor)
    }
}

pub fn live_input() -> Stdio {
    LIVE_INPUT.take().map_or_else(Stdio::null, Stdio::from)
}

/// Always returns `None`, because on Windows a supervisor is a thread and not a process.
pub fn supervisor_link() -> Option<Link> {
    None
}
