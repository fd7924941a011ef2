//! Shows the user where a solution's output first differs from the expected answer.

use super::compare::Mismatch;
use super::excerpt::is_small;
use super::glyphs::{MAX_CHARACTER_BYTES, clip, clip_to_end, glyphs};
use super::row::{Row, WIDTH, wrap_line};
use super::split::{
    is_blank, line_count, line_number, line_start, lines, tokens, without_final_break,
};
use unicode_width::UnicodeWidthStr;

/// The maximum width, in columns, of a token that is quoted in the summary.
const TOKEN_WIDTH: usize = 24;
/// When a long token is quoted, at most this many columns are shown before its first wrong
/// character.
const TOKEN_START_WIDTH: usize = 20;

const VISIBLE_SPACE: &str = "·";
const VISIBLE_LINE_BREAK: &str = "↵";
const END_OF_TEXT: &str = "(end)";

/// The first difference between an output and the expected answer, formatted for the user.
pub struct Difference {
    /// A one-line description, such as "line 2, token 2: expected `345`, got `385`".
    pub summary: String,
    /// These are the lines around the difference, with a `^` under it.
    pub expected: Vec<Row>,
    pub actual: Vec<Row>,
}

pub fn difference(expected: &[u8], actual: &[u8], mismatch: Mismatch) -> Difference {
    let expected = Position::of_character_at(expected, mismatch.expected);
    let actual = Position::of_character_at(actual, mismatch.actual);

    let blanks = if expected.is_blank() || actual.is_blank() {
        Blanks::Visible
    } else {
        Blanks::Plain
    };

    Difference {
        summary: summary(&expected, &actual),
        expected: expected.rows(blanks),
        actual: actual.rows(blanks),
    }
}

fn summary(expected: &Position, actual: &Position) -> String {
    // If the output ended too early, report the position of the missing token in the expected
    // answer.
    let place = if actual.is_at_end() { expected } else { actual };

    let mut summary = format!(
        "line {}, token {}: expected {}, got {}",
        place.line_number(),
        place.token_number(),
        expected.describe(),
        actual.describe()
    );

    if let Some(wanted) = expected.character()
        && let Some(got) = actual.character()
        && may_look_alike(wanted, got)
    {
        summary += &format!(
            " (expected U+{:04X}, got U+{:04X})",
            wanted as u32, got as u32
        );
    }
    summary
}

/// Two different characters may look the same, such as a Latin `c` and a Cyrillic `с`.
fn may_look_alike(first: char, second: char) -> bool {
    let both_are_ascii = first.is_ascii() && second.is_ascii();
    first != second && !both_are_ascii
}

/// How whitespace is shown in the line that contains the first difference.
#[derive(Clone, Copy, PartialEq)]
enum Blanks {
    Plain,
    /// A space is shown as `·` and a line break as `↵`, because the difference is in whitespace.
    Visible,
}

/// A position in a text: the start of a character, or the end of the text. The line that contains
/// the position is called the *current line*.
struct Position<'a> {
    text: &'a [u8],
    offset: usize,
}

impl<'a> Position<'a> {
    /// Texts are compared byte by byte, so `offset` may be in the middle of a UTF-8 character.
    fn of_character_at(text: &'a [u8], offset: usize) -> Self {
        let earliest_start = offset.saturating_sub(MAX_CHARACTER_BYTES - 1);

        // Look for a character that starts before `offset` and is long enough to include `offset`.
        // For example, `é` has two bytes, so the offset 1 in "é" gives the position 0.
        for start in earliest_start..offset {
            let position = Position {
                text,
                offset: start,
            };
            if let Some(character) = position.character()
                && start + character.len_utf8() > offset
            {
                return position;
            }
        }
        Position { text, offset }
    }

    /// Returns `None` at the end of the text, or if the bytes here are not UTF-8.
    fn character(&self) -> Option<char> {
        let end = self.text.len().min(self.offset + MAX_CHARACTER_BYTES);
        let first_chunk = self.text[self.offset..end].utf8_chunks().next()?;
        first_chunk.valid().chars().next()
    }

    fn is_blank(&self) -> bool {
        self.text.get(self.offset).copied().is_some_and(is_blank)
    }

    fn is_at_end(&self) -> bool {
        self.offset == self.text.len()
    }

    fn line_number(&self) -> usize {
        line_number(self.text, self.offset)
    }

    fn line_start(&self) -> usize {
        line_start(self.text, self.offset)
    }

    fn line_up_to_here(&self) -> &'a [u8] {
        &self.text[self.line_start()..self.offset]
    }

    /// Returns the number of the token at this position, counted from 1 within its line. For a
    /// position between two tokens, returns the number of the later token.
    fn token_number(&self) -> usize {
        if self.is_blank() || self.is_at_end() {
            tokens(self.line_up_to_here()).count() + 1
        } else {
            tokens(&self.text[self.line_start()..=self.offset]).count()
        }
    }

    fn describe(&self) -> String {
        match self.text.get(self.offset) {
            None => "the end of the output".to_owned(),
            Some(b' ') => "a space".to_owned(),
            Some(b'\t') => "a tab".to_owned(),
            Some(b'\r') => "a carriage return".to_owned(),
            Some(b'\n') => "a line break".to_owned(),
            Some(_) => self.quote_token(),
        }
    }

    /// A long token is shortened, but the character at this position is always included.
    fn quote_token(&self) -> String {
        let (before, after) = self.text.split_at(self.offset);
        let mut pieces_before = before.rsplit(|&byte| is_blank(byte));
        let mut pieces_after = after.split(|&byte| is_blank(byte));

        // The token has two halves, which meet at this position. If the position is at the `8` of
        // `385`, the halves are `3` and `85`. Each half is shortened at its outer end.
        let start = clip_to_end(pieces_before.next().unwrap_or_default(), TOKEN_START_WIDTH);
        let width_left = TOKEN_WIDTH.saturating_sub(start.width());
        let rest = clip(pieces_after.next().unwrap_or_default(), width_left);
        format!("`{start}{rest}`")
    }

    fn rows(&self, blanks: Blanks) -> Vec<Row> {
        if is_small(self.text) {
            self.rows_of_whole_text(blanks)
        } else {
            self.rows_of_nearby_lines(blanks)
        }
    }

    fn rows_of_whole_text(&self, blanks: Blanks) -> Vec<Row> {
        let current_number = self.line_number();
        let mut all_lines: Vec<&[u8]> = lines(self.text).collect();
        // If the position is after the final line break, add an empty line for the `^` to point at.
        if all_lines.len() < current_number {
            all_lines.push(b"");
        }

        let mut rows = Vec::new();
        for (number, line) in (1..).zip(all_lines) {
            if number == current_number {
                let caret_index = glyphs(self.line_up_to_here()).count();
                let current_glyphs = self.glyphs_of_current_line(line, blanks);
                rows.extend(wrap_line(number, current_glyphs, Some(caret_index)));
            } else {
                rows.extend(wrap_line(number, glyphs(without_final_break(line)), None));
            }
        }
        rows
    }

    fn glyphs_of_current_line(&self, line: &[u8], blanks: Blanks) -> Vec<String> {
        let mut shown: Vec<String> = glyphs(without_final_break(line)).collect();

        if blanks == Blanks::Visible {
            for glyph in &mut shown {
                *glyph = glyph.replace(' ', VISIBLE_SPACE);
            }
            if line.ends_with(b"\n") {
                shown.push(VISIBLE_LINE_BREAK.to_owned());
            }
        }
        if self.is_at_end() {
            shown.push(END_OF_TEXT.to_owned());
        }
        shown
    }

    fn rows_of_nearby_lines(&self, blanks: Blanks) -> Vec<Row> {
        let number = self.line_number();
        let mut rows = Vec::new();

        if let Some(line) = self.previous_line() {
            rows.push(Row::numbered(number - 1, &clip(line, WIDTH)));
        }

        let before_position = clip_to_end(self.line_up_to_here(), WIDTH / 2);
        let current_line = self.clip_current_line(&before_position, blanks);
        rows.push(Row::numbered(number, &current_line));
        rows.push(Row::caret_after(&before_position));

        if let Some(line) = self.next_line() {
            rows.push(Row::numbered(number + 1, &clip(line, WIDTH)));
        }

        // Do not count the row with the `^`, because it shows no line of the text.
        let lines_shown = rows.len() - 1;
        let total = line_count(self.text);
        if total > lines_shown {
            rows.push(Row::unnumbered(&format!("… {total} lines in total")));
        }
        rows
    }

    /// `before_position` is the start of the line, already formatted. The rest of the line is
    /// shortened to fit into one row.
    fn clip_current_line(&self, before_position: &str, blanks: Blanks) -> String {
        let rest = lines(&self.text[self.offset..]).next().unwrap_or_default();
        let from_position = clip(without_final_break(rest), WIDTH - before_position.width());
        let mut shown = format!("{before_position}{from_position}");

        if blanks == Blanks::Visible {
            shown = shown.replace(' ', VISIBLE_SPACE);
            if rest.ends_with(b"\n") {
                shown += VISIBLE_LINE_BREAK;
            }
        }
        if self.is_at_end() {
            shown += END_OF_TEXT;
        }
        shown
    }

    fn previous_line(&self) -> Option<&'a [u8]> {
        let end = self.line_start().checked_sub(1)?;
        Some(&self.text[line_start(self.text, end)..end])
    }

    fn next_line(&self) -> Option<&'a [u8]> {
        let line = lines(&self.text[self.offset..]).nth(1)?;
        Some(without_final_break(line))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::compare::{Comparison, Mode};
    use crate::text::excerpt::{SAMPLE_ROWS, view};
    use proptest::prelude::*;

    fn exact_difference(expected: &[u8], actual: &[u8]) -> Option<Difference> {
        let comparison = Comparison {
            mode: Mode::Exact,
            ignore_case: false,
            float_tolerance: None,
        };
        let mismatch = comparison.first_mismatch(expected, actual)?;
        Some(difference(expected, actual, mismatch))
    }

    fn rows_of_output(expected: &str, actual: &str) -> Vec<String> {
        let found = exact_difference(expected.as_bytes(), actual.as_bytes()).unwrap();
        found.actual.into_iter().map(|row| row.text).collect()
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
                "line 1, token 1: expected `ace`, got `aсe` (expected U+0063, got U+0441)",
            ),
            (
                "é",
                "è",
                "line 1, token 1: expected `é`, got `è` (expected U+00E9, got U+00E8)",
            ),
        ] {
            let found = exact_difference(expected.as_bytes(), actual.as_bytes()).unwrap();
            assert_eq!(found.summary, summary);
        }
    }

    #[test]
    fn a_difference_in_blanks_shows_the_blanks() {
        assert_eq!(
            rows_of_output("0\n1 2\n3\n", "0\n1 2 \n3\n"),
            [
                "      1 | 0",
                "      2 | 1·2·↵",
                "        |    ^",
                "      3 | 3"
            ]
        );
    }

    #[test]
    fn a_small_output_is_whole_and_a_large_output_tells_its_length() {
        let small = rows_of_output("8", &"7\n".repeat(40));
        assert_eq!(small.len(), 41);

        let large = rows_of_output("8", &"7\n".repeat(100));
        assert_eq!(large.last().unwrap().trim(), "| … 100 lines in total");
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 200, ..crate::seeded() })]

        #[test]
        fn any_difference_fits_a_screen_and_is_safe_to_print(
            shared_start in "([a語é \u{1b}]{0,120}\n?){0,30}",
            expected_end in prop::collection::vec(any::<u8>(), 0..90),
            actual_end in prop::collection::vec(any::<u8>(), 0..90),
        ) {
            let expected = [shared_start.as_bytes(), &expected_end].concat();
            let actual = [shared_start.as_bytes(), &actual_end].concat();
            let Some(found) = exact_difference(&expected, &actual) else {
                return Ok(());
            };

            prop_assert!(found.expected.len() <= SAMPLE_ROWS + 4);
            prop_assert!(found.actual.len() <= SAMPLE_ROWS + 4);
            for row in [found.expected, found.actual, view(&actual, 4)].concat() {
                prop_assert!(row.text.width() <= 78, "{}", row.text);
                prop_assert!(!row.text.contains(char::is_control), "{}", row.text);
            }
        }
    }
}
