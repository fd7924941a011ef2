//! Watches one running program, and stops it when it breaks a limit.
//!
//! The limits on CPU time, memory and output are checked here. The idle limit needs the caller's
//! help, because only the caller knows whether the program has a good reason to wait.

use super::command;
use super::job::{Job, OsText, Stream, TICK_MS};
use super::results::Run;
use super::stderr::StderrCapture;
use crate::os::{Activity, Child, Ending, Events, Limits, Link, ProcessGroup, Usage};
use std::fs;
use std::io::{self, PipeReader};
use std::time::{Duration, Instant};

/// The most sampling periods that one observation may stand for. A longer gap means that the
/// supervisor itself was kept waiting, which must not count against the program.
const MOST_PERIODS_PER_OBSERVATION: u32 = 3;

/// A program that a supervisor has started, with all that is known about its run so far.
pub struct Monitored {
    child: Child,
    limits: Limits,
    /// The files that the output limit covers.
    output_files: Vec<OsText>,
    stderr: StderrCapture,
    /// The highest CPU time and memory that have been measured.
    usage: Usage,
    /// The total of the waits that count against the idle limit.
    idle_time: Duration,
    sampling_period: Duration,
    last_sampled: Instant,
    /// Why the supervisor killed the program, if it did.
    stop_reason: Option<Ending>,
    /// How the program ended according to the system. It is `None` while the program runs.
    exit: Option<Ending>,
}

/// What a program was doing when the supervisor sampled it.
#[derive(Clone, Copy, Default)]
pub struct Observation {
    pub activity: Activity,
    /// The time since the previous sample. The activity is taken to have lasted for all of it.
    pub interval: Duration,
    /// Whether the program's CPU time has grown since the previous sample.
    pub has_used_cpu: bool,
}

/// Waits until one of the programs has ended or has written to stderr, but for one tick at most.
/// Poll each program afterwards. Returns an error if the run must be given up.
pub fn wait_for_any(programs: &[&Monitored], events: &Events) -> io::Result<()> {
    let running: Vec<&Child> = programs
        .iter()
        .filter(|program| !program.has_ended())
        .map(|program| &program.child)
        .collect();
    let stderr_pipes: Vec<&PipeReader> = programs
        .iter()
        .map(|program| program.stderr.reader())
        .collect();

    events.wait(&running, &stderr_pipes, TICK_MS)
}

impl Monitored {
    /// Starts a job's program. In an interaction, `partner_link` becomes its stdin and stdout.
    pub fn start(job: &Job, partner_link: Option<Link>) -> io::Result<Monitored> {
        let stderr = StderrCapture::new()?;
        let mut command = command::prepare(job, partner_link, stderr.clone_writer()?)?;
        let output_files = output_files(job);

        let child = Child::start(&mut command, job.limits, process_group(job))?;
        Ok(Monitored {
            child,
            limits: job.limits,
            output_files,
            stderr,
            usage: Usage::default(),
            idle_time: Duration::ZERO,
            sampling_period: Duration::from_millis(job.sampling_period_ms),
            last_sampled: Instant::now(),
            stop_reason: None,
            exit: None,
        })
    }

    /// Reads from the program's stderr, and notices if the program has ended. Once in each sampling
    /// period, it also enforces the limits and returns what the program is doing.
    ///
    /// `partner` is the other program of an interaction.
    pub fn poll(&mut self, partner: Option<&Monitored>) -> io::Result<Option<Observation>> {
        self.stderr.read_chunk()?;
        self.notice_exit()?;
        if !self.is_sample_due() {
            return Ok(None);
        }

        let observation = self.take_sample(partner);
        if let Some(limit) = self.broken_limit() {
            self.stop(limit);
        }
        Ok(Some(observation))
    }

    /// Counts a wait against the idle limit, and stops the program if that breaks the limit.
    pub fn count_as_idle(&mut self, time: Duration) {
        self.idle_time += time;
        if self.idle_time > Duration::from_millis(self.limits.idle_ms) {
            self.stop(Ending::IdleLimit);
        }
    }

    /// Kills the program, unless it has ended or is already being killed.
    pub fn stop(&mut self, reason: Ending) {
        if self.is_running_freely() {
            self.stop_reason = Some(reason);
            self.child.kill();
        }
    }

    pub fn has_ended(&self) -> bool {
        self.exit.is_some()
    }

    /// Whether the program has exited with this code, and has kept all of its limits.
    pub fn has_exited_with(&self, code: i32) -> bool {
        self.ending() == Some(Ending::Exit(code))
    }

    /// Gives the result of a program that has ended.
    pub fn finish(self) -> io::Result<Run> {
        let Some(ending) = self.ending() else {
            return Err(io::Error::other("it has not ended"));
        };

        let stderr = self.stderr.finish()?;
        Ok(Run {
            ending,
            usage: self.usage,
            stderr: stderr.text,
            stderr_cut_bytes: stderr.cut_bytes,
        })
    }

    /// Records the program's exit status and final usage, if the program has just ended.
    fn notice_exit(&mut self) -> io::Result<()> {
        if !self.has_ended()
            && let Some((exit, final_usage)) = self.child.try_wait()?
        {
            self.exit = Some(exit);
            self.usage = self.usage.max(final_usage);
        }
        Ok(())
    }

    /// Whether the program has neither ended nor been killed by the supervisor.
    fn is_running_freely(&self) -> bool {
        !self.has_ended() && self.stop_reason.is_none()
    }

    fn is_sample_due(&self) -> bool {
        self.is_running_freely() && self.last_sampled.elapsed() >= self.sampling_period
    }

    /// Measures the running program, and updates its usage.
    fn take_sample(&mut self, partner: Option<&Monitored>) -> Observation {
        let sample = self.child.sample(partner.map(|partner| &partner.child));

        let longest_interval = MOST_PERIODS_PER_OBSERVATION * self.sampling_period;
        let observation = Observation {
            activity: sample.activity,
            interval: self.last_sampled.elapsed().min(longest_interval),
            has_used_cpu: sample.usage.cpu_ms > self.usage.cpu_ms,
        };

        self.usage = self.usage.max(sample.usage);
        self.last_sampled = Instant::now();
        observation
    }

    /// How the run ended, or `None` while the program runs.
    ///
    /// A broken limit comes first, even if the program exited before a sample could show it. Next
    /// comes the reason why the supervisor killed the program, and last the exit status.
    fn ending(&self) -> Option<Ending> {
        let exit = self.exit.clone()?;
        let ending = self
            .broken_limit()
            .or(self.stop_reason.clone())
            .unwrap_or(exit);
        Some(ending)
    }

    /// The first of the limits on output, memory and CPU time that the program has broken.
    fn broken_limit(&self) -> Option<Ending> {
        if self.has_written_too_much() {
            Some(Ending::OutputLimit)
        } else if self.usage.memory_kib > self.limits.memory_kib {
            Some(Ending::MemoryLimit)
        } else if self.usage.cpu_ms > self.limits.cpu_ms {
            Some(Ending::CpuLimit)
        } else {
            None
        }
    }

    fn has_written_too_much(&self) -> bool {
        self.output_files
            .iter()
            .filter_map(|path| fs::metadata(path.as_os_str()).ok())
            .any(|file| file.len() > self.limits.output_bytes)
    }
}

/// Lists the files of a job that the output limit covers.
fn output_files(job: &Job) -> Vec<OsText> {
    let mut files = Vec::new();
    if let Some(path) = &job.output_file {
        files.push(path.clone());
    }
    if let Stream::File(path) = &job.output {
        files.push(path.clone());
    }
    files
}

/// Chooses the process group for a job. Only the group of `judge` may use the terminal.
fn process_group(job: &Job) -> ProcessGroup {
    let streams = [&job.input, &job.output, &job.stderr];
    if streams.contains(&&Stream::Terminal) {
        ProcessGroup::SharedWithJudge
    } else {
        ProcessGroup::Own
    }
}
