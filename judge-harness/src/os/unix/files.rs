//! Locks, permissions and metadata of files on Unix.

use crate::os::{EntryKind, Stamp};
use std::fs::{File, Metadata, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::{env, io};

/// The permission bit that lets a file's owner run the file.
const OWNER_MAY_EXECUTE: u32 = 0o100;

/// The lock on a folder. The folder is free again when the lock is dropped or its process dies.
pub type Lock = File;

/// Locks a folder, and first waits for any other holder to release it.
pub fn lock(folder: &Path) -> io::Result<Lock> {
    let handle = File::open(folder)?;
    // Some network file systems cannot lock folders. Working without a lock is better than failing.
    let _ = handle.lock();
    Ok(handle)
}

/// Whether a folder could be locked now. The only way to find out is to lock it for a moment.
pub fn is_unlocked(folder: &Path) -> bool {
    File::open(folder).is_ok_and(|handle| handle.try_lock().is_ok())
}

/// Runs an action that renames or replaces a file. Unix allows that even while the file is open,
/// so one try is enough.
pub fn retry<T>(mut action: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    action()
}

/// Makes `builder` give the same permissions as any new file or folder of the user's gets.
/// Temporary files are private by default, but these will be renamed and become the user's own.
pub fn use_ordinary_permissions(builder: &mut tempfile::Builder, kind: EntryKind) {
    let mode_before_umask = match kind {
        EntryKind::File => 0o666,
        EntryKind::Folder => 0o777,
    };
    builder.permissions(Permissions::from_mode(mode_before_umask));
}

/// Picks the parts of a file's metadata that change whenever the file changes.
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

/// A path by which the running `judge` can be started again.
pub fn own_executable() -> io::Result<PathBuf> {
    // Linux's link still works after Cargo has replaced the binary, as it may in a long `watch`.
    let link = PathBuf::from("/proc/self/exe");
    if link.exists() {
        Ok(link)
    } else {
        env::current_exe()
    }
}
