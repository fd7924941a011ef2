//! A program in a supervisor's care, and the rules on its limits.

use super::{Ending, Job, Limits, Run, Stream, Usage, Word};
use crate::os::{self, Activity, Child, Confinement, Events, Exit, Link};
use crate::text;

use std::fs::{self, File};
use std::io::{self, PipeReader, PipeWriter};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const TICK_MS: u8 = 10;
const TICK: Duration = Duration::from_millis(TICK_MS as u64);

pub struct Program {
    child: Child,
    limits: Limits,
    ceilings: Vec<os::Ceiling>,
    output: Option<File>,
    output_file: Option<Word>,
    stderr: Stderr,
    usage: Usage,
    idle: Duration,
    last_look: Instant,
    broken: Option<Ending>,
    exit: Option<Exit>,
}

/// What a program is doing, and the time that this look stands for.
#[derive(Clone, Copy, Default)]
pub struct Look {
    pub activity: Activity,
    pub since: Duration,
    pub has_used_cpu: bool,
}

impl Program {
    /// `pipes` are its ends of those to its partner.
    pub fn start(job: &Job, pipes: Option<&Link>) -> io::Result<Program> {
        let pipes = pipes.ok_or(io::ErrorKind::NotConnected);
        let mut command = Command::new(job.program.as_os_str());
        command.args(job.arguments.iter().map(Word::as_os_str)).current_dir(job.folder.as_os_str());
        command.env_clear().envs(
            job.environment.iter().map(|(name, value)| (name.as_os_str(), value.as_os_str())),
        );
        command.stdin(match &job.input {
            Stream::Nothing => Stdio::null(),
            Stream::Terminal => Stdio::inherit(),
            Stream::Pipe => pipes?.reader.try_clone()?.into(),
            Stream::File(path) => File::open(path.as_os_str())?.into(),
        });
        let mut output = None;
        command.stdout(match &job.output {
            Stream::Nothing => Stdio::null(),
            Stream::Terminal => Stdio::inherit(),
            Stream::Pipe => pipes?.writer.try_clone()?.into(),
            Stream::File(path) => {
                output.insert(emptied(path.as_os_str().as_ref())?).try_clone()?.into()
            }
        });
        let (pipe, writer) = os::pipe()?;
        command.stderr(if job.shows_stderr {
            Stdio::inherit()
        } else {
            writer.try_clone()?.into()
        });

        let Limits { cpu_ms, stack_kib, output_bytes, reserved_kib, .. } = job.limits;
        let on_terminal =
            job.shows_stderr || [&job.input, &job.output].contains(&&Stream::Terminal);
        let confinement = Confinement {
            cpu_ms,
            stack_kib,
            file_bytes: output_bytes + 1,
            reserved_kib,
            on_terminal,
        };
        Ok(Program {
            ceilings: os::ceilings(&confinement),
            child: Child::start(&mut command, confinement)?,
            limits: job.limits,
            output,
            output_file: job.output_file.clone(),
            stderr: Stderr { pipe, _writer: writer, kept: Vec::new() },
            usage: Usage::default(),
            idle: Duration::ZERO,
            last_look: Instant::now(),
            broken: None,
            exit: None,
        })
    }

    pub fn has_ended(&self) -> bool {
        self.exit.is_some()
    }

    /// Whether it has ended with this code, inside its limits.
    pub fn has_exited_with(&self, code: i32) -> bool {
        matches!(self.exit, Some(Exit::Code(it)) if it == code)
            && self.broken.is_none()
            && matches!(self.limit_broken(), Ok(None))
    }

    /// Returns when one of them needs tending, another pipe holds something, or a tick has passed.
    pub fn wait(
        events: &Events,
        programs: &[&Program],
        other_pipes: &[&PipeReader],
    ) -> io::Result<()> {
        let running: Vec<&Child> =
            programs.iter().filter(|it| !it.has_ended()).map(|it| &it.child).collect();
        let pipes = programs.iter().map(|it| &it.stderr.pipe).chain(other_pipes.iter().copied());
        events.wait(&running, &Vec::from_iter(pipes), TICK_MS)
    }

    /// Drains its stderr and notices its end. Once a tick, also holds it to its limits.
    pub fn tend(&mut self, partner: Option<&Program>) -> io::Result<Option<Look>> {
        self.stderr.read_some()?;
        if self.exit.is_none()
            && let Some((exit, usage)) = self.child.try_wait()?
        {
            (self.exit, self.usage) = (Some(exit), self.usage.max(usage));
        }
        if self.has_ended() || self.broken.is_some() || self.last_look.elapsed() < TICK {
            return Ok(None);
        }
        let sample = self.child.sample(partner.map(|partner| &partner.child));
        // Capped, since a long gap means that we were the one kept waiting.
        let since = self.last_look.elapsed().min(3 * TICK);
        let has_used_cpu = sample.usage.cpu_ms > self.usage.cpu_ms;
        (self.usage, self.last_look) = (self.usage.max(sample.usage), Instant::now());
        if let Some(broken) = self.limit_broken()? {
            self.stop(broken);
        }
        Ok(Some(Look { activity: sample.activity, since, has_used_cpu }))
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

    fn limit_broken(&self) -> io::Result<Option<Ending>> {
        let written = self.output.as_ref().map(File::metadata).transpose()?;
        let in_file =
            self.output_file.as_ref().and_then(|path| fs::metadata(path.as_os_str()).ok());
        Ok(
            if written.into_iter().chain(in_file).any(|file| file.len() > self.limits.output_bytes)
            {
                Some(Ending::OutputLimit)
            } else if self.usage.memory_kib > self.limits.memory_kib {
                Some(Ending::MemoryLimit)
            } else {
                (self.usage.cpu_ms > self.limits.cpu_ms).then_some(Ending::CpuLimit)
            },
        )
    }

    pub fn finish(self) -> io::Result<Run> {
        let ending = self.limit_broken()?.or(self.broken).unwrap_or(match self.exit {
            Some(Exit::Code(code)) => Ending::Exit(code),
            Some(Exit::Killed(name)) => Ending::Killed(name),
            Some(Exit::CpuLimit) => Ending::CpuLimit,
            Some(Exit::FileLimit) => Ending::OutputLimit,
            None => return Err(io::Error::other("it has not ended")),
        });
        Ok(Run {
            ending,
            usage: self.usage,
            stderr: self.stderr.finish()?,
            ceilings: self.ceilings,
        })
    }
}

/// Opened twice, since ext4 writes a file to the disk when the handle that emptied it is closed.
fn emptied(path: &Path) -> io::Result<File> {
    File::create(path)?;
    File::options().write(true).open(path)
}

/// Drains stderr, so that no amount of it blocks or fails a program. Keeps the start, where
/// a compiler's first error is, and the end, where a panic is.
struct Stderr {
    pipe: PipeReader,
    /// Kept open, so that the pipe is readable only when it holds something.
    _writer: PipeWriter,
    kept: Vec<u8>,
}

impl Stderr {
    const EACH_END: usize = 32 << 10;

    fn read_some(&mut self) -> io::Result<usize> {
        let mut chunk = [0; 16 << 10];
        let count = os::read_ready(&self.pipe, &mut chunk)?;
        self.kept.extend(&chunk[..count]);
        if self.kept.len() > 4 * Self::EACH_END {
            self.kept.drain(Self::EACH_END..self.kept.len() - Self::EACH_END);
        }
        Ok(count)
    }

    fn finish(mut self) -> io::Result<String> {
        // Bounded, in case a writer lives on.
        for _ in 0..128 {
            if self.read_some()? == 0 {
                break;
            }
        }
        Ok(text::from_bytes(&self.kept))
    }
}
