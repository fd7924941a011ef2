//! The supervisor as a thread. Peak memory is not inherited here, and a job object kills its
//! programs when `judge` ends in any way, so it needs no process of its own.

use super::{Child, checked};
use crate::os::Link;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::windows::io::{AsRawHandle, FromRawHandle};
use std::path::Path;
use std::ptr::{null, null_mut};
use std::sync::Once;
use std::thread;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Pipes::{CreatePipe, PeekNamedPipe};
use windows_sys::Win32::System::Threading::WaitForMultipleObjects;

/// A pipe cannot be waited on, so it must hold what a program writes in one tick.
const PIPE_BYTES: u32 = 1 << 20;

pub struct Supervisor;

impl Supervisor {
    pub fn start(
        _judge: &Path,
        link: Link,
        serve: fn(Link) -> io::Result<()>,
    ) -> io::Result<Supervisor> {
        thread::Builder::new()
            .spawn(move || serve(link))
            .map(|_| Supervisor)
    }
}

pub fn supervisor_link() -> Option<Link> {
    None
}

pub struct Events {
    requests: PipeReader,
}

impl Events {
    pub fn new(link: &Link) -> io::Result<Events> {
        static CONTAINED: Once = Once::new();
        CONTAINED.call_once(super::child::contain_all_children);
        // Programs inherit this, so that a crash or a missing DLL opens no dialog.
        // SAFETY: it takes no pointer.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        Ok(Events {
            requests: link.reader.try_clone()?,
        })
    }

    /// Returns when a child has ended, a pipe holds something, or the time is up.
    pub fn wait(
        &self,
        children: &[&Child],
        pipes: &[&PipeReader],
        timeout_ms: u8,
    ) -> io::Result<()> {
        if available(&self.requests) > 0 {
            return Err(io::Error::other("it was interrupted"));
        }
        if pipes.iter().all(|pipe| available(pipe) == 0) {
            let handles: Vec<_> = children
                .iter()
                .map(|child| child.process.as_raw_handle())
                .collect();
            // SAFETY: the handles are open, and the count is theirs.
            unsafe {
                WaitForMultipleObjects(handles.len() as u32, handles.as_ptr(), 0, timeout_ms.into())
            };
        }
        Ok(())
    }

    /// Each program's job has done this already.
    pub fn clean_up(&self) {}
}

pub fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let (mut reader, mut writer) = (null_mut(), null_mut());
    // SAFETY: on success both handles are new, and ours alone.
    unsafe {
        checked(CreatePipe(&mut reader, &mut writer, null(), PIPE_BYTES))?;
        Ok((
            PipeReader::from_raw_handle(reader),
            PipeWriter::from_raw_handle(writer),
        ))
    }
}

/// Reads what a pipe holds now, which may be nothing.
pub fn read_ready(mut pipe: &PipeReader, buffer: &mut [u8]) -> io::Result<usize> {
    if available(pipe) == 0 {
        Ok(0)
    } else {
        pipe.read(buffer)
    }
}

fn available(pipe: &PipeReader) -> u32 {
    let mut bytes = 0;
    // SAFETY: the handle is open, and `bytes` outlives the call. It stays 0 if that fails.
    unsafe {
        PeekNamedPipe(
            pipe.as_raw_handle(),
            null_mut(),
            0,
            null_mut(),
            &mut bytes,
            null_mut(),
        )
    };
    bytes
}
