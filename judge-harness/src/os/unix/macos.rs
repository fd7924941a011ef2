//! Looks at running programs through libproc.

use crate::os::{Activity, Sample, Usage};
use nix::libc;
use nix::unistd::Pid;
use std::{io, mem};

/// A terminal silently drops what a line has beyond this.
pub const TERMINAL_LINE_BYTES: usize = 1023;
/// Line tables stay in the object files, which the cache does not keep.
pub const DEBUG_INFO_IS_APART: bool = true;
pub const PEAK_UNITS_PER_KIB: u64 = 1024;
/// The most that the linker gives. A run's own limit ends at about 64 MiB.
pub const LINKED_STACK_KIB: Option<u64> = Some(512 << 10);
/// A new program waits for Gatekeeper's scan with about 100 KiB, and has far more once it is loaded.
const UNLOADED_KIB: u64 = 256;

/// Orphans go to launchd here, so only the process group can be killed.
pub fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

pub fn die_with_parent() -> io::Result<()> {
    Ok(())
}

pub fn can_link_statically() -> bool {
    false
}

pub fn children(_: Pid) -> Vec<Pid> {
    Vec::new()
}

/// CPU time is left to `RLIMIT_CPU`, since its unit here depends on the processor.
pub fn sample(program: Pid, _partner: Option<Pid>) -> Sample {
    let size = size_of::<libc::proc_taskinfo>() as i32;
    // SAFETY: `proc_taskinfo` is plain numbers, and `size` is its size.
    let task = unsafe {
        let mut task: libc::proc_taskinfo = mem::zeroed();
        let buffer = (&raw mut task).cast();
        libc::proc_pidinfo(program.as_raw(), libc::PROC_PIDTASKINFO, 0, buffer, size);
        task
    };
    let memory_kib = task.pti_resident_size / 1024;
    let is_working = task.pti_numrunning > 0 || (1..UNLOADED_KIB).contains(&memory_kib);
    Sample {
        usage: Usage {
            cpu_ms: 0,
            memory_kib,
        },
        activity: if is_working {
            Activity::Working
        } else {
            Activity::Unclear
        },
    }
}
