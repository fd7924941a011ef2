//! Passes a run's limits on to the kernel and the linker, and notices when the system allows less.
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

/// The kernel limits CPU time in whole seconds. This margin puts the kernel's limit safely above
/// the run's limit, which the supervisor checks more exactly.
const CPU_MARGIN_SECONDS: u64 = 2;

/// The size of a memory page on macOS, which accepts only whole pages as a stack size.
const PAGE_KIB: u64 = 16;

/// Sets the limits of the calling process, which is about to become the program.
///
/// This runs between fork and exec, so it must not allocate or take a lock.
///
/// `limits.memory_kib` is not passed on. The kernel would also count pages that are never touched,
/// and sites allow those.
pub fn apply(limits: &Limits) -> io::Result<()> {
    set_limit(RLIMIT_CORE, 0)?;
    set_limit(RLIMIT_CPU, limits.cpu_ms / 1000 + CPU_MARGIN_SECONDS)?;
    set_limit(RLIMIT_FSIZE, file_size_limit(limits))?;
    if let Some(stack_kib) = limits.stack_kib {
        set_limit(RLIMIT_STACK, bytes_in_whole_pages(stack_kib))?;
    }

    // Errors are ignored for these two limits: macOS refuses some values, and enforces neither.
    let reserved_bytes = limits.reserved_kib.map_or(RLIM_INFINITY, |kib| kib * 1024);
    let _ = set_limit(RLIMIT_AS, RLIM_INFINITY);
    let _ = set_limit(RLIMIT_DATA, reserved_bytes);

    kernel::die_with_parent()
}

/// Lets this process write files that are as large as the system allows. A write beyond that size
/// then gives an error, where by default a signal would kill the process.
pub fn allow_large_files() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let _ = set_limit(RLIMIT_FSIZE, RLIM_INFINITY);
        // Any handler keeps the signal from killing the process, so nothing reads this flag.
        let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
    });
}

/// Whether the size of a program's stack is fixed when the program is linked.
pub fn is_stack_linked() -> bool {
    kernel::LARGEST_LINKED_STACK_KIB.is_some()
}

/// The linker's argument for a stack of this size. It is `None` on Linux, where a limit on the run
/// can give any stack.
pub fn stack_argument(kib: u64, _is_msvc: bool) -> Option<String> {
    let largest_kib = kernel::LARGEST_LINKED_STACK_KIB?;
    let bytes = bytes_in_whole_pages(kib.min(largest_kib));
    Some(format!("-stack_size,{bytes:#x}"))
}

/// Fails if the system gave a program less of a resource than `limits` asked for. Call it when the
/// program has run out of that resource. `program` names the program in the error.
///
/// To learn whether a low hard limit can be raised, this function tries to raise it for `judge`.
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

    let demand = Demand::of(resource, limits);
    let (soft, hard) = getrlimit(demand.resource)?;
    if hard >= demand.bytes {
        return Ok(());
    }

    // If this process may raise the hard limit, then the program's process did the same.
    if setrlimit(demand.resource, soft, demand.bytes).is_ok() {
        return Ok(());
    }

    bail!(
        "{program} {} that this system limits to {}, less than it should have; \
         raise `ulimit -H{}`",
        demand.what_happened,
        text::size(hard / 1024),
        demand.ulimit_flag,
    );
}

/// Fails if `limits` ask for a larger stack than the linker can give.
fn check_linked_stack(largest_kib: u64, limits: &Limits, program: &str) -> Result<()> {
    ensure!(
        limits.stack_kib.is_none_or(|kib| kib <= largest_kib),
        "{program} overflowed a stack of {}, the most that this system gives; \
         the site may give more",
        text::size(largest_kib),
    );
    Ok(())
}

/// How much of one resource a run needs from the kernel, with the words to report a shortage.
struct Demand {
    resource: KernelResource,
    bytes: u64,
    /// What a program did when it ran out of the resource, such as "filled a file".
    what_happened: &'static str,
    /// The letter that selects the resource in the shell's `ulimit` command.
    ulimit_flag: char,
}

impl Demand {
    fn of(resource: Resource, limits: &Limits) -> Demand {
        match resource {
            Resource::Stack => Demand {
                resource: RLIMIT_STACK,
                bytes: limits.stack_kib.unwrap_or(0) * 1024,
                what_happened: "overflowed a stack",
                ulimit_flag: 's',
            },
            Resource::FileSize => Demand {
                resource: RLIMIT_FSIZE,
                bytes: file_size_limit(limits),
                what_happened: "filled a file",
                ulimit_flag: 'f',
            },
            Resource::AddressSpace => Demand {
                resource: RLIMIT_AS,
                bytes: RLIM_INFINITY,
                what_happened: "filled an address space",
                ulimit_flag: 'v',
            },
        }
    }
}

/// Sets a soft limit, and raises the hard limit too if that is needed. A user who may not raise the
/// hard limit gets as much as the hard limit allows.
fn set_limit(resource: KernelResource, wanted: u64) -> nix::Result<()> {
    let (_, hard) = getrlimit(resource)?;
    setrlimit(resource, wanted, wanted.max(hard)).or_else(|_| setrlimit(resource, hard, hard))
}

/// The size at which the kernel stops a file from growing. It is one byte over the output limit,
/// so that a file's size shows whether the program broke that limit.
fn file_size_limit(limits: &Limits) -> u64 {
    limits.output_bytes + 1
}

/// Rounds a size down to whole pages, and converts it to bytes.
fn bytes_in_whole_pages(kib: u64) -> u64 {
    kib / PAGE_KIB * PAGE_KIB * 1024
}
