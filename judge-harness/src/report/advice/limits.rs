//! The text of the notes about the limits on time, memory and stack.
//!
//! The *checked build* has overflow checks. The *site's build* has the flags of the online judge.

use crate::hint;
use crate::model::{Limit, Problem};
use crate::process::Usage;
use crate::text;

pub fn costly_checks(limit: Limit, usage: Usage) -> String {
    let memory = text::size(usage.memory_kib);
    let cost = match limit {
        Limit::Time => format!("took {} ms", usage.cpu_ms),
        Limit::Memory => format!("used {memory}"),
        Limit::Stack | Limit::ThreadStack => format!("needed a larger stack, and used {memory}"),
    };
    format!("measured with the site's compiler flags; the checked build {cost}")
}

pub fn checks_did_not_finish(limit: Limit) -> String {
    let remedy = match limit {
        Limit::ThreadStack => "; give your thread a larger `stack_size`",
        Limit::Time | Limit::Memory | Limit::Stack => "",
    };
    format!(
        "measured with the site's compiler flags; the checked build ran out of {}, \
         so an overflow may be missed{remedy}",
        resource_name(limit)
    )
}

pub fn ran_with_more_room(limit: Limit) -> String {
    format!(
        "the checked build (with overflow and debug checks) ran out of {}, but the site's build \
         did not. So the checked build ran again with higher limits, and this is its result",
        resource_name(limit)
    )
}

pub fn run_may_exceed_limits(problem: &Problem) -> String {
    format!(
        "this run has overflow checks, so it can need more time, memory and stack than on the \
         site; run {} to check the limits",
        hint::quoted(&["test", &problem.command_line_name()])
    )
}

pub fn much_stderr(kib: u64) -> String {
    format!(
        "the solution wrote at least {} to stderr; printing takes time, \
         so remove debug prints such as `eprintln!` and `dbg!`",
        text::size(kib)
    )
}

pub fn much_stderr_in_checked_build(kib: u64) -> String {
    format!(
        "the checked build wrote at least {} to stderr, which takes time",
        text::size(kib)
    )
}

pub fn stack_counts_as_memory() -> String {
    "the stack counts as memory; if the solution uses recursion, check that the recursion ends"
        .to_owned()
}

fn resource_name(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "time",
        Limit::Memory => "memory",
        Limit::Stack | Limit::ThreadStack => "stack",
    }
}
