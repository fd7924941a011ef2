//! Locks, permissions and metadata of files on Windows.

use crate::os::{EntryKind, Stamp};
use std::fs::{File, Metadata};
use std::os::windows::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, io, thread};
use windows_sys::Win32::Foundation::{ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION};
use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_DELETE_ON_CLOSE, FILE_SHARE_NONE};

/// Windows cannot lock a folder, so a file with this name is created in the folder and locked. The
/// file is deleted afterwards, so its name must differ from the name of every file of the user.
const LOCK_FILE: &str = ".judge-8f3a61c2.lock";

const RETRIES: usize = 100;
const PAUSE_BEFORE_RETRY: Duration = Duration::from_millis(10);

/// An exclusive lock on a folder. It is released when this value is dropped or the process dies. A
/// read-only folder needs no lock file, because nobody can change it.
pub type Lock = Option<File>;

/// Locks a folder. If the folder is already locked, waits until that lock is released.
pub fn lock(folder: &Path) -> io::Result<Lock> {
    loop {
        match retry(|| open_lock_file(folder)) {
            Ok(file) => return Ok(Some(file)),
            // Another process holds the lock. `retry` has already paused, so try again at once.
            Err(error) if is_open_elsewhere(&error) => continue,
            // The folder is read-only, so it needs no lock.
            Err(error) if is_access_denied(&error) => return Ok(None),
            Err(error) => return Err(error),
        }
    }
}

/// This locks the folder for a moment, because there is no other way to test the lock.
pub fn is_unlocked(folder: &Path) -> bool {
    open_lock_file(folder).is_ok()
}

fn open_lock_file(folder: &Path) -> io::Result<File> {
    File::options()
        .write(true)
        .create(true)
        .share_mode(FILE_SHARE_NONE)
        .custom_flags(FILE_FLAG_DELETE_ON_CLOSE)
        .open(folder.join(LOCK_FILE))
}

/// Runs an action on a file, and tries again for about a second while the file is busy. A file
/// cannot be replaced or moved while an editor or a virus scanner has it open.
pub fn retry<T>(mut action: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for _ in 0..RETRIES {
        match action() {
            Err(error) if is_open_elsewhere(&error) || is_access_denied(&error) => {
                thread::sleep(PAUSE_BEFORE_RETRY);
            }
            result => return result,
        }
    }
    action()
}

fn is_open_elsewhere(error: &io::Error) -> bool {
    error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32)
}

fn is_access_denied(error: &io::Error) -> bool {
    error.raw_os_error() == Some(ERROR_ACCESS_DENIED as i32)
}

/// On Windows, a temporary file already inherits the permissions of its folder.
pub fn use_ordinary_permissions(_builder: &mut tempfile::Builder, _kind: EntryKind) {}

pub fn stamp(file: &Metadata) -> Stamp {
    [
        file.file_size(),
        file.last_write_time(),
        file.creation_time(),
        0,
    ]
}

/// Windows has no permission bit for executing a file.
pub fn is_executable(file: &Metadata) -> bool {
    file.is_file()
}

/// Makes a path absolute, and resolves all links in it.
///
/// Unlike std, this function avoids the prefix `\\?\`. Many tools refuse a path with that prefix,
/// and such a path cannot contain `/`.
pub fn canonical(path: &Path) -> io::Result<PathBuf> {
    dunce::canonicalize(path)
}

pub fn own_executable() -> io::Result<PathBuf> {
    env::current_exe()
}
