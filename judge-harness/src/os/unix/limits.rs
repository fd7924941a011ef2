//! Applies the limits of a run through `setrlimit` and linker arguments. Also detects when the
//! operating system allows less than a run needs.
//!
//! The kernel keeps two values for each resource. It enforces the *soft* limit. The *hard* limit
//! is the highest soft limit that a process may set, and only a privileged user can raise it.

use super::kernel;
use crate::os::{Limits, Resource};
use crate::text;
use anyhow::{Result, bail, ensure};
use nix::sys::resource::Resource::{
    self as KernelResource, RLIMIT_AS, RLIMIT_CORE, RLIMIT_CPU, RLIMIT_DATA, RLIMIT_FSIZE,
    RLIMIT_STACK,
};
use nix::sys::resource::{RLIM_INFINITY, getrlimit, setrlimit};
use signal_hook::consts::SIGXFSZ;
use std::io;
use std::sync::{Arc, Once};

/// The number of seconds that are added to the CPU time limit for `RLIMIT_CPU`. That limit works
/// only in whole seconds, so it is just a backup. `judge` checks the exact limit itself.
const CPU_MARGIN_SECONDS: u64 = 2;

/// The size of a memory page on macOS. A stack size on macOS must be a multiple of this size.
const PAGE_KIB: u64 = 16;

/// Applies `limits` to the calling process, which is about to `exec` the program.
///
/// This runs between fork and exec, so it must not allocate or take a lock.
///
/// `limits.memory_kib` is not given to the kernel. The kernel's limit would also count pages that
/// are allocated but never touched, and most online judges ignore those pages.
pub fn apply(limits: &Limits) -> io::Result<()> {
    set_limit(RLIMIT_CORE, 0)?;
    set_limit(RLIMIT_CPU, limits.cpu_ms / 1000 + CPU_MARGIN_SECONDS)?;
    set_limit(RLIMIT_FSIZE, file_size_limit(limits))?;
    if let Some(stack_kib) = limits.stack_kib {
        set_limit(RLIMIT_STACK, bytes_in_whole_pages(stack_kib))?;
    }

    // Errors are ignored for these two limits: macOS refuses some values, and enforces neither.
    let _ = set_limit(RLIMIT_AS, RLIM_INFINITY);
    let _ = set_limit(RLIMIT_DATA, RLIM_INFINITY);

    kernel::die_with_parent()
}

/// Raises this process's limit on file size as far as the system allows. Also handles `SIGXFSZ`, so
/// that a write beyond the limit returns an error and does not kill the process.
pub fn allow_large_files() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let _ = set_limit(RLIMIT_FSIZE, RLIM_INFINITY);
        // The handler exists only so that `SIGXFSZ` does not kill the process. The flag that it
        // sets is never read.
        let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
    });
}

/// Returns whether a program's stack size is set by the linker, and not when the program starts.
pub fn is_stack_linked() -> bool {
    kernel::LARGEST_LINKED_STACK_KIB.is_some()
}

/// Returns the linker argument that gives a program a stack of `kib` KiB. Returns `None` on Linux,
/// where the stack size is set with `setrlimit` when the program starts.
pub fn stack_argument(kib: u64, _is_msvc: bool) -> Option<String> {
    let largest_kib = kernel::LARGEST_LINKED_STACK_KIB?;
    let bytes = bytes_in_whole_pages(kib.min(largest_kib));
    Some(format!("-stack_size,{bytes:#x}"))
}

/// Returns an error if the operating system gave a program less of `resource` than `limits` asked
/// for. Call it after the program has run out of that resource. `program` is the name to use in the
/// error message.
///
/// For example, a solution overflows its stack. `limits` asked for 256 MiB, but the hard limit
/// (`ulimit -Hs`) is 8 MiB. This function then tries to raise the hard limit of the current
/// process. If raising fails, the solution had only 8 MiB, so the low limit could be the cause of
/// the overflow.
pub fn raise_system_limit_or_fail(
    resource: Resource,
    limits: &Limits,
    program: &str,
) -> Result<()> {
    if let Resource::Stack = resource
        && let Some(largest_kib) = kernel::LARGEST_LINKED_STACK_KIB
    {
        return check_linked_stack(largest_kib, limits, program);
    }

    let requirement = Requirement::of(resource, limits);
    let (soft, hard) = getrlimit(requirement.resource)?;
    if hard >= requirement.bytes {
        return Ok(());
    }

    // Before the program started, `apply` tried to raise the hard limit too. If raising succeeds
    // here, it also succeeded in `apply`, so the program had the full amount.
    if setrlimit(requirement.resource, soft, requirement.bytes).is_ok() {
        return Ok(());
    }

    bail!(
        "{program} {}, but your system allows only {}; raise that limit in your system's settings \
         (`ulimit -H{}` shows it)",
        requirement.what_happened,
        text::size(hard / 1024),
        requirement.ulimit_flag,
    );
}

fn check_linked_stack(largest_kib: u64, limits: &Limits, program: &str) -> Result<()> {
    ensure!(
        limits.stack_kib.is_none_or(|kib| kib <= largest_kib),
        "{program} overflowed its stack. Your system allows only {} of stack, and the site may \
         allow more",
        text::size(largest_kib),
    );
    Ok(())
}

/// The amount of one resource that a run needs, and the words for the error message if the
/// operating system allows less.
struct Requirement {
    resource: KernelResource,
    bytes: u64,
    what_happened: &'static str,
    ulimit_flag: char,
}

impl Requirement {
    fn of(resource: Resource, limits: &Limits) -> Requirement {
        match resource {
            Resource::Stack => Requirement {
                resource: RLIMIT_STACK,
                bytes: limits.stack_kib.unwrap_or(0) * 1024,
                what_happened: "overflowed its stack",
                ulimit_flag: 's',
            },
            Resource::FileSize => Requirement {
                resource: RLIMIT_FSIZE,
                bytes: file_size_limit(limits),
                what_happened: "wrote too much to a file",
                ulimit_flag: 'f',
            },
            Resource::AddressSpace => Requirement {
                resource: RLIMIT_AS,
                bytes: RLIM_INFINITY,
                what_happened: "ran out of virtual memory",
                ulimit_flag: 'v',
            },
        }
    }
}

/// Sets the soft limit of a resource to `wanted`, and raises the hard limit too if needed. If the
/// user is not allowed to raise the hard limit, sets the soft limit equal to the hard limit.
fn set_limit(resource: KernelResource, wanted: u64) -> nix::Result<()> {
    let (_, hard) = getrlimit(resource)?;
    setrlimit(resource, wanted, wanted.max(hard)).or_else(|_| setrlimit(resource, hard, hard))
}

/// Returns the value for `RLIMIT_FSIZE`, which is one byte more than the output limit. A program
/// that writes too much then leaves a file larger than the output limit, and that can be detected.
fn file_size_limit(limits: &Limits) -> u64 {
    limits.output_bytes + 1
}

/// Rounds a size down to whole pages, and converts it to bytes.
fn bytes_in_whole_pages(kib: u64) -> u64 {
    kib / PAGE_KIB * PAGE_KIB * 1024
}
