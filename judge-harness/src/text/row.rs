//! Formats the lines of an input or an output as rows on the screen.
//!
//! A *line* belongs to the text, and a *row* belongs to the screen. A long line takes several
//! rows, and some rows show no line at all:
//!
//! ```text
//!       1 | a row with its line number in the margin
//! >     2 | a marked row
//!       3 | 10 20 30
//!         |    ^
//!         | … 97 more lines
//! ```

use std::mem::take;
use unicode_width::UnicodeWidthStr;

/// The maximum width of a row's content, in columns. Together with the line number on its left, a
/// row then fits in a terminal of 80 columns.
pub const WIDTH: usize = 66;

#[derive(Debug, Clone)]
pub struct Row {
    /// The text of the row, including the line number on its left. It is safe to print on a
    /// terminal.
    pub text: String,
    pub kind: RowKind,
}

/// When a report must be shortened, `Caret` and `Marked` rows are kept.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum RowKind {
    Plain,
    /// The row has a `^` that points at a place in the row above.
    Caret,
    /// The row starts with `>`, to highlight the line that it shows.
    Marked,
}

impl Row {
    /// The caller must already have escaped any control characters in `text`.
    pub fn without_margin(text: String) -> Row {
        Row {
            text,
            kind: RowKind::Plain,
        }
    }

    pub(super) fn numbered(line_number: usize, content: &str) -> Row {
        Row::with_margin(&line_number.to_string(), content)
    }

    pub(super) fn unnumbered(content: &str) -> Row {
        Row::with_margin("", content)
    }

    /// Creates a row with a `^` that points at the row above. `content_before` is the content of
    /// that row up to the character to point at.
    pub(super) fn caret_after(content_before: &str) -> Row {
        let indent = " ".repeat(content_before.width());
        Row {
            kind: RowKind::Caret,
            ..Row::unnumbered(&format!("{indent}^"))
        }
    }

    /// Highlights the row with a `>` in its first column. The `>` replaces a leading space if there
    /// is one, so the rows stay aligned.
    pub(super) fn marked(self) -> Row {
        let rest = self.text.strip_prefix(' ').unwrap_or(&self.text);
        Row {
            text: format!(">{rest}"),
            kind: RowKind::Marked,
        }
    }

    fn with_margin(label: &str, content: &str) -> Row {
        let text = format!("{label:>7} | {content}");
        Row {
            text: text.trim_end().to_owned(),
            kind: RowKind::Plain,
        }
    }
}

/// Wraps one line into as many rows as it needs. If `caret_index` is given, an extra row shows a
/// `^` under the glyph with that index.
pub fn wrap_line(
    line_number: impl ToString,
    glyphs: impl IntoIterator<Item = String>,
    caret_index: Option<usize>,
) -> Vec<Row> {
    let mut rows = Vec::new();

    // These three variables describe the screen row that is being filled.
    let mut label = line_number.to_string();
    let mut content = String::new();
    let mut caret_row = None;

    for (index, glyph) in glyphs.into_iter().enumerate() {
        let is_full = content.width() + glyph.width() > WIDTH;
        if is_full {
            // Finish this row. `take` leaves `label` empty, so later rows have no line number.
            rows.push(Row::with_margin(&take(&mut label), &take(&mut content)));
            rows.extend(caret_row.take());
        }
        if caret_index == Some(index) {
            caret_row = Some(Row::caret_after(&content));
        }
        content += &glyph;
    }

    rows.push(Row::with_margin(&label, &content));
    rows.extend(caret_row);
    rows
}
