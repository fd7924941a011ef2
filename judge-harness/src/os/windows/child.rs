//! A started program in a job object, which holds whatever it starts in turn.

use super::checked;
use crate::os::{Activity, Ending, Limits, Sample, Usage};
use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, IntoRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{self, Command};
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};
use windows_sys::Win32::Foundation::{self as status, FILETIME, HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::*;

/// Times are counted in units of 100 ns.
const UNITS_PER_MS: u64 = 10_000;
/// CPU time is charged every 16 ms or so, and this long without any means a wait.
const STILL: Duration = Duration::from_millis(100);
/// On a machine with no idle core, a thread that wants one gets it within about this.
const STARVED: Duration = Duration::from_secs(4);
/// A job with more processes than this is measured by these alone.
const MOST_PROCESSES: usize = 64;

pub struct Child {
    pub(super) process: process::Child,
    job: OwnedHandle,
    main_thread: OwnedHandle,
    /// Its CPU time when that last grew, the moment, and the machine's idle time then.
    progress: (u64, Instant, u64),
}

impl Child {
    /// It starts suspended, so that it is in its job before it can start anything.
    pub fn start(command: &mut Command, limits: Limits, on_terminal: bool) -> io::Result<Child> {
        let job = create_job(limits.reserved_kib)?;
        // A group of its own gets no Ctrl-C, which would look like a crash.
        let group = if on_terminal {
            0
        } else {
            CREATE_NEW_PROCESS_GROUP
        };
        let mut process = command.creation_flags(CREATE_SUSPENDED | group).spawn()?;
        // SAFETY: both handles are open.
        let assigned = checked(unsafe {
            AssignProcessToJobObject(job.as_raw_handle(), process.as_raw_handle())
        });
        let main_thread = assigned
            .and_then(|()| resume(process.as_raw_handle()))
            .inspect_err(|_| drop(process.kill()))?;
        Ok(Child {
            process,
            job,
            main_thread,
            progress: (0, Instant::now(), machine_idle_time()),
        })
    }

    pub fn sample(&mut self, _partner: Option<&Child>) -> Sample {
        let (cpu, idle) = (self.cpu_time(), machine_idle_time());
        if cpu > self.progress.0 {
            self.progress = (cpu, Instant::now(), idle);
        }
        // With a core to spare, a program that does not run is not waiting for one.
        let had_a_core =
            idle.saturating_sub(self.progress.2) > STILL.as_millis() as u64 * UNITS_PER_MS / 2;
        let mut is_in_io = 0;
        // SAFETY: the handle is open, and the flag outlives the call.
        unsafe { GetThreadIOPendingFlag(self.main_thread.as_raw_handle(), &mut is_in_io) };
        let activity = match self.progress.1.elapsed() {
            still if still < if had_a_core { STILL } else { STARVED } => Activity::Working,
            _ if is_in_io != 0 => Activity::OnPipe,
            _ => Activity::Unclear,
        };
        Sample {
            usage: self.usage(),
            activity,
        }
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
    }

    pub fn try_wait(&mut self) -> io::Result<Option<(Ending, Usage)>> {
        let Some(status) = self.process.try_wait()? else {
            return Ok(None);
        };
        let usage = self.usage();
        self.kill();
        Ok(Some((exit(status.code().unwrap_or(1)), usage)))
    }

    fn usage(&self) -> Usage {
        let others = self.process_ids().into_iter().filter_map(|id| {
            // SAFETY: it takes no pointer, and the handle is new.
            unsafe { owned(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id as u32)) }.ok()
        });
        let peaks = others.map(|process| peak_kib(process.as_raw_handle()));
        let memory_kib = peaks.fold(peak_kib(self.process.as_raw_handle()), u64::max);
        Usage {
            cpu_ms: self.cpu_time().div_ceil(UNITS_PER_MS),
            memory_kib,
        }
    }

    /// The job counts all threads. The main one is asked too, as not every job keeps accounts.
    fn cpu_time(&self) -> u64 {
        let mut accounts = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        self.query(JobObjectBasicAccountingInformation, &mut accounts);
        let [mut created, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
        // SAFETY: the handle is open, and the times outlive the call.
        unsafe {
            GetThreadTimes(
                self.main_thread.as_raw_handle(),
                &mut created,
                &mut ended,
                &mut kernel,
                &mut user,
            )
        };
        (units(kernel) + units(user))
            .max((accounts.TotalKernelTime + accounts.TotalUserTime) as u64)
    }

    fn process_ids(&self) -> Vec<usize> {
        #[repr(C)]
        struct List {
            assigned: u32,
            listed: u32,
            ids: [usize; MOST_PROCESSES],
        }
        let mut list = List {
            assigned: 0,
            listed: 0,
            ids: [0; MOST_PROCESSES],
        };
        self.query(JobObjectBasicProcessIdList, &mut list);
        list.ids.into_iter().take(list.listed as usize).collect()
    }

    fn query<T>(&self, class: JOBOBJECTINFOCLASS, answer: &mut T) {
        let (job, size) = (self.job.as_raw_handle(), size_of::<T>() as u32);
        // SAFETY: each caller's `T` is plain numbers, and `size` is its size.
        unsafe {
            QueryInformationJobObject(job, class, (answer as *mut T).cast(), size, null_mut())
        };
    }
}

/// Puts `judge` itself into a job, for good. Else a kill between starting a program and giving it
/// a job of its own would leave it suspended for ever.
pub(super) fn contain_all_children() {
    if let Ok(job) = create_job(None) {
        // SAFETY: both handles are open.
        unsafe { AssignProcessToJobObject(job.into_raw_handle(), GetCurrentProcess()) };
    }
}

/// Its programs die when its handle closes, as that does when `judge` is killed.
fn create_job(reserved_kib: Option<u64>) -> io::Result<OwnedHandle> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    if let Some(kib) = reserved_kib {
        limits.BasicLimitInformation.LimitFlags |= JOB_OBJECT_LIMIT_PROCESS_MEMORY;
        limits.ProcessMemoryLimit = kib as usize * 1024;
    }
    let (class, size) = (
        JobObjectExtendedLimitInformation,
        size_of_val(&limits) as u32,
    );
    // SAFETY: the handle is new, and `size` is the size of `limits`.
    unsafe {
        let job = owned(CreateJobObjectW(null(), null()))?;
        checked(SetInformationJobObject(
            job.as_raw_handle(),
            class,
            (&raw const limits).cast(),
            size,
        ))?;
        Ok(job)
    }
}

#[link(name = "ntdll", kind = "raw-dylib")]
unsafe extern "system" {
    /// The documented way to a process's threads lists those of the whole machine.
    fn NtGetNextThread(
        process: HANDLE,
        after: HANDLE,
        access: u32,
        attributes: u32,
        flags: u32,
        thread: *mut HANDLE,
    ) -> i32;
}

/// Lets a suspended process run, and returns its one thread, which std does not hand out.
fn resume(process: HANDLE) -> io::Result<OwnedHandle> {
    let (access, mut thread) = (THREAD_SUSPEND_RESUME | THREAD_QUERY_INFORMATION, null_mut());
    // SAFETY: `process` is open, and `thread` is new, or stays null.
    unsafe {
        NtGetNextThread(process, null_mut(), access, 0, 0, &mut thread);
        let thread = owned(thread)?;
        checked((ResumeThread(thread.as_raw_handle()) != u32::MAX).into())?;
        Ok(thread)
    }
}

/// # Safety
/// `handle` is what a call has just returned, and has no other owner.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    checked((!handle.is_null() && handle != INVALID_HANDLE_VALUE).into())?;
    // SAFETY: as the caller promises.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn peak_kib(process: HANDLE) -> u64 {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the size is that of `counters`, which stay 0 if the call fails.
    unsafe { K32GetProcessMemoryInfo(process, &mut counters, size_of_val(&counters) as u32) };
    counters.PeakWorkingSetSize as u64 / 1024
}

fn machine_idle_time() -> u64 {
    let mut idle = FILETIME::default();
    // SAFETY: `idle` outlives the call, and the other two are optional.
    unsafe { GetSystemTimes(&mut idle, null_mut(), null_mut()) };
    units(idle)
}

fn units(time: FILETIME) -> u64 {
    u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime)
}

fn exit(code: i32) -> Ending {
    Ending::Killed(match code {
        status::STATUS_STACK_OVERFLOW => "a stack overflow".to_owned(),
        status::STATUS_ACCESS_VIOLATION => "an access violation".to_owned(),
        status::STATUS_STACK_BUFFER_OVERRUN => "an abort".to_owned(),
        status::STATUS_ILLEGAL_INSTRUCTION => "an illegal instruction".to_owned(),
        status::STATUS_INTEGER_DIVIDE_BY_ZERO => "a division by zero".to_owned(),
        status::STATUS_HEAP_CORRUPTION => "a corrupted heap".to_owned(),
        status::STATUS_DLL_NOT_FOUND => "a missing DLL".to_owned(),
        status::STATUS_CONTROL_C_EXIT => "Ctrl-C".to_owned(),
        _ if code as u32 >> 28 == 0xC => format!("exception {code:#010X}"),
        _ => return Ending::Exit(code),
    })
}
