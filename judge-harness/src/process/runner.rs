//! Hands jobs to supervisors, one per parallel job.

use super::supervisor::{self, Reply, Request};
use super::{Interaction, InteractionJob, Job, OsText, Run, Speaker};
use crate::os::{self, Link};
use anyhow::{Context, Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use std::io::{self, BufReader, PipeReader, PipeWriter, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// Gets each line of an interaction as it is written.
pub type OnLine = fn(Speaker, &str);

pub struct Runner {
    judge: PathBuf,
    pool: Mutex<Pool>,
}

#[derive(Default)]
struct Pool {
    idle: Vec<Connection>,
    /// Of every connection, idle or not.
    links: Vec<Weak<PipeWriter>>,
    is_cancelled: bool,
}

/// Closing the link, which is dropped first, tells the supervisor to go.
struct Connection {
    requests: Arc<PipeWriter>,
    replies: BufReader<PipeReader>,
    _supervisor: os::Supervisor,
}

impl Runner {
    /// `judge` is the path of that binary.
    pub fn new(judge: PathBuf) -> Runner {
        Runner {
            judge,
            pool: Mutex::default(),
        }
    }

    /// Kills the programs that are running, and starts no more. Each job then gives an error.
    pub fn cancel(&self) {
        let mut pool = self.pool();
        pool.is_cancelled = true;
        // A supervisor ends on anything that is no request.
        for link in pool.links.iter().filter_map(Weak::upgrade) {
            let _ = (&*link).write_all(b"\n");
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.pool().is_cancelled
    }

    pub fn run(&self, job: Job) -> Result<Run> {
        self.request(job.program.clone(), Request::Run(Box::new(job)), None)
    }

    pub fn interact(&self, job: InteractionJob, on_line: Option<OnLine>) -> Result<Interaction> {
        self.request(
            job.solution.program.clone(),
            Request::Interact(Box::new(job)),
            on_line,
        )
    }

    fn request<T: DeserializeOwned>(
        &self,
        program: OsText,
        request: Request,
        on_line: Option<OnLine>,
    ) -> Result<T> {
        let gone = |_| anyhow!("the process that supervises runs was killed; try again");
        let spare = self.pool().idle.pop();
        let connected = spare.map_or_else(|| self.connect(), Ok);
        let mut connection =
            connected.with_context(|| format!("cannot run {}", self.judge.display()))?;
        ensure!(!self.is_cancelled(), "the run was cancelled");
        supervisor::send(&*connection.requests, &request).map_err(gone)?;
        let result = loop {
            match supervisor::receive(&mut connection.replies).map_err(gone)? {
                Reply::Line(speaker, line) => on_line.iter().for_each(|show| show(speaker, &line)),
                Reply::Done(result) => break result,
            }
        };
        self.pool().idle.push(connection);
        result.map_err(|cause| anyhow!("cannot run {}: {cause}", program.as_os_str().display()))
    }

    fn connect(&self) -> io::Result<Connection> {
        let (ours, theirs) = Link::pair()?;
        let _supervisor = os::Supervisor::start(&self.judge, theirs, supervisor::serve)?;
        let requests = Arc::new(ours.writer);
        self.pool().links.push(Arc::downgrade(&requests));
        Ok(Connection {
            requests,
            replies: BufReader::new(ours.reader),
            _supervisor,
        })
    }

    fn pool(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
