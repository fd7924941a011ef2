//! Tells a program's own failure from a failure that a limit of this system caused.

use crate::language::{Crash, Language};
use crate::model::Failure;
use crate::os::{self, Resource};
use crate::process::{Limits, Run};
use anyhow::Result;

/// Tells why a run failed, if it did.
///
/// The system may set a lower limit than the harness asked for. A run that only met such a limit
/// gives an error, because the program might pass on the site. That error names `program`.
pub(super) fn failure_of(
    run: &Run,
    limits: &Limits,
    language: Language,
    program: &str,
) -> Result<Option<Failure>> {
    let Some(failure) = Failure::of(run, limits, language) else {
        return Ok(None);
    };

    if let Some(resource) = exhausted_resource(&failure) {
        os::raise_system_limit_or_fail(resource, limits, program)?;
    }
    Ok(Some(failure))
}

/// The resource that a failed run ran out of, if the system can limit that resource too.
fn exhausted_resource(failure: &Failure) -> Option<Resource> {
    match failure {
        Failure::Output { .. } => Some(Resource::FileSize),
        Failure::Crashed { crash, .. } => match crash {
            Crash::StackOverflow { in_main: true } => Some(Resource::Stack),
            Crash::AllocationRefused { .. } => Some(Resource::AddressSpace),
            _ => None,
        },
        _ => None,
    }
}
