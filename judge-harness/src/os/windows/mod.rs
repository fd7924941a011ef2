//! Windows.

mod child;
mod supervisor;

pub use child::Child;
pub use supervisor::{Events, Supervisor, pipe, read_ready, supervisor_link};

use super::{Limits, Resource};
use std::fs::{File, Metadata};
use std::os::windows::fs::{MetadataExt, OpenOptionsExt};
use std::os::windows::io::AsRawHandle;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{io, ptr, thread};
use windows_sys::Win32::Foundation::{ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_DELETE_ON_CLOSE, FILE_TYPE_PIPE, GetFileType, WriteFile,
};

/// The keys that end what is typed.
pub const END_OF_INPUT: &str = "Ctrl-Z and Enter";
/// A console takes no more in one line.
pub const TERMINAL_LINE_BYTES: usize = 4094;
/// Line tables are in a file beside the executable, which the cache does not keep.
pub const DEBUG_INFO_IS_APART: bool = true;
/// `python3` is often only an advertisement for the Store.
pub const PYTHON_NAMES: &[&str] = &["python", "py", "python3"];
/// What any program needs in its environment.
pub const PROGRAM_VARIABLES: &[&str] = &["SYSTEMROOT", "SYSTEMDRIVE", "TEMP", "TMP"];
/// What a compiler cannot work without, apart from its own variables. Most lead to the linker.
pub const TOOL_VARIABLES: &[&str] = &[
    "PATH",
    "PATHEXT",
    "SYSTEMROOT",
    "SYSTEMDRIVE",
    "WINDIR",
    "COMSPEC",
    "TEMP",
    "TMP",
    "USERPROFILE",
    "PROGRAMFILES",
    "PROGRAMFILES(X86)",
    "PROGRAMDATA",
    "LIB",
    "VCINSTALLDIR",
    "VSINSTALLDIR",
    "VCTOOLSINSTALLDIR",
    "VSCMD_ARG_TGT_ARCH",
];

const PAUSE: Duration = Duration::from_millis(10);
const RETRIES: usize = 100;

/// Held until it is dropped, or its process is killed.
pub type Lock = Option<File>;

/// Waits for sole use of a folder. Windows locks no folders, so a hidden file stands in.
pub fn lock(folder: &Path) -> io::Result<Lock> {
    loop {
        match retry(|| open_alone(folder)) {
            Err(error) if is(&error, ERROR_SHARING_VIOLATION) => {}
            // Nobody can change a read-only folder, so it needs no lock.
            Err(error) if is(&error, ERROR_ACCESS_DENIED) => return Ok(None),
            opened => return opened.map(Some),
        }
    }
}

pub fn is_unlocked(folder: &Path) -> bool {
    open_alone(folder).is_ok()
}

fn open_alone(folder: &Path) -> io::Result<File> {
    let mut options = File::options();
    options
        .write(true)
        .create(true)
        .share_mode(0)
        .custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    // It is deleted in the end, so no file of the user's may have its name.
    options.open(folder.join(".judge-8f3a61c2.lock"))
}

fn is(error: &io::Error, code: u32) -> bool {
    error.raw_os_error() == Some(code as i32)
}

/// A file that an editor or a virus scanner holds open cannot be replaced or moved for a moment.
pub fn retry<T>(mut action: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for _ in 0..RETRIES {
        match action() {
            Err(error)
                if is(&error, ERROR_SHARING_VIOLATION) || is(&error, ERROR_ACCESS_DENIED) =>
            {
                thread::sleep(PAUSE)
            }
            done => return done,
        }
    }
    action()
}

/// A new file takes its folder's permissions here.
pub fn make_ordinary(_builder: &mut tempfile::Builder, _is_folder: bool) {}

/// Changes whenever the file does.
pub fn stamp(file: &Metadata) -> [u64; 4] {
    [
        file.file_size(),
        file.last_write_time(),
        file.creation_time(),
        0,
    ]
}

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn is_executable(file: &Metadata) -> bool {
    file.is_file()
}

/// Writing nothing to a pipe fails once its reader has gone.
pub fn stdout_is_closed() -> bool {
    let (stdout, mut written) = (io::stdout().as_raw_handle(), 0);
    // SAFETY: no byte is read from the buffer, and `written` outlives the call.
    unsafe {
        GetFileType(stdout) == FILE_TYPE_PIPE
            && WriteFile(stdout, [0].as_ptr(), 0, &mut written, ptr::null_mut()) == 0
    }
}

/// Without the `\\?\` that std adds, which takes no `/` and which many tools refuse.
pub fn canonical(path: &Path) -> io::Result<PathBuf> {
    dunce::canonicalize(path)
}

/// The linker's argument for a stack size, which is written into the executable.
pub fn stack_argument(kib: u64, is_msvc: bool) -> Option<String> {
    let bytes = (kib * 1024).min(i32::MAX as u64 + 1 - 65536);
    Some(if is_msvc {
        format!("/STACK:{bytes}")
    } else {
        format!("--stack,{bytes}")
    })
}

pub fn can_link_statically() -> bool {
    false
}

/// No limit is inherited here.
pub fn check_system_limit(_: Resource, _: &Limits, _program: &str) -> anyhow::Result<()> {
    Ok(())
}

pub fn allow_large_files() {}

/// Turns a call's `BOOL` into a result.
fn checked(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}
