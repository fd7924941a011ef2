//! Pure functions on texts and names.

pub mod compare;
mod decode;
pub mod excerpt;
pub mod names;
mod near_miss;

pub use decode::{BOM, DecodeError, decode};
pub use near_miss::{NearMiss, near_miss};

/// Final newlines get lost and gained in pasting, and do not make another text.
pub fn fingerprint(text: &[u8]) -> u128 {
    let end = text.iter().rposition(|&byte| byte != b'\n');
    xxhash_rust::xxh3::xxh3_128(&text[..end.map_or(0, |last| last + 1)])
}

pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| compare::is_blank(byte)).filter(|token| !token.is_empty())
}

/// Replaces what is not UTF-8 with escapes, so that nothing of it is lost.
pub fn from_bytes(bytes: &[u8]) -> String {
    let chunks = bytes.utf8_chunks();
    chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}
