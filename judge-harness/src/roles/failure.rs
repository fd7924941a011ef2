//! Decides whether a program failed by itself, or only because this computer has a lower limit than
//! the site, for example on the stack.

use crate::language::{Crash, Source};
use crate::model::Failure;
use crate::os::{self, Resource};
use crate::process::{Limits, Run};
use anyhow::Result;

/// Returns the reason why a run of a program failed, or `None` if it succeeded.
///
/// The operating system may allow less stack, memory or output than `limits` asks for. For example,
/// `limits` asks for a stack of 256 MiB, but the system allows only 8 MiB. A stack overflow then
/// does not show that the program is wrong, so this function returns `Err`. `program` is the name
/// to use in that error message.
pub(super) fn failure_of(
    run: &Run,
    limits: &Limits,
    source: &Source,
    program: &str,
) -> Result<Option<Failure>> {
    let Some(failure) = Failure::of(run, limits, source) else {
        return Ok(None);
    };

    // Only these resources can be limited by the operating system, as with `ulimit`.
    let exhausted = match &failure {
        Failure::Output { .. } => Some(Resource::FileSize),
        Failure::Crashed { crash, .. } => match crash {
            Crash::StackOverflow { in_main: true } => Some(Resource::Stack),
            Crash::AllocationRefused { .. } => Some(Resource::AddressSpace),
            _ => None,
        },
        _ => None,
    };
    if let Some(resource) = exhausted {
        os::raise_system_limit_or_fail(resource, limits, program)?;
    }
    Ok(Some(failure))
}
