//! Sends jobs to supervisors, and waits for the results. A supervisor is a process (on Windows, a
//! thread) that starts a program and enforces its limits.

use super::messages::{self, Reply, Request};
use super::supervisor;
use super::{Interaction, InteractionJob, Job, OsText, Run, Speaker};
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
/// Each job is sent to a supervisor, a process or thread that runs one job at a time. If all
/// supervisors are busy, the runner starts a new supervisor, and reuses it for later jobs.
pub struct Runner {
    /// The path of the `judge` executable. On Unix it is started again as a supervisor process,
    /// which runs the programs.
    judge: PathBuf,
    pool: Mutex<Pool>,
}

/// The supervisors (processes or threads that run programs) that a [`Runner`] has started.
#[derive(Default)]
struct Pool {
    idle: Vec<Connection>,
    /// The pipe for sending requests to each supervisor, idle or busy. [`Runner::cancel`] writes to
    /// all of these pipes.
    request_pipes: Vec<Weak<PipeWriter>>,
    is_cancelled: bool,
}

impl Runner {
    /// Creates a runner that has no supervisors yet. `judge` is the path of the `judge` executable.
    pub fn new(judge: PathBuf) -> Runner {
        Runner {
            judge,
            pool: Mutex::default(),
        }
    }

    /// Runs a program until it ends. If the program crashes or exceeds a limit, the result is still
    /// `Ok`, and the [`Run`] says what happened.
    pub fn run(&self, job: Job) -> Result<Run> {
        let program = job.program.clone();
        let request = Request::Run(Box::new(job));
        self.send_and_wait(self.idle_or_new_supervisor()?, &program, &request, None)
    }

    /// Runs a program that reads its stdin from the pipe `input`. The job's input must be
    /// [`Stream::Live`](super::Stream::Live).
    pub fn run_live(&self, job: Job, input: PipeReader) -> Result<Run> {
        // A pipe can be given to a supervisor only when the supervisor starts. So an idle
        // supervisor cannot be reused here.
        let connection = self.connect(Some(input))?;

        let program = job.program.clone();
        let request = Request::Run(Box::new(job));
        self.send_and_wait(connection, &program, &request, None)
    }

    /// Runs a solution with its interactor, until both have ended.
    pub fn interact(&self, job: InteractionJob, on_line: Option<OnLine>) -> Result<Interaction> {
        let program = job.solution.program.clone();
        let request = Request::Interact(Box::new(job));
        self.send_and_wait(self.idle_or_new_supervisor()?, &program, &request, on_line)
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

    /// Sends a request to the supervisor behind `connection`, and waits for the result. `program`
    /// is used only in the error message.
    fn send_and_wait<T: DeserializeOwned>(
        &self,
        mut connection: Connection,
        program: &OsText,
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

        // A supervisor that has stored a large stderr may keep that memory, which would then count
        // as memory of the next program that it starts.
        let limits = match request {
            Request::Run(job) => job.limits,
            Request::Interact(job) => job.solution.limits,
        };
        if !limits.keeps_all_stderr {
            self.pool().idle.push(connection);
        }

        result.map_err(|cause| anyhow!("cannot run {}: {cause}", program.as_os_str().display()))
    }

    /// Takes an idle supervisor out of the pool, or starts a new supervisor if none is idle.
    fn idle_or_new_supervisor(&self) -> Result<Connection> {
        let idle = self.pool().idle.pop();
        match idle {
            Some(connection) => Ok(connection),
            None => self.connect(None),
        }
    }

    /// Starts a new supervisor, which is a second `judge` process that runs jobs. If the start
    /// fails, the error message names the `judge` executable.
    ///
    /// `live_input` is the pipe that a job with [`Stream::Live`](super::Stream::Live) will read.
    fn connect(&self, live_input: Option<PipeReader>) -> Result<Connection> {
        self.start_supervisor(live_input)
            .with_context(|| format!("cannot run {}", self.judge.display()))
    }

    /// Starts a new supervisor, and registers its request pipe so that [`Runner::cancel`] can reach
    /// the supervisor.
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

/// A supervisor (a process or thread that runs programs), and the pipes for talking to it.
///
/// The fields are dropped in order, and the order matters. Closing the pipes tells the supervisor
/// to end, and dropping `_supervisor` may wait until it has ended.
struct Connection {
    requests: Arc<PipeWriter>,
    replies: BufReader<PipeReader>,
    _supervisor: os::Supervisor,
}

impl Connection {
    /// Sends a request to the supervisor, and waits for the result. The outer error means that the
    /// supervisor has died. The inner error says why the supervisor could not run the job.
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
