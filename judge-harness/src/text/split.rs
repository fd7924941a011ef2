//! Divides a text into tokens and lines. A text is a slice of bytes, and need not be UTF-8.

/// Returns whether a byte is a *blank*: whitespace that separates tokens. Only these four bytes
/// count, because every online judge treats them as whitespace.
#[inline]
pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\r' | b'\t')
}

pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| is_blank(byte))
        .filter(|token| !token.is_empty())
}

/// Each line keeps its line break, if it has one.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

/// Returns the number of the line that contains the byte at `offset`. The first line is 1.
pub fn line_number(text: &[u8], offset: usize) -> usize {
    1 + count_line_breaks(&text[..offset])
}

/// Returns the offset at which the line with the byte at `offset` starts.
pub fn line_start(text: &[u8], offset: usize) -> usize {
    let previous_break = text[..offset].iter().rposition(|&byte| byte == b'\n');
    previous_break.map_or(0, |position| position + 1)
}

/// An empty text counts as one line.
pub fn line_count(text: &[u8]) -> usize {
    1 + count_line_breaks(without_final_break(text))
}

/// Returns `false` for an empty text.
pub fn lacks_line_end(text: &[u8]) -> bool {
    text.last().is_some_and(|&byte| byte != b'\n')
}

/// Adds `\n` at the end of a text if it is missing, because every input on an online judge ends
/// with `\n`. An empty text stays empty.
pub fn with_line_end(mut text: Vec<u8>) -> Vec<u8> {
    if lacks_line_end(&text) {
        // Without this, `push` might double the capacity of a large vector.
        text.reserve_exact(1);
        text.push(b'\n');
    }
    text
}

pub fn without_final_break(text: &[u8]) -> &[u8] {
    text.strip_suffix(b"\n").unwrap_or(text)
}

fn count_line_breaks(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte == b'\n').count()
}
