//! Divides a text into tokens and lines. A text is a slice of bytes, and need not be UTF-8.

/// Whether a byte separates tokens. Only the whitespace that every site skips counts as a blank.
#[inline]
pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\r' | b'\t')
}

/// The tokens of a text, which are the runs of bytes between its blanks.
pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| is_blank(byte))
        .filter(|token| !token.is_empty())
}

/// The lines of a text. Each line keeps its line break, if it has one.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

/// The number of the line that holds the byte at `offset`, counted from 1.
pub fn line_number(text: &[u8], offset: usize) -> usize {
    1 + count_line_breaks(&text[..offset])
}

/// The offset at which the line that holds the byte at `offset` starts.
pub fn line_start(text: &[u8], offset: usize) -> usize {
    let previous_break = text[..offset].iter().rposition(|&byte| byte == b'\n');
    previous_break.map_or(0, |position| position + 1)
}

/// How many lines a text has. An empty text counts as one line.
pub fn line_count(text: &[u8]) -> usize {
    1 + count_line_breaks(without_final_break(text))
}

/// Whether a text has a last line without a line end. An empty text has no last line.
pub fn lacks_line_end(text: &[u8]) -> bool {
    text.last().is_some_and(|&byte| byte != b'\n')
}

/// Ends the last line of a text, as a site does in every input. An empty text stays empty.
pub fn with_line_end(mut text: Vec<u8>) -> Vec<u8> {
    if lacks_line_end(&text) {
        // A plain `push` might double the memory of a large text.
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
