//! Waits for running programs on Windows.

use super::child::Child;
use super::job_object;
use super::pipes::has_data;
use crate::os::Link;
use std::io::{self, PipeReader};
use std::sync::Once;
use windows_sys::Win32::Foundation::{FALSE, HANDLE};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Threading::WaitForMultipleObjects;

pub struct Events {
    /// The pipe on which `judge` sends requests. During a run, it contains data only if `judge` has
    /// cancelled the run.
    requests: PipeReader,
}

impl Events {
    /// Makes sure that the programs which this process starts will end with it, and will open
    /// no dialog boxes.
    pub fn new(link: &Link) -> io::Result<Events> {
        static ONCE: Once = Once::new();
        ONCE.call_once(job_object::contain_this_process);

        // Child processes inherit this error mode, so Windows opens no dialog box when a program
        // crashes or a DLL is missing.
        // SAFETY: The call takes only flags, and no pointers.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };

        let requests = link.reader.try_clone()?;
        Ok(Events { requests })
    }

    /// Waits until one of `children` ends, or `timeout_ms` has passed. Returns at once if one of
    /// `pipes` already contains data. Returns an error if `judge` has cancelled the run.
    pub fn wait(
        &self,
        children: &[&Child],
        pipes: &[&PipeReader],
        timeout_ms: u8,
    ) -> io::Result<()> {
        if has_data(&self.requests) {
            return Err(io::Error::other("the run was interrupted"));
        }
        if pipes.iter().any(|pipe| has_data(pipe)) {
            return Ok(());
        }

        let handles: Vec<HANDLE> = children.iter().map(|child| child.handle()).collect();
        let count = handles.len() as u32;
        let wait_for_all = FALSE;
        // SAFETY: `handles` contains `count` handles, and the borrowed children keep them open.
        unsafe { WaitForMultipleObjects(count, handles.as_ptr(), wait_for_all, timeout_ms.into()) };
        Ok(())
    }

    /// Does nothing. On Windows, a program's remaining child processes have already been killed
    /// through its job object.
    pub fn clean_up(&self) {}
}
