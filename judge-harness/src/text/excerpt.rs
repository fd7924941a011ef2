//! Small, terminal-safe views of texts that may be huge or hold any bytes.

use std::mem::take;
use std::ops::RangeInclusive;
use unicode_width::UnicodeWidthStr;

/// Columns for a line's text, so that it fits 80 with its margin.
pub(super) const WIDTH: usize = 66;
/// A text of up to this many rows is of a sample's size, and is shown whole.
pub const SAMPLE_ROWS: usize = 42;

/// Escapes what a terminal would act on or hide.
pub fn escape(bytes: impl AsRef<[u8]>) -> String {
    glyphs(bytes.as_ref()).collect()
}

/// [`escape`], cut to `width` columns.
pub fn clip(bytes: impl AsRef<[u8]>, width: usize) -> String {
    let bytes = bytes.as_ref();
    fit(glyphs(&bytes[..bytes.len().min(4 * width + 8)]), width).concat()
}

pub(super) fn glyphs(bytes: &[u8]) -> impl Iterator<Item = String> {
    bytes.utf8_chunks().flat_map(|chunk| {
        let glyph = |c: char| {
            if is_visible(c) {
                c.to_string()
            } else {
                c.escape_default().to_string()
            }
        };
        let valid = chunk.valid().chars().map(glyph);
        valid.chain(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")))
    })
}

fn is_visible(c: char) -> bool {
    if c.is_ascii() {
        return !c.is_ascii_control();
    }
    // After a letter, std spares the combining marks that scripts such as Devanagari need.
    format!("a{c}").escape_debug().count() == 2
}

/// As many glyphs as fit, then an ellipsis if any are left.
pub(super) fn fit(glyphs: impl Iterator<Item = String>, width: usize) -> Vec<String> {
    let (mut kept, mut used) = (Vec::new(), 0);
    for glyph in glyphs {
        used += glyph.width().max(1);
        if used > width {
            kept.push("…".to_owned());
            break;
        }
        kept.push(glyph);
    }
    kept
}

pub(super) fn numbered(number: impl std::fmt::Display, line: &str) -> String {
    format!("{number:>7} | {line}").trim_end().to_owned()
}

pub(super) fn newlines(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte == b'\n').count()
}

/// The first lines of a text, at most `rows` with the one that counts the rest.
fn head(text: &[u8], rows: usize) -> Vec<String> {
    if text.is_empty() {
        return vec![numbered("", "(empty)")];
    }
    let text = text.strip_suffix(b"\n").unwrap_or(text);
    let total = newlines(text) + 1;
    let shown = if total > rows { rows - 1 } else { total };
    let lines = (1..).zip(text.split(|&byte| byte == b'\n').take(shown));
    let mut excerpt: Vec<String> = lines
        .map(|(number, line)| numbered(number, &clip(line, WIDTH)))
        .collect();
    if total > shown {
        excerpt.push(numbered("", &format!("… {} more lines", total - shown)));
    }
    excerpt
}

/// A text whole if it is small, and else its [`head`].
pub fn view(text: &[u8], rows: usize) -> Vec<String> {
    whole(text).unwrap_or_else(|| head(text, rows))
}

/// A small text with these lines marked, or else only those lines.
pub fn part(text: &[u8], marked: RangeInclusive<usize>) -> Vec<String> {
    const ROWS: usize = 10;
    let lines = (1..).zip(super::lines(text).map(<[u8]>::trim_ascii_end));
    let mark = |row: String| format!(">{}", row.strip_prefix(' ').unwrap_or(&row));
    if whole(text).is_some() {
        let rows = |(number, line)| {
            let is_marked = marked.contains(&number);
            wrapped(number, glyphs(line), None)
                .into_iter()
                .map(move |row| if is_marked { mark(row) } else { row })
        };
        return lines.flat_map(rows).collect();
    }
    let shown = lines
        .skip(marked.start() - 1)
        .take(marked.clone().count().min(ROWS));
    let mut rows: Vec<String> = shown
        .map(|(number, line)| mark(numbered(number, &clip(line, WIDTH))))
        .collect();
    if let more @ 1.. = marked.count() - rows.len() {
        rows.push(numbered("", &format!("… {more} more lines")));
    }
    rows
}

/// A program's messages whole if they are few, and else their last `rows` lines.
pub fn tail(text: &str, rows: usize) -> Vec<String> {
    whole(text.as_bytes()).unwrap_or_else(|| {
        let lines: Vec<&str> = text
            .lines()
            .filter(|line| !line.trim().is_empty())
            .collect();
        let (cut, last) = lines.split_at(lines.len().saturating_sub(rows));
        let mark = (!cut.is_empty()).then(|| numbered("", "… earlier lines are cut"));
        mark.into_iter()
            .chain(last.iter().map(|line| numbered("", &clip(line, WIDTH))))
            .collect()
    })
}

/// All of a text, with long lines wrapped; `None` unless it is of a sample's size.
pub fn whole(text: &[u8]) -> Option<Vec<String>> {
    if text.is_empty() {
        return Some(head(text, 1));
    }
    let text = text.strip_suffix(b"\n").unwrap_or(text);
    if text.len() > 4 * WIDTH * SAMPLE_ROWS {
        return None;
    }
    let lines = (1..).zip(text.split(|&byte| byte == b'\n'));
    let rows: Vec<String> = lines
        .flat_map(|(number, line)| wrapped(number, glyphs(line), None))
        .collect();
    (rows.len() <= SAMPLE_ROWS).then_some(rows)
}

/// One line's rows, with a row for a caret under the glyph at `caret`.
pub(super) fn wrapped(
    label: impl ToString,
    glyphs: impl Iterator<Item = String>,
    caret: Option<usize>,
) -> Vec<String> {
    let (mut rows, mut label, mut row, mut mark) =
        (Vec::new(), label.to_string(), String::new(), None);
    for (index, glyph) in glyphs.enumerate() {
        if row.width() + glyph.width() > WIDTH {
            rows.push(numbered(take(&mut label), &take(&mut row)));
            rows.extend(mark.take());
        }
        if caret == Some(index) {
            mark = Some(caret_after(&row));
        }
        row += &glyph;
    }
    rows.push(numbered(label, &row));
    rows.extend(mark);
    rows
}

pub(super) fn caret_after(text: &str) -> String {
    numbered("", &format!("{}^", " ".repeat(text.width())))
}
