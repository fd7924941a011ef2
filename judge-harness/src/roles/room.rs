//! The higher limits for a run of the checked build whose time and memory are not judged.

use crate::process::Limits;

const TIME_FACTOR: u64 = 10;
const MEMORY_FACTOR: u64 = 4;
/// The site's build may turn a recursion into a loop, so the checked build can need far more memory
/// than a small limit suggests.
const LEAST_MEMORY_KIB: u64 = 1 << 20;

/// Limits that leave room for the cost of overflow checks. The stack may fill all of the memory.
pub fn roomy_limits(limits: &Limits) -> Limits {
    let memory_kib = (MEMORY_FACTOR * limits.memory_kib).max(LEAST_MEMORY_KIB);
    Limits {
        cpu_ms: TIME_FACTOR * limits.cpu_ms,
        memory_kib,
        stack_kib: Some(memory_kib),
        ..*limits
    }
}
