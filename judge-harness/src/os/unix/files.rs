//! Locks, permissions and metadata of files on Unix.

use crate::os::{EntryKind, Stamp};
use std::fs::{File, Metadata, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::{env, io};

const OWNER_MAY_EXECUTE: u32 = 0o100;

/// An exclusive lock on a folder. It is released when this value is dropped or the process dies.
pub type Lock = File;

/// Locks a folder. If the folder is already locked, waits until that lock is released.
pub fn lock(folder: &Path) -> io::Result<Lock> {
    let handle = File::open(folder)?;
    // Some network file systems cannot lock folders. Working without a lock is better than failing.
    let _ = handle.lock();
    Ok(handle)
}

/// This locks the folder for a moment, because there is no other way to test the lock.
pub fn is_unlocked(folder: &Path) -> bool {
    File::open(folder).is_ok_and(|handle| handle.try_lock().is_ok())
}

/// Runs `action`, which renames or replaces a file, once. Only Windows needs retries, because Unix
/// can rename a file even while another program has it open.
pub fn retry<T>(mut action: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    action()
}

/// Makes `builder` create files and folders with the user's default permissions. Temporary files
/// are normally private, but these files will be renamed and become ordinary files of the user.
pub fn use_ordinary_permissions(builder: &mut tempfile::Builder, kind: EntryKind) {
    let mode_before_umask = match kind {
        EntryKind::File => 0o666,
        EntryKind::Folder => 0o777,
    };
    builder.permissions(Permissions::from_mode(mode_before_umask));
}

pub fn stamp(file: &Metadata) -> Stamp {
    [
        file.ino(),
        file.size(),
        file.ctime() as u64,
        file.ctime_nsec() as u64,
    ]
}

pub fn is_executable(file: &Metadata) -> bool {
    file.mode() & OWNER_MAY_EXECUTE != 0
}

/// Makes a path absolute, and resolves all links in it.
pub fn canonical(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

/// Returns a path that can be used to start the running `judge` executable again.
pub fn own_executable() -> io::Result<PathBuf> {
    // On Linux, `/proc/self/exe` works even after Cargo has replaced the executable. That can
    // happen while `judge watch` is running.
    let link = PathBuf::from("/proc/self/exe");
    if link.exists() {
        Ok(link)
    } else {
        env::current_exe()
    }
}
