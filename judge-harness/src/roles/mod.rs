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
use crate::process::{Job, Run, Stream};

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
    Ok((run, folder.read("stdout")?))
}
