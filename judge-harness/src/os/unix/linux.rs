//! The code that is specific to Linux, where running programs are measured through `/proc`.

use crate::os::{Activity, Sample};
use nix::libc;
use nix::sys::prctl;
use nix::sys::signal::Signal;
use nix::unistd::{Pid, getpgid};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{fs, io};

/// The maximum length of a line that the user can type or paste into a terminal. The terminal
/// silently discards the rest of a longer line.
pub const TERMINAL_LINE_BYTES: usize = 4095;

/// Whether the line numbers for a backtrace are stored outside the executable.
pub const DEBUG_INFO_IS_SEPARATE: bool = false;

/// Divide `ru_maxrss` (peak memory) by this number to get KiB. Linux already reports it in KiB.
pub const PEAK_UNITS_PER_KIB: u64 = 1;

/// The largest stack size that the linker accepts. It is `None` on Linux, where the stack size is
/// set with `setrlimit` when the program starts, and not by the linker.
pub const LARGEST_LINKED_STACK_KIB: Option<u64> = None;

/// `/proc` always counts CPU time in ticks of 10 ms, even if the kernel's timer has another rate.
const MS_PER_TICK: u64 = 10;

// These constants are positions in the list that `stat_fields` returns.
const STATE_FIELD: usize = 0;
const USER_TICKS_FIELD: usize = 11;
const SYSTEM_TICKS_FIELD: usize = 12;

/// Makes this process the new parent of any descendant whose own parent dies. This process can then
/// find and kill such a descendant, even if the descendant has left its process group.
pub fn adopt_orphans() -> io::Result<()> {
    Ok(prctl::set_child_subreaper(true)?)
}

/// Asks the kernel to kill this process when its parent dies. This function runs between fork and
/// exec, so it must not allocate.
pub fn die_with_parent() -> io::Result<()> {
    Ok(prctl::set_pdeathsig(Signal::SIGKILL)?)
}

/// Returns whether the static C library `libc.a` is installed. Debian has it, but on Fedora it can
/// be missing.
pub fn can_link_statically() -> bool {
    static HAS_LIBRARY: LazyLock<bool> = LazyLock::new(|| {
        // `cc` prints an absolute path if it finds the library, and otherwise only the name.
        let answer = Command::new("cc").arg("-print-file-name=libc.a").output();
        answer.is_ok_and(|output| output.stdout.starts_with(b"/"))
    });
    *HAS_LIBRARY
}

pub fn children(pid: Pid) -> Vec<Pid> {
    // The `children` file of a thread lists only the processes that this thread started, so read
    // the file of every thread. Each id ends with a space, so the files can be concatenated.
    let numbers: String = thread_folders(pid)
        .map(|thread| read_or_empty(&thread, "children"))
        .collect();

    numbers
        .split_whitespace()
        .filter_map(|number| number.parse().ok())
        .map(Pid::from_raw)
        .collect()
}

/// Measures a program with all of its descendants, but without the processes of `partner`.
pub fn sample(program: Pid, partner: Option<Pid>) -> Sample {
    let mut sample = Sample::default();

    let mut unmeasured = program_and_its_orphans(program, partner);
    while let Some(pid) = unmeasured.pop() {
        add_process(&mut sample, pid);
        unmeasured.extend(children(pid));
    }
    sample
}

/// Lists `program`, and its orphans. An orphan is a process whose parent has died. Because of
/// [`adopt_orphans`], each orphan becomes a child of this process.
///
/// Linux does not record who started an orphan. So every orphan is assumed to belong to `program`,
/// unless the orphan is in the process group of `partner`.
fn program_and_its_orphans(program: Pid, partner: Option<Pid>) -> Vec<Pid> {
    let mut processes = children(Pid::this());
    if let Some(partner) = partner {
        // The id of the partner's process group equals the partner's own process id.
        processes.retain(|&pid| pid != partner && getpgid(Some(pid)) != Ok(partner));
    }

    if !processes.contains(&program) {
        processes.push(program);
    }
    processes
}

fn add_process(sample: &mut Sample, pid: Pid) {
    let folder = PathBuf::from(format!("/proc/{pid}"));

    sample.usage.cpu_ms += cpu_ms(&folder);

    let memory_kib = resident_kib(&folder).unwrap_or(0);
    sample.usage.memory_kib = sample.usage.memory_kib.max(memory_kib);

    for thread in thread_folders(pid) {
        sample.activity = sample.activity.max(activity(&thread));
    }
}

fn cpu_ms(process_folder: &Path) -> u64 {
    let fields = stat_fields(process_folder);
    let ticks: u64 = [USER_TICKS_FIELD, SYSTEM_TICKS_FIELD]
        .into_iter()
        .filter_map(|position| fields.get(position)?.parse::<u64>().ok())
        .sum();
    ticks * MS_PER_TICK
}

/// Reads a line such as `VmRSS:  1234 kB`.
fn resident_kib(process_folder: &Path) -> Option<u64> {
    let status = read_or_empty(process_folder, "status");
    let after_label = status.split("VmRSS:").nth(1)?;
    let number = after_label.split_whitespace().next()?;
    number.parse().ok()
}

fn activity(thread_folder: &Path) -> Activity {
    const RUNNABLE: &str = "R";
    const WAITING_FOR_DISK: &str = "D";
    const SLEEPING: &str = "S";

    let fields = stat_fields(thread_folder);
    match fields.get(STATE_FIELD).map(String::as_str) {
        Some(RUNNABLE | WAITING_FOR_DISK) => Activity::Working,
        Some(SLEEPING) => activity_of_sleeping_thread(thread_folder),
        _ => Activity::Asleep,
    }
}

fn activity_of_sleeping_thread(thread_folder: &Path) -> Activity {
    // The file starts with the number of the system call, as in `0 0x3 0x7ffd…` for `read`.
    let line = read_or_empty(thread_folder, "syscall");
    let system_call = line.split(' ').next().and_then(|word| word.parse().ok());

    match system_call {
        Some(libc::SYS_read | libc::SYS_readv | libc::SYS_write | libc::SYS_writev) => {
            Activity::OnPipe
        }
        Some(libc::SYS_nanosleep | libc::SYS_clock_nanosleep | libc::SYS_futex) => Activity::Asleep,
        _ => Activity::Unclear,
    }
}

/// The list is empty if the process has ended.
fn thread_folders(pid: Pid) -> impl Iterator<Item = PathBuf> {
    let listing = fs::read_dir(format!("/proc/{pid}/task"));
    let entries = listing.into_iter().flatten();
    entries.filter_map(Result::ok).map(|entry| entry.path())
}

/// Reads the fields that follow the program's name in a `stat` file, such as `7 (name) S 1 …`.
fn stat_fields(folder: &Path) -> Vec<String> {
    let line = read_or_empty(folder, "stat");
    // The program's name may itself contain spaces and `)`, so split at the last `)`.
    let after_name = line.rsplit(')').next().unwrap_or("");
    after_name.split_whitespace().map(str::to_owned).collect()
}

/// A missing file counts as empty, because a process may end at any moment, and its files vanish
/// with it.
fn read_or_empty(folder: &Path, name: &str) -> String {
    // The kernel cuts the name of a thread after 15 bytes, even in the middle of a letter.
    let bytes = fs::read(folder.join(name)).unwrap_or_default();
    String::from_utf8_lossy(&bytes).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::thread;

    #[test]
    fn a_thread_with_a_long_name_in_another_script_is_seen_to_work() {
        let named = thread::Builder::new().name("длинноеимя".to_owned());
        let own_activity = named.spawn(|| activity(Path::new("/proc/thread-self")));
        assert_eq!(own_activity.unwrap().join().unwrap(), Activity::Working);
    }
}
