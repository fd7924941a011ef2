//! Reads the file to which a program has written its output. A file is used instead of a pipe,
//! because a full pipe would block the program.

use crate::files;
use crate::language::Toolbox;
use crate::process::{Ending, Run};
use anyhow::Result;
use std::fs;
use std::path::Path;

/// When the disk becomes full, the length of the incomplete file is a multiple of this size.
const DISK_BLOCK_BYTES: usize = 512;
// These are the sizes of the file that is written to find out whether the disk is full.
const SMALLEST_PROBE_BYTES: usize = 8 << 10;
const LARGEST_PROBE_BYTES: usize = 1 << 20;

pub(super) struct RunWithFile {
    pub run: Run,
    /// The content of the output file, or `None` if the program did not create the file.
    pub content: Option<Vec<u8>>,
}

/// Reads the output of a finished program from `file`. Returns an error if the disk is full, so
/// that a truncated output is not reported as a wrong answer.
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

/// Returns the size of the probe file, which tests whether the disk is full. A full disk either
/// makes the program fail, or truncates its output at the end of a disk block. If `run` shows
/// neither sign, no probe is needed and the size is 0.
fn disk_probe_bytes(run: &Run, output_bytes: usize) -> usize {
    let may_be_truncated =
        output_bytes.is_multiple_of(DISK_BLOCK_BYTES) || run.ending != Ending::Exit(0);
    if may_be_truncated {
        output_bytes.clamp(SMALLEST_PROBE_BYTES, LARGEST_PROBE_BYTES)
    } else {
        0
    }
}
