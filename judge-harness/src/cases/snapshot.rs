//! Reads and writes snapshots. A snapshot is a saved output of the solution for one case. It is
//! stored in the `.snap` format of the `insta` crate.
//!
//! `insta` has no public function to write a snapshot. Its reader accepts any text as a valid
//! snapshot, and copies the content several times. So this module implements the format itself.
//! `cargo test` still reads every file with `insta`, and so checks that this module and `insta`
//! agree on the format.
//!
//! A file has a header between two `---` lines, and then a body:
//!
//! ```text
//! ---
//! source: judge-harness/tests/cases.rs
//! description: output for the case with digest 0123456789abcdef
//! expression: stdout
//! ---
//! 42
//! ```
//!
//! The body is usually the output itself. But `insta` trims final whitespace, converts line ends
//! and refuses invalid UTF-8. If those changes could affect a verdict, the body is escaped.
//!
//! An escaped body starts with the line `[judge: escaped output]`, has unusual bytes in
//! hexadecimal, and ends with `$`. For example, `a` followed by the byte 255 and a space is written
//! `a\ff $`.

use super::{Case, CaseFile};
use crate::files::atomic;
use crate::text::compare::Comparison;
use crate::text::{self, BOM};
use anyhow::Result;
use std::borrow::Cow;
use std::iter;
use std::path::Path;
use xxhash_rust::xxh3::xxh3_128;

/// The [`digest`] follows this text in the header's `description`. The digest is stored in that
/// field because `insta` keeps it when it rewrites the file.
const DIGEST_LABEL: &str = "output for the case with digest ";

const ESCAPED_START: &str = "[judge: escaped output]\n";

/// Without this character, `insta` would remove the whitespace at the end of the output.
const ESCAPED_END: char = '$';

#[derive(Debug, PartialEq)]
pub struct Snapshot {
    /// A hash of the case's input and answers at the time when the output was recorded. Snapshot
    /// files that release 1 of this tool wrote have no hash.
    pub digest: Option<String>,
    pub output: Vec<u8>,
}

impl Snapshot {
    /// Returns whether the case's input and answers are unchanged since the output was recorded.
    /// Returns true if the snapshot has no hash of those files to compare with.
    pub fn is_current(&self, case: &Case) -> Result<bool> {
        match &self.digest {
            Some(recorded_digest) => Ok(*recorded_digest == digest(case)?),
            None => Ok(true),
        }
    }
}

/// Returns the answer to compare the solution's current `output` with. The answer is `recorded`,
/// the output in the case's snapshot, sometimes with a newline added.
///
/// The newline is for snapshots from older releases, which did not add a missing final newline to
/// the input. For example, a solution that echoes the input `abc` printed `abc` then, but prints
/// `abc\n` now. The case must still pass.
pub fn as_answer(mut recorded: Vec<u8>, case: &Case, output: &[u8]) -> Vec<u8> {
    let lacks_only_line_end = output.strip_suffix(b"\n") == Some(&recorded);
    if lacks_only_line_end
        && text::lacks_line_end(&recorded)
        && case
            .input
            .read()
            .is_ok_and(|input| text::lacks_line_end(&input))
    {
        recorded.push(b'\n');
    }
    recorded
}

/// Returns a hash of a case's input and answers. Snapshot files store this hash, so a change to the
/// formula would make all existing snapshots outdated.
///
/// The files are decoded first, so another encoding or other line ends give the same hash.
pub fn digest(case: &Case) -> Result<String> {
    let mut file_hashes = Vec::new();
    for file in iter::once(&case.input).chain(&case.answers) {
        let hash = xxh3_128(&file.read()?);
        file_hashes.extend(hash.to_le_bytes());
    }
    Ok(format!("{:016x}", xxh3_128(&file_hashes) as u64))
}

pub fn description(digest: &str) -> String {
    format!("{DIGEST_LABEL}{digest}")
}

/// The state of a case's files before the case is run. [`save`] needs this state, because the user
/// may edit the files while the solution runs.
///
/// If the user edits the input, the new snapshot gets the hash of the old input, and so counts as
/// outdated. If the user edits the snapshot file, that file is not overwritten.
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

/// Fails if the snapshot file has changed since `before` was taken, so that an edit by the user is
/// not lost.
pub fn save(case: &Case, before: Before, output: &[u8], comparison: &Comparison) -> Result<()> {
    let content = file_content(&before.digest, output, comparison);
    let workspace_root = case.input.0.parent().and_then(Path::parent);
    let _lock = workspace_root.map(atomic::lock).transpose()?;

    if let Some(file) = &case.snapshot
        && let Some(old_content) = &before.snapshot
    {
        atomic::replace(&file.0, old_content, content.as_bytes())
    } else {
        atomic::create(&case.sibling("snap").0, content.as_bytes())
    }
}

fn file_content(digest: &str, output: &[u8], comparison: &Comparison) -> String {
    let description = description(digest);
    let body = body(output, comparison);
    format!(
        "---\n\
         source: judge-harness/tests/cases.rs\n\
         description: {description}\n\
         expression: stdout\n\
         ---\n\
         {body}\n"
    )
}

/// Encodes `output` as the body of a snapshot file. The body is plain text if possible. It is
/// escaped if plain text would lose something that matters to `comparison`, such as a final space
/// in an exact comparison.
pub fn body<'a>(output: &'a [u8], comparison: &Comparison) -> Cow<'a, str> {
    match plain_body(output, comparison) {
        Some(plain) => Cow::Borrowed(plain),
        None => Cow::Owned(escape(output)),
    }
}

/// Returns `output` as plain text for a snapshot file, without its final whitespace. Returns `None`
/// if that text, when read back, would not match `output`.
fn plain_body<'a>(output: &'a [u8], comparison: &Comparison) -> Option<&'a str> {
    let plain = str::from_utf8(output).ok()?.trim_end();
    if plain.contains('\r') {
        return None;
    }

    let read_back = output_of(plain.into())?;
    if comparison.first_mismatch(&read_back, output).is_some() {
        return None;
    }
    Some(plain)
}

/// Encodes `output` as an escaped body, which keeps every byte. A backslash, or a byte that is
/// neither printable ASCII nor a newline, becomes a backslash and two hexadecimal digits.
fn escape(output: &[u8]) -> String {
    let mut body = ESCAPED_START.to_owned();
    for &byte in output {
        let is_readable = matches!(byte, b'\n' | b' '..=b'~');
        if is_readable && byte != b'\\' {
            body.push(char::from(byte));
        } else {
            body.push_str(&format!("\\{byte:02x}"));
        }
    }
    body.push(ESCAPED_END);
    body
}

/// Returns `None` if the content of the file is not a valid snapshot.
pub fn parse(file: Vec<u8>) -> Option<Snapshot> {
    let mut text = String::from_utf8(file).ok()?;
    let header_length = header_length(&text)?;
    let digest = digest_in_header(&text[..header_length]);

    // The header is removed in place, because the body may be too large to copy cheaply.
    text.drain(..header_length);
    let output = output_of(text)?;

    Some(Snapshot { digest, output })
}

/// The length is in bytes, and includes both `---` lines.
fn header_length(text: &str) -> Option<usize> {
    let mut lines = text.trim_start_matches(BOM).split_inclusive('\n');
    if !is_header_border(lines.next()?) {
        return None;
    }
    lines.find(|line| is_header_border(line))?;

    let body_length: usize = lines.map(str::len).sum();
    Some(text.len() - body_length)
}

fn is_header_border(line: &str) -> bool {
    line.trim_end() == "---"
}

fn digest_in_header(header: &str) -> Option<String> {
    let (_, after_label) = header.split_once(DIGEST_LABEL)?;
    let digits = after_label.chars().take_while(char::is_ascii_hexdigit);
    Some(digits.collect())
}

/// Decodes the body of a snapshot file into the output that was recorded. This reverses [`body`].
/// Returns `None` if the body is escaped and the escapes are invalid.
pub fn output_of(mut body: String) -> Option<Vec<u8>> {
    // This module never writes `\r` to a snapshot file. So any `\r` was added later, by Git's
    // conversion of line ends.
    if body.contains('\r') {
        body.retain(|character| character != '\r');
    }
    body.truncate(body.trim_end().len());

    if let Some(escaped) = body.strip_prefix(ESCAPED_START) {
        return unescape(escaped.strip_suffix(ESCAPED_END)?);
    }

    if !body.is_empty() {
        body.push('\n');
    }
    Some(body.into_bytes())
}

fn unescape(escaped: &str) -> Option<Vec<u8>> {
    let mut parts = escaped.split('\\');
    let mut output = parts.next()?.as_bytes().to_vec();

    // Every part after the first starts with the two digits of an escape. For example, `a\ffb` is
    // split into `a` and `ffb`.
    for part in parts {
        let (digits, plain) = part.split_at_checked(2)?;
        output.push(u8::from_str_radix(digits, 16).ok()?);
        output.extend(plain.bytes());
    }
    Some(output)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::compare::Mode;
    use proptest::prelude::*;
    use std::fs;

    /// Pieces of output that insta or the file format could treat specially.
    const AWKWARD_PARTS: [&[u8]; 10] = [
        b"1",
        b" ",
        b"\n",
        b"\r",
        b"\\",
        b"$",
        b"---\n",
        b"\xff",
        b"\xc2\xa0",
        ESCAPED_START.as_bytes(),
    ];

    fn comparison(mode: Mode) -> Comparison {
        Comparison {
            mode,
            ignore_case: false,
            float_tolerance: None,
        }
    }

    #[test]
    fn an_ordinary_output_is_stored_as_it_is() {
        assert_eq!(body(b"1 2 \n3\n\n", &comparison(Mode::Lines)), "1 2 \n3");
        assert_eq!(body(b"---\n1\n", &comparison(Mode::Exact)), "---\n1");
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
            parts in prop::collection::vec(prop::sample::select(AWKWARD_PARTS.to_vec()), 0..6),
            mode in prop::sample::select(vec![Mode::Lines, Mode::Tokens, Mode::Exact]),
        ) {
            let output = parts.concat();
            let comparison = comparison(mode);
            let file = tempfile::NamedTempFile::new().unwrap();
            fs::write(&file, file_content("0123abcd", &output, &comparison)).unwrap();

            let read_by_harness = parse(fs::read(&file).unwrap()).unwrap();
            prop_assert_eq!(read_by_harness.digest.as_deref(), Some("0123abcd"));
            prop_assert_eq!(comparison.first_mismatch(&read_by_harness.output, &output), None);

            let read_by_insta = insta::Snapshot::from_file(file.path()).unwrap();
            let insta_body = read_by_insta.as_text().unwrap().to_string();
            prop_assert_eq!(output_of(insta_body).unwrap(), read_by_harness.output);
        }
    }
}
