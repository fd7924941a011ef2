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
use crate::language::Toolbox;
use crate::process::{Ending, Job, Run};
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
