//! Shows where two texts part.

use super::excerpt::{WIDTH, caret_after, clip, fit, glyphs, newlines, numbered, whole, wrapped};
use crate::text::compare::{Mismatch, is_blank};
use std::fmt::Write;
use unicode_width::UnicodeWidthStr;

/// A mismatch in words, and each side with its surroundings.
pub struct Difference {
    pub summary: String,
    pub expected: Vec<String>,
    pub actual: Vec<String>,
}

pub fn difference(expected: &[u8], actual: &[u8], mismatch: Mismatch) -> Difference {
    let wanted = Spot::new(expected, mismatch.expected);
    let got = Spot::new(actual, mismatch.actual);
    let show_blanks = wanted.is_blank() || got.is_blank();
    // A missing token has a place only in the answer.
    let (line, token) = if got.at == actual.len() {
        &wanted
    } else {
        &got
    }
    .place();
    let mut summary = format!(
        "line {line}, token {token}: expected {}, got {}",
        wanted.describe(),
        got.describe()
    );
    if let Some((a, b)) = wanted.letter().zip(got.letter())
        && a != b
        && !(a.is_ascii() && b.is_ascii())
    {
        let _ = write!(summary, " (U+{:04X} against U+{:04X})", a as u32, b as u32);
    }
    Difference {
        summary,
        expected: wanted.rows(show_blanks),
        actual: got.rows(show_blanks),
    }
}

/// A character of a text, or its end.
struct Spot<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> Spot<'a> {
    fn new(text: &'a [u8], at: usize) -> Self {
        let starts_here = |&start: &usize| {
            let letter = Spot { text, at: start }.letter();
            letter.is_some_and(|c| start + c.len_utf8() > at)
        };
        let at = (at.saturating_sub(3)..at).find(starts_here).unwrap_or(at);
        Spot { text, at }
    }

    fn letter(&self) -> Option<char> {
        let bytes = &self.text[self.at..self.text.len().min(self.at + 4)];
        bytes.utf8_chunks().next()?.valid().chars().next()
    }

    fn is_blank(&self) -> bool {
        self.text.get(self.at).is_some_and(|&byte| is_blank(byte))
    }

    fn line_start(&self, before: usize) -> usize {
        let newline = self.text[..before].iter().rposition(|&byte| byte == b'\n');
        newline.map_or(0, |position| position + 1)
    }

    fn line_number(&self) -> usize {
        super::line_number(self.text, self.at)
    }

    /// The line and the token within it, from 1.
    fn place(&self) -> (usize, usize) {
        let start = self.line_start(self.at);
        let end = self.text.len().min(self.at + 1);
        let words = self.text[start..end].split(|&byte| is_blank(byte));
        let begun = words.filter(|word| !word.is_empty()).count();
        let between_tokens = self.is_blank() || self.at == self.text.len();
        (self.line_number(), begun + usize::from(between_tokens))
    }

    fn describe(&self) -> String {
        let name = match self.text.get(self.at) {
            None => "the end of the output",
            Some(b' ') => "a space",
            Some(b'\t') => "a tab",
            Some(b'\r') => "a carriage return",
            Some(b'\n') => "a line break",
            Some(_) => {
                let in_token = |byte: &&u8| !is_blank(**byte);
                let start = self.at
                    - self.text[..self.at]
                        .iter()
                        .rev()
                        .take_while(in_token)
                        .count();
                let end = self.at + self.text[self.at..].iter().take_while(in_token).count();
                let before = self.before(start, 20);
                let rest = clip(
                    &self.text[self.at..end],
                    24usize.saturating_sub(before.width()),
                );
                return format!("`{before}{rest}`");
            }
        };
        name.to_owned()
    }

    /// The text from `start` up to this spot, cut on the left.
    fn before(&self, start: usize, width: usize) -> String {
        let start = start.max(self.at.saturating_sub(4 * width + 8));
        let glyphs: Vec<String> = glyphs(&self.text[start..self.at]).collect();
        fit(glyphs.into_iter().rev(), width)
            .into_iter()
            .rev()
            .collect()
    }

    fn rows(&self, show_blanks: bool) -> Vec<String> {
        if whole(self.text).is_some() {
            self.in_whole(show_blanks)
        } else {
            self.surroundings(show_blanks)
        }
    }

    /// Every line, with a caret under the spot.
    fn in_whole(&self, show_blanks: bool) -> Vec<String> {
        let (start, marked) = (self.line_start(self.at), self.line_number());
        let mut lines: Vec<&[u8]> = self.text.split_inclusive(|&byte| byte == b'\n').collect();
        lines.resize(lines.len().max(marked), b"");
        let mut rows = Vec::new();
        for (number, line) in (1..).zip(lines) {
            let mut cells: Vec<String> = glyphs(line.strip_suffix(b"\n").unwrap_or(line)).collect();
            if number == marked && show_blanks {
                cells = cells.iter().map(|cell| cell.replace(' ', "·")).collect();
                if line.ends_with(b"\n") {
                    cells.push("↵".to_owned());
                }
            }
            if number == marked && self.at == self.text.len() {
                cells.push("(end)".to_owned());
            }
            let caret = (number == marked).then(|| glyphs(&self.text[start..self.at]).count());
            rows.extend(wrapped(number, cells.into_iter(), caret));
        }
        rows
    }

    /// The line before, this one with a caret under the spot, and the line after.
    fn surroundings(&self, show_blanks: bool) -> Vec<String> {
        let number = self.line_number();
        let start = self.line_start(self.at);
        let mut lines = self.text[self.at..].split_inclusive(|&byte| byte == b'\n');
        let without_break = |line: &'a [u8]| line.strip_suffix(b"\n").unwrap_or(line);
        let rest = lines.next().unwrap_or_default();
        let before = self.before(start, WIDTH / 2);
        let mut line = before.clone() + &clip(without_break(rest), WIDTH - before.width());
        if show_blanks {
            line = line.replace(' ', "·") + if rest.ends_with(b"\n") { "↵" } else { "" };
        }
        if rest.is_empty() {
            line += "(end)";
        }

        let mut rows = Vec::new();
        if start > 0 {
            let previous = &self.text[self.line_start(start - 1)..start - 1];
            rows.push(numbered(number - 1, &clip(previous, WIDTH)));
        }
        rows.push(numbered(number, &line));
        rows.push(caret_after(&before));
        rows.extend(
            lines
                .next()
                .map(|next| numbered(number + 1, &clip(without_break(next), WIDTH))),
        );
        let (total, shown) = (newlines(without_break(self.text)) + 1, rows.len() - 1);
        if total > shown {
            rows.push(numbered("", &format!("… of {total} lines")));
        }
        rows
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::compare::{Comparison, Mode};
    use crate::text::excerpt::{SAMPLE_ROWS, escape, tail, view};
    use proptest::prelude::*;

    fn exactly(expected: &[u8], actual: &[u8]) -> Option<Difference> {
        let comparison = Comparison {
            mode: Mode::Exact,
            ignore_case: false,
            float_tolerance: None,
        };
        let mismatch = comparison.first_mismatch(expected, actual)?;
        Some(difference(expected, actual, mismatch))
    }

    #[test]
    fn the_summary_names_the_place_and_both_sides() {
        for (expected, actual, summary) in [
            (
                "1\n2 345 6\n",
                "1\n2 385 6\n",
                "line 2, token 2: expected `345`, got `385`",
            ),
            (
                "1 2\n",
                "1\t2\n",
                "line 1, token 2: expected a space, got a tab",
            ),
            (
                "1\n2\n",
                "1\n",
                "line 2, token 1: expected `2`, got the end of the output",
            ),
            (
                "1\n",
                "1\n7\n",
                "line 2, token 1: expected the end of the output, got `7`",
            ),
            (
                "ace",
                "aсe",
                "line 1, token 1: expected `ace`, got `aсe` (U+0063 against U+0441)",
            ),
            (
                "é",
                "è",
                "line 1, token 1: expected `é`, got `è` (U+00E9 against U+00E8)",
            ),
        ] {
            assert_eq!(
                exactly(expected.as_bytes(), actual.as_bytes())
                    .unwrap()
                    .summary,
                summary
            );
        }
    }

    #[test]
    fn a_difference_in_blanks_shows_the_blanks() {
        let shown = exactly(b"0\n1 2\n3\n", b"0\n1 2 \n3\n").unwrap().actual;
        assert_eq!(
            shown,
            [
                "      1 | 0",
                "      2 | 1·2·↵",
                "        |    ^",
                "      3 | 3"
            ]
        );
    }

    #[test]
    fn a_sample_is_whole_and_every_cut_is_marked() {
        let lines = |count: usize| "7\n".repeat(count);
        assert_eq!(view(lines(40).as_bytes(), 4).len(), 40);
        assert_eq!(
            view("x".repeat(200).as_bytes(), 4)
                .concat()
                .matches('x')
                .count(),
            200
        );
        assert_eq!(
            view(lines(100).as_bytes(), 4)[3].trim(),
            "| … 97 more lines"
        );
        assert_eq!(tail(&lines(100), 2)[0].trim(), "| … earlier lines are cut");
        let actual = |count: usize| exactly(b"8", lines(count).as_bytes()).unwrap().actual;
        assert_eq!(actual(40).len(), 41);
        assert_eq!(actual(100).last().unwrap().trim(), "| … of 100 lines");
    }

    #[test]
    fn escapes_and_invisible_characters_are_spelled_out() {
        assert_eq!(escape(b"\x1b[2J\xff\r\0"), r"\u{1b}[2J\xff\r\u{0}");
        assert_eq!(
            escape("a\u{a0}\u{200b}\u{202e}\u{9b}"),
            r"a\u{a0}\u{200b}\u{202e}\u{9b}"
        );
        assert_eq!(escape("हिंदी 語 \"é\""), "हिंदी 語 \"é\"");
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 200, ..crate::seeded() })]

        #[test]
        fn any_difference_fits_a_screen_and_is_safe_to_print(
            shared in "([a語é \u{1b}]{0,120}\n?){0,30}",
            expected in prop::collection::vec(any::<u8>(), 0..90),
            actual in prop::collection::vec(any::<u8>(), 0..90),
        ) {
            let [expected, actual] = [expected, actual].map(|end| [shared.as_bytes(), &end].concat());
            let Some(shown) = exactly(&expected, &actual) else { return Ok(()) };
            prop_assert!(shown.expected.len().max(shown.actual.len()) <= SAMPLE_ROWS + 4);
            for row in [shown.expected, shown.actual, view(&actual, 4)].concat() {
                prop_assert!(row.width() <= 78 && !row.contains(char::is_control), "{row}");
            }
        }
    }
}
