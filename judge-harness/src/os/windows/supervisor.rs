//! Starts a supervisor, which on Windows is a thread of `judge`.
//!
//! The reasons for a separate process on Unix do not apply here. A program's peak memory does not
//! include its parent's, and a job object kills its programs however `judge` ends.

use crate::os::Link;
use std::cell::Cell;
use std::io::{self, PipeReader};
use std::path::Path;
use std::process::Stdio;
use std::thread;

thread_local! {
    /// The pipe that this supervisor's thread got when it was started, until a program takes it.
    static LIVE_INPUT: Cell<Option<PipeReader>> = const { Cell::new(None) };
}

/// A running supervisor. Its thread ends by itself when the link to it closes.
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

/// The pipe that the calling supervisor got when it was started.
pub fn live_input() -> Stdio {
    LIVE_INPUT.take().map_or_else(Stdio::null, Stdio::from)
}

/// Always returns `None`, because no process is started as a supervisor on Windows.
pub fn supervisor_link() -> Option<Link> {
    None
}
