//! Looks at running programs through /proc.

use crate::os::{Activity, Sample};
use nix::libc;
use nix::sys::prctl;
use nix::sys::signal::Signal;
use nix::unistd::{Pid, getpgid};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{fs, io};

/// A terminal silently drops what a line has beyond this.
pub const TERMINAL_LINE_BYTES: usize = 4095;
pub const DEBUG_INFO_IS_APART: bool = false;
pub const PEAK_UNITS_PER_KIB: u64 = 1;
/// A run's own limit gives any stack.
pub const LINKED_STACK_KIB: Option<u64> = None;
/// /proc counts time in hundredths of a second, whatever the kernel's own tick.
const MS_PER_TICK: u64 = 10;

/// Orphans become our children, so one that leaves its process group is still found.
pub fn adopt_orphans() -> io::Result<()> {
    Ok(prctl::set_child_subreaper(true)?)
}

pub fn die_with_parent() -> io::Result<()> {
    Ok(prctl::set_pdeathsig(Signal::SIGKILL)?)
}

/// Whether the linker has a static C library, as Debian's does and Fedora's may not.
pub fn can_link_statically() -> bool {
    static HAS_LIBRARY: LazyLock<bool> = LazyLock::new(|| {
        let found = Command::new("cc").arg("-print-file-name=libc.a").output();
        found.is_ok_and(|output| output.stdout.starts_with(b"/"))
    });
    *HAS_LIBRARY
}

pub fn children(pid: Pid) -> Vec<Pid> {
    let lists: String = threads(pid)
        .map(|thread| read(&thread, "children"))
        .collect();
    let numbers = lists
        .split_whitespace()
        .filter_map(|word| word.parse().ok());
    numbers.map(Pid::from_raw).collect()
}

/// Orphans count for the program, unless they are in its partner's process group.
pub fn sample(program: Pid, partner: Option<Pid>) -> Sample {
    let mut sample = Sample::default();
    let mut pending = children(Pid::this());
    pending.retain(|&pid| {
        partner.is_none_or(|partner| pid != partner && getpgid(Some(pid)) != Ok(partner))
    });
    if !pending.contains(&program) {
        pending.push(program);
    }
    while let Some(pid) = pending.pop() {
        let folder = PathBuf::from(format!("/proc/{pid}"));
        let user_and_system = stat(&folder).into_iter().skip(11).take(2);
        let ticks: u64 = user_and_system
            .filter_map(|field| field.parse::<u64>().ok())
            .sum();
        sample.usage.cpu_ms += ticks * MS_PER_TICK;
        sample.usage.memory_kib = sample
            .usage
            .memory_kib
            .max(resident_kib(&folder).unwrap_or(0));
        sample.activity = threads(pid)
            .map(activity)
            .fold(sample.activity, Activity::max);
        pending.extend(children(pid));
    }
    sample
}

fn resident_kib(process: &Path) -> Option<u64> {
    read(process, "status")
        .split("VmRSS:")
        .nth(1)?
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}

fn activity(thread: PathBuf) -> Activity {
    match stat(&thread).first().map(String::as_str) {
        Some("R" | "D") => Activity::Working,
        Some("S") => {
            match read(&thread, "syscall")
                .split(' ')
                .next()
                .and_then(|number| number.parse().ok())
            {
                Some(libc::SYS_read | libc::SYS_readv | libc::SYS_write | libc::SYS_writev) => {
                    Activity::OnPipe
                }
                Some(libc::SYS_nanosleep | libc::SYS_clock_nanosleep | libc::SYS_futex) => {
                    Activity::Asleep
                }
                _ => Activity::Unclear,
            }
        }
        _ => Activity::Asleep,
    }
}

fn threads(pid: Pid) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(format!("/proc/{pid}/task"))
        .into_iter()
        .flatten();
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
