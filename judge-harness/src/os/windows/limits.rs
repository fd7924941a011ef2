//! The stack size on Windows. A process inherits no limits here, so little else needs to be done.

use crate::os::{Limits, Resource};
use anyhow::Result;

/// The largest stack to ask the linker for: the last multiple of 64 KiB that fits in an `i32`.
const LARGEST_STACK_BYTES: u64 = (2 << 30) - (64 << 10);

/// Whether the size of a program's stack is fixed when the program is linked.
pub fn is_stack_linked() -> bool {
    true
}

/// The linker's argument for a stack of this size. Windows reads the size from the executable.
pub fn stack_argument(kib: u64, is_msvc: bool) -> Option<String> {
    let bytes = (kib * 1024).min(LARGEST_STACK_BYTES);
    if is_msvc {
        Some(format!("/STACK:{bytes}"))
    } else {
        Some(format!("--stack,{bytes}"))
    }
}

/// Never fails, because a program on Windows inherits no limit that could be lower than ours.
pub fn raise_system_limit_or_fail(
    _resource: Resource,
    _limits: &Limits,
    _program: &str,
) -> Result<()> {
    Ok(())
}

/// Does nothing, because Windows does not limit the size of the files that a process writes.
pub fn allow_large_files() {}
