//! Makes any bytes safe to print on a terminal.
//!
//! A *glyph* is what is printed for one character, or for one byte that is not UTF-8. A visible
//! character is its own glyph, and anything else is written as an escape sequence. So the bytes
//! `a`, tab and 0xff give the three glyphs `a`, `\t` and `\xff`. A text is only ever cut between
//! two glyphs.

use unicode_width::UnicodeWidthStr;

pub const MAX_CHARACTER_BYTES: usize = 4;

/// Returns the glyphs of `bytes` as one string.
pub fn escape(bytes: impl AsRef<[u8]>) -> String {
    glyphs(bytes.as_ref()).collect()
}

/// Escapes a text for the terminal, and keeps only its first `width` columns. Adds `…` at the end
/// if the text was longer.
pub fn clip(bytes: impl AsRef<[u8]>, width: usize) -> String {
    let bytes = bytes.as_ref();
    let end = bytes.len().min(bytes_to_overfill(width));

    take_fitting_glyphs(glyphs(&bytes[..end]), width).concat()
}

/// Escapes a text for the terminal, and keeps only its last `width` columns. Adds `…` at the start
/// if the text was longer.
pub fn clip_to_end(bytes: &[u8], width: usize) -> String {
    let start = bytes.len().saturating_sub(bytes_to_overfill(width));
    let ending: Vec<String> = glyphs(&bytes[start..]).collect();

    let mut kept = take_fitting_glyphs(ending.into_iter().rev(), width);
    kept.reverse();
    kept.concat()
}

pub fn glyphs(bytes: &[u8]) -> impl Iterator<Item = String> {
    bytes.utf8_chunks().flat_map(|chunk| {
        let characters = chunk.valid().chars().map(glyph_of);
        let invalid_bytes = chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}"));
        characters.chain(invalid_bytes)
    })
}

fn glyph_of(character: char) -> String {
    if is_visible(character) {
        character.to_string()
    } else {
        character.escape_default().to_string()
    }
}

fn is_visible(character: char) -> bool {
    if character.is_ascii() {
        return !character.is_ascii_control();
    }

    // `escape_debug` changes only unprintable characters, with one exception: it also escapes a
    // combining mark (such as an accent) at the start of a string. Scripts such as Devanagari need
    // those marks. So put a letter first, and check that `escape_debug` changes nothing.
    let after_letter = format!("a{character}");
    after_letter.escape_debug().eq(after_letter.chars())
}

/// Returns how many bytes of a text are always enough to fill more than `width` columns. [`clip`]
/// and [`clip_to_end`] ignore all other bytes, so they are fast even on a huge line.
fn bytes_to_overfill(width: usize) -> usize {
    // `width + 1` characters are too many to fit. One more is added, because slicing the bytes may
    // split a character.
    MAX_CHARACTER_BYTES * (width + 2)
}

fn take_fitting_glyphs(glyphs: impl Iterator<Item = String>, width: usize) -> Vec<String> {
    let mut kept = Vec::new();
    let mut columns = 0;

    for glyph in glyphs {
        columns += glyph.width().max(1);
        if columns > width {
            kept.push("…".to_owned());
            break;
        }
        kept.push(glyph);
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_invisible_characters_are_spelled_out() {
        assert_eq!(escape(b"\x1b[2J\xff\r\0"), r"\u{1b}[2J\xff\r\u{0}");
        assert_eq!(
            escape("a\u{a0}\u{200b}\u{202e}\u{9b}"),
            r"a\u{a0}\u{200b}\u{202e}\u{9b}"
        );
        assert_eq!(escape("हिंदी 語 \"é\""), "हिंदी 語 \"é\"");
    }
}
