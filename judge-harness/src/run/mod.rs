//! One measured, limited run of a program.
//!
//! Programs are started by supervisors: `judge` run again, one per parallel job. A child's
//! peak memory counts its parent's, so the parent has to be small; and a supervisor outlives a
//! killed `judge` long enough to kill what it started.

mod probe;
pub mod supervisor;

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub const OUTPUT_LIMIT: u64 = 64 << 20;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub cpu_ms: u64,
    /// The wall-clock backstop. It counts time asleep and not time spent waiting for a core,
    /// so a loaded machine cannot trip it.
    pub idle_ms: u64,
    pub memory_kib: u64,
    /// `None` keeps the system's.
    pub stack_kib: Option<u64>,
    /// For each file written, stdout included.
    pub output_bytes: u64,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu_ms: u64,
    pub memory_kib: u64,
}

impl Usage {
    pub fn max(self, other: Usage) -> Usage {
        Usage {
            cpu_ms: self.cpu_ms.max(other.cpu_ms),
            memory_kib: self.memory_kib.max(other.memory_kib),
        }
    }
}

/// How a run ended. A broken limit outranks the exit status.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Exit(i32),
    Signal(i32),
    CpuLimit,
    IdleLimit,
    MemoryLimit,
    OutputLimit,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    /// Of a long one, the start and the end.
    pub stderr: String,
    /// Only of a run that ended with exit 0.
    #[serde(skip)]
    pub stdout: Vec<u8>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Job {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    /// The program's whole environment.
    pub environment: Vec<(OsString, OsString)>,
    /// The working folder, if not the run's own.
    pub working_folder: Option<OsString>,
    pub limits: Limits,
}

impl Job {
    pub fn new(program: &Path, limits: Limits) -> Job {
        Job {
            program: program.into(),
            arguments: Vec::new(),
            environment: Vec::new(),
            working_folder: None,
            limits,
        }
    }
}

pub struct Runner {
    judge: PathBuf,
    idle: Mutex<Vec<Supervisor>>,
}

impl Runner {
    /// `judge` is the path of that binary.
    pub fn new(judge: PathBuf) -> Runner {
        Runner { judge, idle: Mutex::default() }
    }

    /// Runs `job` in `folder`. Stdin and stdout are files there, so no full pipe can stall it.
    /// An owned `input` is freed before the output is read.
    pub fn run(&self, job: &Job, input: impl AsRef<[u8]>, folder: &Path) -> Result<Run> {
        let cannot = |verb: &str| format!("cannot {verb} a run's files in {}", folder.display());
        fs::write(folder.join(supervisor::STDIN), input).with_context(|| cannot("write"))?;
        let spare = self.idle().pop();
        let mut supervisor = spare.map_or_else(|| Supervisor::start(&self.judge), Ok)?;
        let reply = supervisor
            .ask(job, folder)
            .context("the process that supervises runs was killed; try again")?;
        self.idle().push(supervisor);
        let mut run =
            reply.map_err(|cause| anyhow!("cannot run {}: {cause}", job.program.display()))?;
        if run.ending == Ending::Exit(0) {
            run.stdout =
                fs::read(folder.join(supervisor::STDOUT)).with_context(|| cannot("read"))?;
        }
        Ok(run)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Supervisor>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Supervisor {
    process: Child,
    replies: BufReader<ChildStdout>,
}

impl Supervisor {
    fn start(judge: &Path) -> Result<Supervisor> {
        let mut process = Command::new(judge)
            .arg0("judge")
            .arg(supervisor::ARGUMENT)
            // Out of reach of what kills `judge`'s group, so that it can clean up.
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .with_context(|| format!("cannot start {}", judge.display()))?;
        let replies = BufReader::new(process.stdout.take().context("no pipe")?);
        Ok(Supervisor { process, replies })
    }

    fn ask(&mut self, job: &Job, folder: &Path) -> Result<Result<Run, String>> {
        let mut line = serde_json::to_string(&(job, folder.as_os_str()))? + "\n";
        self.process.stdin.as_mut().context("no pipe")?.write_all(line.as_bytes())?;
        line.clear();
        self.replies.read_line(&mut line)?;
        Ok(serde_json::from_str(&line)?)
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        // `wait` closes its stdin first, which tells it to go.
        let _ = self.process.wait();
    }
}
