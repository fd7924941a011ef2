//! The rows in which a text is shown.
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

/// The columns that a row has for its content. With the margin, a row then fits in 80 columns.
pub const WIDTH: usize = 66;

#[derive(Debug, Clone)]
pub struct Row {
    /// The whole row, margin included. The text is safe to print on a terminal.
    pub text: String,
    pub kind: RowKind,
}

/// Tells whether a row shows the user where to look. Such a row is kept when others are cut.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum RowKind {
    Plain,
    /// The row has a `^` that points at a place in the row above.
    Caret,
    /// The row has a `>` in its margin, because it shows a line of interest.
    Marked,
}

impl Row {
    /// A row that shows `text` with no margin. The caller must have escaped the text.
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

    /// A row with a caret in the first column after `content_before`.
    pub(super) fn caret_after(content_before: &str) -> Row {
        let indent = " ".repeat(content_before.width());
        Row {
            kind: RowKind::Caret,
            ..Row::unnumbered(&format!("{indent}^"))
        }
    }

    /// Puts a `>` in the margin. The row grows only if its line number fills the whole margin.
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

/// Lays out one line in as many rows as it needs. Only the first row shows the line number.
///
/// `caret_index` names a glyph to point at. The caret gets a row of its own, under that glyph.
pub fn wrap_line(
    line_number: usize,
    glyphs: impl IntoIterator<Item = String>,
    caret_index: Option<usize>,
) -> Vec<Row> {
    let mut rows = Vec::new();

    // These three describe the row that is being filled.
    let mut label = line_number.to_string();
    let mut content = String::new();
    let mut caret_row = None;

    for (index, glyph) in glyphs.into_iter().enumerate() {
        let is_full = content.width() + glyph.width() > WIDTH;
        if is_full {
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
