//! Runs a program whose output goes to a file. A file cannot fill up and stall the program, as a
//! pipe can.

use crate::files;
use crate::language::Toolbox;
use crate::process::{Ending, Job, Run};
use anyhow::Result;
use std::fs;
use std::path::Path;

/// A full disk cuts a file at a multiple of this size.
const DISK_BLOCK_BYTES: usize = 512;
/// The least that is written to the disk to find out whether the disk is full.
const SMALLEST_PROBE_BYTES: usize = 8 << 10;
/// The most that is written to the disk to find out whether the disk is full.
const LARGEST_PROBE_BYTES: usize = 1 << 20;

/// A run that has ended, and the content of its output file.
pub(super) struct RunWithFile {
    pub run: Run,
    /// The content is `None` if the program did not create the file.
    pub content: Option<Vec<u8>>,
}

/// Runs a job, and then reads the file that the job should have written. A full disk is an error,
/// so that the program is not blamed for an output that was cut.
pub(super) fn run_and_read(toolbox: &Toolbox, job: Job, file: &Path) -> Result<RunWithFile> {
    let run = toolbox.runner.run(job)?;
    read_after(toolbox, run, file)
}

/// Reads the file that a run should have written, as [`run_and_read`] does.
pub(super) fn read_after(toolbox: &Toolbox, run: Run, file: &Path) -> Result<RunWithFile> {
    let content = if file.is_file() {
        Some(fs::read(file).map_err(files::read_error(file))?)
    } else {
        None
    };

    let output_bytes = content.as_ref().map_or(0, Vec::len);
    let probe_bytes = disk_probe_bytes(&run, output_bytes);
    toolbox.scratch.probe_for_room(probe_bytes)?;

    Ok(RunWithFile { run, content })
}

/// How many bytes to write after a run, to find out whether the disk is full. A full disk either
/// cuts the output at the edge of a block or makes the program fail, so other runs need no probe.
fn disk_probe_bytes(run: &Run, output_bytes: usize) -> usize {
    let may_be_cut = output_bytes.is_multiple_of(DISK_BLOCK_BYTES) || run.ending != Ending::Exit(0);
    if may_be_cut {
        output_bytes.clamp(SMALLEST_PROBE_BYTES, LARGEST_PROBE_BYTES)
    } else {
        0
    }
}
