//! Hands jobs to supervisors, one per parallel job.

use super::supervisor::{self, Request};
use super::talk::{Pair, Talk};
use super::{Error, Job, Run};
use crate::os::{self, Link};
use serde::de::DeserializeOwned;
use std::io::BufReader;
use std::marker::PhantomData;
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
pub struct Running<'a, T> {
    result: PhantomData<T>,
    runner: &'a Runner,
    connection: Connection,
    program: String,
}

impl Runner {
    /// `judge` is the path of that binary.
    pub fn new(judge: PathBuf) -> Runner {
        Runner { judge, idle: Mutex::default() }
    }

    pub fn start(&self, job: Job) -> Result<Running<'_, Run>, Error> {
        self.send(job.program.as_os_str().display().to_string(), &Request::One(Box::new(job)))
    }

    pub fn start_talk(&self, pair: Pair) -> Result<Running<'_, Talk>, Error> {
        self.send(
            pair.solution.program.as_os_str().display().to_string(),
            &Request::Talk(Box::new(pair)),
        )
    }

    fn send<T>(&self, program: String, request: &Request) -> Result<Running<'_, T>, Error> {
        let spare = self.idle().pop();
        let mut connection = spare.map_or_else(|| self.connect(), Ok)?;
        supervisor::send(&mut connection.requests, request).map_err(|_| Error::SupervisorGone)?;
        Ok(Running { result: PhantomData, runner: self, connection, program })
    }

    fn connect(&self) -> Result<Connection, Error> {
        let connected = Link::pair().and_then(|(ours, theirs)| {
            let _supervisor = os::Supervisor::start(&self.judge, theirs, supervisor::serve)?;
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

impl<T: DeserializeOwned> Running<'_, T> {
    pub fn wait(mut self) -> Result<T, Error> {
        let reply: Result<T, os::Error> =
            supervisor::receive(&mut self.connection.replies).map_err(|_| Error::SupervisorGone)?;
        self.runner.idle().push(self.connection);
        reply.map_err(|cause| Error::CannotRun { program: self.program, cause })
    }
}
