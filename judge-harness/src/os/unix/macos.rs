//! The parts that are special to macOS, where running programs are measured through libproc.

use crate::os::{Activity, Sample, Usage};
use nix::libc;
use nix::unistd::Pid;
use std::{io, mem};

/// The longest line that can be typed or pasted. A terminal silently drops the rest of a line.
pub const TERMINAL_LINE_BYTES: usize = 1023;

/// Whether the line numbers for a backtrace are stored outside the executable. On macOS they stay
/// in the object files, which the build cache does not keep.
pub const DEBUG_INFO_IS_SEPARATE: bool = true;

/// macOS reports the peak memory of an ended program in bytes.
pub const PEAK_UNITS_PER_KIB: u64 = 1024;

/// The largest stack that the linker can give. The linker sets the stack size on macOS, because a
/// limit on the run cannot give more than about 64 MiB.
pub const LARGEST_LINKED_STACK_KIB: Option<u64> = Some(512 << 10);

/// A program with less memory than this has not been loaded yet. A new program holds about 100 KiB
/// while it waits for Gatekeeper's scan, and far more once it is loaded.
const SMALLEST_LOADED_KIB: u64 = 256;

/// Does nothing, because macOS gives every orphan to launchd. The supervisor can therefore kill
/// only the processes that stay in the program's process group.
pub fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

/// Does nothing, because macOS cannot tie the life of a process to its parent.
pub fn die_with_parent() -> io::Result<()> {
    Ok(())
}

/// Whether the linker has a static C library, which macOS never has.
pub fn can_link_statically() -> bool {
    false
}

/// Lists no children. The supervisor adopts no orphans on macOS, so it has none to look for.
pub fn children(_pid: Pid) -> Vec<Pid> {
    Vec::new()
}

/// Measures the memory and the activity of a program, without its descendants.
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

/// Asks libproc about a process. All fields are 0 if the call fails.
fn task_info(pid: Pid) -> libc::proc_taskinfo {
    // SAFETY: `proc_taskinfo` holds only integers, so all zeros is a valid value.
    let mut task: libc::proc_taskinfo = unsafe { mem::zeroed() };

    let buffer = (&raw mut task).cast();
    let size = size_of::<libc::proc_taskinfo>() as i32;
    // SAFETY: `buffer` points to `task`, which is `size` bytes long and outlives the call.
    unsafe { libc::proc_pidinfo(pid.as_raw(), libc::PROC_PIDTASKINFO, 0, buffer, size) };
    task
}
