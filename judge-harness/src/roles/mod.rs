//! A problem's programs, each with the calls that its role needs.

pub mod generator;
mod helper;
mod protocol;
mod solution;
mod support;

pub use generator::Generator;
pub use helper::{Helper, limits as helper_limits};
pub use protocol::{Passes, validate};
pub use solution::{Build, Solution};

use crate::files;
use crate::language::{Crash, Language, Toolbox};
use crate::model::Failure;
use crate::os::{self, Resource};
use crate::process::{Ending, Job, Limits, Run};
use anyhow::Result;
use std::fs;
use std::path::Path;

const BLOCK_BYTES: usize = 512;

/// Runs a job whose output goes to a file, and reads that; `None` if it was not written. Files
/// cannot fill up and stall a program, as pipes can.
fn run_to_file(toolbox: &Toolbox, job: Job, file: &Path) -> Result<(Run, Option<Vec<u8>>)> {
    let run = toolbox.runner.run(job)?;
    let output = file
        .is_file()
        .then(|| fs::read(file))
        .transpose()
        .map_err(files::reading(file))?;
    // A full disk cuts a file at the edge of a block, or makes the program fail.
    let size = output.as_ref().map_or(0, Vec::len);
    let may_be_cut = size.is_multiple_of(BLOCK_BYTES) || run.ending != Ending::Exit(0);
    toolbox.scratch.check_room(if may_be_cut {
        size.clamp(8 << 10, 1 << 20)
    } else {
        0
    })?;
    Ok((run, output))
}

/// Tells why a run failed, if it did. It is an error if the run only met a limit that the system
/// holds below ours, because the program might pass on the site. `program` names it in that error.
fn failure_of(
    run: &Run,
    limits: &Limits,
    language: Language,
    program: &str,
) -> Result<Option<Failure>> {
    let Some(failure) = Failure::of(run, limits, language) else {
        return Ok(None);
    };
    if let Some(resource) = exhausted_resource(&failure) {
        os::check_system_limit(resource, limits, program)?;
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
