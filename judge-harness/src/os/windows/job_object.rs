//! Job objects, with which Windows limits, measures and kills a whole tree of processes.

use super::calls::{check, take_handle};
use std::io;
use std::os::windows::io::{AsRawHandle, IntoRawHandle, OwnedHandle};
use std::process;
use std::ptr::{null, null_mut};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOB_OBJECT_LIMIT_PROCESS_MEMORY,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::Threading::GetCurrentProcess;

/// The maximum number of processes that are listed for one job object. If a program starts more,
/// the memory of the extra processes is not measured.
const MOST_PROCESSES: usize = 64;

const KILLED_EXIT_CODE: u32 = 1;

/// A Windows job object: a set of processes, including every process that they start. Windows kills
/// all of them when the handle is closed. That happens when this value is dropped, and also when
/// `judge` is killed.
pub struct JobObject {
    handle: OwnedHandle,
}

/// Windows's `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with space for more than one id.
#[repr(C)]
struct ProcessIdList {
    assigned_count: u32,
    listed_count: u32,
    ids: [usize; MOST_PROCESSES],
}

impl JobObject {
    /// Creates an empty job object. `reserved_kib` limits the memory that each process may reserve.
    pub fn create(reserved_kib: Option<u64>) -> io::Result<JobObject> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        if let Some(kib) = reserved_kib {
            limits.BasicLimitInformation.LimitFlags |= JOB_OBJECT_LIMIT_PROCESS_MEMORY;
            limits.ProcessMemoryLimit = kib as usize * 1024;
        }

        // SAFETY: Both arguments may be null, and the returned handle has no other owner.
        let handle = unsafe { take_handle(CreateJobObjectW(null(), null())) }?;

        // SAFETY: The handle is open. `limits` has the type that
        // `JobObjectExtendedLimitInformation` requires, and the size argument is the size of that
        // type.
        check(unsafe {
            SetInformationJobObject(
                handle.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size_of_val(&limits) as u32,
            )
        })?;
        Ok(JobObject { handle })
    }

    pub fn add(&self, process: &process::Child) -> io::Result<()> {
        let job = self.handle.as_raw_handle();
        // SAFETY: `self` and `process` are borrowed, so both handles stay open during the call.
        check(unsafe { AssignProcessToJobObject(job, process.as_raw_handle()) })
    }

    pub fn kill_all(&self) {
        // SAFETY: `self` keeps the handle open.
        unsafe { TerminateJobObject(self.handle.as_raw_handle(), KILLED_EXIT_CODE) };
    }

    /// Returns the total CPU time of the processes, or 0 if Windows does not record that time for
    /// this job object.
    pub fn cpu_ticks(&self) -> u64 {
        let mut accounts = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: `accounts` contains only integers, and has the layout that this query requires.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut accounts) };
        (accounts.TotalKernelTime + accounts.TotalUserTime) as u64
    }

    /// Lists the processes that are still running.
    pub fn process_ids(&self) -> Vec<u32> {
        let mut list = ProcessIdList {
            assigned_count: 0,
            listed_count: 0,
            ids: [0; MOST_PROCESSES],
        };
        // SAFETY: `list` contains only integers, and has the layout that this query requires.
        unsafe { self.query(JobObjectBasicProcessIdList, &mut list) };

        let listed_ids = list.ids.iter().take(list.listed_count as usize);
        listed_ids.map(|&id| id as u32).collect()
    }

    /// Asks Windows for information about the job object, and writes it to `answer`. `class`
    /// selects the kind of information. Errors are ignored.
    ///
    /// # Safety
    /// `T` must have the layout that Windows uses for `class`, and any bytes must be a valid `T`.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, answer: &mut T) {
        let job = self.handle.as_raw_handle();
        let buffer = (answer as *mut T).cast();
        let size = size_of::<T>() as u32;
        // SAFETY: The handle is open, and `buffer` is `size` bytes long. The caller promises that
        // whatever Windows writes there is a valid `T`.
        unsafe { QueryInformationJobObject(job, class, buffer, size, null_mut()) };
    }
}

/// Puts `judge` itself into a job object for the rest of its life, so that all of its children die
/// with it.
///
/// Each program is started suspended, and is added to its own job object a moment later. If `judge`
/// were killed between those steps, the suspended program would otherwise exist forever.
pub fn contain_this_process() {
    let Ok(job) = JobObject::create(None) else {
        return;
    };

    // The handle is never closed, because closing it would kill `judge`.
    let handle = job.handle.into_raw_handle();
    // SAFETY: The job object's handle is open, and the current process's handle is always valid.
    unsafe { AssignProcessToJobObject(handle, GetCurrentProcess()) };
}
