//! The code that is specific to macOS, where running programs are measured through libproc.

use crate::os::{Activity, Sample, Usage};
use nix::libc;
use nix::unistd::Pid;
use std::{io, mem};

pub const TERMINAL_LINE_BYTES: usize = 1023;

/// On macOS, the line numbers for a backtrace stay in the object files, which the build cache does
/// not keep.
pub const DEBUG_INFO_IS_SEPARATE: bool = true;

/// macOS reports `ru_maxrss` in bytes.
pub const PEAK_UNITS_PER_KIB: u64 = 1024;

/// The largest stack size that the linker accepts. On macOS the stack size is set when the program
/// is linked, because `setrlimit` cannot give more than about 64 MiB.
pub const LARGEST_LINKED_STACK_KIB: Option<u64> = Some(512 << 10);

/// A program that uses less memory than this has not been loaded yet. A new program uses about 100
/// KiB while Gatekeeper, the security check of macOS, scans it. It uses far more after loading.
const SMALLEST_LOADED_KIB: u64 = 256;

/// Does nothing. On macOS, a process whose parent dies always becomes a child of launchd, and
/// cannot become a child of this process. So only the processes that stay in a program's process
/// group can be killed after its run.
pub fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

/// Does nothing, because macOS has no way to kill a process automatically when its parent dies.
pub fn die_with_parent() -> io::Result<()> {
    Ok(())
}

/// macOS has no static C library.
pub fn can_link_statically() -> bool {
    false
}

/// Always returns an empty list. Callers use this function to find orphaned processes that this
/// process has adopted, and macOS does not allow adopting them.
pub fn children(_pid: Pid) -> Vec<Pid> {
    Vec::new()
}

/// Measures a program's memory, and checks whether the program is running. Its child processes are
/// not included.
///
/// The CPU time is always 0, because libproc's unit of time depends on the processor.
/// `RLIMIT_CPU` stops a program that runs for too long.
pub fn sample(program: Pid, _partner: Option<Pid>) -> Sample {
    let task = task_info(program);
    let memory_kib = task.pti_resident_size / 1024;

    let has_running_thread = task.pti_numrunning > 0;
    let is_being_loaded = (1..SMALLEST_LOADED_KIB).contains(&memory_kib);
    let activity = if has_running_thread || is_being_loaded {
        Activity::Working
    } else {
        Activity::Unclear
    };

    let usage = Usage {
        cpu_ms: 0,
        memory_kib,
    };
    Sample { usage, activity }
}

/// All fields are 0 if the call fails.
fn task_info(pid: Pid) -> libc::proc_taskinfo {
    // SAFETY: `proc_taskinfo` contains only integers, so all zeros is a valid value.
    let mut task: libc::proc_taskinfo = unsafe { mem::zeroed() };

    let buffer = (&raw mut task).cast();
    let size = size_of::<libc::proc_taskinfo>() as i32;
    // SAFETY: `buffer` points to `task`, which is `size` bytes long and outlives the call.
    unsafe { libc::proc_pidinfo(pid.as_raw(), libc::PROC_PIDTASKINFO, 0, buffer, size) };
    task
}
