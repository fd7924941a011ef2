//! A started program, with whatever it starts in turn.

use super::{kernel, limits};
use crate::os::{Ending, Limits, Sample, Usage};
use nix::libc;
use nix::sys::signal::{Signal, kill, killpg};
use nix::unistd::{Pid, getpgid};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{io, mem};

pub struct Child(Pid);

impl Child {
    pub fn start(command: &mut Command, limits: Limits, on_terminal: bool) -> io::Result<Child> {
        // Only `judge`'s own group may use the terminal, and it gets the Ctrl-C.
        let group = if on_terminal {
            getpgid(Some(Pid::parent()))?.as_raw()
        } else {
            0
        };
        command.process_group(group);
        // SAFETY: `apply` only makes system calls.
        unsafe { command.pre_exec(move || limits::apply(&limits)) };
        Ok(Child(Pid::from_raw(command.spawn()?.id() as i32)))
    }

    /// `partner` is the one other program that may be running.
    pub fn sample(&mut self, partner: Option<&Child>) -> Sample {
        kernel::sample(self.0, partner.map(|partner| partner.0))
    }

    pub fn kill(&self) {
        let _ = kill(self.0, Signal::SIGKILL);
    }

    /// `wait4`, which neither std nor nix offers, is the one call that gives one child's usage.
    pub fn try_wait(&mut self) -> io::Result<Option<(Ending, Usage)>> {
        let mut status = 0;
        // SAFETY: `rusage` is plain numbers, and both pointers outlive the call.
        let (reaped, used) = unsafe {
            let mut used: libc::rusage = mem::zeroed();
            (
                libc::wait4(self.0.as_raw(), &mut status, libc::WNOHANG, &mut used),
                used,
            )
        };
        match reaped {
            0 => return Ok(None),
            -1 => return Err(io::Error::last_os_error()),
            _ => {}
        }
        let micros = |time: libc::timeval| time.tv_sec as u64 * 1_000_000 + time.tv_usec as u64;
        let usage = Usage {
            cpu_ms: (micros(used.ru_utime) + micros(used.ru_stime)).div_ceil(1000),
            memory_kib: used.ru_maxrss as u64 / kernel::PEAK_UNITS_PER_KIB,
        };
        let exit = match libc::WTERMSIG(status) {
            _ if libc::WIFEXITED(status) => Ending::Exit(libc::WEXITSTATUS(status)),
            libc::SIGXCPU => Ending::CpuLimit,
            libc::SIGXFSZ => Ending::OutputLimit,
            signal => Ending::Killed(
                Signal::try_from(signal)
                    .map_or("a signal", Signal::as_str)
                    .into(),
            ),
        };
        Ok(Some((exit, usage)))
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = killpg(self.0, Signal::SIGKILL);
    }
}
