//! Starts a supervisor, which on Windows is a thread of `judge`.
//!
//! The reasons for a separate process on Unix do not apply here. A program's peak memory does not
//! include its parent's, and a job object kills its programs however `judge` ends.

use crate::os::Link;
use std::path::Path;
use std::{io, thread};

/// A running supervisor. Its thread ends by itself when the link to it closes.
pub struct Supervisor;

impl Supervisor {
    /// Starts a thread that calls `serve` with `link`. Only Unix needs the path `_judge`.
    pub fn start(
        _judge: &Path,
        link: Link,
        serve: fn(Link) -> io::Result<()>,
    ) -> io::Result<Supervisor> {
        thread::Builder::new().spawn(move || serve(link))?;
        Ok(Supervisor)
    }
}

/// Always returns `None`, because no process is started as a supervisor on Windows.
pub fn supervisor_link() -> Option<Link> {
    None
}
