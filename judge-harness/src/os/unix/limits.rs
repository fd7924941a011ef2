//! The kernel's resource limits.

use super::kernel;
use crate::os::{Ceiling, Confinement, Resource};
use nix::sys::resource::Resource::{self as Limit, *};
use nix::sys::resource::{RLIM_INFINITY, getrlimit, setrlimit};
use std::io;
use std::sync::{Arc, Once};

/// Raises this process's hard limits for its next child, and returns those that stay too low.
pub fn ceilings(confinement: &Confinement) -> Vec<Ceiling> {
    let wanted = [
        (Resource::Stack, RLIMIT_STACK, confinement.stack_kib.unwrap_or(0) * 1024),
        (Resource::FileSize, RLIMIT_FSIZE, confinement.file_bytes),
        (Resource::AddressSpace, RLIMIT_AS, RLIM_INFINITY),
    ];
    let too_low = |(resource, limit, bytes): (Resource, Limit, u64)| {
        let (soft, hard) = getrlimit(limit).ok()?;
        (hard < bytes && setrlimit(limit, soft, bytes).is_err())
            .then_some(Ceiling { resource, kib: hard / 1024 })
    };
    wanted.into_iter().filter_map(too_low).collect()
}

/// Runs in the child. Memory has no rlimit unasked: it would refuse untouched pages, which
/// judges allow.
pub fn confine(confinement: &Confinement) -> io::Result<()> {
    set(RLIMIT_CORE, 0)?;
    set(RLIMIT_CPU, confinement.cpu_ms / 1000 + 2)?;
    set(RLIMIT_FSIZE, confinement.file_bytes)?;
    if let Some(stack_kib) = confinement.stack_kib {
        // macOS takes whole pages only.
        set(RLIMIT_STACK, stack_kib / 16 * 16 * 1024)?;
    }
    // macOS refuses some values of these two, and enforces neither.
    let _ = set(RLIMIT_AS, RLIM_INFINITY);
    let _ = set(RLIMIT_DATA, confinement.reserved_kib.map_or(RLIM_INFINITY, |kib| kib * 1024));
    kernel::die_with_parent()
}

fn set(limit: Limit, wanted: u64) -> nix::Result<()> {
    let (_, hard) = getrlimit(limit)?;
    setrlimit(limit, wanted.min(hard), hard)
}

/// Lets this process write large files, or else get an error for them and not a fatal signal.
pub fn allow_large_files() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let _ = setrlimit(RLIMIT_FSIZE, RLIM_INFINITY, RLIM_INFINITY)
            .or_else(|_| set(RLIMIT_FSIZE, RLIM_INFINITY));
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    });
}
