//! The kernel's resource limits.

use super::kernel;
use crate::os::{Limits, Resource};
use anyhow::{Result, bail, ensure};
use nix::sys::resource::Resource::{self as Limit, *};
use nix::sys::resource::{RLIM_INFINITY, getrlimit, setrlimit};
use std::io;
use std::sync::{Arc, Once};

/// Runs in the child. Memory has no rlimit unasked: it would refuse untouched pages, which
/// judges allow.
pub fn apply(limits: &Limits) -> io::Result<()> {
    set(RLIMIT_CORE, 0)?;
    set(RLIMIT_CPU, limits.cpu_ms / 1000 + 2)?;
    set(RLIMIT_FSIZE, limits.output_bytes + 1)?;
    if let Some(stack_kib) = limits.stack_kib {
        // macOS takes whole pages only.
        set(RLIMIT_STACK, stack_kib / 16 * 16 * 1024)?;
    }
    // macOS refuses some values of these two, and enforces neither.
    let _ = set(RLIMIT_AS, RLIM_INFINITY);
    let _ = set(
        RLIMIT_DATA,
        limits.reserved_kib.map_or(RLIM_INFINITY, |kib| kib * 1024),
    );
    kernel::die_with_parent()
}

/// Only a privileged user can go above the hard limit. Any other gets that.
fn set(limit: Limit, wanted: u64) -> nix::Result<()> {
    let (_, hard) = getrlimit(limit)?;
    setrlimit(limit, wanted, wanted.max(hard)).or_else(|_| setrlimit(limit, hard, hard))
}

/// For a program that ran out of a resource: fails if the system gave it less than `limits`.
pub fn check_system_limit(resource: Resource, limits: &Limits, program: &str) -> Result<()> {
    if let (Resource::Stack, Some(most)) = (resource, kernel::LINKED_STACK_KIB) {
        let size = crate::text::size(most);
        ensure!(
            limits.stack_kib <= Some(most),
            "{program} overflowed a stack of {size}, the most that this system gives; the site may give more"
        );
        return Ok(());
    }
    let (limit, wanted, what, flag) = match resource {
        Resource::Stack => (
            RLIMIT_STACK,
            limits.stack_kib.unwrap_or(0) * 1024,
            "overflowed a stack",
            's',
        ),
        Resource::FileSize => (RLIMIT_FSIZE, limits.output_bytes + 1, "filled a file", 'f'),
        Resource::AddressSpace => (RLIMIT_AS, RLIM_INFINITY, "filled an address space", 'v'),
    };
    let (soft, hard) = getrlimit(limit)?;
    if hard < wanted && setrlimit(limit, soft, wanted).is_err() {
        let size = crate::text::size(hard / 1024);
        bail!(
            "{program} {what} that this system limits to {size}, less than it should have; raise `ulimit -H{flag}`"
        );
    }
    Ok(())
}

/// Lets this process write large files, or else get an error for them and not a fatal signal.
pub fn allow_large_files() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let _ = set(RLIMIT_FSIZE, RLIM_INFINITY);
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    });
}
