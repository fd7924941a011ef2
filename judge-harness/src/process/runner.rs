//! Sends jobs to supervisors, and waits for the results.

use super::messages::{self, Reply, Request};
use super::supervisor;
use super::{Interaction, InteractionJob, Job, Run, Speaker};
use crate::os::{self, Link};
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::de::DeserializeOwned;
use std::io::{self, BufReader, PipeReader, PipeWriter};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// A callback that receives each line from a solution or its interactor, as soon as the line is
/// written.
pub type OnLine = fn(Speaker, &str);

/// Runs programs under limits. Several threads may use one runner at the same time.
///
/// A supervisor runs one job at a time. If all supervisors are busy, the runner starts a new one,
/// and reuses it for later jobs.
pub struct Runner {
    /// On Unix, this executable is started again as each supervisor.
    judge: PathBuf,
    pool: Mutex<Pool>,
}

#[derive(Default)]
struct Pool {
    idle: Vec<Connection>,
    /// The pipe for sending requests to each supervisor, idle or busy. [`Runner::cancel`] writes to
    /// all of these pipes.
    request_pipes: Vec<Weak<PipeWriter>>,
    is_cancelled: bool,
}

impl Runner {
    pub fn new(judge: PathBuf) -> Runner {
        Runner {
            judge,
            pool: Mutex::default(),
        }
    }

    /// If the program crashes or exceeds a limit, the result is still `Ok`, and the [`Run`] says
    /// what happened.
    pub fn run(&self, job: Job) -> Result<Run> {
        let request = Request::Run(Box::new(job));
        self.send_and_wait(self.idle_or_new_supervisor()?, &request, None)
    }

    /// Runs a program that reads its stdin from the pipe `input`. The job's input must be
    /// [`Stream::Live`](super::Stream::Live).
    pub fn run_live(&self, job: Job, input: PipeReader) -> Result<Run> {
        // A pipe can be given to a supervisor only when the supervisor starts. So an idle
        // supervisor cannot be reused here.
        let connection = self.connect(Some(input))?;
        self.send_and_wait(connection, &Request::Run(Box::new(job)), None)
    }

    pub fn interact(&self, job: InteractionJob, on_line: Option<OnLine>) -> Result<Interaction> {
        let request = Request::Interact(Box::new(job));
        self.send_and_wait(self.idle_or_new_supervisor()?, &request, on_line)
    }

    /// Kills the programs that are running. Their jobs return an error, and so do all later jobs.
    pub fn cancel(&self) {
        let mut pool = self.pool();
        pool.is_cancelled = true;

        for pipe in pool.request_pipes.iter().filter_map(Weak::upgrade) {
            let _ = messages::send_cancellation(&*pipe);
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.pool().is_cancelled
    }

    fn send_and_wait<T: DeserializeOwned>(
        &self,
        mut connection: Connection,
        request: &Request,
        on_line: Option<OnLine>,
    ) -> Result<T> {
        // `Runner::cancel` notifies only the supervisors that exist at that moment. This supervisor
        // may have started just afterwards, so check the flag again here.
        ensure!(!self.is_cancelled(), "the run was cancelled");

        let Ok(result) = connection.exchange(request, on_line) else {
            bail!(
                "the process that `judge` uses to run programs was killed; run the command again"
            );
        };

        let job = match request {
            Request::Run(job) => job,
            Request::Interact(job) => &job.solution,
        };
        // Do not reuse a supervisor that has stored a large stderr. It may keep that memory, which
        // would then count as memory of the next program that it starts.
        if !job.limits.keeps_all_stderr {
            self.pool().idle.push(connection);
        }

        let program = job.program.as_os_str().display();
        result.map_err(|cause| anyhow!("cannot run {program}: {cause}"))
    }

    fn idle_or_new_supervisor(&self) -> Result<Connection> {
        let idle = self.pool().idle.pop();
        match idle {
            Some(connection) => Ok(connection),
            None => self.connect(None),
        }
    }

    /// Starts a new supervisor. `live_input` is the pipe that a job with
    /// [`Stream::Live`](super::Stream::Live) will read.
    fn connect(&self, live_input: Option<PipeReader>) -> Result<Connection> {
        self.start_supervisor(live_input)
            .with_context(|| format!("cannot run {}", self.judge.display()))
    }

    fn start_supervisor(&self, live_input: Option<PipeReader>) -> io::Result<Connection> {
        let (our_end, their_end) = Link::pair()?;
        let supervisor =
            os::Supervisor::start(&self.judge, their_end, live_input, supervisor::serve)?;

        let requests = Arc::new(our_end.writer);
        self.pool().request_pipes.push(Arc::downgrade(&requests));

        Ok(Connection {
            requests,
            replies: BufReader::new(our_end.reader),
            _supervisor: supervisor,
        })
    }

    fn pool(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The fields are dropped in order, and the order matters. Closing the pipes tells the supervisor
/// to end, and dropping `_supervisor` may wait until it has ended.
struct Connection {
    requests: Arc<PipeWriter>,
    replies: BufReader<PipeReader>,
    _supervisor: os::Supervisor,
}

impl Connection {
    /// The outer error means that the supervisor has died. The inner error says why the supervisor
    /// could not run the job.
    fn exchange<T: DeserializeOwned>(
        &mut self,
        request: &Request,
        on_line: Option<OnLine>,
    ) -> io::Result<Result<T, String>> {
        messages::send(&*self.requests, request)?;

        loop {
            match messages::receive(&mut self.replies)? {
                Reply::Line(speaker, line) => {
                    if let Some(show_line) = on_line {
                        show_line(speaker, &line);
                    }
                }
                Reply::Done(result) => return Ok(result),
            }
        }
    }
}
