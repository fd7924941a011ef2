//! A program in a supervisor's care, and the rules on its limits.

use super::{Ending, Job, Limits, OsText, Run, Stream, Usage};
use crate::os::{self, Activity, Child, Events, Link, ProcessGroup};
use crate::text;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, PipeReader, PipeWriter};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub const TICK_MS: u8 = 10;

pub struct Monitored {
    child: Child,
    limits: Limits,
    /// The files that the output limit covers.
    outputs: Vec<OsText>,
    stderr: Stderr,
    usage: Usage,
    idle: Duration,
    period: Duration,
    last_sample: Instant,
    broken: Option<Ending>,
    exit: Option<Ending>,
}

/// What a program is doing, and the time that this sample stands for.
#[derive(Clone, Copy, Default)]
pub struct Status {
    pub activity: Activity,
    pub since: Duration,
    pub has_used_cpu: bool,
}

impl Monitored {
    /// `pipes` are its ends of those to its partner.
    pub fn start(job: &Job, pipes: Option<Link>) -> io::Result<Monitored> {
        let mut command = Command::new(job.program.as_os_str());
        command
            .args(job.arguments.iter().map(OsText::as_os_str))
            .current_dir(job.folder.as_os_str());
        command.env_clear().envs(
            job.environment
                .iter()
                .map(|(name, value)| (name.as_os_str(), value.as_os_str())),
        );
        let (from_partner, to_partner) = pipes.map(|link| (link.reader, link.writer)).unzip();
        let (pipe, writer) = os::pipe()?;
        command.stdin(stdio(&job.input, from_partner, |path| File::open(path))?);
        command.stdout(stdio(&job.output, to_partner, emptied)?);
        command.stderr(stdio(&job.stderr, Some(writer.try_clone()?), emptied)?);
        let on_terminal = [&job.input, &job.output, &job.stderr].contains(&&Stream::Terminal);
        let group = if on_terminal {
            ProcessGroup::SharedWithJudge
        } else {
            ProcessGroup::Own
        };
        let mut outputs = Vec::from_iter(job.output_file.clone());
        if let Stream::File(path) = &job.output {
            outputs.push(path.clone());
        }
        Ok(Monitored {
            child: Child::start(&mut command, job.limits, group)?,
            limits: job.limits,
            outputs,
            stderr: Stderr {
                pipe,
                _writer: writer,
                kept: Vec::new(),
                cut: 0,
            },
            usage: Usage::default(),
            idle: Duration::ZERO,
            period: Duration::from_millis(job.sample_ms),
            last_sample: Instant::now(),
            broken: None,
            exit: None,
        })
    }

    pub fn has_ended(&self) -> bool {
        self.exit.is_some()
    }

    /// Whether it has ended with this code, inside its limits.
    pub fn has_exited_with(&self, code: i32) -> bool {
        self.ending() == Some(Ending::Exit(code))
    }

    /// Returns when one of them needs a `poll`, or a tick has passed.
    pub fn wait(events: &Events, programs: &[&Monitored]) -> io::Result<()> {
        let running = programs.iter().filter(|program| !program.has_ended());
        let children: Vec<&Child> = running.map(|program| &program.child).collect();
        let pipes: Vec<&PipeReader> = programs
            .iter()
            .map(|program| &program.stderr.pipe)
            .collect();
        events.wait(&children, &pipes, TICK_MS)
    }

    /// Drains its stderr and notices its end. Once a period, also checks its limits.
    pub fn poll(&mut self, partner: Option<&Monitored>) -> io::Result<Option<Status>> {
        self.stderr.read_some()?;
        if self.exit.is_none()
            && let Some((exit, usage)) = self.child.try_wait()?
        {
            (self.exit, self.usage) = (Some(exit), self.usage.max(usage));
        }
        if self.has_ended() || self.broken.is_some() || self.last_sample.elapsed() < self.period {
            return Ok(None);
        }
        let sample = self.child.sample(partner.map(|partner| &partner.child));
        // Capped, since a long gap means that we were the one kept waiting.
        let since = self.last_sample.elapsed().min(3 * self.period);
        let has_used_cpu = sample.usage.cpu_ms > self.usage.cpu_ms;
        (self.usage, self.last_sample) = (self.usage.max(sample.usage), Instant::now());
        if let Some(broken) = self.limit_broken() {
            self.stop(broken);
        }
        Ok(Some(Status {
            activity: sample.activity,
            since,
            has_used_cpu,
        }))
    }

    pub fn count_as_idle(&mut self, time: Duration) {
        self.idle += time;
        if self.idle > Duration::from_millis(self.limits.idle_ms) {
            self.stop(Ending::IdleLimit);
        }
    }

    /// Kills it, unless it has ended or is being killed already.
    pub fn stop(&mut self, reason: Ending) {
        if !self.has_ended() && self.broken.is_none() {
            self.broken = Some(reason);
            self.child.kill();
        }
    }

    fn limit_broken(&self) -> Option<Ending> {
        let mut files = self
            .outputs
            .iter()
            .flat_map(|path| fs::metadata(path.as_os_str()));
        if files.any(|file| file.len() > self.limits.output_bytes) {
            Some(Ending::OutputLimit)
        } else if self.usage.memory_kib > self.limits.memory_kib {
            Some(Ending::MemoryLimit)
        } else if self.usage.cpu_ms > self.limits.cpu_ms {
            Some(Ending::CpuLimit)
        } else {
            None
        }
    }

    fn ending(&self) -> Option<Ending> {
        let exit = self.exit.clone()?;
        Some(self.limit_broken().or(self.broken.clone()).unwrap_or(exit))
    }

    pub fn finish(self) -> io::Result<Run> {
        let ending = self
            .ending()
            .ok_or_else(|| io::Error::other("it has not ended"))?;
        let (stderr, stderr_cut) = self.stderr.finish()?;
        Ok(Run {
            ending,
            usage: self.usage,
            stderr,
            stderr_cut,
        })
    }
}

fn stdio(
    stream: &Stream,
    pipe: Option<impl Into<Stdio>>,
    open: fn(&OsStr) -> io::Result<File>,
) -> io::Result<Stdio> {
    Ok(match stream {
        Stream::Nothing => Stdio::null(),
        Stream::Terminal => Stdio::inherit(),
        Stream::Pipe => pipe.ok_or(io::ErrorKind::NotConnected)?.into(),
        Stream::File(path) => open(path.as_os_str())?.into(),
    })
}

/// Opened twice, since ext4 writes a file to the disk when the handle that emptied it is closed.
fn emptied(path: &OsStr) -> io::Result<File> {
    File::create(path)?;
    File::options().write(true).open(path)
}

/// Drains stderr, so that no amount of it blocks or fails a program. Keeps the start, and
/// the end, where a panic is.
struct Stderr {
    pipe: PipeReader,
    /// Kept open, so that the pipe is readable only when it holds something.
    _writer: PipeWriter,
    kept: Vec<u8>,
    cut: usize,
}

impl Stderr {
    const EACH_END: usize = 32 << 10;

    fn read_some(&mut self) -> io::Result<usize> {
        let mut chunk = [0; 16 << 10];
        let count = os::read_ready(&self.pipe, &mut chunk)?;
        self.kept.extend(&chunk[..count]);
        if self.kept.len() > 4 * Self::EACH_END {
            self.cut += self
                .kept
                .drain(Self::EACH_END..self.kept.len() - Self::EACH_END)
                .len();
        }
        Ok(count)
    }

    fn finish(mut self) -> io::Result<(String, usize)> {
        // Bounded, in case a writer lives on.
        for _ in 0..128 {
            if self.read_some()? == 0 {
                break;
            }
        }
        Ok((text::from_bytes(&self.kept), self.cut))
    }
}
