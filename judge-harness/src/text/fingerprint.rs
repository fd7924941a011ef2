//! Recognises a text that was seen before, without keeping the text.

use xxhash_rust::xxh3::xxh3_128;

/// A hash of a text. Line breaks at the end do not count, because pasting loses and adds them.
pub fn fingerprint(text: &[u8]) -> u128 {
    let last_kept = text.iter().rposition(|&byte| byte != b'\n');
    let length = last_kept.map_or(0, |offset| offset + 1);
    xxh3_128(&text[..length])
}
