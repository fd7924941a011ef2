//! Watches one running program, and stops it when it exceeds a limit.
//!
//! The limits on CPU time, memory and output are checked here. The idle limit is the time that a
//! program may spend sleeping or blocked. The caller decides which waits count against that limit,
//! because waiting for an interactor is allowed.

use super::command;
use super::job::{Job, OsText, Stream, TICK_MS};
use super::results::Run;
use super::stderr::StderrCapture;
use crate::os::{Activity, Child, Ending, Events, Limits, Link, ProcessGroup, Usage};
use std::fs;
use std::io::{self, PipeReader};
use std::time::{Duration, Instant};

/// The maximum length of [`Observation::interval`], as a multiple of the planned time between two
/// measurements. A longer interval means that `judge` itself was delayed. That delay must not count
/// as idle time of the program.
const MOST_PERIODS_PER_OBSERVATION: u32 = 3;

pub struct Monitored {
    child: Child,
    limits: Limits,
    output_files: Vec<OsText>,
    stderr: StderrCapture,
    /// The highest CPU time and memory that have been measured.
    usage: Usage,
    idle_time: Duration,
    sampling_period: Duration,
    last_sampled: Instant,
    /// The reason why [`Monitored::stop`] killed the program, or `None` if it did not.
    stop_reason: Option<Ending>,
    /// How the program ended, as the operating system reported it. `None` while the program runs.
    exit: Option<Ending>,
}

/// What a running program was doing at the moment of one measurement.
#[derive(Clone, Copy, Default)]
pub struct Observation {
    pub activity: Activity,
    /// The time since the previous measurement. The program is assumed to have had the same
    /// `activity` for all of this time.
    pub interval: Duration,
    pub has_used_cpu: bool,
}

/// Waits until one of the programs ends or writes to stderr, but for at most [`TICK_MS`]
/// milliseconds. Call [`Monitored::poll`] on each program afterwards. Returns an error if the run
/// was cancelled.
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
    pub fn start(job: &Job, partner_link: Option<Link>) -> io::Result<Monitored> {
        let stderr = StderrCapture::new(&job.limits)?;
        let mut command = command::prepare(job, partner_link, stderr.clone_writer()?)?;

        let mut output_files = Vec::from_iter(job.output_file.clone());
        if let Stream::File(path) = &job.output {
            output_files.push(path.clone());
        }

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

    /// Reads from the program's stderr, and checks whether the program has ended. Once in each
    /// sampling period, it also measures the program, enforces the limits, and returns an
    /// [`Observation`]. Other calls return `None`.
    ///
    /// `partner` is the other program of an interaction.
    pub fn poll(&mut self, partner: Option<&Monitored>) -> io::Result<Option<Observation>> {
        self.stderr.read_chunk()?;

        if !self.has_ended()
            && let Some((exit, final_usage)) = self.child.try_wait()?
        {
            self.exit = Some(exit);
            self.usage = self.usage.max(final_usage);
        }

        let is_sample_due = self.last_sampled.elapsed() >= self.sampling_period;
        if !is_sample_due || !self.is_running_and_not_killed() {
            return Ok(None);
        }

        let observation = self.take_sample(partner);
        if let Some(limit) = self.exceeded_limit() {
            self.stop(limit);
        }
        Ok(Some(observation))
    }

    pub fn count_as_idle(&mut self, time: Duration) {
        self.idle_time += time;
        if self.idle_time > Duration::from_millis(self.limits.idle_ms) {
            self.stop(Ending::IdleLimit);
        }
    }

    pub fn stop(&mut self, reason: Ending) {
        if self.is_running_and_not_killed() {
            self.stop_reason = Some(reason);
            self.child.kill();
        }
    }

    pub fn has_ended(&self) -> bool {
        self.exit.is_some()
    }

    /// Returns whether the program has exited with this code, without exceeding any limit.
    pub fn has_exited_with(&self, code: i32) -> bool {
        self.ending() == Some(Ending::Exit(code))
    }

    pub fn finish(self) -> io::Result<Run> {
        let Some(ending) = self.ending() else {
            return Err(io::Error::other("the program is still running"));
        };

        let stderr = self.stderr.finish()?;
        Ok(Run {
            ending,
            usage: self.usage,
            stderr: stderr.text,
            stderr_cut_bytes: stderr.cut_bytes,
        })
    }

    fn is_running_and_not_killed(&self) -> bool {
        !self.has_ended() && self.stop_reason.is_none()
    }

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

    /// Returns how the run ended, or `None` while the program runs. The first of these that exists
    /// is returned:
    ///
    /// 1. A limit that the program exceeded, even if the program exited before a check noticed.
    /// 2. The reason that was given to [`Monitored::stop`].
    /// 3. The exit status.
    fn ending(&self) -> Option<Ending> {
        let exit = self.exit.clone()?;
        let ending = self
            .exceeded_limit()
            .or(self.stop_reason.clone())
            .unwrap_or(exit);
        Some(ending)
    }

    fn exceeded_limit(&self) -> Option<Ending> {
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

/// A program that uses the terminal must join the group of `judge`, because only the foreground
/// group may use the terminal.
fn process_group(job: &Job) -> ProcessGroup {
    let streams = [&job.input, &job.output, &job.stderr];
    if streams.contains(&&Stream::Terminal) {
        ProcessGroup::SharedWithJudge
    } else {
        ProcessGroup::Own
    }
}
