//! Starts, measures and kills one program on Unix.

use super::{kernel, limits};
use crate::os::{Ending, Limits, ProcessGroup, Sample, Usage};
use nix::libc;
use nix::sys::signal::{Signal, kill, killpg};
use nix::unistd::{Pid, getpgid};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{io, mem};

/// The value for `Command::process_group` that puts the new process in a new process group.
pub const NEW_PROCESS_GROUP: i32 = 0;

/// A program that has been started. If the program has its own process group, dropping the `Child`
/// kills every process in that group.
pub struct Child {
    pid: Pid,
}

impl Child {
    /// Starts a program under the limits that the kernel can enforce.
    pub fn start(command: &mut Command, limits: Limits, group: ProcessGroup) -> io::Result<Child> {
        let group_id = match group {
            ProcessGroup::Own => NEW_PROCESS_GROUP,
            // This code runs in the supervisor process, so the parent process is the main `judge`
            // process.
            ProcessGroup::SharedWithJudge => getpgid(Some(Pid::parent()))?.as_raw(),
        };
        command.process_group(group_id);

        // SAFETY: The hook runs between fork and exec, where it must not allocate or take a lock.
        // `limits::apply` only makes system calls.
        unsafe { command.pre_exec(move || limits::apply(&limits)) };

        let pid = Pid::from_raw(command.spawn()?.id() as i32);
        Ok(Child { pid })
    }

    /// Measures the program and its child processes, but not the processes of `partner`.
    pub fn sample(&mut self, partner: Option<&Child>) -> Sample {
        kernel::sample(self.pid, partner.map(|partner| partner.pid))
    }

    pub fn kill(&self) {
        let _ = kill(self.pid, Signal::SIGKILL);
    }

    /// Returns `None` if the program is still running.
    pub fn try_wait(&mut self) -> io::Result<Option<(Ending, Usage)>> {
        let mut status = 0;
        // SAFETY: `rusage` contains only integers, so all zeros is a valid value.
        let mut resources: libc::rusage = unsafe { mem::zeroed() };

        // Call `libc::wait4` directly. Only that call returns the CPU time and memory of a single
        // child, and neither std nor nix wraps it.
        let pid = self.pid.as_raw();
        // SAFETY: Both pointers point to local variables that outlive the call.
        let ended_pid = unsafe { libc::wait4(pid, &mut status, libc::WNOHANG, &mut resources) };

        match ended_pid {
            0 => Ok(None),
            -1 => Err(io::Error::last_os_error()),
            _ => Ok(Some((ending_of(status), usage_of(&resources)))),
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = killpg(self.pid, Signal::SIGKILL);
    }
}

fn ending_of(status: libc::c_int) -> Ending {
    if libc::WIFEXITED(status) {
        return Ending::Exit(libc::WEXITSTATUS(status));
    }

    match libc::WTERMSIG(status) {
        libc::SIGXCPU => Ending::CpuLimit,
        libc::SIGXFSZ => Ending::OutputLimit,
        signal => {
            let name = Signal::try_from(signal).map_or("a signal", Signal::as_str);
            Ending::Killed(name.to_owned())
        }
    }
}

fn usage_of(resources: &libc::rusage) -> Usage {
    let cpu_microseconds = microseconds(resources.ru_utime) + microseconds(resources.ru_stime);
    Usage {
        cpu_ms: cpu_microseconds.div_ceil(1000),
        memory_kib: resources.ru_maxrss as u64 / kernel::PEAK_UNITS_PER_KIB,
    }
}

fn microseconds(time: libc::timeval) -> u64 {
    time.tv_sec as u64 * 1_000_000 + time.tv_usec as u64
}
