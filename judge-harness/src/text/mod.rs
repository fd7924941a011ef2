//! Pure functions on texts and names.

pub mod compare;
mod decode;
mod difference;
pub mod excerpt;
pub mod names;
mod near_miss;

pub use decode::{BOM, decode};
pub use difference::difference;
pub use near_miss::{NearMiss, near_miss};

/// Final newlines get lost and gained in pasting, and do not make another text.
pub fn fingerprint(text: &[u8]) -> u128 {
    let end = text.iter().rposition(|&byte| byte != b'\n');
    xxhash_rust::xxh3::xxh3_128(&text[..end.map_or(0, |last| last + 1)])
}

pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| compare::is_blank(byte))
        .filter(|token| !token.is_empty())
}

/// With the final line end, if it has one.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

/// The number of the line that holds this byte, from 1.
pub fn line_number(text: &[u8], offset: usize) -> usize {
    1 + excerpt::newlines(&text[..offset])
}

pub fn in_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<&str>>().join(" ")
}

/// Such as "125 MiB", "62.5 MiB" or "100 KiB".
pub fn size(kib: u64) -> String {
    if kib < 1024 {
        return format!("{kib} KiB");
    }
    format!(
        "{} MiB",
        format!("{:.1}", kib as f64 / 1024.0).trim_end_matches(".0")
    )
}

/// "1 case", "2 cases".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// What follows the first of so many things that are not all shown.
pub fn and_the_rest(total: usize) -> String {
    if total > 1 {
        format!(" (and {} more)", total - 1)
    } else {
        String::new()
    }
}

/// Replaces what is not UTF-8 with escapes, so that nothing of it is lost.
pub fn from_bytes(bytes: &[u8]) -> String {
    let chunks = bytes.utf8_chunks();
    chunks
        .map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii()))
        .collect()
}
