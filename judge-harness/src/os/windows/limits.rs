//! Sets the stack size on Windows. Windows has nothing like `ulimit`, so the other functions in
//! this file do nothing.

use crate::os::{Limits, Resource};
use anyhow::Result;

/// The largest stack to ask the linker for: the last multiple of 64 KiB that fits in an `i32`.
const LARGEST_STACK_BYTES: u64 = (2 << 30) - (64 << 10);

pub fn is_stack_linked() -> bool {
    true
}

/// Returns the linker argument that gives a program a stack of `kib` KiB. Windows reads the stack
/// size from the executable.
pub fn stack_argument(kib: u64, is_msvc: bool) -> Option<String> {
    let bytes = (kib * 1024).min(LARGEST_STACK_BYTES);
    if is_msvc {
        Some(format!("/STACK:{bytes}"))
    } else {
        Some(format!("--stack,{bytes}"))
    }
}

pub fn raise_system_limit_or_fail(
    _resource: Resource,
    _limits: &Limits,
    _program: &str,
) -> Result<()> {
    Ok(())
}

pub fn allow_large_files() {}
