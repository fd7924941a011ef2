//! Makes short excerpts of a text that are safe to print, even if the text is huge or is not UTF-8.
//!
//! A *small* text is about the size of a sample in a problem statement, and is always shown in
//! full. For a larger text, [`view`] shows the first lines, [`both_ends`] shows the first and the
//! last lines, and [`part`] shows a given range of lines.

pub use super::glyphs::{clip, escape};

use super::glyphs::{MAX_CHARACTER_BYTES, glyphs};
use super::phrases::count;
use super::row::{Row, WIDTH, wrap_line};
use super::split::{line_count, lines, without_final_break};
use std::ops::RangeInclusive;

/// A text that fits in this many screen rows counts as small, and is shown in full.
pub const SAMPLE_ROWS: usize = 42;
/// Checking the length first avoids formatting a huge text only to count its rows.
const SAMPLE_BYTES: usize = MAX_CHARACTER_BYTES * WIDTH * SAMPLE_ROWS;
const MOST_MARKED_LINES: usize = 10;
// `both_ends` shows this many lines from the start and from the end of a large text.
const FIRST_LINES: usize = 15;
const LAST_LINES: usize = 25;

/// Shows a small text in full, and the first lines of a large text in at most `most_rows` rows.
pub fn view(text: &[u8], most_rows: usize) -> Vec<Row> {
    whole_if_small(text).unwrap_or_else(|| first_lines(text, most_rows))
}

/// Shows a program's stderr. For a large text, it omits the middle and shortens long lines.
pub fn both_ends(text: &str) -> Vec<Row> {
    if let Some(rows) = whole_if_small(text.as_bytes()) {
        return rows;
    }

    let mut shown: Vec<&str> = text
        .lines()
        .filter(|line| !line.trim().is_empty())
        .collect();
    if shown.len() > FIRST_LINES + LAST_LINES {
        let middle = FIRST_LINES..shown.len() - LAST_LINES;
        shown.splice(middle, ["… the middle is cut"]);
    }

    // The fewer lines there are, the more rows each of them may take.
    let rows_per_line = (SAMPLE_ROWS / shown.len().max(1)).max(1);
    let mut rows = Vec::new();
    for line in shown {
        // One column is left for the `…` that marks a shortened line.
        let clipped = clip(line, rows_per_line * WIDTH - 1);
        rows.extend(wrap_line("", clipped.chars().map(String::from), None));
    }
    rows.push(Row::unnumbered(
        "(`test -v` shows all, up to 4 MiB; `run` has no limit)",
    ));
    rows
}

pub fn whole(text: &[u8]) -> Vec<Row> {
    numbered_lines(text)
        .flat_map(|(number, line)| wrap_line(number, glyphs(line), None))
        .collect()
}

/// Shows a text with a `>` before each line whose number is in `marked`. For a large text, it omits
/// the other lines.
pub fn part(text: &[u8], marked: RangeInclusive<usize>) -> Vec<Row> {
    if is_small(text) {
        whole_with_marks(text, marked)
    } else {
        only_marked_lines(text, marked)
    }
}

pub fn is_small(text: &[u8]) -> bool {
    whole_if_small(text).is_some()
}

fn whole_if_small(text: &[u8]) -> Option<Vec<Row>> {
    if text.is_empty() {
        return Some(vec![Row::unnumbered("(empty)")]);
    }
    if without_final_break(text).len() > SAMPLE_BYTES {
        return None;
    }

    let rows = whole(text);
    (rows.len() <= SAMPLE_ROWS).then_some(rows)
}

fn first_lines(text: &[u8], most_rows: usize) -> Vec<Row> {
    let total = line_count(text);
    // If some lines are omitted, reserve one row for the note "… 97 more lines".
    let shown = if total > most_rows {
        most_rows - 1
    } else {
        total
    };

    let mut rows = Vec::new();
    for (number, line) in numbered_lines(text).take(shown) {
        rows.push(Row::numbered(number, &clip(line, WIDTH)));
    }
    if total > shown {
        rows.push(more_lines_row(total - shown));
    }
    rows
}

fn whole_with_marks(text: &[u8], marked: RangeInclusive<usize>) -> Vec<Row> {
    let mut rows = Vec::new();

    for (number, line) in numbered_lines(text) {
        let line_rows = wrap_line(number, glyphs(line.trim_ascii_end()), None);
        if marked.contains(&number) {
            rows.extend(line_rows.into_iter().map(Row::marked));
        } else {
            rows.extend(line_rows);
        }
    }
    rows
}

fn only_marked_lines(text: &[u8], marked: RangeInclusive<usize>) -> Vec<Row> {
    let lines_before = marked.start() - 1;
    let marked_count = marked.count();
    let shown_lines = numbered_lines(text)
        .skip(lines_before)
        .take(marked_count.min(MOST_MARKED_LINES));

    let mut rows = Vec::new();
    for (number, line) in shown_lines {
        let content = clip(line.trim_ascii_end(), WIDTH);
        rows.push(Row::numbered(number, &content).marked());
    }
    if marked_count > rows.len() {
        rows.push(more_lines_row(marked_count - rows.len()));
    }
    rows
}

fn numbered_lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    (1..).zip(lines(text).map(without_final_break))
}

fn more_lines_row(omitted_lines: usize) -> Row {
    Row::unnumbered(&format!("… {}", count(omitted_lines, "more line")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_text_is_shown_whole() {
        let many_lines = "7\n".repeat(40);
        assert_eq!(view(many_lines.as_bytes(), 4).len(), 40);

        let long_line = "x".repeat(200);
        let rows = view(long_line.as_bytes(), 4);
        let shown: String = rows.into_iter().map(|row| row.text).collect();
        assert_eq!(shown.matches('x').count(), 200);
    }

    #[test]
    fn one_omitted_line_is_counted_in_the_singular() {
        let text = "7\n".repeat(100);

        let rows = part(text.as_bytes(), 1..=MOST_MARKED_LINES + 1);
        assert_eq!(rows.last().unwrap().text.trim(), "| … 1 more line");
    }

    #[test]
    fn every_cut_is_marked() {
        let text = "7\n".repeat(100);

        assert_eq!(view(text.as_bytes(), 4)[3].text.trim(), "| … 97 more lines");
        assert_eq!(both_ends(&text)[15].text.trim(), "| … the middle is cut");
    }

    #[test]
    fn one_long_line_of_stderr_gets_all_the_rows() {
        let rows = both_ends(&"x".repeat(10_000));

        assert_eq!(rows[0].text.matches('x').count(), WIDTH);
        assert!(rows[SAMPLE_ROWS - 1].text.ends_with("x…"));
    }
}
