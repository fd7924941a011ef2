//! Computes the limits for a run of the checked build in which only the output or a panic matters,
//! and not the speed.

use crate::process::Limits;

const TIME_FACTOR: u64 = 10;
const MEMORY_FACTOR: u64 = 4;
/// Without overflow checks, the compiler may turn a recursion into a loop. With the checks the
/// recursion may remain, and may need many times more stack memory than the problem allows.
const LEAST_MEMORY_KIB: u64 = 1 << 20;

/// The stack may use all of the memory.
pub fn roomy_limits(limits: &Limits) -> Limits {
    let memory_kib = (MEMORY_FACTOR * limits.memory_kib).max(LEAST_MEMORY_KIB);
    Limits {
        cpu_ms: TIME_FACTOR * limits.cpu_ms,
        memory_kib,
        stack_kib: Some(memory_kib),
        ..*limits
    }
}
