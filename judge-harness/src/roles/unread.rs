//! Notices that a solution ended without having read all of its input.
//!
//! If the I/O block ends with text left in its buffer, it writes a report to the file that an
//! environment variable names. The report `12 500` says that the block fetched 500 bytes of input,
//! and that the solution did not ask for the last 12 of them.
//!
//! Input that the block never fetched is not reported, because the solution may have read it with a
//! reader of its own.

use crate::files::RunFolder;
use crate::model::Note;
use crate::process::Job;
use crate::text::{self, excerpt};
use std::fs;
use std::ops::Range;
use std::path::Path;

/// The variable that tells the I/O block where to write its report.
const VARIABLE: &str = "JUDGE_UNREAD_REPORT";
/// The name of the report in the run's folder.
const REPORT: &str = "unread";
/// How many bytes the I/O block fetches at a time.
const BLOCK_BUFFER_BYTES: usize = 64 * 1024;
/// The length to which the first unread line is cut.
const LINE_WIDTH: usize = 40;

/// Makes the solution's I/O block report any input that is left in its buffer.
pub(super) fn ask_for_report(job: &mut Job, folder: &RunFolder) {
    let report = folder.path(REPORT);

    // The folder may hold the report of an earlier run.
    let _ = fs::remove_file(&report);
    job.environment.push((VARIABLE.into(), report.into()));
}

/// Makes a note that shows the first unread line, if the I/O block has reported unread input.
pub(super) fn note(folder: &RunFolder, input_file: &Path) -> Option<Note> {
    let unread = read_report(folder)?;
    let input = fs::read(input_file).ok()?;

    // The block fetches whole buffers until the input ends. Any other total shows that another
    // reader took a part of the input, so the block's counts are not positions in the input.
    if unread.end != input.len() && !unread.end.is_multiple_of(BLOCK_BUFFER_BYTES) {
        return None;
    }

    let unread_text = input.get(unread.start..)?.trim_ascii_start();
    let first_line = text::lines(unread_text).next()?.trim_ascii_end();
    Some(Note::UnreadInput {
        line: text::line_number(&input, input.len() - unread_text.len()),
        text: excerpt::clip(first_line, LINE_WIDTH),
    })
}

/// The positions of the unread bytes among all bytes that the I/O block fetched.
fn read_report(folder: &RunFolder) -> Option<Range<usize>> {
    let report = fs::read_to_string(folder.path(REPORT)).ok()?;
    let (unread, fetched) = report.split_once(' ')?;
    let unread: usize = unread.parse().ok()?;
    let fetched: usize = fetched.parse().ok()?;

    Some(fetched.checked_sub(unread)?..fetched)
}
