//! A problem's programs, each with the calls that its role needs.

mod brute;
mod checker;
pub mod generator;
mod helper;
mod interactor;
mod protocol;
mod solution;
mod validator;

pub use brute::Brute;
pub use checker::Checker;
pub use generator::Generator;
pub use helper::limits as helper_limits;
pub use interactor::{Interactor, Played};
pub use solution::{Build, Solution};
pub use validator::Validator;

use crate::files;
use crate::language::Toolbox;
use crate::model::{Failure, Result};
use crate::process::{Ending, Job, Run};
use std::fs;
use std::path::Path;

const BLOCK_BYTES: usize = 512;

/// A run, and what became of it.
pub struct Ran {
    pub run: Run,
    pub output: Vec<u8>,
    pub failure: Option<Failure>,
    /// The name of the output file, if the problem has one and it was not written.
    pub missing_file: Option<String>,
}

/// Runs a job whose output goes to a file, and reads that; `None` if it was not written. Files
/// cannot fill up and stall a program, as pipes can.
fn run_to_file(toolbox: &Toolbox, job: Job, output: &Path) -> Result<(Run, Option<Vec<u8>>)> {
    let run = toolbox.runner.start(job)?.wait()?;
    let output = output
        .is_file()
        .then(|| fs::read(output).map_err(files::Error::reading(output)))
        .transpose()?;
    // A full disk cuts a file at the edge of a block, or makes the program fail.
    let size = output.as_ref().map_or(0, Vec::len);
    let may_be_cut = size.is_multiple_of(BLOCK_BYTES) || !matches!(run.ending, Ending::Exit(0));
    toolbox.scratch.check_room(if may_be_cut { size.clamp(8 << 10, 1 << 20) } else { 0 })?;
    Ok((run, output))
}
