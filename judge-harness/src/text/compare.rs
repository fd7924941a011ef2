//! Finds the first place where a solution's output differs from the expected answer, without
//! copying either text.
//!
//! Both texts are read together, one *piece* at a time. A piece is some whitespace (the *gap*) and
//! the token after it. For example, `"1 23\n"` has the pieces `("", "1")`, `(" ", "23")` and
//! `("\n", "")`. Only the last piece has an empty token. The [`Mode`] decides whether two gaps
//! match, and the other fields of [`Comparison`] decide whether two tokens match.
//!
//! This crate is compiled with little optimisation, so the functions that run for every token are
//! marked `#[inline]`.

use super::split::is_blank;
use serde::{Deserialize, Serialize};

/// This amount is added to the float tolerance, as in the checker library testlib. Without it,
/// rounding could reject a number whose error is exactly the tolerance.
const ROUNDING_ALLOWANCE: f64 = 1e-15;

/// Which differences in whitespace make an output wrong.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Whitespace at the end of a line is ignored, and so are empty lines at the end of the text.
    Lines,
    /// Only the tokens are compared. The kind and the amount of whitespace between them are
    /// ignored.
    Tokens,
    /// All whitespace must match exactly.
    Exact,
}

/// The rules for comparing a solution's output with the expected answer.
#[derive(Debug, Clone, Copy)]
pub struct Comparison {
    pub mode: Mode,
    /// Whether upper and lower case are treated as equal. This applies only to ASCII letters.
    pub ignore_case: bool,
    /// The absolute or relative error that a number may have. Without a tolerance, numbers are
    /// compared as text.
    pub float_tolerance: Option<f64>,
}

/// The byte offset of the first difference, in the expected answer and in the actual output.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mismatch {
    pub expected: usize,
    pub actual: usize,
}

impl Comparison {
    pub fn first_mismatch(&self, expected: &[u8], actual: &[u8]) -> Option<Mismatch> {
        if expected == actual {
            return None;
        }

        let mut wanted = Piece::at(expected, 0);
        let mut got = Piece::at(actual, 0);
        loop {
            if let Some(mismatch) = self.mismatch_in_gaps(&wanted, &got) {
                return Some(mismatch);
            }
            if let Some(mismatch) = self.mismatch_in_tokens(wanted.token, got.token) {
                return Some(mismatch);
            }
            if wanted.is_last() {
                return None;
            }

            wanted = Piece::at(expected, wanted.token.end());
            got = Piece::at(actual, got.token.end());
        }
    }

    #[inline]
    fn mismatch_in_gaps(&self, wanted: &Piece, got: &Piece) -> Option<Mismatch> {
        match self.mode {
            Mode::Tokens => None,
            // Whitespace at the end of a text is ignored. If only one text ends here, the
            // comparison of the tokens reports the difference.
            Mode::Lines if wanted.is_last() || got.is_last() => None,
            // The whitespace is nearly always identical, so skip the slower search for line breaks.
            Mode::Lines if wanted.gap.bytes == got.gap.bytes => None,
            Mode::Lines => mismatch_ignoring_trailing_spaces(wanted.gap, got.gap),
            Mode::Exact => mismatch_in_bytes(wanted.gap, got.gap),
        }
    }

    #[inline]
    fn mismatch_in_tokens(&self, wanted: Span, got: Span) -> Option<Mismatch> {
        if self.tokens_agree(wanted.bytes, got.bytes) {
            return None;
        }

        // One token may be a prefix of the other, like `12` and `123`. Then report the last byte of
        // the shorter token, so that the position is inside both tokens.
        let shorter_length = wanted.bytes.len().min(got.bytes.len());
        let last_index = shorter_length.saturating_sub(1);
        let index = shared_prefix_length(wanted.bytes, got.bytes).min(last_index);
        Some(Mismatch {
            expected: wanted.start + index,
            actual: got.start + index,
        })
    }

    #[inline]
    fn tokens_agree(&self, wanted: &[u8], got: &[u8]) -> bool {
        wanted == got
            || (self.ignore_case && wanted.eq_ignore_ascii_case(got))
            || self.is_within_tolerance(wanted, got)
    }

    fn is_within_tolerance(&self, wanted: &[u8], got: &[u8]) -> bool {
        if let Some(tolerance) = self.float_tolerance
            && let Some(wanted) = finite_number(wanted)
            && let Some(got) = finite_number(got)
        {
            // The tolerance is absolute for a number below 1, and relative for a larger number.
            let scale = wanted.abs().max(1.0);
            (wanted - got).abs() <= (tolerance + ROUNDING_ALLOWANCE) * scale
        } else {
            false
        }
    }
}

/// Compares two sequences of whitespace, and ignores spaces at the end of a line. They match if
/// they have the same number of line breaks, and the same whitespace after the last line break. For
/// example, `"  \n"` matches `"\n"`, but `"\n  "` does not.
#[inline]
fn mismatch_ignoring_trailing_spaces(mut wanted: Span, mut got: Span) -> Option<Mismatch> {
    loop {
        let wanted_break = wanted.first_line_break();
        let got_break = got.first_line_break();

        if let Some(wanted_index) = wanted_break
            && let Some(got_index) = got_break
        {
            wanted = wanted.after(wanted_index);
            got = got.after(got_index);
        } else if wanted_break.is_some() || got_break.is_some() {
            // Only one text has a line break here. Report the position of that line break, and not
            // the position of the spaces before it.
            return Some(Mismatch {
                expected: wanted.start + wanted_break.unwrap_or(0),
                actual: got.start + got_break.unwrap_or(0),
            });
        } else {
            return mismatch_in_bytes(wanted, got);
        }
    }
}

#[inline]
fn mismatch_in_bytes(wanted: Span, got: Span) -> Option<Mismatch> {
    if wanted.bytes == got.bytes {
        return None;
    }

    let index = shared_prefix_length(wanted.bytes, got.bytes);
    Some(Mismatch {
        expected: wanted.start + index,
        actual: got.start + index,
    })
}

fn shared_prefix_length(wanted: &[u8], got: &[u8]) -> usize {
    let pairs = wanted.iter().zip(got);
    pairs.take_while(|(left, right)| left == right).count()
}

fn finite_number(token: &[u8]) -> Option<f64> {
    let number: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    number.is_finite().then_some(number)
}

/// A token, together with the whitespace that comes before it.
struct Piece<'a> {
    gap: Span<'a>,
    token: Span<'a>,
}

impl<'a> Piece<'a> {
    #[inline]
    fn at(text: &'a [u8], start: usize) -> Self {
        let gap = Span::take_while(text, start, is_blank);
        let token = Span::take_while(text, gap.end(), |byte| !is_blank(byte));
        Piece { gap, token }
    }

    #[inline]
    fn is_last(&self) -> bool {
        self.token.bytes.is_empty()
    }
}

/// A slice of a text, with the offset at which the slice starts in that text.
#[derive(Clone, Copy)]
struct Span<'a> {
    start: usize,
    bytes: &'a [u8],
}

impl<'a> Span<'a> {
    #[inline]
    fn take_while(text: &'a [u8], start: usize, belongs: impl Fn(u8) -> bool) -> Self {
        let rest = &text[start..];
        let first_outside = rest.iter().position(|&byte| !belongs(byte));
        let length = first_outside.unwrap_or(rest.len());
        Span {
            start,
            bytes: &rest[..length],
        }
    }

    #[inline]
    fn end(self) -> usize {
        self.start + self.bytes.len()
    }

    #[inline]
    fn first_line_break(self) -> Option<usize> {
        self.bytes.iter().position(|&byte| byte == b'\n')
    }

    #[inline]
    fn after(self, index: usize) -> Self {
        Span {
            start: self.start + index + 1,
            bytes: &self.bytes[index + 1..],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    const MODES: [Mode; 3] = [Mode::Lines, Mode::Tokens, Mode::Exact];

    fn comparison_by(mode: Mode) -> Comparison {
        Comparison {
            mode,
            ignore_case: false,
            float_tolerance: None,
        }
    }

    /// Removes the whitespace that `mode` ignores, so that two texts can be compared with `==`.
    /// This is a slow but simple definition of each mode, against which the real code is tested.
    fn canonical(mode: Mode, text: &str) -> String {
        match mode {
            Mode::Exact => text.to_owned(),
            Mode::Tokens => text.split_whitespace().collect::<Vec<_>>().join(" "),
            Mode::Lines => {
                let lines: Vec<_> = text.split('\n').map(str::trim_end).collect();
                lines.join("\n").trim_end().to_owned()
            }
        }
    }

    /// Generates two short strings, one for an expected answer and one for an output. Each is some
    /// whitespace and at most one letter. Both use the same letter, so most generated outputs are
    /// right or nearly right.
    fn similar_pieces() -> impl Strategy<Value = (String, String)> {
        let blanks = "[ \t\r\n]{0,3}";

        (blanks, blanks, "[aA]?", 0..6).prop_map(|(gap, other_gap, letter, die_roll)| {
            let wanted = format!("{gap}{letter}");
            let got = match die_roll {
                0 | 1 => format!("{other_gap}{letter}"),
                2 => format!("{gap}{}", letter.to_uppercase()),
                _ => wanted.clone(),
            };
            (wanted, got)
        })
    }

    #[test]
    fn floats_pass_within_the_absolute_or_the_relative_tolerance() {
        for mode in MODES {
            let comparison = Comparison {
                float_tolerance: Some(1e-3),
                ..comparison_by(mode)
            };

            for (expected, actual, agree) in [
                ("0", "0.0009", true),
                ("0", "-0.0011", false),
                ("1000000", "1000999", true),
                ("1000000", "1001001", false),
                ("-2.5 x", "-25e-1 x", true),
                ("0.5", "0.501", true),
                ("1234.5", "1235.7345", true),
                ("0.5", "0.501000000001", false),
                ("1", "NaN", false),
                ("1e308", "inf", false),
                ("inf", "infinity", false),
                ("nan", "nan", true),
                ("1", "1x", false),
                ("0", "", false),
            ] {
                let mismatch = comparison.first_mismatch(expected.as_bytes(), actual.as_bytes());
                assert_eq!(mismatch.is_none(), agree, "{expected:?} against {actual:?}");
            }
        }
    }

    #[test]
    fn the_mismatch_points_at_the_first_difference() {
        for (mode, expected, actual, offsets) in [
            (Mode::Tokens, "1 234 5", "1\n\n284 6", (3, 4)),
            (Mode::Tokens, "1 2", "1", (2, 1)),
            (Mode::Tokens, "12 3", "123", (1, 1)),
            (Mode::Lines, "1 2", "1 \n2", (1, 2)),
            (Mode::Lines, "1\n2", "1 \n 2", (2, 3)),
            (Mode::Exact, "1\n", "1", (1, 1)),
        ] {
            let mismatch = comparison_by(mode)
                .first_mismatch(expected.as_bytes(), actual.as_bytes())
                .unwrap();

            let found = (mismatch.expected, mismatch.actual);
            assert_eq!(found, offsets, "{expected:?} {actual:?}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn every_mode_agrees_with_its_definition(
            pieces in prop::collection::vec(similar_pieces(), 0..5),
            ignore_case: bool,
        ) {
            let (expected, actual): (String, String) = pieces.into_iter().unzip();

            for mode in MODES {
                let wanted = canonical(mode, &expected);
                let got = canonical(mode, &actual);
                let agree = if ignore_case {
                    wanted.to_lowercase() == got.to_lowercase()
                } else {
                    wanted == got
                };

                let comparison = Comparison { ignore_case, ..comparison_by(mode) };
                let mismatch = comparison.first_mismatch(expected.as_bytes(), actual.as_bytes());
                prop_assert_eq!(mismatch.is_none(), agree, "{:?}", mode);
            }
        }
    }
}
