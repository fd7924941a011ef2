//! Hashes texts, so that a repeated text can be recognised without storing the whole text.

use xxhash_rust::xxh3::xxh3_128;

/// Hashes a text without its trailing line breaks. They are ignored because copying and pasting
/// often adds or removes them.
pub fn fingerprint(text: &[u8]) -> u128 {
    let last_kept = text.iter().rposition(|&byte| byte != b'\n');
    let length = last_kept.map_or(0, |offset| offset + 1);
    xxh3_128(&text[..length])
}
