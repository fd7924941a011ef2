//! A library that enforces a site's rules on memory, threads and paths. On Linux, `judge` loads
//! this library into the solution with `LD_PRELOAD`, so it works for every language.
//!
//! Each exported function replaces the function of the C library that has the same name. These
//! environment variables turn the rules on:
//!
//! | variable | rule |
//! |---|---|
//! | `JUDGE_ALLOCATION_KIB` | The solution may allocate this much, even if it never touches it. |
//! | `JUDGE_FREE_STACKS` | The stacks of threads do not count as allocated. |
//! | `JUDGE_NO_THREADS` | The solution may not start a thread. |
//! | `JUDGE_NO_DEVICES` | No path in `/dev` exists. |
//!
//! The kernel counts the allocations, under `RLIMIT_DATA`. `judge` cannot set that limit from
//! outside, because the kernel also counts the stacks of threads. Also, a program whose static
//! arrays are too large would die before it starts, with a signal that does not say why.

#![no_std]

use core::ffi::{c_char, c_int, c_long, c_ulong, c_void, CStr};
use core::mem::transmute;
use core::ptr::null_mut;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

// `roles/solution/site_rules.rs` has the same two exit codes.
const ALLOCATED_TOO_MUCH: c_int = 213;
const STARTED_THREAD: c_int = 214;

const RLIMIT_DATA: c_int = 2;
const RLIMIT_STACK: c_int = 3;
const RTLD_NEXT: Pointer = usize::MAX as Pointer;
const EAGAIN: c_int = 11;

/// When a thread is joined, the C library keeps a stack of up to this size for later threads.
const LARGEST_KEPT_STACK: usize = 40 << 20;

/// The number of bytes that the solution may allocate, including the stacks that do not count.
/// It is 0 if there is no limit.
static ALLOWED_BYTES: AtomicUsize = AtomicUsize::new(0);

// These two variables describe the latest thread with a large stack that does not count as
// allocated. A stack is large if it exceeds `LARGEST_KEPT_STACK`.
static LARGE_THREAD: AtomicUsize = AtomicUsize::new(0);
static LARGE_STACK_BYTES: AtomicUsize = AtomicUsize::new(0);

type Pointer = *mut c_void;

#[repr(C)]
struct Limit {
    soft: c_ulong,
    hard: c_ulong,
}

#[link(name = "c")]
#[link(name = "dl")]
#[link(name = "pthread")]
unsafe extern "C" {
    fn __libc_malloc(bytes: usize) -> Pointer;
    fn __libc_calloc(count: usize, bytes: usize) -> Pointer;
    fn __libc_realloc(old: Pointer, bytes: usize) -> Pointer;
    fn _exit(code: c_int) -> !;
    fn atol(text: *const c_char) -> c_long;
    fn dlsym(library: Pointer, name: *const c_char) -> Pointer;
    fn getenv(name: *const c_char) -> *const c_char;
    fn getrlimit(resource: c_int, limit: &mut Limit) -> c_int;
    fn pthread_attr_getstack(attributes: Pointer, start: &mut Pointer, bytes: &mut usize) -> c_int;
    fn sbrk(bytes: isize) -> isize;
    fn setrlimit(resource: c_int, limit: &Limit) -> c_int;
    fn strncmp(first: *const c_char, second: *const c_char, length: usize) -> c_int;
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe { _exit(1) }
}

/// The loader calls each function in this section before the solution's `main`.
#[used]
#[unsafe(link_section = ".init_array")]
static ON_START: unsafe extern "C" fn() = limit_allocations;

unsafe extern "C" fn limit_allocations() {
    const PAGE_BYTES: isize = 4096;

    unsafe {
        let kib = getenv(c"JUDGE_ALLOCATION_KIB".as_ptr());
        if kib.is_null() {
            return;
        }
        change_limit((atol(kib) as isize).saturating_mul(1024));

        // The static arrays already exist. To test whether they exceed the limit, ask the kernel
        // for one more page.
        if sbrk(PAGE_BYTES) == -1 {
            _exit(ALLOCATED_TOO_MUCH);
        }
    }
}

fn change_limit(bytes: isize) {
    let before = ALLOWED_BYTES.fetch_add(bytes as usize, Relaxed);

    let mut limit = system_limit(RLIMIT_DATA);
    limit.soft = limit.hard.min(before.wrapping_add_signed(bytes) as c_ulong);
    unsafe { setrlimit(RLIMIT_DATA, &limit) };
}

fn system_limit(resource: c_int) -> Limit {
    let mut limit = Limit { soft: 0, hard: 0 };
    unsafe { getrlimit(resource, &mut limit) };
    limit
}

fn has_limit() -> bool {
    ALLOWED_BYTES.load(Relaxed) != 0
}

fn is_set(variable: &CStr) -> bool {
    unsafe { !getenv(variable.as_ptr()).is_null() }
}

/// Ends the solution if an allocation was refused. Otherwise each language would fail in its own
/// way, sometimes without showing the cause.
fn granted(memory: Pointer, bytes: usize) -> Pointer {
    if memory.is_null() && bytes > 0 && has_limit() {
        unsafe { _exit(ALLOCATED_TOO_MUCH) }
    }
    memory
}

#[unsafe(no_mangle)]
unsafe extern "C" fn malloc(bytes: usize) -> Pointer {
    granted(unsafe { __libc_malloc(bytes) }, bytes)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn calloc(count: usize, bytes: usize) -> Pointer {
    granted(unsafe { __libc_calloc(count, bytes) }, bytes)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn realloc(old: Pointer, bytes: usize) -> Pointer {
    granted(unsafe { __libc_realloc(old, bytes) }, bytes)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn pthread_create(
    thread: *mut usize,
    attributes: Pointer,
    function: Pointer,
    argument: Pointer,
) -> c_int {
    type Create = unsafe extern "C" fn(*mut usize, Pointer, Pointer, Pointer) -> c_int;

    unsafe {
        if is_set(c"JUDGE_NO_THREADS") {
            _exit(STARTED_THREAD);
        }

        let mut chosen_bytes = 0;
        if !attributes.is_null() {
            pthread_attr_getstack(attributes, &mut null_mut(), &mut chosen_bytes);
        }
        // If the solution chooses no size, the stack is as large as that of the main thread. That
        // size comes from `judge` and not from the site, so such a stack never counts as allocated.
        let free_bytes = match chosen_bytes {
            _ if !has_limit() => 0,
            0 => system_limit(RLIMIT_STACK).soft as usize,
            _ if is_set(c"JUDGE_FREE_STACKS") => chosen_bytes,
            _ => 0,
        };
        if free_bytes > 0 {
            change_limit(free_bytes as isize);
        }

        let create: Create = transmute(dlsym(RTLD_NEXT, c"pthread_create".as_ptr()));
        let error = create(thread, attributes, function, argument);

        if error == EAGAIN && has_limit() && free_bytes == 0 {
            _exit(ALLOCATED_TOO_MUCH);
        }
        if error == 0 && free_bytes > LARGEST_KEPT_STACK {
            LARGE_THREAD.store(*thread, Relaxed);
            LARGE_STACK_BYTES.store(free_bytes, Relaxed);
        }
        error
    }
}

/// Joining a thread frees its large stack, so the limit goes down again.
#[unsafe(no_mangle)]
unsafe extern "C" fn pthread_join(thread: usize, result: Pointer) -> c_int {
    type Join = unsafe extern "C" fn(usize, Pointer) -> c_int;

    let join: Join = unsafe { transmute(dlsym(RTLD_NEXT, c"pthread_join".as_ptr())) };
    let error = unsafe { join(thread, result) };

    if error == 0 && thread == LARGE_THREAD.load(Relaxed) {
        let bytes = LARGE_STACK_BYTES.swap(0, Relaxed);
        change_limit(-(bytes as isize));
    }
    error
}

/// Replaces C functions that open a path, so that they cannot open a path in `/dev`. After the
/// path, each function may take at most two arguments, which must fit into registers.
macro_rules! hide_devices_from {
    ($($function:ident),*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $function(
            mut path: *const c_char,
            second: usize,
            third: usize,
        ) -> usize {
            type Open = unsafe extern "C" fn(*const c_char, usize, usize) -> usize;
            let name = concat!(stringify!($function), "\0");

            unsafe {
                let is_device = !path.is_null() && strncmp(path, c"/dev/".as_ptr(), 5) == 0;
                if is_device && is_set(c"JUDGE_NO_DEVICES") {
                    // An empty path makes the call fail with "file not found", as on Windows.
                    path = c"".as_ptr();
                }

                let open: Open = transmute(dlsym(RTLD_NEXT, name.as_ptr().cast()));
                open(path, second, third)
            }
        }
    )*};
}
hide_devices_from!(open, open64, fopen, fopen64, freopen, freopen64);
