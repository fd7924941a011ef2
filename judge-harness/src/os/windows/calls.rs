//! Converts the return values of the Windows API into Rust types.
//!
//! Windows keeps only the error of the latest call. So check each result at once, before any other
//! call to Windows.

use std::io;
use std::os::windows::io::{FromRawHandle, OwnedHandle};
use windows_sys::Win32::Foundation::{FALSE, FILETIME, HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::core::BOOL;

/// Windows counts time in *ticks* of 100 ns.
pub const TICKS_PER_MS: u64 = 10_000;

pub fn check(succeeded: BOOL) -> io::Result<()> {
    if succeeded == FALSE {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}

/// Takes ownership of a handle that a Windows API call has just returned. If the handle is null or
/// invalid, returns the error of that call.
///
/// # Safety
/// `handle` must be null, `INVALID_HANDLE_VALUE`, or an open handle that has no other owner.
pub unsafe fn take_handle(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() || handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }

    // SAFETY: The caller promises that any other value is an open handle with no other owner.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

pub fn ticks(time: FILETIME) -> u64 {
    (u64::from(time.dwHighDateTime) << 32) | u64::from(time.dwLowDateTime)
}
