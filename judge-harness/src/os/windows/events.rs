//! Lets a supervisor on Windows wait for its programs.

use super::child::Child;
use super::job_object;
use super::pipes::holds_data;
use crate::os::Link;
use std::io::{self, PipeReader};
use std::sync::Once;
use windows_sys::Win32::Foundation::{FALSE, HANDLE};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Threading::WaitForMultipleObjects;

/// The events that wake a supervisor.
pub struct Events {
    /// The pipe that carries requests. During a run it holds data only if `judge` has cancelled
    /// the run.
    requests: PipeReader,
}

impl Events {
    /// Prepares this process to supervise programs for the requests that arrive through `link`.
    pub fn new(link: &Link) -> io::Result<Events> {
        static ONCE: Once = Once::new();
        ONCE.call_once(job_object::contain_this_process);

        // Programs inherit this mode, so a crash or a missing DLL opens no dialog.
        // SAFETY: The call takes only flags, and touches none of our memory.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };

        let requests = link.reader.try_clone()?;
        Ok(Events { requests })
    }

    /// Waits until a child has ended or the time is up. There is no wait if one of the pipes
    /// already holds data. Returns an error if the run must be given up.
    pub fn wait(
        &self,
        children: &[&Child],
        pipes: &[&PipeReader],
        timeout_ms: u8,
    ) -> io::Result<()> {
        if holds_data(&self.requests) {
            return Err(io::Error::other("it was interrupted"));
        }
        if pipes.iter().any(|pipe| holds_data(pipe)) {
            return Ok(());
        }

        let handles: Vec<HANDLE> = children.iter().map(|child| child.handle()).collect();
        let count = handles.len() as u32;
        let wait_for_all = FALSE;
        // SAFETY: `handles` holds `count` handles, and the borrowed children keep them open.
        unsafe { WaitForMultipleObjects(count, handles.as_ptr(), wait_for_all, timeout_ms.into()) };
        Ok(())
    }

    /// Does nothing, because each program's job object has already killed what the program left.
    pub fn clean_up(&self) {}
}
