//! Turns bytes into UTF-8 text.

use super::split::line_number;
use anyhow::{Result, bail, ensure};

/// The byte order mark, which some editors write at the start of a file.
pub const BOM: &str = "\u{feff}";

/// A text may contain these characters after it was copied from a web page or saved by an editor.
const ZERO_WIDTH_CHARACTERS: [char; 3] = ['\u{feff}', '\u{200b}', '\u{2060}'];
const UNUSUAL_SPACES: [char; 4] = ['\u{a0}', '\u{2007}', '\u{2009}', '\u{202f}'];
/// The byte for a non-breaking space in all of Windows' Western code pages.
const CODE_PAGE_SPACE: u8 = 0xa0;

/// Converts the bytes of a text file to the form that online judges use: UTF-8, with LF line ends.
/// Fails if the encoding of the file cannot be detected with certainty.
pub fn decode(mut bytes: Vec<u8>) -> Result<Vec<u8>> {
    // ASCII text that was saved as UTF-16 also passes `is_ascii`, but it contains NUL bytes.
    let is_plain_ascii = bytes.is_ascii() && !bytes.contains(&0);
    if !is_plain_ascii {
        let text = to_utf8(bytes)?;
        ensure!(
            !text.contains('\0'),
            "it contains NUL bytes; save it as UTF-8"
        );
        bytes = without_invisible_characters(text).into_bytes();
    }

    if bytes.contains(&b'\r') {
        convert_line_ends(&mut bytes);
    }
    Ok(bytes)
}

/// Converts bytes to a string. A byte that is not valid UTF-8 becomes an escape such as `\xff`, so
/// that no information is lost.
pub fn from_bytes(bytes: &[u8]) -> String {
    bytes
        .utf8_chunks()
        .map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii()))
        .collect()
}

/// A text is UTF-16 if it starts with a UTF-16 byte order mark, or with an ASCII byte and a zero
/// byte in either order.
fn to_utf8(bytes: Vec<u8>) -> Result<String> {
    match bytes[..] {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => bail!("it is UTF-32; save it as UTF-8"),
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => from_utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => from_utf16(&bytes, u16::from_be_bytes),
        _ => from_utf8_or_code_page(bytes),
    }
}

fn from_utf16(bytes: &[u8], read_unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let units = pairs.iter().map(|&pair| read_unit(pair));

    match char::decode_utf16(units).collect() {
        Ok(text) if odd_byte.is_empty() => Ok(text),
        _ => bail!("it looks like UTF-16, but is not valid UTF-16; save it as UTF-8"),
    }
}

/// Decodes UTF-8. Also accepts a text in a Windows code page (an old encoding with one byte for
/// each character), if its only non-ASCII character is the non-breaking space.
fn from_utf8_or_code_page(bytes: Vec<u8>) -> Result<String> {
    let error = match String::from_utf8(bytes) {
        Ok(text) => return Ok(text),
        Err(error) => error,
    };
    let bytes = error.as_bytes();

    // The file may use a Windows code page, but there is no way to know which. Only ASCII and the
    // non-breaking space mean the same in all Western code pages, so accept only those bytes.
    let is_certain = bytes
        .iter()
        .all(|&byte| byte.is_ascii() || byte == CODE_PAGE_SPACE);
    if is_certain {
        return Ok(bytes.iter().map(|&byte| char::from(byte)).collect());
    }

    let offset = error.utf8_error().valid_up_to();
    let line = line_number(bytes, offset);
    let byte = bytes[offset];
    bail!("line {line} is not UTF-8 (byte {byte:#04x}); save it as UTF-8")
}

fn without_invisible_characters(mut text: String) -> String {
    text.retain(|character| !ZERO_WIDTH_CHARACTERS.contains(&character));

    if text.contains(UNUSUAL_SPACES) {
        text = text.replace(UNUSUAL_SPACES, " ");
    }
    text
}

/// Turns each CR LF, and each CR alone, into LF. The bytes are changed in place, because a copy
/// would double the memory that a large file needs.
fn convert_line_ends(bytes: &mut Vec<u8>) {
    let mut follows_cr = false;

    bytes.retain_mut(|byte| {
        let is_end_of_cr_lf = follows_cr && *byte == b'\n';
        follows_cr = *byte == b'\r';
        if *byte == b'\r' {
            *byte = b'\n';
        }
        !is_end_of_cr_lf
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// The bytes that occur in line ends, byte order marks and non-breaking spaces. Random
    /// sequences of these bytes are the hardest inputs for `decode`.
    const TRICKY_BYTES: &[u8] = b"\0\r\n1 \xa0\xc2\xef\xbb\xbf\xfe\xff";

    #[derive(Debug, Clone, Copy)]
    enum Encoding {
        Utf8,
        Utf16LittleEndian,
        Utf16BigEndian,
    }

    impl Encoding {
        const ALL: &[Encoding] = &[Self::Utf8, Self::Utf16LittleEndian, Self::Utf16BigEndian];

        fn encode(self, text: &str) -> Vec<u8> {
            match self {
                Self::Utf8 => text.as_bytes().to_vec(),
                Self::Utf16LittleEndian => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                Self::Utf16BigEndian => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            }
        }
    }

    #[test]
    fn an_unknown_encoding_is_refused_not_guessed() {
        for (bytes, cause) in [
            (&b"1\ncaf\xe9\n"[..], "line 2 is not UTF-8 (byte 0xe9)"),
            (
                b"\xff\xfe1\x002",
                "it looks like UTF-16, but is not valid UTF-16",
            ),
            (b"\xff\xfe\0\x001\0\0\0", "it is UTF-32"),
            (b"12\n\0\0\0", "it contains NUL bytes"),
        ] {
            let message = decode(bytes.to_vec()).unwrap_err().to_string();
            assert!(message.starts_with(cause), "{message}");
        }
    }

    #[test]
    fn a_code_page_space_and_a_zero_width_space_are_cleaned() {
        assert_eq!(decode(b"1\xa02".to_vec()).unwrap(), b"1 2");
        assert_eq!(decode("1\u{200b}2".into()).unwrap(), b"12");
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn every_way_of_saving_decodes_to_the_original(
            original in "[0-9][0-9a-zé語🍬 \t\n]{0,30}",
            line_end in prop::sample::select(vec!["\n", "\r\n", "\r"]),
            space in prop::sample::select(vec![" ", "\u{a0}", "\u{202f}"]),
            bom in prop::sample::select(vec!["", BOM]),
            encoding in prop::sample::select(Encoding::ALL),
        ) {
            let edited = original.replace('\n', line_end).replace(' ', space);
            let saved = encoding.encode(&format!("{bom}{edited}"));

            prop_assert_eq!(decode(saved).unwrap(), original.into_bytes());
        }

        #[test]
        fn any_bytes_are_refused_or_become_clean_for_good(
            bytes in prop::collection::vec(prop::sample::select(TRICKY_BYTES), 0..8),
        ) {
            if let Ok(text) = decode(bytes) {
                let unclean = str::from_utf8(&text).unwrap().find(['\r', '\0', '\u{a0}']);
                prop_assert_eq!(unclean, None);
                prop_assert_eq!(decode(text.clone()).unwrap(), text);
            }
        }
    }
}
