//! The small process that starts programs, holds them to their limits and cleans up after them.

use super::{Ending, Job, Limits, Run, Usage, probe};
use nix::libc;
use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::Pid;
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, PipeReader, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{mem, thread};

pub const ARGUMENT: &str = "__supervise";
pub const STDIN: &str = ".stdin";
pub const STDOUT: &str = ".stdout";

const TICK_MS: u8 = 10;
const TICK: Duration = Duration::from_millis(TICK_MS as u64);

/// Answers each job on stdin with a line on stdout, until stdin closes.
pub fn serve() -> io::Result<()> {
    // Orphans become our children, so one that leaves the process group is still found.
    #[cfg(target_os = "linux")]
    nix::sys::prctl::set_child_subreaper(true)?;
    let signals =
        Signals { child: signal_pipe(&[SIGCHLD])?, stop: signal_pipe(&[SIGINT, SIGTERM, SIGHUP])? };
    for line in io::stdin().lines() {
        let (job, folder): (Job, OsString) = serde_json::from_str(&line?)?;
        let reply = supervise(&job, Path::new(&folder), &signals).map_err(|e| e.to_string());
        io::stdout().write_all((serde_json::to_string(&reply)? + "\n").as_bytes())?;
    }
    Ok(())
}

/// Each becomes readable when its signals arrive.
struct Signals {
    child: UnixStream,
    stop: UnixStream,
}

fn signal_pipe(signals: &[i32]) -> io::Result<UnixStream> {
    let (reader, writer) = UnixStream::pair()?;
    for &signal in signals {
        signal_hook::low_level::pipe::register(signal, writer.try_clone()?)?;
    }
    Ok(reader)
}

fn supervise(job: &Job, folder: &Path, signals: &Signals) -> io::Result<Run> {
    let limits = job.limits;
    let stdout = File::create(folder.join(STDOUT))?;
    // Our end for writing stays open, so the pipe is readable only when it holds something.
    let (pipe, pipe_writer) = io::pipe()?;
    let mut command = Command::new(&job.program);
    command
        .args(&job.arguments)
        .env_clear()
        .envs(job.environment.iter().cloned())
        .current_dir(job.working_folder.as_deref().map_or(folder, Path::new))
        .process_group(0)
        .stdin(File::open(folder.join(STDIN))?)
        .stdout(stdout.try_clone()?)
        .stderr(pipe_writer);
    // SAFETY: this process has one thread, and `confine` only makes system calls.
    unsafe { command.pre_exec(move || confine(&limits)) };
    let pid = Pid::from_raw(command.spawn()?.id() as i32);

    let mut stderr = Stderr { pipe, kept: Vec::new() };
    let watched = watch(pid, &limits, &mut stderr, signals);
    kill_survivors(pid);
    let (ending, usage) = watched?;
    let ending = if stdout.metadata()?.len() > limits.output_bytes {
        Ending::OutputLimit
    } else {
        limit_broken_by(usage, &limits).unwrap_or(ending)
    };
    Ok(Run { ending, usage, stderr: stderr.finish()?, stdout: Vec::new() })
}

fn limit_broken_by(usage: Usage, limits: &Limits) -> Option<Ending> {
    if usage.memory_kib > limits.memory_kib {
        Some(Ending::MemoryLimit)
    } else {
        (usage.cpu_ms > limits.cpu_ms).then_some(Ending::CpuLimit)
    }
}

/// Runs in the child. Memory has no rlimit: it would refuse untouched pages, which judges allow.
fn confine(limits: &Limits) -> io::Result<()> {
    let set = |resource: Resource, wanted: u64| {
        let (_, ceiling) = getrlimit(resource)?;
        setrlimit(resource, wanted.min(ceiling), ceiling)
    };
    set(Resource::RLIMIT_CORE, 0)?;
    set(Resource::RLIMIT_CPU, limits.cpu_ms / 1000 + 2)?;
    set(Resource::RLIMIT_FSIZE, limits.output_bytes + 1)?;
    if let Some(stack_kib) = limits.stack_kib {
        // macOS takes whole pages only.
        set(Resource::RLIMIT_STACK, stack_kib / 16 * 16 * 1024)?;
    }
    #[cfg(target_os = "linux")]
    nix::sys::prctl::set_pdeathsig(Signal::SIGKILL)?;
    Ok(())
}

/// Waits for the program to end, and ends it when it breaks a limit.
fn watch(
    pid: Pid,
    limits: &Limits,
    stderr: &mut Stderr,
    signals: &Signals,
) -> io::Result<(Ending, Usage)> {
    let requests = io::stdin();
    let (mut seen, mut idle, mut sampled) = (Usage::default(), Duration::ZERO, Instant::now());
    let mut broken = None;
    loop {
        let sources =
            [requests.as_fd(), signals.stop.as_fd(), signals.child.as_fd(), stderr.pipe.as_fd()];
        let [judge_gone, told_to_stop, child_changed, has_stderr] = readable(sources, TICK_MS);
        if judge_gone || told_to_stop {
            return Err(io::Error::other("it was interrupted"));
        }
        if has_stderr {
            stderr.read_some()?;
        }
        if child_changed {
            (&signals.child).read_exact(&mut [0])?;
        }
        if let Some((ending, usage)) = reap(pid)? {
            return Ok((broken.unwrap_or(ending), usage.max(seen)));
        }
        if broken.is_some() || sampled.elapsed() < TICK {
            continue;
        }
        let sample = probe::sample(pid);
        seen = seen.max(sample.usage);
        if !sample.runnable {
            // Capped, since a long gap means that we were the one kept waiting.
            idle += sampled.elapsed().min(3 * TICK);
        }
        sampled = Instant::now();
        let slept_too_long = idle > Duration::from_millis(limits.idle_ms);
        broken = limit_broken_by(seen, limits).or(slept_too_long.then_some(Ending::IdleLimit));
        if broken.is_some() {
            let _ = kill(pid, Signal::SIGKILL);
        }
    }
}

fn readable<const N: usize>(sources: [std::os::fd::BorrowedFd; N], timeout_ms: u8) -> [bool; N] {
    let mut polled = sources.map(|source| PollFd::new(source, PollFlags::POLLIN));
    // An interrupted wait reports nothing, and the caller asks again.
    let _ = poll(&mut polled, timeout_ms);
    polled.map(|source| source.any() == Some(true))
}

/// `wait4`, which neither std nor nix offers, is the one call that gives one child's usage.
fn reap(pid: Pid) -> io::Result<Option<(Ending, Usage)>> {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, and both pointers outlive the call.
    let (reaped, used) = unsafe {
        let mut used: libc::rusage = mem::zeroed();
        (libc::wait4(pid.as_raw(), &mut status, libc::WNOHANG, &mut used), used)
    };
    match reaped {
        0 => return Ok(None),
        -1 => return Err(io::Error::last_os_error()),
        _ => {}
    }
    let micros = |time: libc::timeval| time.tv_sec as u64 * 1_000_000 + time.tv_usec as u64;
    let units_per_kib = if cfg!(target_os = "macos") { 1024 } else { 1 };
    let usage = Usage {
        cpu_ms: (micros(used.ru_utime) + micros(used.ru_stime)).div_ceil(1000),
        memory_kib: used.ru_maxrss as u64 / units_per_kib,
    };
    let ending = match libc::WTERMSIG(status) {
        _ if libc::WIFEXITED(status) => Ending::Exit(libc::WEXITSTATUS(status)),
        libc::SIGXCPU => Ending::CpuLimit,
        libc::SIGXFSZ => Ending::OutputLimit,
        signal => Ending::Signal(signal),
    };
    Ok(Some((ending, usage)))
}

fn kill_survivors(group: Pid) {
    let _ = killpg(group, Signal::SIGKILL);
    let deadline = Instant::now() + Duration::from_secs(5);
    // This ends with the error that says no child is left.
    while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG))
        && Instant::now() < deadline
    {
        if status == WaitStatus::StillAlive {
            for orphan in probe::children(Pid::this()) {
                let _ = kill(orphan, Signal::SIGKILL);
            }
            thread::sleep(Duration::from_millis(1));
        }
    }
}

/// Drains stderr, so that no amount of it blocks or fails a program. Keeps the start, where
/// a compiler's first error is, and the end, where a panic is.
struct Stderr {
    pipe: PipeReader,
    kept: Vec<u8>,
}

impl Stderr {
    const EACH_END: usize = 32 << 10;

    fn read_some(&mut self) -> io::Result<()> {
        let mut chunk = [0; 64 << 10];
        let count = self.pipe.read(&mut chunk)?;
        self.kept.extend(&chunk[..count]);
        if self.kept.len() > 4 * Self::EACH_END {
            self.kept.drain(Self::EACH_END..self.kept.len() - Self::EACH_END);
        }
        Ok(())
    }

    fn finish(mut self) -> io::Result<String> {
        // Bounded, in case a writer that we could not kill lives on.
        for _ in 0..32 {
            if readable([self.pipe.as_fd()], 0) == [false] {
                break;
            }
            self.read_some()?;
        }
        let chunks = self.kept.utf8_chunks();
        Ok(chunks
            .map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii()))
            .collect())
    }
}
