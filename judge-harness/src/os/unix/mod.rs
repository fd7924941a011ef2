//! Linux and macOS.

mod child;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod kernel;
mod limits;
mod supervisor;

pub use child::Child;
pub use kernel::{DEBUG_INFO_IS_APART, TERMINAL_LINE_BYTES, can_link_statically};
pub use limits::{allow_large_files, check_system_limit};
pub use std::io::pipe;
pub use supervisor::{Events, Supervisor, read_ready, supervisor_link};

use nix::poll::{PollFd, PollFlags, poll};
use std::fs::{File, Metadata, Permissions};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

/// The keys that end what is typed.
pub const END_OF_INPUT: &str = "Ctrl-D";

/// What any program needs in its environment.
pub const PROGRAM_VARIABLES: &[&str] = &[];
pub const PYTHON_NAMES: &[&str] = &["python3", "python"];
/// What a compiler cannot work without, apart from its own variables.
pub const TOOL_VARIABLES: &[&str] = &[
    "PATH",
    "TMPDIR",
    "LD_LIBRARY_PATH",
    "SDKROOT",
    "DEVELOPER_DIR",
];

/// Held until it is dropped, or its process is killed.
pub type Lock = File;

/// Waits for sole use of a folder.
pub fn lock(folder: &Path) -> io::Result<Lock> {
    let file = File::open(folder)?;
    // Some network file systems lock no folders. Working unlocked beats not working.
    let _ = file.lock();
    Ok(file)
}

pub fn is_unlocked(folder: &Path) -> bool {
    File::open(folder).is_ok_and(|folder| folder.try_lock().is_ok())
}

/// Temporary files are private, and these are to become the user's own.
pub fn make_ordinary(builder: &mut tempfile::Builder, is_folder: bool) {
    builder.permissions(Permissions::from_mode(if is_folder {
        0o777
    } else {
        0o666
    }));
}

/// Changes whenever the file does.
pub fn stamp(file: &Metadata) -> [u64; 4] {
    [
        file.ino(),
        file.size(),
        file.ctime() as u64,
        file.ctime_nsec() as u64,
    ]
}

pub fn own_executable() -> io::Result<PathBuf> {
    // The link holds even when Cargo replaces the binary under a long `watch`.
    let link = PathBuf::from("/proc/self/exe");
    if link.exists() {
        Ok(link)
    } else {
        std::env::current_exe()
    }
}

pub fn is_executable(file: &Metadata) -> bool {
    file.mode() & 0o100 != 0
}

pub fn stdout_is_closed() -> bool {
    let stdout = io::stdout();
    let mut polled = [PollFd::new(stdout.as_fd(), PollFlags::POLLOUT)];
    let closed = PollFlags::POLLERR | PollFlags::POLLHUP;
    poll(&mut polled, 0u8).is_ok()
        && polled[0]
            .revents()
            .is_some_and(|got| got.intersects(closed))
}

pub fn canonical(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

/// The linker's argument for a stack size, where the limit of a run cannot give it.
pub fn stack_argument(kib: u64, _is_msvc: bool) -> Option<String> {
    // It takes whole pages only.
    kernel::LINKED_STACK_KIB
        .map(|most| format!("-stack_size,{:#x}", kib.min(most) / 16 * 16 * 1024))
}

/// An open file can be replaced here, so nothing needs a second try.
pub fn retry<T>(mut action: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    action()
}
