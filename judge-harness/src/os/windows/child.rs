//! Starts, measures and kills one program on Windows.

use super::calls::{TICKS_PER_MS, take_handle, ticks};
use super::job_object::JobObject;
use super::progress::Progress;
use crate::os::{Activity, Ending, Limits, ProcessGroup, Sample, Usage};
use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{self, Command};
use std::ptr::null_mut;
use windows_sys::Win32::Foundation::{self as status, FALSE, FILETIME, HANDLE};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, GetThreadIOPendingFlag, GetThreadTimes,
    OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION, ResumeThread, THREAD_QUERY_INFORMATION,
    THREAD_SUSPEND_RESUME,
};

/// A program that has been started. Dropping the `Child` kills the program and every process that
/// the program has started.
pub struct Child {
    process: process::Child,
    job: JobObject,
    main_thread: OwnedHandle,
    progress: Progress,
}

impl Child {
    pub fn start(command: &mut Command, limits: Limits, group: ProcessGroup) -> io::Result<Child> {
        let job = JobObject::create(limits.reserved_kib)?;

        // Start the program suspended, so that it is added to the job object before it can start
        // child processes.
        let flags = match group {
            ProcessGroup::Own => CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP,
            ProcessGroup::SharedWithJudge => CREATE_SUSPENDED,
        };
        let mut process = command.creation_flags(flags).spawn()?;

        let main_thread = match job.add(&process).and_then(|()| resume(&process)) {
            Ok(thread) => thread,
            Err(error) => {
                let _ = process.kill();
                return Err(error);
            }
        };

        Ok(Child {
            process,
            job,
            main_thread,
            progress: Progress::start(),
        })
    }

    /// `_partner` is not needed, because each program has its own job object.
    pub fn sample(&mut self, _partner: Option<&Child>) -> Sample {
        self.progress.update(self.cpu_ticks());

        let activity = if self.progress.is_working() {
            Activity::Working
        } else if self.main_thread_waits_for_io() {
            Activity::OnPipe
        } else {
            Activity::Unclear
        };

        Sample {
            usage: self.usage(),
            activity,
        }
    }

    pub fn kill(&self) {
        self.job.kill_all();
    }

    /// Returns `None` if the program is still running. Once the program has ended, any processes
    /// that it left behind are killed.
    pub fn try_wait(&mut self) -> io::Result<Option<(Ending, Usage)>> {
        let Some(status) = self.process.try_wait()? else {
            return Ok(None);
        };

        let usage = self.usage();
        self.kill();

        let ending = ending_of(status.code().unwrap_or(1));
        Ok(Some((ending, usage)))
    }

    /// The handle stays open until this `Child` is dropped.
    pub(super) fn handle(&self) -> HANDLE {
        self.process.as_raw_handle()
    }

    fn usage(&self) -> Usage {
        let memory_kib = self.largest_peak_kib();
        let cpu_ms = self.cpu_ticks().div_ceil(TICKS_PER_MS);
        Usage { cpu_ms, memory_kib }
    }

    fn largest_peak_kib(&self) -> u64 {
        let running_ids = self.job.process_ids();

        // Measure the main process through its own handle, because the job object no longer lists
        // it after it has ended.
        let mut largest_kib = peak_kib(&self.process);
        for id in running_ids {
            if let Ok(process) = open_process(id) {
                largest_kib = largest_kib.max(peak_kib(&process));
            }
        }
        largest_kib
    }

    /// The job object normally reports the total for all threads, but some job objects report 0. So
    /// the result is at least the CPU time of the main thread.
    fn cpu_ticks(&self) -> u64 {
        let job_ticks = self.job.cpu_ticks();
        job_ticks.max(self.main_thread_cpu_ticks())
    }

    fn main_thread_cpu_ticks(&self) -> u64 {
        let mut created = FILETIME::default();
        let mut ended = FILETIME::default();
        let mut kernel_time = FILETIME::default();
        let mut user_time = FILETIME::default();
        // SAFETY: `self` keeps the thread's handle open, and all four times outlive the call.
        unsafe {
            GetThreadTimes(
                self.main_thread.as_raw_handle(),
                &mut created,
                &mut ended,
                &mut kernel_time,
                &mut user_time,
            )
        };
        ticks(kernel_time) + ticks(user_time)
    }

    fn main_thread_waits_for_io(&self) -> bool {
        let mut is_pending = FALSE;
        // SAFETY: `self` keeps the thread's handle open, and `is_pending` outlives the call.
        unsafe { GetThreadIOPendingFlag(self.main_thread.as_raw_handle(), &mut is_pending) };
        is_pending != FALSE
    }
}

/// Resumes a process that was started suspended, and returns the handle of its main thread.
fn resume(process: &process::Child) -> io::Result<OwnedHandle> {
    const FAILED: u32 = u32::MAX;

    let thread = open_first_thread(process)?;
    // SAFETY: `thread` keeps its handle open.
    if unsafe { ResumeThread(thread.as_raw_handle()) } == FAILED {
        return Err(io::Error::last_os_error());
    }
    Ok(thread)
}

#[link(name = "ntdll", kind = "raw-dylib")]
unsafe extern "system" {
    /// Opens the thread of `process` that follows `after`, or the first thread if `after` is null.
    /// This function is undocumented. It is used because the documented alternative has to list
    /// every thread on the machine.
    fn NtGetNextThread(
        process: HANDLE,
        after: HANDLE,
        access: u32,
        attributes: u32,
        flags: u32,
        thread: *mut HANDLE,
    ) -> i32;
}

/// Opens the main thread of a process that was started suspended. `std::process::Child` does not
/// give access to that thread.
fn open_first_thread(process: &process::Child) -> io::Result<OwnedHandle> {
    let process = process.as_raw_handle();
    let access = THREAD_SUSPEND_RESUME | THREAD_QUERY_INFORMATION;

    let mut thread = null_mut();
    // SAFETY: The borrowed process keeps its handle open, and `thread` outlives the call.
    unsafe { NtGetNextThread(process, null_mut(), access, 0, 0, &mut thread) };

    // SAFETY: `thread` is a new handle with no other owner, or is still null if the call failed.
    unsafe { take_handle(thread) }
}

/// Opens a process with just enough rights to measure it.
fn open_process(id: u32) -> io::Result<OwnedHandle> {
    let inherit = FALSE;
    // SAFETY: The call takes no pointer, and the returned handle has no other owner.
    unsafe { take_handle(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, inherit, id)) }
}

/// Returns the peak memory of a process, or 0 if the Windows call fails.
fn peak_kib(process: &impl AsRawHandle) -> u64 {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: The borrowed process keeps its handle open, and `counters` is `size` bytes long.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters.PeakWorkingSetSize as u64 / 1024
}

/// When a program crashes, Windows uses the code of the exception as the exit code.
fn ending_of(code: i32) -> Ending {
    if let Some(name) = exception_name(code) {
        Ending::Killed(name.to_owned())
    } else if is_exception(code) {
        Ending::Killed(format!("exception {code:#010X}"))
    } else {
        Ending::Exit(code)
    }
}

fn exception_name(code: i32) -> Option<&'static str> {
    match code {
        status::STATUS_STACK_OVERFLOW => Some("a stack overflow"),
        status::STATUS_ACCESS_VIOLATION => Some("an access violation"),
        status::STATUS_STACK_BUFFER_OVERRUN => Some("an abort"),
        status::STATUS_ILLEGAL_INSTRUCTION => Some("an illegal instruction"),
        status::STATUS_INTEGER_DIVIDE_BY_ZERO => Some("a division by zero"),
        status::STATUS_HEAP_CORRUPTION => Some("a corrupted heap"),
        status::STATUS_DLL_NOT_FOUND => Some("a missing DLL"),
        status::STATUS_CONTROL_C_EXIT => Some("Ctrl-C"),
        _ => None,
    }
}

/// Windows's own error codes have the form `0xCxxxxxxx`.
fn is_exception(code: i32) -> bool {
    let first_hex_digit = code as u32 >> 28;
    first_hex_digit == 0xC
}
