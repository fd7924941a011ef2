//! Selects the lines that a report shows from the dialogue between a solution and an interactor.

use crate::model::{Excerpt, ExcerptKind};
use crate::process::{Speaker, Transcript};
use crate::text::Row;
use crate::text::excerpt::{SAMPLE_ROWS, clip};

// A report shows this many lines from the start and from the end of a long interaction.
const FIRST_LINES: usize = 6;
const LAST_LINES: usize = 12;

const LINE_WIDTH: usize = 64;
/// A line without a line break is cut at a smaller width, because " (no line end)" is appended.
const UNFINISHED_LINE_WIDTH: usize = 50;

pub fn excerpt(transcript: &Transcript) -> Excerpt {
    // A transcript keeps only the start and the end of a very long interaction. Otherwise all lines
    // are in `start`, and `end` is empty.
    let Transcript { start, end } = transcript;
    let was_recorded_whole = end.is_empty();
    let mut shown = ShownRows::default();

    if was_recorded_whole && start.is_empty() {
        shown.add_remark("(empty)");
    } else if was_recorded_whole && start.len() <= SAMPLE_ROWS {
        shown.add_lines(start);
    } else {
        let ending = if was_recorded_whole { start } else { end };
        shown.add_lines(&start[..start.len().min(FIRST_LINES)]);
        shown.add_remark("… the middle is cut");
        shown.add_lines(&ending[ending.len().saturating_sub(LAST_LINES)..]);
    }

    Excerpt {
        kind: ExcerptKind::Interaction(shown.speakers),
        rows: shown.rows,
    }
}

/// The rows of the excerpt, and the program that printed each row. Both lists have the same length.
#[derive(Default)]
struct ShownRows {
    rows: Vec<Row>,
    speakers: Vec<Option<Speaker>>,
}

impl ShownRows {
    fn add_lines(&mut self, lines: &[(Speaker, String)]) {
        for (speaker, line) in lines {
            self.rows.push(Row::without_margin(clip_line(line)));
            self.speakers.push(Some(*speaker));
        }
    }

    fn add_remark(&mut self, remark: &str) {
        self.rows.push(Row::without_margin(remark.to_owned()));
        self.speakers.push(None);
    }
}

/// Marks a line that has no line break, because the other program may still be waiting for that
/// line break.
fn clip_line(line: &str) -> String {
    match line.strip_suffix('\n') {
        Some(finished) => clip(finished.trim_end_matches('\r'), LINE_WIDTH),
        None => clip(line, UNFINISHED_LINE_WIDTH) + " (no line end)",
    }
}
