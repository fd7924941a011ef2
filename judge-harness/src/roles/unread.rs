//! Detects that a solution ended without reading all of its input.
//!
//! With debug assertions, the I/O block ends by writing a line such as `unread input after byte 12:
//! 4 5` to stderr. The block looks only at its own buffer, because reading stdin would hang if the
//! solution still held the lock of stdin.

use crate::model::Note;
use crate::text::{self, excerpt};
use std::fs;
use std::path::Path;

const REPORT_START: &str = "unread input after byte ";
const SHOWN_WIDTH: usize = 40;

pub(super) struct UnreadInput {
    offset: usize,
    /// The start of the first unread line that is not blank.
    text: String,
}

impl UnreadInput {
    /// Removes the I/O block's line from the end of `stderr`, which leaves the solution's own text.
    pub(super) fn take_from(stderr: &mut String) -> Option<UnreadInput> {
        let start = stderr.rfind(REPORT_START)?;
        let report = stderr[start + REPORT_START.len()..].strip_suffix('\n')?;
        let (offset, text) = report.split_once(": ")?;
        if text.contains('\n') {
            return None;
        }

        let unread = UnreadInput {
            offset: offset.parse().ok()?,
            text: text.to_owned(),
        };
        stderr.truncate(start);
        Some(unread)
    }

    pub(super) fn note(&self, input_file: &Path) -> Option<Note> {
        let input = fs::read(input_file).ok()?;
        let rest = input.get(self.offset..)?.trim_ascii_start();

        // If the solution also reads stdin without `Io`, the offset is not a position in the file.
        if !rest.starts_with(self.text.as_bytes()) {
            return None;
        }

        let first_line = text::lines(rest).next()?.trim_ascii_end();
        Some(Note::UnreadInput {
            line: text::line_number(&input, input.len() - rest.len()),
            text: excerpt::clip(first_line, SHOWN_WIDTH),
        })
    }
}
