//! Creates pipes and checks their state, so that the caller can avoid blocking on them.

use super::calls::check;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::windows::io::{AsRawHandle, FromRawHandle};
use std::ptr::{null, null_mut};
use windows_sys::Win32::Foundation::FALSE;
use windows_sys::Win32::Storage::FileSystem::{
    FILE_TYPE_DISK, FILE_TYPE_PIPE, GetFileType, WriteFile,
};
use windows_sys::Win32::System::Pipes::{CreatePipe, PeekNamedPipe};

/// The capacity of a pipe. On Windows, `judge` cannot wait for data on a pipe, so it checks the
/// pipe at intervals. The pipe must be large enough for everything that a program writes in one
/// interval.
const PIPE_BYTES: u32 = 1 << 20;

/// Creates a pipe with a larger capacity than `std::io::pipe` gives.
pub fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let mut reader = null_mut();
    let mut writer = null_mut();
    // SAFETY: Both pointers point to local variables, and the security attributes may be null.
    check(unsafe { CreatePipe(&mut reader, &mut writer, null(), PIPE_BYTES) })?;

    // SAFETY: `CreatePipe` succeeded, so the reading handle is open and has no other owner.
    let reader = unsafe { PipeReader::from_raw_handle(reader) };
    // SAFETY: `CreatePipe` succeeded, so the writing handle is open and has no other owner.
    let writer = unsafe { PipeWriter::from_raw_handle(writer) };
    Ok((reader, writer))
}

/// Reads the bytes that are in a pipe now, without blocking. Returns 0 if the pipe is empty.
pub fn read_ready(mut pipe: &PipeReader, buffer: &mut [u8]) -> io::Result<usize> {
    if has_data(pipe) {
        pipe.read(buffer)
    } else {
        Ok(0)
    }
}

/// Returns `false` if the Windows call fails.
pub fn has_data(pipe: &PipeReader) -> bool {
    let mut available_bytes = 0;
    // SAFETY: `pipe` keeps its handle open, and `available_bytes` outlives the call. The other
    // pointers are optional, so they may be null.
    unsafe {
        PeekNamedPipe(
            pipe.as_raw_handle(),
            null_mut(),
            0,
            null_mut(),
            &mut available_bytes,
            null_mut(),
        )
    };
    available_bytes > 0
}

pub fn stdin_is_file() -> bool {
    // SAFETY: The call only looks the handle up, and reports an invalid handle as an unknown type.
    let file_type = unsafe { GetFileType(io::stdin().as_raw_handle()) };
    file_type == FILE_TYPE_DISK
}

pub fn stdout_is_closed() -> bool {
    let stdout = io::stdout().as_raw_handle();
    // SAFETY: The call only looks the handle up, and reports an invalid handle as an unknown type.
    let file_type = unsafe { GetFileType(stdout) };
    if file_type != FILE_TYPE_PIPE {
        return false;
    }

    // Test the pipe by writing zero bytes. Even that write fails if the reading end is closed.
    let buffer = [0];
    let mut written = 0;
    // SAFETY: The length is 0, so no byte is read from `buffer`. `written` outlives the call.
    let succeeded = unsafe { WriteFile(stdout, buffer.as_ptr(), 0, &mut written, null_mut()) };
    succeeded == FALSE
}
