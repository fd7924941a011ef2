//! A problem's programs, each with the calls that its role needs.

mod brute;
mod checker;
pub mod generator;
mod helper;
mod solution;

pub use brute::Brute;
pub use checker::Checker;
pub use generator::Generator;
pub use solution::{Build, Solution};

use crate::files::RunFolder;
use crate::language::Toolbox;
use crate::model::{Failure, Result};
use crate::process::{Ending, Job, Run, Stream};

const BLOCK_BYTES: usize = 512;

/// A run, and what became of it.
pub struct Ran {
    pub run: Run,
    pub output: Vec<u8>,
    pub failure: Option<Failure>,
}

/// Stdin and stdout are files, so no full pipe can stall the program. An owned `input` is freed
/// before the output is read.
fn run_on_files(
    toolbox: &Toolbox,
    mut job: Job,
    folder: &RunFolder,
    input: impl AsRef<[u8]>,
) -> Result<(Run, Vec<u8>)> {
    job.input = Stream::File(folder.put("stdin", input.as_ref())?.into());
    job.output = Stream::File(folder.path("stdout").into());
    drop(input);
    let run = toolbox.runner.start(&job)?.wait()?;
    let output = folder.read("stdout")?;
    // A full disk cuts a file at the edge of a block, or makes the program fail.
    let may_be_cut = output.len().is_multiple_of(BLOCK_BYTES) || run.ending != Ending::Exit(0);
    toolbox.scratch.check_room(if may_be_cut {
        output.len().clamp(8 << 10, 1 << 20)
    } else {
        0
    })?;
    Ok((run, output))
}
