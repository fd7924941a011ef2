//! Hands jobs to supervisors, one per parallel job.

use super::{Error, Job, Run, supervisor};
use crate::os::{self, Link};
use std::io::BufReader;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub struct Runner {
    judge: PathBuf,
    idle: Mutex<Vec<Connection>>,
}

/// Closing the link, which is dropped first, tells the supervisor to go.
struct Connection {
    requests: std::io::PipeWriter,
    replies: BufReader<std::io::PipeReader>,
    _supervisor: os::Supervisor,
}

/// A started job. Dropping it kills the program.
pub struct Running<'a> {
    runner: &'a Runner,
    connection: Connection,
    program: String,
}

impl Runner {
    /// `judge` is the path of that binary.
    pub fn new(judge: PathBuf) -> Runner {
        Runner { judge, idle: Mutex::default() }
    }

    pub fn start(&self, job: &Job) -> Result<Running<'_>, Error> {
        let spare = self.idle().pop();
        let mut connection = spare.map_or_else(|| self.connect(), Ok)?;
        supervisor::send(&mut connection.requests, job).map_err(|_| Error::SupervisorGone)?;
        Ok(Running { runner: self, connection, program: job.program.display().to_string() })
    }

    fn connect(&self) -> Result<Connection, Error> {
        let connected = Link::pair().and_then(|(ours, theirs)| {
            let _supervisor = os::Supervisor::start(&self.judge, theirs)?;
            Ok(Connection {
                requests: ours.writer,
                replies: BufReader::new(ours.reader),
                _supervisor,
            })
        });
        let program = self.judge.display().to_string();
        connected.map_err(|error| Error::CannotRun { program, cause: error.into() })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Connection>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Running<'_> {
    pub fn wait(mut self) -> Result<Run, Error> {
        let reply: Result<Run, os::Error> =
            supervisor::receive(&mut self.connection.replies).map_err(|_| Error::SupervisorGone)?;
        self.runner.idle().push(self.connection);
        reply.map_err(|cause| Error::CannotRun { program: self.program, cause })
    }
}
