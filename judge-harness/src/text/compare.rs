//! Finds the first place where an output differs from an answer. Pure, and copies nothing.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Blanks at line ends and blank lines at the end do not count.
    Lines,
    /// No whitespace counts.
    Tokens,
    Exact,
}

#[derive(Debug, Clone, Copy)]
pub struct Comparison {
    pub mode: Mode,
    pub ignore_case: bool,
    pub float_tolerance: Option<f64>,
}

/// The byte offset of the first difference in each text.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mismatch {
    pub expected: usize,
    pub actual: usize,
}

/// Only the blanks that every judge skips.
#[inline]
pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\r' | b'\t')
}

/// A run of blanks and the token after it, which is empty at the end of the text.
struct Piece<'a> {
    start: usize,
    gap: &'a [u8],
    token: &'a [u8],
}

impl<'a> Piece<'a> {
    #[inline]
    fn at(text: &'a [u8], start: usize) -> Self {
        let rest = &text[start..];
        let (gap, rest) = rest.split_at(rest.iter().take_while(|&&b| is_blank(b)).count());
        let token = &rest[..rest.iter().take_while(|&&b| !is_blank(b)).count()];
        Piece { start, gap, token }
    }

    fn token_start(&self) -> usize {
        self.start + self.gap.len()
    }

    fn end(&self) -> usize {
        self.token_start() + self.token.len()
    }
}

impl Comparison {
    pub fn first_mismatch(&self, expected: &[u8], actual: &[u8]) -> Option<Mismatch> {
        if expected == actual {
            return None;
        }
        let (mut wanted, mut got) = (Piece::at(expected, 0), Piece::at(actual, 0));
        loop {
            let mismatch = self.in_gaps(&wanted, &got);
            let mismatch = mismatch.or_else(|| self.in_tokens(&wanted, &got));
            if mismatch.is_some() || wanted.token.is_empty() {
                return mismatch;
            }
            wanted = Piece::at(expected, wanted.end());
            got = Piece::at(actual, got.end());
        }
    }

    fn in_gaps(&self, wanted: &Piece, got: &Piece) -> Option<Mismatch> {
        let (mut wanted_skip, mut got_skip) = (0, 0);
        match self.mode {
            Mode::Tokens => return None,
            Mode::Lines if wanted.token.is_empty() || got.token.is_empty() => return None,
            Mode::Lines => {
                let newline = |gap: &[u8]| gap.iter().position(|&byte| byte == b'\n');
                while let Some(in_wanted) = newline(&wanted.gap[wanted_skip..])
                    && let Some(in_got) = newline(&got.gap[got_skip..])
                {
                    wanted_skip += in_wanted + 1;
                    got_skip += in_got + 1;
                }
                // Blanks before an unmatched line break are not the fault; the break is.
                let wanted_break = newline(&wanted.gap[wanted_skip..]);
                let got_break = newline(&got.gap[got_skip..]);
                if wanted_break.is_some() || got_break.is_some() {
                    return Some(Mismatch {
                        expected: wanted.start + wanted_skip + wanted_break.unwrap_or(0),
                        actual: got.start + got_skip + got_break.unwrap_or(0),
                    });
                }
            }
            Mode::Exact => {}
        }
        let (wanted_gap, got_gap) = (&wanted.gap[wanted_skip..], &got.gap[got_skip..]);
        (wanted_gap != got_gap).then(|| {
            let shared = shared_prefix(wanted_gap, got_gap);
            Mismatch {
                expected: wanted.start + wanted_skip + shared,
                actual: got.start + got_skip + shared,
            }
        })
    }

    fn in_tokens(&self, wanted: &Piece, got: &Piece) -> Option<Mismatch> {
        let agree = wanted.token == got.token
            || self.ignore_case && wanted.token.eq_ignore_ascii_case(got.token)
            || self.within_tolerance(wanted.token, got.token);
        (!agree).then(|| {
            // Stay on a byte of both tokens when one is a prefix of the other.
            let shortest = wanted.token.len().min(got.token.len());
            let shared = shared_prefix(wanted.token, got.token).min(shortest.saturating_sub(1));
            Mismatch {
                expected: wanted.token_start() + shared,
                actual: got.token_start() + shared,
            }
        })
    }

    fn within_tolerance(&self, wanted: &[u8], got: &[u8]) -> bool {
        let finite = |token: &[u8]| {
            let number: f64 = str::from_utf8(token).ok()?.parse().ok()?;
            number.is_finite().then_some(number)
        };
        self.float_tolerance.is_some_and(|tolerance| {
            // As in testlib, so that rounding cannot fail an error that equals the tolerance.
            let tolerance = tolerance + 1e-15;
            let numbers = finite(wanted).zip(finite(got));
            numbers.is_some_and(|(a, b)| (a - b).abs() <= tolerance * a.abs().max(1.0))
        })
    }
}

fn shared_prefix(a: &[u8], b: &[u8]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn by(mode: Mode) -> Comparison {
        Comparison {
            mode,
            ignore_case: false,
            float_tolerance: None,
        }
    }

    /// The rules as the judges state them, with no thought for speed.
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

    #[test]
    fn floats_pass_within_the_absolute_or_the_relative_tolerance() {
        for mode in [Mode::Lines, Mode::Tokens, Mode::Exact] {
            let comparison = Comparison {
                float_tolerance: Some(1e-3),
                ..by(mode)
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
            let found = by(mode)
                .first_mismatch(expected.as_bytes(), actual.as_bytes())
                .unwrap();
            assert_eq!(
                (found.expected, found.actual),
                offsets,
                "{expected:?} {actual:?}"
            );
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        /// Both texts are built on the same letters, so that near misses are the rule.
        #[test]
        fn every_mode_agrees_with_its_definition(
            pieces in prop::collection::vec(("[ \t\r\n]{0,3}", "[ \t\r\n]{0,3}", "[aA]?", 0..6), 0..5),
            ignore_case: bool,
        ) {
            let (mut expected, mut actual) = (String::new(), String::new());
            for (gap, other_gap, letter, change) in &pieces {
                expected += &format!("{gap}{letter}");
                actual += &match change {
                    0 | 1 => format!("{other_gap}{letter}"),
                    2 => format!("{gap}{}", letter.to_uppercase()),
                    _ => format!("{gap}{letter}"),
                };
            }
            for mode in [Mode::Lines, Mode::Tokens, Mode::Exact] {
                let (a, b) = (canonical(mode, &expected), canonical(mode, &actual));
                let agree = a == b || ignore_case && a.to_lowercase() == b.to_lowercase();
                let comparison = Comparison { ignore_case, ..by(mode) };
                let mismatch = comparison.first_mismatch(expected.as_bytes(), actual.as_bytes());
                prop_assert_eq!(mismatch.is_none(), agree, "{:?}", mode);
            }
        }
    }
}
