//! insta's `.snap` files.
//!
//! insta has no public way to write one, and its reader takes any text for a snapshot and
//! copies the content several times. So the format is handled here, and `cargo test` has insta
//! itself read every file.

use super::{Case, CaseFile};
use crate::files::atomic;
use crate::text::BOM;
use crate::text::compare::Comparison;
use anyhow::Result;
use std::borrow::Cow;
use xxhash_rust::xxh3::xxh3_128;

/// The digest follows this in `description`, a field that insta keeps.
const MADE_FROM: &str = "output for the case with digest ";

#[derive(Debug, PartialEq)]
pub struct Snapshot {
    /// Of the case that it was made from. Release 1 wrote none.
    pub digest: Option<String>,
    pub output: Vec<u8>,
}

impl Snapshot {
    pub fn is_current(&self, case: &Case) -> Result<bool> {
        Ok(self.digest.is_none() || self.digest == Some(digest(case)?))
    }
}

/// Of the decoded input and answers, so that a change of encoding or line ends is no change.
pub fn digest(case: &Case) -> Result<String> {
    let mut digests = Vec::new();
    for file in [&case.input].into_iter().chain(&case.answers) {
        digests.extend(xxh3_128(&file.read()?).to_le_bytes());
    }
    Ok(format!("{:016x}", xxh3_128(&digests) as u64))
}

pub fn description(digest: &str) -> String {
    format!("{MADE_FROM}{digest}")
}

/// Starts a body that spells out bytes which insta would trim, convert or refuse.
const ESCAPED: &str = "[judge: escaped output]\n";

/// The text that insta should hold for `output`: the output itself, unless what insta does to
/// it would change a verdict.
pub fn body<'a>(output: &'a [u8], comparison: &Comparison) -> Cow<'a, str> {
    if let Ok(text) = str::from_utf8(output) {
        let plain = text.trim_end();
        let restored = output_of(plain.into());
        if !plain.contains('\r')
            && restored.is_some_and(|bytes| comparison.first_mismatch(&bytes, output).is_none())
        {
            return Cow::Borrowed(plain);
        }
    }
    let mut body = ESCAPED.to_owned();
    for &byte in output {
        match byte {
            b'\n' | b' '..=b'[' | b']'..=b'~' => body.push(char::from(byte)),
            _ => body.push_str(&format!("\\{byte:02x}")),
        }
    }
    // The mark shields final blanks from trimming.
    Cow::Owned(body + "$")
}

fn file(digest: &str, output: &[u8], comparison: &Comparison) -> String {
    let (description, body) = (description(digest), body(output, comparison));
    format!(
        "---\nsource: judge-harness/tests/cases.rs\ndescription: {description}\nexpression: stdout\n---\n{body}\n"
    )
}

/// What a case was like before its run, so that an edit during that is neither missed nor replaced.
pub struct Before {
    digest: String,
    snapshot: Option<Vec<u8>>,
}

impl Before {
    pub fn of(case: &Case) -> Result<Before> {
        let snapshot = case.snapshot.as_ref().map(CaseFile::read_raw).transpose()?;
        Ok(Before {
            digest: digest(case)?,
            snapshot,
        })
    }
}

pub fn save(case: &Case, before: Before, output: &[u8], comparison: &Comparison) -> Result<()> {
    let content = file(&before.digest, output, comparison);
    let _lock = case
        .input
        .0
        .ancestors()
        .nth(2)
        .map(atomic::lock)
        .transpose()?;
    match case.snapshot.as_ref().zip(before.snapshot) {
        Some((file, old)) => atomic::replace(&file.0, &old, content.as_bytes()),
        None => atomic::create(&case.sibling("snap").0, content.as_bytes()),
    }
}

/// `None` if the file is no snapshot.
pub fn parse(mut file: Vec<u8>) -> Option<Snapshot> {
    let text = str::from_utf8(&file).ok()?;
    let mut lines = text.trim_start_matches(BOM).split_inclusive('\n');
    let is_rule = |line: &str| line.trim_end() == "---";
    lines.next().filter(|line| is_rule(line))?;
    lines.find(|line| is_rule(line))?;
    let header_length = text.len() - lines.map(str::len).sum::<usize>();
    let after_label = text[..header_length]
        .split_once(MADE_FROM)
        .map(|(_, rest)| rest.chars());
    let digest = after_label.map(|rest| rest.take_while(char::is_ascii_hexdigit).collect());
    file.drain(..header_length);
    Some(Snapshot {
        digest,
        output: output_of(String::from_utf8(file).ok()?)?,
    })
}

/// The inverse of [`body`].
pub fn output_of(mut body: String) -> Option<Vec<u8>> {
    // No body is written with a CR, so any is from a checkout that converts line ends.
    if body.contains('\r') {
        body.retain(|c| c != '\r');
    }
    body.truncate(body.trim_end().len());
    let Some(escaped) = body.strip_prefix(ESCAPED) else {
        if !body.is_empty() {
            body.push('\n');
        }
        return Some(body.into_bytes());
    };
    let mut parts = escaped.strip_suffix('$')?.split('\\');
    let mut output = parts.next()?.as_bytes().to_vec();
    for part in parts {
        let (hex, plain) = part.split_at_checked(2)?;
        output.push(u8::from_str_radix(hex, 16).ok()?);
        output.extend(plain.bytes());
    }
    Some(output)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::compare::Mode;
    use proptest::prelude::*;

    fn by(mode: Mode) -> Comparison {
        Comparison {
            mode,
            ignore_case: false,
            float_tolerance: None,
        }
    }

    #[test]
    fn an_ordinary_output_is_stored_as_it_is() {
        assert_eq!(body(b"1 2 \n3\n\n", &by(Mode::Lines)), "1 2 \n3");
        assert_eq!(body(b"---\n1\n", &by(Mode::Exact)), "---\n1");
    }

    #[test]
    fn the_stored_escapes_keep_their_meaning() {
        let stored = "---\r\n---\r\n[judge: escaped output]\r\na\\5c\\ff\\0d\r\n $\r\n";
        assert_eq!(parse(stored.into()).unwrap().output, b"a\\\xff\r\n ");
    }

    #[test]
    fn other_text_is_no_snapshot() {
        for text in [
            "",
            "43\n",
            "---\nsource: x\n",
            "---\n---\n[judge: escaped output]\n\\z$",
        ] {
            assert_eq!(parse(text.into()), None, "{text:?}");
        }
    }

    proptest! {
            #![proptest_config(crate::seeded())]

        #[test]
        fn insta_and_the_harness_read_back_what_was_written(
            parts in prop::collection::vec(prop::sample::select(vec![
                &b"1"[..], b" ", b"\n", b"\r", b"\\", b"$", b"---\n", b"\xff", b"\xc2\xa0", ESCAPED.as_bytes(),
            ]), 0..6),
            mode in prop::sample::select(vec![Mode::Lines, Mode::Tokens, Mode::Exact]),
        ) {
            let output = parts.concat();
            let saved = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&saved, file("0123abcd", &output, &by(mode))).unwrap();
            let Snapshot { digest, output: ours } = parse(std::fs::read(&saved).unwrap()).unwrap();
            prop_assert_eq!(digest.as_deref(), Some("0123abcd"));
            prop_assert_eq!(by(mode).first_mismatch(&ours, &output), None);
            let instas = insta::Snapshot::from_file(saved.path()).unwrap();
            prop_assert_eq!(output_of(instas.as_text().unwrap().to_string()).unwrap(), ours);
        }
    }
}
