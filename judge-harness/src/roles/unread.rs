//! Notices that a solution ended without having read all of its input.
//!
//! When an environment variable asks for it, the I/O block ends by writing a line such as
//! `unread bytes: 12` to stderr.

use crate::model::Note;
use crate::process::Job;
use crate::text::{self, excerpt};
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

/// The variable that makes the I/O block count the bytes that were not read.
const VARIABLE: &str = "JUDGE_COUNTS_UNREAD";
/// The text that the I/O block writes before the count.
const LABEL: &str = "unread bytes: ";
/// The length to which the first unread line is cut.
const LINE_WIDTH: usize = 40;

/// Makes the solution's I/O block report how many bytes of input were not read.
pub(super) fn ask_for_count(job: &mut Job) {
    job.environment.push((VARIABLE.into(), "1".into()));
}

/// Removes the I/O block's report from stderr, and returns the number of unread bytes.
pub(super) fn take_count(stderr: &mut String) -> Option<usize> {
    let report_start = stderr.rfind(LABEL)?;
    let number_start = report_start + LABEL.len();
    let line_end = number_start + stderr[number_start..].find('\n')?;
    let unread_bytes = stderr[number_start..line_end].parse().ok()?;

    stderr.replace_range(report_start..=line_end, "");
    Some(unread_bytes)
}

/// Makes a note that shows the first unread line. There is no note if only blank space was left.
pub(super) fn note(input_file: &Path, unread_bytes: usize) -> Option<Note> {
    // Most runs leave only a line end, so at first only the end of the file is read.
    let mut file = File::open(input_file).ok()?;
    let unread_start = file.seek(SeekFrom::End(-(unread_bytes as i64))).ok()? as usize;
    let mut unread = Vec::new();
    file.read_to_end(&mut unread).ok()?;

    let unread_text = unread.trim_ascii_start();
    let first_line = text::lines(unread_text).next()?.trim_ascii_end();

    let offset = unread_start + unread.len() - unread_text.len();
    let input = fs::read(input_file).ok()?;
    Some(Note::UnreadInput {
        line: text::line_number(input.get(..offset)?, offset),
        text: excerpt::clip(first_line, LINE_WIDTH),
    })
}
