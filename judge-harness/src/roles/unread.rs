//! Detects that a solution ended without reading all of its input.
//!
//! The template puts *I/O code* into each solution, which reads the input through a buffer. If the
//! solution ends while input is left in that buffer, the I/O code writes a report file. The report
//! `12 500` means that 500 bytes were read into the buffer, and that the solution did not use the
//! last 12 of them.
//!
//! Input that never reached the buffer is not reported, because the solution may have read it in
//! another way, such as with `std::io::stdin()`.

use crate::files::RunFolder;
use crate::model::Note;
use crate::process::Job;
use crate::text::{self, excerpt};
use std::fs;
use std::ops::Range;
use std::path::Path;

/// The environment variable that tells the solution's I/O code where to write its report.
const REPORT_PATH_VARIABLE: &str = "JUDGE_UNREAD_REPORT";
/// The name of the file in which the solution's I/O code reports how much input was left unread.
const REPORT_FILE: &str = "unread";
/// The size of the input buffer in the I/O code that the template puts into each solution.
const INPUT_BUFFER_BYTES: usize = 64 * 1024;
/// The maximum length of the unread input line that is shown to the user. A longer line is
/// truncated.
const LINE_WIDTH: usize = 40;

/// Sets an environment variable for the solution's run. The variable makes the template's I/O code
/// write a report file if the solution ends with unread input.
pub(super) fn ask_for_report(job: &mut Job, folder: &RunFolder) {
    let report = folder.path(REPORT_FILE);

    // The folder is reused, so it may contain the report file of an earlier run.
    let _ = fs::remove_file(&report);
    job.environment
        .push((REPORT_PATH_VARIABLE.into(), report.into()));
}

/// Returns a note for the user that shows the first line of input that the solution did not read.
/// Returns `None` if the solution's I/O code reported no unread input.
pub(super) fn note(folder: &RunFolder, input_file: &Path) -> Option<Note> {
    let unread = read_unread_range(folder)?;
    let input = fs::read(input_file).ok()?;

    // `unread.end` is how many bytes the template's I/O code has read. That code reads whole
    // buffers until the input ends. So `unread.end` should be a multiple of the buffer size, or
    // equal to the input's length. If it is neither, other code has read a part of the input too.
    // In that case `unread` does not match the positions in the input file, so no note is given.
    if unread.end != input.len() && !unread.end.is_multiple_of(INPUT_BUFFER_BYTES) {
        return None;
    }

    let unread_text = input.get(unread.start..)?.trim_ascii_start();
    let first_line = text::lines(unread_text).next()?.trim_ascii_end();
    Some(Note::UnreadInput {
        line: text::line_number(&input, input.len() - unread_text.len()),
        text: excerpt::clip(first_line, LINE_WIDTH),
    })
}

/// Parses the report about unread input, and returns the byte range that the solution did not use.
/// The report `12 500` means the last 12 of 500 bytes, so the result is `488..500`.
fn read_unread_range(folder: &RunFolder) -> Option<Range<usize>> {
    let report = fs::read_to_string(folder.path(REPORT_FILE)).ok()?;
    let (unread, fetched) = report.split_once(' ')?;
    let unread: usize = unread.parse().ok()?;
    let fetched: usize = fetched.parse().ok()?;

    Some(fetched.checked_sub(unread)?..fetched)
}
