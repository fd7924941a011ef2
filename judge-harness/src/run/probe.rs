//! Looks at a running program. Each system has its own way.

use super::Usage;
use nix::unistd::Pid;

#[derive(Default)]
pub struct Sample {
    pub usage: Usage,
    /// Whether any thread is on a core, or waiting for one or for the disk.
    pub runnable: bool,
}

pub use system::{children, sample};

#[cfg(target_os = "linux")]
mod system {
    use super::{Pid, Sample};
    use std::fs;
    use std::path::{Path, PathBuf};

    /// /proc counts time in hundredths of a second, whatever the kernel's own tick.
    const MS_PER_TICK: u64 = 10;

    fn threads(pid: Pid) -> impl Iterator<Item = PathBuf> {
        let entries = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten();
        entries.flatten().map(|entry| entry.path())
    }

    /// A process may end at any moment, and then has no files.
    fn read(folder: &Path, file: &str) -> String {
        fs::read_to_string(folder.join(file)).unwrap_or_default()
    }

    /// The fields of `stat` after the name, which may itself hold spaces and brackets.
    fn stat(folder: &Path) -> Vec<String> {
        let line = read(folder, "stat");
        let fields = line.rsplit(')').next().unwrap_or("");
        fields.split_whitespace().map(str::to_owned).collect()
    }

    pub fn children(pid: Pid) -> Vec<Pid> {
        let lists: String = threads(pid).map(|thread| read(&thread, "children")).collect();
        let numbers = lists.split_whitespace().filter_map(|word| word.parse().ok());
        numbers.map(Pid::from_raw).collect()
    }

    /// Covers the program and its descendants: the sum of their time, the largest in memory.
    pub fn sample(program: Pid) -> Sample {
        let mut sample = Sample::default();
        let mut pending = children(Pid::this());
        if !pending.contains(&program) {
            pending.push(program);
        }
        while let Some(pid) = pending.pop() {
            let folder = PathBuf::from(format!("/proc/{pid}"));
            let user_and_system = stat(&folder).into_iter().skip(11).take(2);
            let ticks: u64 = user_and_system.filter_map(|field| field.parse::<u64>().ok()).sum();
            sample.usage.cpu_ms += ticks * MS_PER_TICK;
            let status = read(&folder, "status");
            let resident = status
                .split("VmRSS:")
                .nth(1)
                .and_then(|rest| rest.split_whitespace().next()?.parse().ok());
            sample.usage.memory_kib = sample.usage.memory_kib.max(resident.unwrap_or(0));
            sample.runnable |= threads(pid).any(|thread| {
                stat(&thread).first().is_some_and(|state| state == "R" || state == "D")
            });
            pending.extend(children(pid));
        }
        sample
    }
}

#[cfg(target_os = "macos")]
mod system {
    use super::{Pid, Sample};
    use nix::libc;
    use std::mem;

    /// Orphans go to launchd here, so only the process group can be killed.
    pub fn children(_: Pid) -> Vec<Pid> {
        Vec::new()
    }

    /// CPU time is left to `RLIMIT_CPU`, since its unit here depends on the processor.
    pub fn sample(program: Pid) -> Sample {
        let size = size_of::<libc::proc_taskinfo>() as i32;
        // SAFETY: `proc_taskinfo` is plain numbers, and `size` is its size.
        let task = unsafe {
            let mut task: libc::proc_taskinfo = mem::zeroed();
            let buffer = (&raw mut task).cast();
            libc::proc_pidinfo(program.as_raw(), libc::PROC_PIDTASKINFO, 0, buffer, size);
            task
        };
        let mut sample = Sample::default();
        sample.usage.memory_kib = task.pti_resident_size / 1024;
        sample.runnable = task.pti_numrunning > 0;
        sample
    }
}
