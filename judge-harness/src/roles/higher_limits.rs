//! Computes higher time and memory limits for a solution that was compiled with overflow checks.
//! They are for runs in which only the output or a panic matters, and not the speed.

use crate::process::Limits;

const TIME_FACTOR: u64 = 10;
const MEMORY_FACTOR: u64 = 4;
/// [`roomy_limits`] allows at least 1 GiB. Without overflow checks, the compiler may turn a
/// recursion into a loop. With the checks the recursion may remain, and may need many times more
/// stack memory than the problem allows.
const LEAST_MEMORY_KIB: u64 = 1 << 20;

/// Returns `limits` with much more time and memory, so that a solution can finish even though
/// overflow checks make it slower. The stack may use all of that memory.
pub fn roomy_limits(limits: &Limits) -> Limits {
    let memory_kib = (MEMORY_FACTOR * limits.memory_kib).max(LEAST_MEMORY_KIB);
    Limits {
        cpu_ms: TIME_FACTOR * limits.cpu_ms,
        memory_kib,
        stack_kib: Some(memory_kib),
        ..*limits
    }
}
