//! Turns a file, however it was saved, into the UTF-8 with LF that a judge would hold.

use anyhow::{Result, bail, ensure};

pub const BOM: &str = "\u{feff}";

pub fn decode(mut bytes: Vec<u8>) -> Result<Vec<u8>> {
    if !bytes.is_ascii() || bytes.contains(&0) {
        let mut text = transcode(bytes)?;
        ensure!(!text.contains('\0'), "it holds NUL bytes; save it as UTF-8");
        // Web pages and editors leave these where the statement shows a space, or nothing.
        text.retain(|c| !matches!(c, '\u{feff}' | '\u{200b}' | '\u{2060}'));
        let spaces = ['\u{a0}', '\u{2007}', '\u{2009}', '\u{202f}'];
        if text.contains(spaces) {
            text = text.replace(spaces, " ");
        }
        bytes = text.into_bytes();
    }
    // In place, since a copy would double the memory that a big answer needs.
    if bytes.contains(&b'\r') {
        let mut after_cr = false;
        bytes.retain_mut(|byte| {
            let keep = !(after_cr && *byte == b'\n');
            after_cr = *byte == b'\r';
            if after_cr {
                *byte = b'\n';
            }
            keep
        });
    }
    Ok(bytes)
}

fn transcode(bytes: Vec<u8>) -> Result<String> {
    match bytes[..] {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => bail!("it is UTF-32; save it as UTF-8"),
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => return utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => return utf16(&bytes, u16::from_be_bytes),
        _ => {}
    }
    String::from_utf8(bytes).or_else(|error| {
        let bytes = error.as_bytes();
        // Windows' Western code pages agree that 0xA0 is a non-breaking space, and on
        // little else; any other byte would be a guess.
        if bytes.iter().all(|&byte| byte.is_ascii() || byte == 0xa0) {
            return Ok(bytes.iter().map(|&byte| char::from(byte)).collect());
        }
        let at = error.utf8_error().valid_up_to();
        let line = super::line_number(bytes, at);
        bail!(
            "line {line} is not UTF-8 (byte {:#04x}); save it as UTF-8",
            bytes[at]
        )
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let units = pairs.iter().map(|&pair| unit(pair));
    match char::decode_utf16(units).collect() {
        Ok(text) if odd_byte.is_empty() => Ok(text),
        _ => bail!("it starts like UTF-16 but is not valid; save it as UTF-8"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn an_unknown_encoding_is_refused_not_guessed() {
        for (bytes, cause) in [
            (&b"1\ncaf\xe9\n"[..], "line 2 is not UTF-8 (byte 0xe9)"),
            (b"\xff\xfe1\x002", "it starts like UTF-16 but is not valid"),
            (b"\xff\xfe\0\x001\0\0\0", "it is UTF-32"),
            (b"12\n\0\0\0", "it holds NUL bytes"),
        ] {
            assert!(
                decode(bytes.to_vec())
                    .unwrap_err()
                    .to_string()
                    .starts_with(cause)
            );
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
            clean in "[0-9][0-9a-zé語🍬 \t\n]{0,30}",
            line_end in prop::sample::select(vec!["\n", "\r\n", "\r"]),
            space in prop::sample::select(vec![" ", "\u{a0}", "\u{202f}"]),
            bom in prop::sample::select(vec!["", BOM]),
            encoding in 0..3,
        ) {
            let saved = format!("{bom}{}", clean.replace('\n', line_end).replace(' ', space));
            let bytes = match encoding {
                0 => saved.into_bytes(),
                1 => saved.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                _ => saved.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            };
            prop_assert_eq!(decode(bytes).unwrap(), clean.into_bytes());
        }

        #[test]
        fn any_bytes_are_refused_or_become_clean_for_good(
            bytes in prop::collection::vec(prop::sample::select(b"\0\r\n1 \xa0\xc2\xef\xbb\xbf\xfe\xff"), 0..8),
        ) {
            if let Ok(text) = decode(bytes) {
                let unclean = str::from_utf8(&text).unwrap().find(['\r', '\0', '\u{a0}']);
                prop_assert_eq!(unclean, None);
                prop_assert_eq!(decode(text.clone()).unwrap(), text);
            }
        }
    }
}
